//! Words the server's refusals, without the object's values.

use serde_json::Value;

use crate::deploy::{Error, ErrorKind, Object, UNFIT_LIVE_OBJECT};
use crate::validate::answer_without;

/// The object's kind and name stay. The server may also quote what an earlier apply stored in `live`.
pub(super) fn describe(
    error: &Error,
    is_write: bool,
    object: &Object,
    live: Option<&Value>,
) -> String {
    let message = error.to_string();
    let is_conflict = error.kind() == ErrorKind::Conflict;
    let has_no_values = if is_conflict {
        !is_write
    } else {
        object.is_crd()
    };
    if has_no_values {
        return message;
    }
    let values = values(object);
    if is_conflict {
        // Only the keys of a list's items are values here, and a manager's name must stay.
        let line = |line: &str| match line.split_once('[') {
            Some((start, keys)) => format!("{start}[{}\n", answer_without(keys, [&values])),
            None => format!("{line}\n"),
        };
        return String::from_iter(message.lines().map(line))
            + "\nTo take these fields over, set `force_conflicts = true` on the resource. To leave them to that manager, name them in `ignore_changes`.";
    }
    let is_content = |(key, _): &(&String, &Value)| {
        !["apiVersion", "kind", "metadata", "status"].contains(&key.as_str())
    };
    let stored = live
        .and_then(Value::as_object)
        .into_iter()
        .flatten()
        .filter(is_content);
    // The server's opening, as in `Deployment.apps "web"`.
    let quoted_name = format!(" {:?}", object.id.name);
    let opening = message
        .split_once(&quoted_name)
        .filter(|(subject, _)| !subject.contains(' '));
    let (opening, rest) =
        message.split_at(opening.map_or(0, |(subject, _)| subject.len() + quoted_name.len()));
    let advice = match message.contains(UNFIT_LIVE_OBJECT) {
        true => "\n\nThe stored object does not fit its CRD any more. Replace it with `-replace`.",
        false => "",
    };
    format!(
        "{opening}{}{advice}",
        answer_without(rest, stored.map(|(_, field)| field).chain([&values]))
    )
}

pub(super) fn without_values(text: &str, object: &Object) -> String {
    match object.is_crd() {
        true => text.to_owned(),
        false => answer_without(text, [&values(object)]),
    }
}

fn values(object: &Object) -> Value {
    let mut values = object.body.clone();
    for pointer in [
        "/apiVersion",
        "/kind",
        "/metadata/name",
        "/metadata/namespace",
    ] {
        values.pointer_mut(pointer).map(Value::take);
    }
    values
}
