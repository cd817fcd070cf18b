//! Merges the fields of an apply into an object, as the server would.

use serde_json::Value;

use super::guide::Guide;

pub(super) fn merge(live: &mut Value, sent: &Value, guide: &Guide) {
    match (live, sent) {
        (Value::Object(live), Value::Object(sent)) if !guide.is_atomic() => {
            for (key, sent) in sent {
                merge(
                    live.entry(key).or_insert(Value::Null),
                    sent,
                    &guide.field(key),
                );
            }
        }
        (Value::Array(live), Value::Array(sent)) if let Some(keyed) = guide.items() => {
            let places = keyed.places(sent, live);
            // The sent items take their own order, among the places that they have.
            let mut slots = Vec::from_iter(places.iter().flatten().copied());
            slots.sort_unstable();
            slots.extend((live.len()..).take(sent.len() - slots.len()));
            let merged = |(sent, place): (&Value, &Option<usize>)| {
                let mut item = place.map_or(Value::Null, |place| live[place].clone());
                let guide = keyed.of(&item);
                merge(&mut item, sent, &guide);
                item
            };
            let items = Vec::from_iter(sent.iter().zip(&places).map(merged));
            for (slot, item) in slots.into_iter().zip(items) {
                match live.get_mut(slot) {
                    Some(old) => *old = item,
                    None => live.push(item),
                }
            }
        }
        (live, _) => *live = sent.clone(),
    }
}
