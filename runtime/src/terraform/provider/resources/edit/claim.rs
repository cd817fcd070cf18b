//! The fields to apply: those that the plan changes, and those that are still ours.
//!
//! An apply claims every field that it sends, and a provider is not told of `ignore_changes`.

use serde_json::{Map, Value};

use super::change::Change;
use super::guide::{Guide, Items};
use super::same::is_same;
use crate::validate::HIDDEN;

/// `None` if there is nothing to send, and nothing to give up.
pub(super) fn of_object(
    Change { wanted, before }: Change,
    live: &Value,
    guide: &Guide,
) -> Option<Value> {
    let sent = fields(wanted.as_object()?, before, live.as_object()?, guide);
    let has_content = sent
        .keys()
        .any(|key| !matches!(&**key, "apiVersion" | "kind"));
    (has_content || guide.is_ours()).then(|| sent.into())
}

fn value(
    wanted: &Value,
    before: Option<&Value>,
    live: Option<&Value>,
    guide: &Guide,
) -> Option<Value> {
    let is_held = guide
        .owners
        .iter()
        .any(|owner| owner.is_us() && owner.owns_it());
    let is_changed = || before.is_none_or(|before| !is_same(wanted, before, guide.schema));
    match (wanted, live) {
        (Value::Object(set), Some(Value::Object(live)))
            if guide.has_parts() && !guide.is_atomic() =>
        {
            let sent = fields(set, before, live, guide);
            (!sent.is_empty() || is_held || (set.is_empty() && is_changed())).then(|| sent.into())
        }
        (Value::Array(set), Some(Value::Array(live)))
            if guide.has_parts()
                && let Some(keyed) = guide.items() =>
        {
            let before = before
                .and_then(Value::as_array)
                .map_or(&[][..], Vec::as_slice);
            let sent = items(set, before, live, &keyed, guide.is_ours());
            (!sent.is_empty() || is_held || (set.is_empty() && is_changed())).then(|| sent.into())
        }
        _ if guide.is_ours() || is_changed() => whole(wanted, before, live, guide),
        _ => None,
    }
}

fn fields(
    wanted: &Map<String, Value>,
    before: Option<&Value>,
    live: &Map<String, Value>,
    guide: &Guide,
) -> Map<String, Value> {
    let before = |key: &str| before?.get(key);
    let set = wanted.iter().filter_map(|(key, wanted)| {
        Some((
            key.clone(),
            value(wanted, before(key), live.get(key), &guide.field(key))?,
        ))
    });
    let others = live
        .iter()
        .filter(|(key, _)| guide.is_heir && !wanted.contains_key(*key));
    let others = others.filter_map(|(key, live)| {
        Some((
            key.clone(),
            inherited(live, before(key), &guide.field(key))?,
        ))
    });
    set.chain(others).collect()
}

/// What a manager of the same name applied before the import, and this configuration never had.
fn inherited(live: &Value, before: Option<&Value>, guide: &Guide) -> Option<Value> {
    let sent = match (live, before) {
        _ if !guide.is_ours() => return None,
        (_, None) => return value(live, Some(live), Some(live), guide),
        (Value::Object(live), _) if !guide.is_atomic() => {
            return Some(fields(&Map::new(), before, live, guide))
                .filter(|sent| !sent.is_empty())
                .map(Value::from);
        }
        (Value::Array(live), Some(Value::Array(before))) => {
            items(&[], before, live, &guide.items()?, true)
        }
        _ => return None,
    };
    (!sent.is_empty()).then(|| sent.into())
}

fn items(
    wanted: &[Value],
    before: &[Value],
    live: &[Value],
    keyed: &Items,
    owns_some: bool,
) -> Vec<Value> {
    // A null stands for an item that has gone, and that `ignore_changes` leaves so.
    let wanted = Vec::from_iter(wanted.iter().filter(|item| !item.is_null()).cloned());
    let (in_before, in_live) = (keyed.places(&wanted, before), keyed.places(&wanted, live));
    // The server orders only the items that it is sent.
    let is_rearranged = in_before.contains(&None) || !in_before.is_sorted();
    let item = |(index, wanted): (usize, &Value)| {
        let Some(live) = in_live[index].map(|place| &live[place]) else {
            // If it is ours under keys that a webhook changed, leaving it out would remove it.
            let before = in_before[index].map(|place| &before[place]);
            return whole(wanted, before, None, &keyed.of(wanted))
                .filter(|_| owns_some || before != Some(wanted));
        };
        let sent = value(
            wanted,
            in_before[index].map(|place| &before[place]),
            Some(live),
            &keyed.of(live),
        );
        with_keys(sent, is_rearranged, wanted, live, keyed)
    };
    let mut sent = Vec::from_iter(wanted.iter().enumerate().filter_map(item));
    let mut is_configured = vec![false; live.len()];
    let places = in_live.iter().copied().chain(keyed.places(before, live));
    places
        .flatten()
        .for_each(|place| is_configured[place] = true);
    for (live, _) in live
        .iter()
        .zip(is_configured)
        .filter(|(_, is_configured)| !is_configured)
    {
        let guide = keyed.of(live);
        let held = inherited(live, None, &guide).filter(|_| guide.is_heir);
        sent.extend(with_keys(held, false, live, live, keyed));
    }
    sent
}

/// With `is_needed`, an item that has nothing to send is still named.
fn with_keys(
    sent: Option<Value>,
    is_needed: bool,
    wanted: &Value,
    live: &Value,
    keyed: &Items,
) -> Option<Value> {
    let is_whole = keyed.keys.is_empty() || !keyed.of(live).has_parts();
    let mut sent = sent.or_else(|| {
        is_needed.then(|| {
            if is_whole {
                live.clone()
            } else {
                Map::new().into()
            }
        })
    })?;
    for key in keyed.keys.iter().filter(|key| wanted.get(key).is_some()) {
        sent[key] = wanted[key].clone();
    }
    Some(sent)
}

/// A value that is sent in one piece.
fn whole(
    wanted: &Value,
    before: Option<&Value>,
    live: Option<&Value>,
    guide: &Guide,
) -> Option<Value> {
    let is_shared = guide.owners.iter().any(|owner| !owner.is_us());
    match live {
        // Another spelling would be a conflict.
        Some(live) if is_shared && is_same(wanted, live, guide.schema) => Some(live.clone()),
        _ => rebased(wanted, before, live, is_shared, guide),
    }
}

/// `wanted`, with the live value for each part that the state only stands in for. If the value is
/// another manager's too, then also for each part that the plan does not change.
fn rebased(
    wanted: &Value,
    before: Option<&Value>,
    live: Option<&Value>,
    is_shared: bool,
    guide: &Guide,
) -> Option<Value> {
    Some(match (wanted, before) {
        _ if before == Some(wanted)
            && (wanted == HIDDEN || (live.is_some() && (is_shared || wanted.is_null()))) =>
        {
            live?.clone()
        }
        (Value::Object(set), Some(before)) => {
            let field = |(key, wanted): (&String, &Value)| {
                let live = live.and_then(|live| live.get(key));
                Some((
                    key.clone(),
                    rebased(wanted, before.get(key), live, is_shared, &guide.field(key))?,
                ))
            };
            Value::Object(set.iter().filter_map(field).collect())
        }
        (Value::Array(set), Some(Value::Array(before))) => {
            let live = live
                .and_then(Value::as_array)
                .filter(|live| live.len() == before.len() && guide.items().is_none());
            let guide = guide.any_item();
            let item = |(index, wanted)| {
                rebased(
                    wanted,
                    before.get(index),
                    live.and_then(|live| live.get(index)),
                    is_shared,
                    &guide,
                )
            };
            set.iter().enumerate().filter_map(item).collect()
        }
        _ => wanted.clone(),
    })
}
