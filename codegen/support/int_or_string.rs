use std::fmt;
use std::num::TryFromIntError;

use k8s_openapi::apimachinery::pkg::util::intstr;

/// An integer or a string, such as a port's number or its name. Unlike k8s-openapi's, it has the
/// 64 bits that the API server allows in a custom resource.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum IntOrString {
    /// Written as a number.
    Int(i64),
    /// Written as a string.
    String(String),
}

impl Default for IntOrString {
    #[inline]
    fn default() -> Self {
        Self::Int(0)
    }
}

impl fmt::Display for IntOrString {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => number.fmt(f),
            Self::String(text) => text.fmt(f),
        }
    }
}

impl From<i32> for IntOrString {
    #[inline]
    fn from(number: i32) -> Self {
        Self::Int(number.into())
    }
}

impl From<i64> for IntOrString {
    #[inline]
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<&str> for IntOrString {
    #[inline]
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<String> for IntOrString {
    #[inline]
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

impl From<intstr::IntOrString> for IntOrString {
    #[inline]
    fn from(value: intstr::IntOrString) -> Self {
        match value {
            intstr::IntOrString::Int(number) => number.into(),
            intstr::IntOrString::String(text) => text.into(),
        }
    }
}

/// Fails on a number that needs more than 32 bits.
impl TryFrom<IntOrString> for intstr::IntOrString {
    type Error = TryFromIntError;

    #[inline]
    fn try_from(value: IntOrString) -> Result<Self, TryFromIntError> {
        match value {
            IntOrString::Int(number) => Ok(Self::Int(number.try_into()?)),
            IntOrString::String(text) => Ok(Self::String(text)),
        }
    }
}
