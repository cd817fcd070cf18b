//! `'%s'.format([...])`.

use super::Val::{Bool, Bytes, Double, Duration, List, Map, Null, Object, Str, Time};
use super::bounds::check_size;
use super::{Fault, Val, to_text};

pub(super) fn format(template: &str, values: &[Val]) -> Result<String, Fault> {
    let mut values = values.iter();
    let mut output = String::new();
    let mut characters = template.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '%' || characters.next_if_eq(&'%').is_some() {
            output.push(character);
            continue;
        }
        let mut precision = 6;
        if characters.next_if_eq(&'.').is_some() {
            let digits = String::from_iter(std::iter::from_fn(|| {
                characters.next_if(char::is_ascii_digit)
            }));
            precision = digits
                .parse::<u8>()
                .map_err(|_| Fault::Unsupported("so large a precision".to_owned()))?;
        }
        let (Some(verb), Some(value)) = (characters.next(), values.next()) else {
            return Err(Fault::error(
                "error during formatting: a clause has no verb or no argument",
            ));
        };
        output += &clause(verb, precision.into(), value)?;
        check_size::<u8>(output.len())?;
    }
    Ok(output)
}

fn clause(verb: char, precision: usize, value: &Val) -> Result<String, Fault> {
    if let Some(integer) = value.as_integer() {
        let (sign, size) = (if integer < 0 { "-" } else { "" }, integer.abs());
        match verb {
            'd' => return Ok(integer.to_string()),
            'b' => return Ok(format!("{sign}{size:b}")),
            'o' => return Ok(format!("{sign}{size:o}")),
            'x' => return Ok(format!("{sign}{size:x}")),
            'X' => return Ok(format!("{sign}{size:X}")),
            _ => {}
        }
    }
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(match (verb, value) {
        ('s', Null | List(_) | Map(_) | Object(_)) => literal(value)?,
        ('s', _) => to_text(value)?,
        ('b', Bool(value)) => u8::from(*value).to_string(),
        ('x', Str(text)) => hex(text.as_bytes()),
        ('x', Bytes(bytes)) => hex(bytes),
        ('X', Str(_) | Bytes(_)) => clause('x', precision, value)?.to_ascii_uppercase(),
        ('f', Double(value)) if value.is_finite() => {
            group_thousands(&format!("{value:.precision$}"))
        }
        ('e' | 'f', Double(_) | Str(_)) => {
            return Err(Fault::Unsupported(format!("this use of `%{verb}`")));
        }
        _ => {
            let given = value.type_name();
            return Err(Fault::about(format_args!(
                "error during formatting: `%{verb}` cannot be used on {given}"
            )));
        }
    })
}

/// The server formats `%f` for the locale en-US.
fn group_thousands(number: &str) -> String {
    let mut grouped = number.to_owned();
    let first_digit = usize::from(number.starts_with('-'));
    let point = number.find('.').unwrap_or(number.len());
    for at in (first_digit + 1..=point).rev().step_by(3).skip(1) {
        grouped.insert(at, ',');
    }
    grouped
}

/// A value as it is written inside a list or map.
fn literal(value: &Val) -> Result<String, Fault> {
    Ok(match value {
        Null => "null".to_owned(),
        Str(text) => quote(text),
        Bytes(_) => format!("b{}", quote(&to_text(value)?)),
        Double(value) => format!("{value:.6}"),
        Duration(_) => format!("duration(\"{}\")", to_text(value)?),
        Time(time) => format!("timestamp(\"{time}\")"),
        List(list) => {
            let items = list.iter().map(|item| literal(&item?));
            format!("[{}]", items.collect::<Result<Vec<_>, _>>()?.join(", "))
        }
        Map(_) | Object(_) => {
            let mut entries = Vec::new();
            for (key, value) in value.entries()? {
                entries.push(format!("{}:{}", literal(&key)?, literal(&value)?));
            }
            entries.sort();
            format!("{{{}}}", entries.join(", "))
        }
        _ => to_text(value)?,
    })
}

pub(super) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match "\x07\x08\x0c\n\r\t\x0b\\\"".find(character) {
            Some(index) => quoted.extend(['\\', char::from(b"abfnrtv\\\""[index])]),
            None => quoted.push(character),
        }
    }
    quoted + "\""
}
