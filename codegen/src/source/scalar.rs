//! What a YAML scalar means to kubectl, which follows YAML 1.1 in Go's way.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use serde_saphyr::granit_parser::{ScalarStyle, Tag};

pub(super) fn resolve(text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Result<Value, String> {
    match tag
        .map(|tag| tag.suffix_in_namespace("tag:yaml.org,2002:"))
        .map(Option::unwrap_or_default)
        .as_deref()
    {
        None if matches!(style, ScalarStyle::Plain { .. }) => plain(text),
        Some("bool" | "float" | "int" | "null") => plain(text),
        Some("binary") => {
            let bytes = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
            let bytes =
                bytes.map_err(|error| format!("a `!!binary` value is not base64: {error}"))?;
            Ok(String::from_utf8_lossy(&bytes).into())
        }
        _ => Ok(text.into()),
    }
}

fn plain(text: &str) -> Result<Value, String> {
    Ok(match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            true.into()
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            false.into()
        }
        ".nan" | ".NaN" | ".NAN" | ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF"
        | "-.inf" | "-.Inf" | "-.INF" => {
            return Err(format!(
                "Kubernetes has no number `{text}`; quote it if it is text"
            ));
        }
        _ => number(text).unwrap_or_else(|| text.into()),
    })
}

fn number(text: &str) -> Option<Value> {
    let text = match text.bytes().next()? {
        b'0'..=b'9' | b'+' | b'-' => text.replace('_', ""),
        b'.' => text.to_owned(),
        _ => return None,
    };
    // What is too large for a float, such as the commit `123e4567`, stays text.
    integer(&text).or_else(|| {
        text.parse()
            .ok()
            .filter(|float: &f64| float.is_finite())
            .map(float)
    })
}

fn integer(text: &str) -> Option<Value> {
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
    Some(i64::try_from(signed).map_or_else(|_| float(signed as f64), Value::from))
}

/// Go writes a whole number without a fraction, so the server sees an integer.
pub(super) fn float(number: f64) -> Value {
    let is_whole = number.fract() == 0.0 && number.abs() < i64::MAX as f64;
    if is_whole {
        (number as i64).into()
    } else {
        number.into()
    }
}
