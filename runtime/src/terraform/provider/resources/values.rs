//! A manifest's values as Terraform's: attribute names, and a type that goes with them.

use std::collections::BTreeMap;

use rmpv::Value as Packed;
use serde_json::{Map, Value, json};

use crate::terraform::Type;
use crate::terraform::provider::cty::{dynamic_type, element};

/// A type, and a value of it.
type Typed = (Value, Packed);

/// The value of a dynamic attribute.
pub(super) fn dynamic(value: &Value, shape: &Type) -> Packed {
    wrap(pack(value, shape))
}

/// A dynamic attribute that stood for `before`, changed to stand for `now`. The rest keeps its types
/// and its places, by which the CLI knows what is sensitive. What the CRD no longer has is dropped.
pub(super) fn revised(attribute: &Packed, before: &Value, now: &Value, shape: &Type) -> Packed {
    let Some([Packed::Binary(ty), packed]) = attribute.as_array().map(Vec::as_slice) else {
        return dynamic(now, shape);
    };
    let ty = dynamic_type(ty).unwrap_or_default();
    match revise(&ty, packed, [before, now], shape) {
        (own, same) if own == ty && same == *packed => attribute.clone(),
        changed => wrap(changed),
    }
}

fn wrap(typed: Typed) -> Packed {
    match typed {
        (_, Packed::Nil) => Packed::Nil,
        (ty, packed) => Packed::Array(vec![ty.to_string().into_bytes().into(), packed]),
    }
}

fn revise(ty: &Value, packed: &Packed, [before, now]: [&Value; 2], shape: &Type) -> Typed {
    match (packed, now) {
        (Packed::Array(items), Value::Array(nows)) if before.is_array() => {
            let item = |(index, now)| match items.get(index) {
                Some(item) => revise(
                    element(ty, index),
                    item,
                    [&before[index], now],
                    inside(shape),
                ),
                None => pack(now, inside(shape)),
            };
            sequence(nows.iter().enumerate().map(item).collect(), ty)
        }
        (Packed::Map(entries), Value::Object(nows)) if before.is_object() => {
            let mut left: BTreeMap<_, _> = entries
                .iter()
                .filter_map(|(name, value)| Some((name.as_str()?, value)))
                .collect();
            let field = |(name, shape, key): (&str, _, &str)| {
                let revised = left.remove(name).map(|value| {
                    revise(element(ty, name), value, [&before[key], &nows[key]], shape)
                });
                (
                    name.to_owned(),
                    revised.unwrap_or_else(|| pack(&nows[key], shape)),
                )
            };
            let mut fields: Vec<_> = attributes(nows, shape).map(field).collect();
            // The objects of a list must keep one type, so an attribute that is unset stays as a null.
            let is_declared =
                |name: &&str| matches!(shape, Type::Object(object) if object.named(name).is_some());
            let unset = left
                .into_iter()
                .filter(|(name, value)| value.is_nil() || is_declared(name));
            let unset = unset.map(|(name, _)| name);
            fields.extend(
                unset.map(|name| (name.to_owned(), (element(ty, name).clone(), Packed::Nil))),
            );
            mapping(fields, ty)
        }
        _ if now.is_null() => (ty.clone(), Packed::Nil),
        _ if before == now => (ty.clone(), packed.clone()),
        _ => pack(now, shape),
    }
}

fn pack(value: &Value, shape: &Type) -> Typed {
    match value {
        Value::Null => (json!("dynamic"), Packed::Nil),
        Value::Bool(flag) => (json!("bool"), (*flag).into()),
        // As text, so that 0.1 stays the decimal number that a configuration has.
        Value::Number(number) => (
            json!("number"),
            number
                .as_i64()
                .map_or_else(|| number.to_string().into(), Packed::from),
        ),
        Value::String(text) => (json!("string"), text.as_str().into()),
        Value::Array(items) => sequence(
            items.iter().map(|item| pack(item, inside(shape))).collect(),
            &Value::Null,
        ),
        Value::Object(fields) => {
            let field =
                |(name, shape, key): (&str, _, &str)| (name.to_owned(), pack(&fields[key], shape));
            mapping(attributes(fields, shape).map(field).collect(), &Value::Null)
        }
    }
}

fn inside(shape: &Type) -> &Type {
    match shape {
        Type::List(element) | Type::Map(element) => element,
        _ => &Type::FreeForm,
    }
}

/// The name, the shape and the key of each field that Terraform can have.
fn attributes<'a>(
    fields: &'a Map<String, Value>,
    shape: &'a Type,
) -> impl Iterator<Item = (&'a str, &'a Type, &'a str)> {
    fields.keys().filter_map(move |key| {
        let (name, shape) = match shape {
            Type::Object(object) => match object.wired(key) {
                Some((name, attribute)) => (name, attribute.ty()),
                None if object.is_open() && object.named(key).is_none() => {
                    (&**key, &Type::FreeForm)
                }
                None => return None,
            },
            _ => (&**key, inside(shape)),
        };
        Some((name, shape, &**key))
    })
}

/// Of the type `earlier` if that is a list or a set which can hold them, and otherwise a tuple.
fn sequence(items: Vec<Typed>, earlier: &Value) -> Typed {
    let (types, items): (Vec<_>, _) = items.into_iter().unzip();
    let fits =
        (earlier[0] == "list" || earlier[0] == "set") && types.iter().all(|ty| *ty == earlier[1]);
    (
        if fits {
            earlier.clone()
        } else {
            json!(["tuple", types])
        },
        Packed::Array(items),
    )
}

/// Packs the fields as a map if `earlier` is one, or else as an object. The CLIs want them in name order.
fn mapping(mut fields: Vec<(String, Typed)>, earlier: &Value) -> Typed {
    fields.sort_by(|(a, _), (b, _)| a.cmp(b));
    let entry = |(name, (ty, packed)): (String, Typed)| ((name.clone(), ty), (name.into(), packed));
    let (types, entries): (Map<_, _>, _) = fields.into_iter().map(entry).unzip();
    let fits = earlier[0] == "map" && types.values().all(|ty| *ty == earlier[1]);
    (
        if fits {
            earlier.clone()
        } else {
            json!(["object", types])
        },
        Packed::Map(entries),
    )
}
