//! Finds the fields near a refusal that may be the server's own defaults.

use serde_json::Value;

use super::change::Change;
use super::guide::{Guide, Role};

/// `live` without what nobody has asked for inside `scope`, which is a path without its indexes.
pub fn without_suspects(
    Change { wanted, before }: Change,
    live: &Value,
    guide: &Guide,
    scope: &[&str],
) -> Value {
    let mut bare = live.clone();
    let configured = Vec::from_iter([wanted].into_iter().chain(before));
    strip(&mut bare, &configured, guide, scope);
    bare
}

/// `configured` has the value as it is wanted and as it was before, where it is in either.
fn strip(live: &mut Value, configured: &[&Value], guide: &Guide, scope: &[&str]) {
    match live {
        Value::Object(fields) if !guide.is_atomic() => fields.retain(|key, live| {
            let rest = match scope {
                [] => scope,
                [next, rest @ ..] if next == key => rest,
                _ => return true,
            };
            let guide = guide.field(key);
            let configured = Vec::from_iter(configured.iter().filter_map(|value| value.get(key)));
            strip(live, &configured, &guide, rest);
            let is_unclaimed = guide
                .owners
                .iter()
                .all(|owner| owner.role == Role::Predecessor);
            !(rest.is_empty() && configured.is_empty() && is_unclaimed)
        }),
        Value::Array(items) if let Some(keyed) = guide.items() => {
            let mut partners = vec![Vec::new(); items.len()];
            for list in configured.iter().filter_map(|list| list.as_array()) {
                for (item, place) in list.iter().zip(keyed.places(list, items)) {
                    place
                        .into_iter()
                        .for_each(|place| partners[place].push(item));
                }
            }
            for (live, configured) in items
                .iter_mut()
                .zip(partners)
                .filter(|(_, partners)| !partners.is_empty())
            {
                let guide = keyed.of(live);
                strip(live, &configured, &guide, scope);
            }
        }
        _ => {}
    }
}
