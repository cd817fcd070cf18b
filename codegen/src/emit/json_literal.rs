//! A JSON document as a Rust expression whose diff can be read: a line for each value, and long
//! strings in pieces.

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
    let mut is_split = false;
    for line in json.lines() {
        let (indent, mut rest) = line.split_at(line.len() - line.trim_ascii_start().len());
        let room = (WIDTH.saturating_sub(indent.len() + "r#\"\"#,".len())).max(SHORTEST_PIECE);
        out.push_str(indent);
        while rest.len() > room {
            let (piece, tail) = rest.split_at(piece_end(&rest[..room]));
            out.extend([piece, "\"#,\n", indent, "r#\""]);
            (rest, is_split) = (tail, true);
        }
        out.extend([rest, "\n"]);
    }
    if is_split {
        out.insert_str(0, "concat!(");
    }
    out + if is_split { "\"#)" } else { "\"#" }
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

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};
    use syn::punctuated::Punctuated;

    #[test]
    fn the_pieces_are_short_and_join_to_the_same_value() {
        let long = ["a \"#b\"## \\n ü\u{202e}😀\n", "#", "\"", "word "].map(|text| text.repeat(90));
        let value = json!({"#": long, "k".repeat(300): {"a": 1}});
        let rust = super::generate(&format!("{value:#}"));
        assert!(
            rust.lines().all(|line| line.len() <= super::WIDTH),
            "{rust}"
        );
        let call: syn::Macro = syn::parse_str(&rust).unwrap();
        let pieces = Punctuated::<syn::LitStr, syn::Token![,]>::parse_terminated;
        let pieces = call.parse_body_with(pieces).unwrap();
        let json: String = pieces.iter().map(syn::LitStr::value).collect();
        assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), value);
    }
}
