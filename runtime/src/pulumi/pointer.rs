//! JSON Pointers into a property.

use std::collections::BTreeMap;

use super::{Error, property::Property};

pub(super) fn keys(pointer: &str) -> Result<Vec<String>, Error> {
    if !pointer.is_empty() && !pointer.starts_with('/') {
        return Err(Error::new(format_args!(
            "the JSON Pointer {pointer:?} does not start with `/`"
        )));
    }
    let keys = pointer.split('/').skip(1);
    Ok(keys
        .map(|key| key.replace("~1", "/").replace("~0", "~"))
        .collect())
}

pub(super) fn put(
    root: &mut Option<Property>,
    pointer: &str,
    value: Option<Property>,
) -> Result<(), Error> {
    let keys = keys(pointer)?;
    value.map_or(Ok(()), |value| {
        put_below(root.get_or_insert(Property::Null), &keys, value)
    })
}

fn put_below(parent: &mut Property, keys: &[String], value: Property) -> Result<(), Error> {
    let Some((key, deeper)) = keys.split_first() else {
        *parent = value;
        return Ok(());
    };
    match parent {
        Property::Unknown => {
            *parent = Property::Unknown.secret_if(value.has_secret());
            Ok(())
        }
        Property::Secret(inner) => put_below(inner, keys, value),
        Property::Null => {
            *parent = if key == "-" {
                Property::Array(Vec::new())
            } else {
                Property::Object(BTreeMap::new())
            };
            put_below(parent, keys, value)
        }
        Property::Object(fields) => put_below(
            fields.entry(key.clone()).or_insert(Property::Null),
            deeper,
            value,
        ),
        Property::Array(items) => {
            let item = if key == "-" {
                items.push(Property::Null);
                items.last_mut()
            } else {
                key.parse()
                    .ok()
                    .and_then(|index: usize| items.get_mut(index))
            };
            put_below(
                item.ok_or_else(|| Error::new(format_args!("the list has no item {key:?}")))?,
                deeper,
                value,
            )
        }
        _ => Err(Error::new(format_args!(
            "the parent of {key:?} is neither an object nor a list"
        ))),
    }
}
