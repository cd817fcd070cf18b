//! Identifiers, colors and base64.

/// What `\s` means in Go.
const SPACES: [char; 5] = [' ', '\t', '\n', '\x0C', '\r'];

/// A run of ASCII digits as a number, with any leading zeros and no sign.
pub(super) fn decimal(digits: &str) -> Option<u64> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

pub(super) fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Padded, in the standard alphabet, and not empty.
pub(super) fn is_base64(text: &str) -> bool {
    let data = text.trim_end_matches('=');
    !text.is_empty()
        && text.len().is_multiple_of(4)
        && text.len() - data.len() <= 2
        && data
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/'))
}

/// Each dash is optional.
pub(super) fn is_uuid(text: &str, version: Option<char>) -> bool {
    let mut rest = text;
    for (index, length) in [8, 4, 4, 4, 12].into_iter().enumerate() {
        if index > 0 {
            rest = rest.strip_prefix('-').unwrap_or(rest);
        }
        let is_marked = match (index, version) {
            (2, Some(version)) => rest.starts_with(version),
            (3, Some('4' | '5')) => rest.starts_with(['8', '9', 'a', 'b', 'A', 'B']),
            _ => true,
        };
        match rest.split_at_checked(length) {
            Some((group, after)) if is_marked && is_hex(group, length) => rest = after,
            _ => return false,
        }
    }
    rest.is_empty()
}

pub(super) fn is_hex_color(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or(text);
    is_hex(digits, 3) || is_hex(digits, 6)
}

pub(super) fn is_rgb_color(text: &str) -> bool {
    let is_channel = |part: &str| {
        let digits = part.trim_matches(SPACES);
        digits == "0" || (!digits.starts_with('0') && decimal(digits).is_some_and(|n| n <= 255))
    };
    text.strip_prefix("rgb(")
        .and_then(|rest| rest.strip_suffix(')'))
        .is_some_and(|channels| {
            channels.split(',').count() == 3 && channels.split(',').all(is_channel)
        })
}

pub(super) fn is_ssn(text: &str) -> bool {
    let fits = |(index, byte): (usize, u8)| match index {
        3 | 6 => matches!(byte, b'-' | b' '),
        _ => byte.is_ascii_digit(),
    };
    text.len() == 11 && text.bytes().enumerate().all(fits)
}

pub(super) fn is_isbn10(text: &str) -> bool {
    isbn_sum(text, 10, |index| index + 1).is_some_and(|sum| sum % 11 == 0)
}

pub(super) fn is_isbn13(text: &str) -> bool {
    isbn_sum(text, 13, |index| 1 + index % 2 * 2).is_some_and(|sum| sum % 10 == 0)
}

fn isbn_sum(text: &str, length: u32, weight: fn(u32) -> u32) -> Option<u32> {
    let symbols = text
        .chars()
        .filter(|symbol| *symbol != '-' && !SPACES.contains(symbol));
    if symbols.clone().count() != length as usize {
        return None;
    }
    let term = |(index, symbol): (u32, char)| match (length, index, symbol) {
        (10, 9, 'X') => Some(10 * weight(index)),
        _ => Some(symbol.to_digit(10)? * weight(index)),
    };
    (0..).zip(symbols).map(term).sum()
}

/// A known issuer's prefix and length, and the Luhn checksum. Only the digits count.
pub(super) fn is_credit_card(text: &str) -> bool {
    let digits: Vec<u32> = text
        .chars()
        .filter_map(|symbol| symbol.to_digit(10))
        .collect();
    let has_issuer = matches!(
        (digits.as_slice(), digits.len()),
        ([4, ..], 13 | 16)
            | (
                [5, 1..=5, ..] | [6, 0, 1, 1, ..] | [6, 5, ..] | [3, 5, ..],
                16
            )
            | ([3, 4 | 7, ..] | [2, 1, 3, 1, ..] | [1, 8, 0, 0, ..], 15)
            | ([3, 0, 0..=5, ..] | [3, 6 | 8, ..], 14)
    );
    let term = |(digit, weight): (&u32, u32)| digit * weight / 10 + digit * weight % 10;
    has_issuer
        && digits
            .iter()
            .rev()
            .zip([1, 2].into_iter().cycle())
            .map(term)
            .sum::<u32>()
            % 10
            == 0
}
