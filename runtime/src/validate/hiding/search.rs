//! Finds an object's values in an API server's answer, whose parts are not known.

use std::collections::{HashMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::validate::message::HIDDEN;

/// A shorter text is hidden only between quotes, since it may well be a word of the message.
const WORD_BYTES: usize = 4;
/// A text this long is hidden even inside a word.
const DISTINCT_BYTES: usize = 8;

/// The message, with `(hidden)` for each spelling of any part of these values.
pub(crate) fn answer_without<'a>(
    message: &str,
    values: impl IntoIterator<Item = &'a Value>,
) -> String {
    let (mut spellings, mut words) = (HashMap::new(), Words::default());
    for value in values {
        spell(value, &mut spellings);
        words.add(value);
    }
    let (mut clean, mut start) = (String::new(), 0);
    while let Some(next) = message[start..].chars().next() {
        let candidates = spellings.get(&next).into_iter().flatten();
        match candidates
            .filter_map(|spelling| shown(spelling, message.split_at(start)))
            .max()
        {
            Some(length) => {
                clean.push_str(HIDDEN);
                start += length;
            }
            None => {
                clean.push(next);
                start += next.len_utf8();
            }
        }
    }
    let pieces = clean.split(HIDDEN).map(|piece| words.hidden_in(piece));
    Vec::from_iter(pieces).join(HIDDEN)
}

/// A rule or a webhook may quote any piece of a value, and in other capitals.
#[derive(Default)]
struct Words {
    /// Every text, in small letters.
    texts: String,
    /// These make up the paths in a message.
    keys: HashSet<String>,
}

impl Words {
    fn add(&mut self, value: &Value) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.add(item)),
            Value::Object(fields) => {
                self.keys.extend(fields.keys().cloned());
                fields.values().for_each(|field| self.add(field));
            }
            Value::String(text) => self.texts.extend([&text.to_lowercase(), " "]),
            _ => {}
        }
    }

    fn hidden_in(&self, message: &str) -> String {
        let piece = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            match word.len() >= WORD_BYTES
                && !self.keys.contains(word)
                && self.texts.contains(&word.to_lowercase())
            {
                true => format!("{HIDDEN}{}", &piece[word.len()..]),
                false => piece.to_owned(),
            }
        };
        message
            .split_inclusive(|c: char| !c.is_alphanumeric())
            .map(piece)
            .collect()
    }
}

struct Spelling {
    text: String,
    is_number: bool,
}

/// Adds each way in which a message could show a part of the value, by its first character.
fn spell(value: &Value, spellings: &mut HashMap<char, Vec<Spelling>>) {
    let unquoted = |quoted: String| quoted[1..quoted.len() - 1].to_owned();
    let mut texts = match value {
        Value::Array(items) => return items.iter().for_each(|item| spell(item, spellings)),
        Value::Object(fields) => return fields.values().for_each(|field| spell(field, spellings)),
        Value::Number(number) => vec![number.to_string()],
        Value::String(text) => vec![
            text.clone(),
            unquoted(value.to_string()),
            unquoted(format!("{text:?}")),
            BASE64_STANDARD.encode(text),
        ],
        Value::Null | Value::Bool(_) => return,
    };
    texts.dedup();
    for text in texts {
        if let Some(first) = text.chars().next() {
            spellings.entry(first).or_default().push(Spelling {
                text,
                is_number: value.is_number(),
            });
        }
    }
}

/// How much of `rest` is the value, or the start of it in a message that was cut short.
fn shown(Spelling { text, is_number }: &Spelling, (before, rest): (&str, &str)) -> Option<usize> {
    let common = rest
        .bytes()
        .zip(text.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let length = rest.floor_char_boundary(common);
    let after = &rest[length..];
    let is_word =
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
    let is_shown = match length {
        _ if length < text.len() => {
            after.starts_with("...") && (length >= DISTINCT_BYTES || before.ends_with('"'))
        }
        DISTINCT_BYTES.. => true,
        WORD_BYTES.. => is_word,
        _ if *is_number => is_word && !before.ends_with('['),
        _ => before.ends_with(['"', '\'']) && after.starts_with(['"', '\'']),
    };
    is_shown.then_some(length)
}

#[test]
fn each_spelling_goes_and_the_words_around_it_stay() {
    let long = "x".repeat(100);
    let values = serde_json::json!({"a": ["a", "name", 12, "line\n\"two\"", long]});
    let message = format!(
        r#"a namespace: "a", name, not 12 or 120, "line\n\"two\"", bmFtZQ== and "{}..."#,
        &long[..79]
    );
    let expected = r#"a namespace: "(hidden)", (hidden), not (hidden) or 120, "(hidden)", (hidden) and "(hidden)..."#;
    assert_eq!(answer_without(&message, [&values]), expected);
}

#[test]
fn a_piece_of_a_value_goes_and_a_path_stays() {
    let values = serde_json::json!({"spec": {"dsn": "admin:MadeUp123@db", "note": "spec"}});
    assert_eq!(
        answer_without("dsn: remove admin:MADEUP1", [&values["spec"]["dsn"]]),
        "dsn: remove (hidden):(hidden)"
    );
    assert_eq!(
        answer_without("note: too long", [&values]),
        "note: too long"
    );
}
