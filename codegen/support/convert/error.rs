use std::fmt;

pub const REQUIRED: &str = "the other type requires it";

/// Why a value does not convert to or from k8s-openapi's type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConversionError {
    field: String,
    cause: String,
}

impl ConversionError {
    /// The path of the field, such as `ports[0].name`.
    #[inline]
    pub fn field(&self) -> &str {
        &self.field
    }

    #[inline]
    pub(super) fn new(cause: impl ToString) -> Self {
        Self {
            field: String::new(),
            cause: cause.to_string(),
        }
    }

    #[inline]
    pub(super) fn within(mut self, step: &str) -> Self {
        let is_joined = self.field.is_empty() || self.field.starts_with('[');
        self.field = format!("{step}{}{}", if is_joined { "" } else { "." }, self.field);
        self
    }
}

impl fmt::Display for ConversionError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field.is_empty() {
            true => f.write_str(&self.cause),
            false => write!(f, "`{}`: {}", self.field, self.cause),
        }
    }
}

impl std::error::Error for ConversionError {}

#[doc(hidden)]
impl serde::de::Error for ConversionError {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(cause)
    }

    #[inline]
    fn missing_field(name: &'static str) -> Self {
        Self::new(REQUIRED).within(name)
    }
}
