//! JSON as a Rust literal whose diff can be read: a line for each value, and long strings in pieces
//! that end with a backslash.

use std::borrow::Cow;
use std::fmt::Write;

/// A module that is nested in one file is indented by 12 more.
const WIDTH: usize = 88;
/// What a piece may hold however far its line is indented.
const SHORTEST_PIECE: usize = 40;

/// `json` has a line for each value. Raw literals are quick to compile.
pub(super) fn generate(json: &str) -> String {
    let json = as_raw_text(json);
    let mut out = String::with_capacity(json.len() + json.len() / 4);
    out.push_str("r#\"\n");
    for line in json.lines() {
        let (indent, mut rest) = line.split_at(line.len() - line.trim_ascii_start().len());
        let room = WIDTH.saturating_sub(indent.len() + 1).max(SHORTEST_PIECE);
        // The last piece keeps the last quote, after which alone a reference can stand.
        let after_text = rest.len() - rest.rfind('"').unwrap_or_default();
        while rest.len() > room && rest.len() > after_text {
            let end = piece_end(&rest[..room.min(rest.len() - after_text)]);
            // The reader drops the spaces that a line starts with.
            let tail = rest[end..].trim_ascii_start();
            out.extend([indent, &rest[..rest.len() - tail.len()], "\\\n"]);
            rest = tail;
        }
        out.extend([indent, rest, "\n"]);
    }
    out + "\"#"
}

/// Where the description's own lines end, an edit to one of them moves no other.
fn piece_end(text: &str) -> usize {
    let mut pairs = text.as_bytes().windows(2);
    let after_line = pairs
        .rposition(|pair| pair == b"\\n")
        .map(|index| index + 2);
    let after_word = || text.rfind(' ').map(|index| index + 1);
    after_line.or_else(after_word).unwrap_or(text.len())
}

/// `json` in ASCII, which has no character that rustc refuses, and with no `"#`.
fn as_raw_text(json: &str) -> Cow<'_, str> {
    let json = match json.contains("\"#") {
        true => Cow::from(json.replace("\"#", "\"\\u0023")),
        false => Cow::from(json),
    };
    if json.is_ascii() {
        return json;
    }
    let mut ascii = String::with_capacity(json.len());
    for line in json.split_inclusive('\n') {
        if line.is_ascii() {
            ascii.push_str(line);
            continue;
        }
        for unit in line.encode_utf16() {
            let _ = match u8::try_from(unit) {
                Ok(byte @ ..0x80) => ascii.write_char(byte.into()),
                _ => write!(ascii, "\\u{unit:04x}"),
            };
        }
    }
    ascii.into()
}
