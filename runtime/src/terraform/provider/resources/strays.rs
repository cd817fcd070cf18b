//! Keeps a configured value that has moved out of the state. The CLI knows a sensitive one only by its
//! place, and would show it anywhere else.

use std::collections::HashSet;

use crd2rs_schema::{FieldPath, Segment};
use serde_json::Value;

use super::edit::Guide;
use crate::validate::HIDDEN;

/// A text that shares this many bytes in a row with another is taken for a piece of it.
const DISTINCT_BYTES: usize = 8;
/// A shorter text is a stray only if it is all there is.
const WORD_BYTES: usize = 4;

/// Hides in `now` whatever may have stood elsewhere in `before`.
pub(super) fn conceal(now: &mut Value, before: &Value, guide: &Guide) {
    let mut texts = Vec::new();
    collect(before, now, &mut FieldPath::default(), &mut texts);
    hide(now, before, guide, &mut FieldPath::default(), &texts);
}

struct Text<'a> {
    path: FieldPath,
    text: &'a str,
    has_left: bool,
}

fn collect<'a>(before: &'a Value, now: &Value, path: &mut FieldPath, texts: &mut Vec<Text<'a>>) {
    let mut inside = |step, before, now| {
        path.push(step);
        collect(before, now, path, texts);
        path.pop();
    };
    match before {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, field)| inside(Segment::Field(key.clone()), field, &now[key])),
        Value::Array(items) => (items.iter().enumerate())
            .for_each(|(index, item)| inside(Segment::Index(index), item, &now[index])),
        Value::String(text) if !text.is_empty() => texts.push(Text {
            path: path.clone(),
            text,
            has_left: before != now,
        }),
        _ => {}
    }
}

fn hide(now: &mut Value, before: &Value, guide: &Guide, path: &mut FieldPath, texts: &[Text]) {
    match now {
        _ if now == before => {}
        // What it once stood for is no longer known.
        _ if before == HIDDEN => *now = HIDDEN.into(),
        Value::Object(fields) => {
            for (key, field) in fields {
                path.push(Segment::Field(key.clone()));
                hide(field, &before[key], &guide.field(key), path, texts);
                path.pop();
            }
        }
        Value::Array(items) => {
            let keyed = guide.items();
            if keyed.is_none() {
                vacate(items, before.as_array().map_or(&[], Vec::as_slice));
            }
            for (index, item) in items.iter_mut().enumerate() {
                let guide = keyed
                    .as_ref()
                    .map_or_else(|| guide.any_item(), |keyed| keyed.of(item));
                path.push(Segment::Index(index));
                hide(item, &before[index], &guide, path, texts);
                path.pop();
            }
        }
        Value::String(text)
            if texts
                .iter()
                .any(|other| other.path != *path && is_stray(text, other)) =>
        {
            *now = HIDDEN.into()
        }
        _ => {}
    }
}

/// Once another item has left its place, a new one may be that item in any form, so a null stands for it.
fn vacate(items: &mut [Value], before: &[Value]) {
    let is_in_place = |index: usize| {
        let pair = items.get(index).zip(before.get(index));
        pair.is_some_and(|(now, before)| {
            now == before || (before["name"].is_string() && now["name"] == before["name"])
        })
    };
    let in_place = Vec::from_iter((0..items.len().max(before.len())).map(is_in_place));
    let displaced = Vec::from_iter((0..before.len()).filter(|index| !in_place[*index]));
    for (index, item) in items
        .iter_mut()
        .enumerate()
        .filter(|(index, _)| !in_place[*index])
    {
        if displaced
            .iter()
            .any(|other| *other != index || before[index].is_null())
        {
            *item = Value::Null;
        }
    }
}

fn is_stray(
    text: &str,
    Text {
        text: other,
        has_left,
        ..
    }: &Text,
) -> bool {
    if !has_left {
        return other.len() >= DISTINCT_BYTES && text.contains(other);
    }
    let runs: HashSet<_> = other.as_bytes().windows(DISTINCT_BYTES).collect();
    let holds = |whole: &str, part: &str| part.len() >= WORD_BYTES && whole.contains(part);
    text == *other
        || holds(text, other)
        || holds(other, text)
        || text
            .as_bytes()
            .windows(DISTINCT_BYTES)
            .any(|run| runs.contains(run))
}

#[test]
fn a_value_shows_only_in_its_own_place() {
    use serde_json::json;

    for (before, mut now, expected) in [
        (json!(["-x", "-p=S"]), json!(["-x -p=S"]), json!([null])),
        (
            json!(["-p", "old"]),
            json!(["-v", "-p", "new"]),
            json!([null, null, null]),
        ),
        (json!([null]), json!(["-y -p=S"]), json!([null])),
        (json!(["a", "b"]), json!(["a", "c"]), json!(["a", "c"])),
        (json!(["a"]), json!(["a", "b"]), json!(["a", "b"])),
        (
            json!({"a": "user:hunter2", "b": "x"}),
            json!({"a": "", "b": "hunter2"}),
            json!({"a": "", "b": HIDDEN}),
        ),
        (
            json!({"a": "hunter22", "b": "x"}),
            json!({"a": "hunter22", "b": "x:hunter22"}),
            json!({"a": "hunter22", "b": HIDDEN}),
        ),
        (
            json!({"image": "example/app:1"}),
            json!({"image": "example/app:2"}),
            json!({"image": "example/app:2"}),
        ),
    ] {
        conceal(
            &mut now,
            &before,
            &Guide::of_schema(crd2rs_schema::Schema::anything()),
        );
        assert_eq!(now, expected, "{before}");
    }
}
