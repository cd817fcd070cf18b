//! Optional values.

use super::Val::{Bool, List, Optional};
use super::{Fault, Outcome, Val};

pub(super) const NAMES: &[&str] = &[
    "first",
    "hasValue",
    "last",
    "optional.none",
    "optional.of",
    "optional.ofNonZeroValue",
    "optional.unwrap",
    "unwrapOpt",
    "value",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    Ok(match (name, arguments) {
        ("hasValue", [Optional(value)]) => Bool(value.is_some()),
        ("value", [Optional(Some(value))]) => Val::clone(value),
        ("value", [Optional(None)]) => return Err(Fault::error("optional.none() dereference")),
        ("optional.none", []) => Optional(None),
        ("optional.of", [value]) => Val::optional(Some(value.clone())),
        ("optional.ofNonZeroValue", [value]) => {
            Val::optional((!is_zero(value)).then(|| value.clone()))
        }
        ("first", [List(list)]) => Val::optional(list.get(Some(0))?),
        ("last", [List(list)]) => Val::optional(list.get(list.len().checked_sub(1))?),
        ("optional.unwrap" | "unwrapOpt", [List(list)]) => {
            let mut values = Vec::new();
            for item in list.iter() {
                let Optional(value) = item? else {
                    return Err(Fault::NoOverload);
                };
                values.extend(value.as_deref().cloned());
            }
            Val::list(values)
        }
        _ => return Err(Fault::NoOverload),
    })
}

fn is_zero(value: &Val) -> bool {
    match value {
        Val::Null | Bool(false) | Val::Duration(0) => true,
        // The server's views of a resource's lists and maps have no zero value.
        Val::Object(_) => false,
        List(list) if list.shape().is_some() => false,
        _ => value.size() == Some(0) || value.equals(&Val::Int(0)),
    }
}
