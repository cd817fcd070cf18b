//! Durations, in nanoseconds.

/// One second.
pub const SECOND: i64 = 1_000_000_000;
/// One minute.
pub const MINUTE: i64 = 60 * SECOND;
/// One hour.
pub const HOUR: i64 = 60 * MINUTE;

/// Reads Go's syntax, such as `-1h30.5m`.
pub fn parse_go(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let mut total = 0;
    loop {
        let (whole, tail) = digits(rest);
        let (fraction, tail) = tail.strip_prefix('.').map_or(("", tail), digits);
        let (unit, tail) = split_while(tail, |c| !c.is_ascii_digit() && c != '.');
        let unit = match unit {
            _ if whole.is_empty() && fraction.is_empty() => return None,
            "ns" => 1,
            "us" | "\u{b5}s" | "\u{3bc}s" => 1_000,
            "ms" => 1_000_000,
            "s" => SECOND,
            "m" => MINUTE,
            "h" => HOUR,
            _ => return None,
        };
        let fraction = &fraction[..fraction.len().min(18)];
        let number = |digits| format!("0{digits}").parse::<u64>().ok();
        let per_digit = unit as f64 / 10_f64.powi(fraction.len() as i32);
        total += i128::from(number(whole)?) * i128::from(unit);
        total += (number(fraction)? as f64 * per_digit) as i128;
        if tail.is_empty() || total > 1 << 63 {
            return i64::try_from(if text.starts_with('-') { -total } else { total }).ok();
        }
        rest = tail;
    }
}

/// Reads a field with `format: duration`. Beside Go's syntax, the API server takes any text that has
/// numbers with units, such as `3 days`.
pub fn parse_field(text: &str) -> Option<i64> {
    const UNITS: [(&[&str], &str, i64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "\u{b5}s"], "micro", 1_000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", MINUTE),
        (&["h", "hr"], "hour", HOUR),
        (&["d"], "day", 24 * HOUR),
        (&["w", "wk"], "week", 7 * 24 * HOUR),
    ];
    if let Some(nanos) = parse_go(text) {
        return Some(nanos);
    }
    let mut total = None;
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (count, tail) = digits(&rest[start..]);
        let (word, tail) = split_while(tail.trim_ascii_start(), |c| {
            c.is_ascii_alphabetic() || c == '\u{b5}'
        });
        rest = tail;
        if word.is_empty() {
            continue;
        }
        // Too large a number is an error even before a word that is no unit.
        let (count, word) = (count.parse::<i64>().ok()?, word.to_ascii_lowercase());
        if let Some((.., unit)) = UNITS
            .iter()
            .find(|(short, stem, _)| short.contains(&&*word) || word.starts_with(stem))
        {
            total = Some(count.wrapping_mul(*unit).wrapping_add(total.unwrap_or(0)));
        }
    }
    total
}

fn digits(text: &str) -> (&str, &str) {
    split_while(text, |c| c.is_ascii_digit())
}

fn split_while(text: &str, belongs: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

#[test]
fn the_limits_are_exact() {
    assert_eq!(
        parse_go("-1h30.5m"),
        Some(-(HOUR + 30 * MINUTE + 30 * SECOND))
    );
    assert_eq!(parse_go("-9223372036854775808ns"), Some(i64::MIN));
    assert_eq!(parse_go("9223372036854775808ns"), None);
    assert_eq!(parse_go("3 days"), None);
    assert_eq!(parse_field("about 3 days"), Some(72 * HOUR));
    assert_eq!(parse_field("3 days 9223372036854775808 cats"), None);
}
