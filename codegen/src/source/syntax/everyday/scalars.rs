//! The text of a scalar in each style. `None` leaves the document to libyaml.

use std::borrow::Cow;
use std::iter::repeat_n;

use super::cursor::Cursor;

/// An unquoted value, with the lines below that are indented past `parent`.
pub(super) fn plain<'a>(at: &mut Cursor<'a>, parent: usize) -> Option<Cow<'a, str>> {
    let mut text = Cow::from(plain_start(at)?);
    while at.peek() == b'\n' {
        let mut next = at.clone();
        let breaks = next.skip_white();
        if next.indent() <= Some(parent) || next.peek() == b'#' {
            break;
        }
        *at = next;
        fold(text.to_mut(), breaks);
        text.to_mut().push_str(plain_line(at));
    }
    Some(text)
}

/// The first line of an unquoted key or value.
pub(super) fn plain_start<'a>(at: &mut Cursor<'a>) -> Option<&'a str> {
    let is_indicator = match at.peek() {
        b'-' => matches!(at.ahead(1), b' ' | b'\t' | b'\n') || is_at_marker(at),
        b'.' => is_at_marker(at),
        b'?' | b':' | b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' | b'|'
        | b'>' => true,
        byte => matches!(byte, b'\'' | b'"' | b'%' | b'@' | b'`' | b'\t' | 0),
    };
    (!is_indicator).then(|| plain_line(at))
}

fn is_at_marker(at: &Cursor) -> bool {
    at.rest().starts_with("---") || at.rest().starts_with("...")
}

/// It stops at the line's end, a comment, a key's colon or a tab.
fn plain_line<'a>(at: &mut Cursor<'a>) -> &'a str {
    let bytes = at.rest().as_bytes();
    let is_end = |(index, byte): (usize, &u8)| match byte {
        b'\n' | b'\t' => true,
        b':' => matches!(bytes.get(index + 1), Some(b' ' | b'\t' | b'\n')),
        b'#' => bytes[..index].ends_with(b" "),
        _ => false,
    };
    let length = bytes
        .iter()
        .enumerate()
        .position(is_end)
        .unwrap_or(bytes.len());
    at.advance(length).trim_end_matches(' ')
}

/// An unquoted scalar between brackets, if it is one simple word.
pub(super) fn word<'a>(at: &mut Cursor<'a>) -> Option<&'a str> {
    let is_marker = is_at_marker(at);
    let word = at.take_while(|byte| byte.is_ascii_alphanumeric() || b"_./+-".contains(&byte));
    (!is_marker && !matches!(word, "" | "-")).then_some(word)
}

/// One line break is a space, and each further one stays.
fn fold(text: &mut String, breaks: usize) {
    match breaks {
        1 => text.push(' '),
        _ => text.extend(repeat_n('\n', breaks - 1)),
    }
}

pub(super) fn quoted<'a>(at: &mut Cursor<'a>) -> Option<Cow<'a, str>> {
    let quote = at.peek();
    let escape = if quote == b'"' { b'\\' } else { quote };
    at.advance(1);
    let mut text = Cow::from("");
    loop {
        let part =
            at.take_while(|byte| byte != quote && byte != escape && byte != b'\n' && byte != b'\t');
        text += if at.peek() == b'\n' {
            part.trim_end_matches(' ')
        } else {
            part
        };
        match (at.peek(), at.ahead(1)) {
            (b'\n', _) => fold(text.to_mut(), next_quoted_line(at)?),
            (b'\'', b'\'') => text.to_mut().push_str(&at.advance(2)[1..]),
            (b'\\', b'\n') => {
                at.advance(1);
                text.to_mut()
                    .extend(repeat_n('\n', next_quoted_line(at)? - 1));
            }
            (b'\\', _) => text.to_mut().push(escaped(at)?),
            _ => return at.take(quote).then_some(text),
        }
    }
}

/// Counts the breaks. At the margin, a line could end the document.
fn next_quoted_line(at: &mut Cursor) -> Option<usize> {
    let breaks = at.skip_white();
    (at.column() > 0).then_some(breaks)
}

fn escaped(at: &mut Cursor) -> Option<char> {
    let (character, length) = match at.ahead(1) {
        byte @ (b'"' | b'\\' | b' ') => (char::from(byte), 2),
        b'n' => ('\n', 2),
        b'r' => ('\r', 2),
        b't' => ('\t', 2),
        b'u' => {
            let digits = at
                .rest()
                .get(2..6)
                .filter(|digits| !digits.starts_with('+'))?;
            (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, 6)
        }
        _ => return None,
    };
    at.advance(length);
    Some(character)
}

/// A scalar after `|` or `>`. It leaves the cursor in the line after it.
pub(super) fn block(at: &mut Cursor, parent: usize) -> Option<String> {
    let is_folded = at.advance(1) == ">";
    let strips = at.take(b'-');
    let keeps = !strips && at.take(b'+');
    at.skip_spaces();
    at.end_line()?;
    at.skip_spaces();
    let indent = at
        .indent()
        .filter(|indent| *indent > parent && !matches!(at.peek(), b'\n' | b'\t'))?;

    let (mut text, mut breaks, mut was_flush) = (String::new(), 0, false);
    loop {
        if at.column() > indent || (at.column() == indent && at.peek() != b'\n') {
            at.return_to(indent);
            let is_flush = !matches!(at.peek(), b' ' | b'\t');
            match is_folded && was_flush && is_flush {
                true => fold(&mut text, breaks),
                false => text.extend(repeat_n('\n', breaks)),
            }
            text.push_str(at.take_line());
            (breaks, was_flush) = (0, is_flush);
        }
        if at.end_line().is_none() {
            break;
        }
        breaks += 1;
        at.skip_spaces();
    }
    text.extend(repeat_n(
        '\n',
        if keeps { breaks } else { usize::from(!strips) },
    ));
    Some(text)
}
