//! Takes out of a live object what has left the configuration.

use crd2rs_schema::{FieldPath, Segment};
use serde_json::Value;

use super::guide::{Guide, Owner, Role};
use super::same::is_empty_holder;

/// A field that has left the configuration, and that other managers keep.
pub struct Staying {
    pub path: FieldPath,
    pub managers: Vec<String>,
}

#[derive(Default)]
pub(super) struct Removal {
    /// An apply removes only what is ours alone, and makes a null of whatever that leaves empty.
    pub needs_rewrite: bool,
    pub staying: Vec<Staying>,
    path: FieldPath,
}

impl Removal {
    /// Removes the parts of `live` that `wanted` lacks.
    pub fn inside(
        &mut self,
        live: &mut Value,
        wanted: &Value,
        before: Option<&Value>,
        guide: &Guide,
    ) {
        let was_empty = is_empty_holder(live);
        match &mut *live {
            Value::Object(fields) if !guide.is_atomic() => fields.retain(|key, live| {
                let before = before.and_then(|before| before.get(key));
                self.keeps(
                    Segment::Field(key.clone()),
                    live,
                    wanted.get(key),
                    before,
                    &guide.field(key),
                )
            }),
            Value::Array(items) if let Some(keyed) = guide.items() => {
                let [wanted, before] = [Some(wanted), before].map(|list| {
                    let list = list
                        .and_then(Value::as_array)
                        .map_or(&[][..], Vec::as_slice);
                    let mut partners = vec![None; items.len()];
                    for (item, place) in list.iter().zip(keyed.places(list, items)) {
                        place
                            .into_iter()
                            .for_each(|place| partners[place] = Some(item));
                    }
                    partners
                });
                let mut index = 0;
                items.retain_mut(|live| {
                    let guide = keyed.of(live);
                    let stays = self.keeps(
                        Segment::Index(index),
                        live,
                        wanted[index],
                        before[index],
                        &guide,
                    );
                    index += 1;
                    stays
                });
            }
            _ => {}
        }
        self.needs_rewrite |= !was_empty && is_empty_holder(live) && is_empty_holder(wanted);
    }

    fn keeps(
        &mut self,
        step: Segment,
        live: &mut Value,
        wanted: Option<&Value>,
        before: Option<&Value>,
        guide: &Guide,
    ) -> bool {
        let is_item = matches!(step, Segment::Index(_));
        let has_parts = !is_item
            && !is_empty_holder(live)
            && match live {
                Value::Object(_) => !guide.is_atomic(),
                Value::Array(_) => guide.items().is_some(),
                _ => false,
            };
        let was_configured = before.is_some() || (guide.is_ours() && !guide.is_heir);
        self.path.push(step);
        let stays = match wanted {
            Some(wanted) => {
                self.inside(live, wanted, before, guide);
                true
            }
            None if !was_configured => true,
            None if has_parts => self.keeps_remainder(live, before, guide),
            None => self.keeps_whole(guide),
        };
        self.path.pop();
        self.needs_rewrite |= !stays && !is_pruned(guide);
        stays
    }

    /// Removes the configured parts of a holder, and says whether the holder itself stays.
    fn keeps_remainder(&mut self, live: &mut Value, before: Option<&Value>, guide: &Guide) -> bool {
        self.inside(live, &Value::Null, before, guide);
        if guide.has(Role::Other) {
            self.needs_rewrite |= is_empty_holder(live);
            return true;
        }
        let is_default = |(key, value): (&String, &Value)| {
            guide.schema.property(key).and_then(|field| field.default()) == Some(value)
        };
        !(is_empty_holder(live)
            || is_pruned(guide)
            || live
                .as_object()
                .is_some_and(|fields| fields.iter().all(is_default)))
    }

    fn keeps_whole(&mut self, guide: &Guide) -> bool {
        // An apply removes an item of ours, whoever has written into it.
        let keeps = |owner: &&Owner| {
            owner.role == Role::Other && (owner.owns_it() || !guide.has(Role::Applier))
        };
        let managers = Vec::from_iter(
            guide
                .owners
                .iter()
                .filter(keeps)
                .map(|owner| owner.name.to_owned()),
        );
        let stays = !managers.is_empty();
        self.staying.extend(stays.then(|| Staying {
            path: self.path.clone(),
            managers,
        }));
        stays
    }
}

/// Whether leaving the value out of an apply is enough to remove it.
fn is_pruned(guide: &Guide) -> bool {
    guide.has(Role::Applier) && !guide.is_heir && !guide.has(Role::Rewriter)
}
