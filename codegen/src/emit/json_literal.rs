//! A JSON document as a Rust expression whose diff can be read: a line for each value, and long
//! strings in pieces.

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
        let (indent, mut rest) = line.split_at(line.len() - line.trim_start().len());
        let room = (WIDTH.saturating_sub(indent.len() + "r#\"\"#,".len())).max(SHORTEST_PIECE);
        out.push_str(indent);
        while rest.len() > room {
            let (piece, tail) = rest.split_at(piece_end(&rest[..room]));
            out.extend([piece, "\"#,\n", indent, "r#\""]);
            (rest, is_split) = (tail, true);
        }
        out.extend([rest, "\n"]);
    }
    match is_split {
        true => format!("concat!({out}\"#)"),
        false => out + "\"#",
    }
}

/// Where the description's own lines end, an edit to one of them moves no other.
fn piece_end(text: &str) -> usize {
    let after_line = text.rfind("\\n").map(|index| index + 2);
    let after_word = || text.rfind(' ').map(|index| index + 1);
    after_line.or_else(after_word).unwrap_or(text.len())
}

/// The same JSON in ASCII, which has no character that rustc refuses, and with no `"#`.
fn as_raw_text(json: &str) -> String {
    let json = json.replace("\"#", "\"\\u0023");
    if json.is_ascii() {
        return json;
    }
    let mut ascii = String::with_capacity(json.len());
    for c in json.chars() {
        if c.is_ascii() {
            ascii.push(c);
        } else {
            for unit in c.encode_utf16(&mut [0; 2]) {
                let _ = write!(ascii, "\\u{unit:04x}");
            }
        }
    }
    ascii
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
