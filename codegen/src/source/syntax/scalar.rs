//! What a scalar means to kubectl, which follows YAML 1.1 in Go's way.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

/// What `!!` stands for in a tag.
pub(super) const CORE_TAGS: &str = "tag:yaml.org,2002:";

#[derive(Clone)]
pub(super) enum Scalar {
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    /// `<<`, which as a key brings in another mapping's entries.
    Merge,
}

impl Scalar {
    /// `tag` is the name of a `!!` tag, and empty for any other tag.
    pub fn resolve(text: &str, is_plain: bool, tag: Option<&str>) -> Result<Self, String> {
        Ok(match tag {
            None if is_plain => plain(text),
            Some("bool" | "float" | "int" | "null") => plain(text),
            Some("merge") if text == "<<" => Self::Merge,
            Some("binary") => {
                let bytes = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
                let bytes = bytes.map_err(|_| "a `!!binary` value is not base64")?;
                Self::Text(String::from_utf8_lossy(&bytes).into())
            }
            _ => Self::Text(text.to_owned()),
        })
    }

    pub fn fits(&self, tag: &str) -> bool {
        match tag {
            "bool" => matches!(self, Self::Bool(_)),
            "float" => matches!(self, Self::Float(_) | Self::Integer(_)),
            "int" => matches!(self, Self::Integer(_)),
            "null" => matches!(self, Self::Null),
            _ => true,
        }
    }

    pub fn text_length(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            _ => 0,
        }
    }

    pub fn into_value(self) -> Result<Value, String> {
        Ok(match self {
            Self::Null => Value::Null,
            Self::Bool(value) => value.into(),
            Self::Integer(number) => number.into(),
            // Go writes a whole number without a fraction, so the server sees an integer.
            Self::Float(number) if number.fract() == 0.0 && number.abs() < i64::MAX as f64 => {
                (number as i64).into()
            }
            Self::Float(number) if number.is_finite() => number.into(),
            Self::Float(_) => {
                return Err("Kubernetes has only finite numbers; quote it if it is text".to_owned());
            }
            Self::Text(text) => text.into(),
            Self::Merge => "<<".into(),
        })
    }

    /// A key is resolved like any scalar and then written as text, so `on` is "true".
    pub fn into_key(self) -> Option<String> {
        Some(match self {
            Self::Null => return None,
            Self::Bool(value) => value.to_string(),
            Self::Integer(number) => number.to_string(),
            Self::Float(number) => float_key(number),
            Self::Text(text) => text,
            Self::Merge => "<<".to_owned(),
        })
    }
}

fn plain(text: &str) -> Scalar {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Scalar::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            Scalar::Bool(true)
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Scalar::Bool(false)
        }
        ".nan" | ".NaN" | ".NAN" => Scalar::Float(f64::NAN),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Scalar::Float(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => Scalar::Float(f64::NEG_INFINITY),
        "<<" => Scalar::Merge,
        _ => number(text).unwrap_or_else(|| Scalar::Text(text.to_owned())),
    }
}

fn number(text: &str) -> Option<Scalar> {
    let text = match text.bytes().next()? {
        b'0'..=b'9' | b'+' | b'-' => text.replace('_', ""),
        b'.' => text.to_owned(),
        _ => return None,
    };
    // What is too large for a float, such as the commit `123e4567`, stays text.
    let float = || text.parse().ok().filter(|float: &f64| float.is_finite());
    integer(&text).or_else(|| float().map(Scalar::Float))
}

fn integer(text: &str) -> Option<Scalar> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    let size = u64::from_str_radix(digits, radix)
        .ok()
        .filter(|_| !digits.starts_with('+'))?;
    let signed = if text.starts_with('-') {
        -i128::from(size)
    } else {
        size.into()
    };
    Some(i64::try_from(signed).map_or(Scalar::Float(signed as f64), Scalar::Integer))
}

/// kubectl writes it with 32 bits, in Go's `%g`.
fn float_key(number: f64) -> String {
    let number = number as f32;
    let scientific = format!("{number:e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return scientific.replace("inf", ".inf").replace("NaN", ".nan");
    };
    match exponent.parse::<i32>() {
        Ok(exponent) if !(-4..6).contains(&exponent) => format!("{digits}e{exponent:+03}"),
        _ => number.to_string(),
    }
}
