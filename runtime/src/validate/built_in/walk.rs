//! Visits each struct of a decoded object, and applies its rules.

use super::cursor::At;
use super::table::TABLE;
use super::{fields, relations};

pub(super) fn check(ty: &'static str, at: At) {
    if let Some(item) = ty.strip_prefix("[]") {
        return at.items().for_each(|one| check(item, one));
    }
    let Some((shape, present)) = TABLE.structs.get(ty).zip(at.value.as_object()) else {
        return;
    };
    fields::check(ty, at);
    relations::check(ty, at);
    for (name, _) in present
        .iter()
        .filter(|(_, value)| value.is_object() || value.is_array())
    {
        let is_checked = match (ty, &**name) {
            (_, "status") => !shape.is_kind,
            ("apps.v1.StatefulSetSpec", "template" | "volumeClaimTemplates") => {
                at.kubernetes().is_at_least(34)
            }
            _ => true,
        };
        if let Some(ty) = shape.field(name, at.kubernetes()).filter(|_| is_checked) {
            check(ty, at.get(name));
        }
    }
}
