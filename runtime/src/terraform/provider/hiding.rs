//! Takes configured values out of messages. The CLIs do not tell a provider which are sensitive.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use crd2rs_schema::Segment;
use serde_json::Value;

use crate::validate::Violation;

const HIDDEN: &str = "(hidden)";
/// A shorter text is hidden only between quotes, since it may well be a word of the message.
const WORD_BYTES: usize = 4;
/// A text this long is hidden even inside a word.
const DISTINCT_BYTES: usize = 8;

/// Its message, without the values that were judged in `object` and in `old`.
pub(super) fn of_violation(violation: &Violation, object: &Value, old: Option<&Value>) -> String {
    if violation.is_fixed() {
        return violation.message().to_owned();
    }
    let judged = violation.judged();
    let new = judged
        .segments()
        .iter()
        .fold(object, |value, step| match step {
            Segment::Index(index) => &value[index],
            step => &value[step.key().unwrap_or_default()],
        });
    // An old list may have its items in another order, so all of it counts.
    let keys = judged.segments().iter().map_while(Segment::key);
    let old = old.map(|old| keys.fold(old, |value, key| &value[key]));
    without(violation.message(), [new].into_iter().chain(old))
}

pub(super) fn without<'a>(message: &str, values: impl IntoIterator<Item = &'a Value>) -> String {
    let mut spellings = HashMap::new();
    values
        .into_iter()
        .for_each(|value| spell(value, &mut spellings));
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
    clean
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
    assert_eq!(without(&message, [&values]), expected);
}
