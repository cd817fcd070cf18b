//! A manifest's values as Terraform's: attribute names, and a type that goes with them.

use rmpv::Value as Packed;
use serde_json::{Map, Value, json};

use crate::terraform::Type;

/// The value of a dynamic attribute.
pub(super) fn dynamic(value: &Value, shape: &Type) -> Packed {
    match pack(value, shape) {
        (_, Packed::Nil) => Packed::Nil,
        (ty, packed) => Packed::Array(vec![ty.to_string().into_bytes().into(), packed]),
    }
}

/// Lists are tuples and maps are objects, as they are when HCL spells them out.
fn pack(value: &Value, shape: &Type) -> (Value, Packed) {
    let element = match shape {
        Type::List(element) | Type::Map(element) => element,
        _ => &Type::FreeForm,
    };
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
        Value::Array(items) => {
            let (types, items): (Vec<_>, _) = items.iter().map(|item| pack(item, element)).unzip();
            (json!(["tuple", types]), Packed::Array(items))
        }
        Value::Object(fields) => {
            let (mut types, mut entries) = (Map::new(), Vec::new());
            for (key, field) in fields {
                let (name, shape) = match shape {
                    Type::Object(object) => match object.wired(key) {
                        Some((name, attribute)) => (name, attribute.ty()),
                        None if object.is_open() && object.named(key).is_none() => {
                            (&**key, element)
                        }
                        None => continue,
                    },
                    _ => (&**key, element),
                };
                let (ty, packed) = pack(field, shape);
                types.insert(name.to_owned(), ty);
                entries.push((name.into(), packed));
            }
            (json!(["object", types]), Packed::Map(entries))
        }
    }
}
