//! Terraform's values, from the MessagePack that carries them.

use rmpv::Value as Packed;
use serde_json::Value;

pub(super) enum Cty {
    Null,
    Unknown,
    Bool(bool),
    /// As text, because Terraform's numbers have more digits than a float.
    Number(String),
    String(String),
    /// A list, set or tuple.
    Sequence(Vec<Cty>),
    /// A map or object.
    Mapping(Vec<(String, Cty)>),
}

impl Cty {
    /// `ty` is the type that came with a dynamic value, or null outside one. It tells a number
    /// that is sent as text from a string; elsewhere the schema does.
    pub fn new(packed: &Packed, ty: &Value) -> Option<Self> {
        Some(match packed {
            Packed::Nil => Self::Null,
            Packed::Ext(..) => Self::Unknown,
            Packed::Boolean(value) => Self::Bool(*value),
            Packed::Integer(number) => Self::Number(number.to_string()),
            Packed::F32(_) | Packed::F64(_) => Self::Number(packed.as_f64()?.to_string()),
            Packed::String(text) if ty == "number" => Self::Number(text.as_str()?.to_owned()),
            Packed::String(text) => Self::String(text.as_str()?.to_owned()),
            Packed::Array(items) => match &items[..] {
                [Packed::Binary(ty), value] => Self::new(value, &dynamic_type(ty)?)?,
                _ => {
                    let item = |(index, item)| Self::new(item, element(ty, index));
                    Self::Sequence(items.iter().enumerate().map(item).collect::<Option<_>>()?)
                }
            },
            Packed::Map(entries) => {
                let entry = |(key, value): &(Packed, Packed)| {
                    let key = key.as_str()?;
                    Some((key.to_owned(), Self::new(value, element(ty, key))?))
                };
                Self::Mapping(entries.iter().map(entry).collect::<Option<_>>()?)
            }
            Packed::Binary(_) => return None,
        })
    }

    #[cfg(feature = "terraform-resources")]
    pub fn is_known(&self) -> bool {
        match self {
            Self::Unknown => false,
            Self::Sequence(items) => items.iter().all(Self::is_known),
            Self::Mapping(entries) => entries.iter().all(|(_, value)| value.is_known()),
            _ => true,
        }
    }

    /// An entry that is missing is null, and any entry of an unknown value is unknown.
    #[cfg(feature = "terraform-resources")]
    pub fn get(&self, key: &str) -> &Self {
        match self {
            Self::Mapping(entries) => entries
                .iter()
                .find(|(own, _)| own == key)
                .map_or(&Self::Null, |(_, value)| value),
            Self::Unknown => self,
            _ => &Self::Null,
        }
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Unknown => "an unknown value",
            Self::Bool(_) => "a bool",
            Self::Number(_) => "a number",
            Self::String(_) => "a string",
            Self::Sequence(_) => "a list",
            Self::Mapping(_) => "an object",
        }
    }
}

pub(super) fn dynamic_type(json: &[u8]) -> Option<Value> {
    crate::deep_json::read(json).ok()
}

pub(super) fn element(ty: &Value, place: impl serde_json::value::Index) -> &Value {
    if ty[0] == "tuple" || ty[0] == "object" {
        &ty[1][place]
    } else {
        &ty[1]
    }
}
