//! Numbers as the server sees them.

use serde_json::{Number, Value};

pub(super) fn float(number: &Number) -> f64 {
    number.as_f64().unwrap_or(f64::NAN)
}

/// The server's test: within the exact range of a float, and forgiving a rounding error just above
/// a positive integer.
pub(super) fn is_whole(number: f64) -> bool {
    const MAX_EXACT: f64 = ((1_u64 << 53) - 1) as f64;
    let whole = number.trunc();
    number.abs() <= MAX_EXACT
        && (number == whole || (whole > 0.0 && (number - whole) / (number + whole) < 1e-9))
}

/// A value of a CRD as the server stores it. Go writes `1.0` as `1`, and reads that as an integer.
pub(super) fn as_stored(value: &Value) -> Value {
    let mut value = value.clone();
    each(&mut value, &|number| {
        let size = float(number);
        if number.is_f64() && size.fract() == 0.0 && size.abs() < i64::MAX as f64 {
            *number = (size as i64).into();
        }
    });
    as_read(&mut value);
    value
}

/// Go reads an integer past `i64` as a float.
pub(super) fn as_read(value: &mut Value) {
    each(value, &|number| {
        if !number.is_i64()
            && let Some(float) = Number::from_f64(float(number))
        {
            *number = float;
        }
    });
}

fn each(value: &mut Value, change: &impl Fn(&mut Number)) {
    match value {
        Value::Number(number) => change(number),
        Value::Array(items) => items.iter_mut().for_each(|item| each(item, change)),
        Value::Object(fields) => fields.values_mut().for_each(|field| each(field, change)),
        _ => {}
    }
}
