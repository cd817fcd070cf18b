//! Numbers as the server sees them.

use serde_json::Number;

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
