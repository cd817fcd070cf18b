//! Defaults: whether a schema's fits its field, and whether a type can implement `Default`.

use std::borrow::Cow;

use crd2rs_schema::{Schema, time};
use serde_json::Value;

use super::arena::{Arena, Member, Shape, Type};
use super::k8s_in_use;
use crate::model::Presence;
use crate::target::{self, Target};

/// Nested lists of defaults can multiply without end, and the server cannot store that either.
const BYTES_OF_NESTED_DEFAULTS: usize = 3 << 20;

/// A node's default as the server stores it, with the defaults of the fields inside it. There is none
/// if it is too large for that.
pub(super) fn completed(schema: Schema<'_>) -> Option<Cow<'_, Value>> {
    let mut value = Cow::Borrowed(schema.default()?);
    if value.is_object() || value.is_array() {
        complete(value.to_mut(), schema, &mut { BYTES_OF_NESTED_DEFAULTS })?;
    }
    Some(value)
}

/// `None` once the defaults have used up `room`.
fn complete(value: &mut Value, schema: Schema, room: &mut usize) -> Option<()> {
    match value {
        Value::Array(items) => {
            let schema = schema.items().unwrap_or_else(Schema::anything);
            items
                .iter_mut()
                .try_for_each(|item| complete(item, schema, room))
        }
        Value::Object(fields) => {
            for (name, node) in schema.properties() {
                let is_missing = |value: &Value| value.is_null() && !node.is_nullable();
                if let Some(default) = node
                    .default()
                    .filter(|_| fields.get(name).is_none_or(is_missing))
                {
                    *room = room.checked_sub(name.len() + default.to_string().len())?;
                    fields.insert(name.to_owned(), default.clone());
                }
            }
            let mut declared = fields
                .iter_mut()
                .filter_map(|(name, value)| Some((value, schema.child(name)?)));
            declared.try_for_each(|(value, schema)| complete(value, schema, room))
        }
        _ => Some(()),
    }
}

/// Whether the generated type reads `value`, so that `x_or_default()` cannot fail.
pub(super) fn fits(value: &Value, ty: &Type, arena: &Arena, target: &Target) -> bool {
    let is_i32 = |value: &Value| {
        value
            .as_i64()
            .is_some_and(|number| i32::try_from(number).is_ok())
    };
    let field_fits = |value: &Value, ty| value.is_null() || fits(value, ty, arena, target);
    match ty {
        Type::Json => true,
        Type::Replaced(_) | Type::Own | Type::Boxed(_) => false,
        Type::Bool => value.is_boolean(),
        Type::I32 => is_i32(value),
        Type::I64 => value.is_i64(),
        Type::F64 => value.is_number(),
        Type::String | Type::Timestamp => value.is_string(),
        Type::IntOrString | Type::K8s(target::QUANTITY) => value.is_string() || value.is_i64(),
        Type::Nullable(inner) => field_fits(value, inner),
        Type::List(item) => (value.as_array())
            .is_some_and(|all| all.iter().all(|one| fits(one, item, arena, target))),
        Type::Map(entry) => value
            .as_object()
            .is_some_and(|all| all.values().all(|one| field_fits(one, entry))),
        Type::K8s(path) => match target.shape(path) {
            shape if shape.form == target::Form::Json => true,
            shape if shape.form == target::Form::Opaque => match (shape.name(), value.as_str()) {
                ("Time" | "MicroTime", Some(text)) => is_instant(text),
                (name, text) => text.is_some() || (name == "IntOrString" && is_i32(value)),
            },
            shape => {
                let field = |field: &target::Field| {
                    let value = &value[field.wire];
                    value.is_null() || fits(value, &k8s_in_use::ty(&field.ty), arena, target)
                };
                value.is_object() && shape.fields.iter().all(field)
            }
        },
        Type::Local(id) => match &arena.node(*id).shape {
            Shape::Enum(_) => value.is_string(),
            Shape::Struct { members, .. } => {
                let member = |member: &Member| match (value.get(member.wire), member.presence) {
                    (Some(value), Presence::Required) => fits(value, &member.ty, arena, target),
                    (None, Presence::Required) => false,
                    (value, _) => value.is_none_or(|value| {
                        value.is_null() || fits(value, &member.ty, arena, target)
                    }),
                };
                value.is_object() && members.iter().all(member)
            }
        },
    }
}

/// What both jiff and chrono read: a strict RFC 3339, up to the end of jiff's range.
fn is_instant(text: &str) -> bool {
    let text = text.to_ascii_uppercase();
    let is_strict = |zone: usize| {
        let has_usual_offset = matches!(
            text.as_bytes()[zone..],
            [b'Z'] | [_, b'0' | b'1', _, _, ..=b'5', _]
        );
        has_usual_offset && zone <= "2006-01-02T15:04:05.999999999".len() && !text.contains(',')
    };
    time::is_go_timestamp(&text)
        && time::is_date_time(&text)
        && *text < *"9999-12-30"
        && text.rfind(['Z', '+', '-']).is_some_and(is_strict)
}

/// An enum or a timestamp has no empty value, and picking one would invent data.
pub(super) fn is_derivable(shape: &Shape, arena: &Arena, target: &Target) -> bool {
    let mut required = shape
        .members()
        .iter()
        .filter(|member| member.presence == Presence::Required);
    shape.is_struct()
        && required.all(|member| match &member.ty {
            Type::Timestamp | Type::Replaced(_) => false,
            Type::K8s(path) => target.shape(path).has_default_in(&target.versions),
            Type::Local(id) => is_derivable(&arena.node(*id).shape, arena, target),
            _ => true,
        })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_time_counts_only_if_jiff_reads_it() {
        let mut counted = 0;
        for date in [
            "0000-01-01",
            "2023-02-29",
            "2024-02-29",
            "9999-12-29",
            "9999-12-31",
        ] {
            for clock in [
                "t00:00:00",
                "T23:59:59.123456789",
                "T1:00:00",
                "T10:00:00.1234567891",
                "T24:00:00",
            ] {
                for zone in ["z", "+19:59", "-19:59", "+01:60", "-26:00", ""] {
                    let text = [date, clock, zone].concat();
                    if super::is_instant(&text) {
                        assert!(text.parse::<jiff::Timestamp>().is_ok(), "{text}");
                        counted += 1;
                    }
                }
            }
        }
        assert_eq!(counted, 3 * 2 * 3);
    }
}
