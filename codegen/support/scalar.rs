use k8s_openapi::apimachinery::pkg::util::intstr;
use serde::de::Unexpected;

use super::wire::Slot;
use super::IntOrString;

#[derive(Clone, Copy)]
pub enum Scalar<'a> {
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'a str),
}

impl<'a> Scalar<'a> {
    /// False if the slot cannot hold it.
    pub fn store(self, slot: &mut Slot<'_>) -> bool {
        self.try_store(slot).is_some()
    }

    fn try_store(self, slot: &mut Slot<'_>) -> Option<()> {
        match (slot, self) {
            (Slot::String(it) | Slot::Quantity(it), Self::Str(text)) => **it = text.to_owned(),
            (Slot::Enum(it), Self::Str(text)) => it.set(text),
            (Slot::Bool(it), Self::Bool(value)) => **it = value,
            (Slot::Int64(it), _) => **it = self.integer()?,
            (Slot::Int32(it), _) => **it = self.integer()?.try_into().ok()?,
            (Slot::Float(it), Self::Float(number)) => **it = number,
            (Slot::Float(it), Self::Int(number)) => **it = number as f64,
            (Slot::Quantity(it), Self::Int(number)) => **it = number.to_string(),
            (Slot::Quantity(it), Self::Float(number)) => **it = number.to_string(),
            (Slot::Instant(it), Self::Str(text)) => **it = super::instant::read(text).ok()?,
            (Slot::IntOrString(it), Self::Str(text)) => **it = text.into(),
            (Slot::IntOrString(it), _) => **it = IntOrString::Int(self.integer()?),
            (Slot::Int32OrString(it), Self::Str(text)) => {
                **it = intstr::IntOrString::String(text.to_owned())
            }
            (Slot::Int32OrString(it), _) => {
                **it = intstr::IntOrString::Int(self.integer()?.try_into().ok()?)
            }
            _ => return None,
        }
        Some(())
    }

    /// The API server takes `1.0` for an integer.
    fn integer(self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(number),
            Self::Float(number) if number.fract() == 0.0 && number.abs() < i64::MAX as f64 => {
                Some(number as i64)
            }
            _ => None,
        }
    }

    pub fn unexpected(self) -> Unexpected<'a> {
        match self {
            Self::Bool(value) => Unexpected::Bool(value),
            Self::Int(number) => Unexpected::Signed(number),
            Self::Float(number) => Unexpected::Float(number),
            Self::Str(text) => Unexpected::Str(text),
        }
    }
}

impl Slot<'_> {
    #[inline]
    pub fn holds_null(&self) -> bool {
        matches!(self, Slot::None | Slot::Json(_))
    }

    pub fn expected(&self) -> &'static str {
        match self {
            Slot::None | Slot::Json(_) | Slot::Replaced(_) => "any value",
            Slot::Bool(_) => "a boolean",
            Slot::Int32(_) => "a 32-bit integer",
            Slot::Int64(_) => "an integer",
            Slot::Float(_) => "a number",
            Slot::String(_) | Slot::Enum(_) => "a string",
            Slot::Quantity(_) => "a quantity",
            Slot::IntOrString(_) => "an integer or a string",
            Slot::Int32OrString(_) => "a 32-bit integer or a string",
            Slot::Instant(_) => "a date and time",
            Slot::List(_) => "a list",
            Slot::Map(_) | Slot::Object(_) => "an object",
        }
    }
}
