//! The operators that evaluate all their operands, and `size`.

use std::collections::HashMap;

use crd2rs_schema::ListType;

use super::super::index::Index;
use super::super::value::List;
use super::Val::{Bool, Bytes, Double, Duration, Int, Str, Time, Uint};
use super::bounds::check_size;
use super::{Fault, Outcome, Val};

pub(super) const NAMES: &[&str] = &[
    "_==_", "_!=_", "!_", "_<_", "_<=_", "_>_", "_>=_", "@in", "size", "-_", "_+_", "_-_", "_*_",
    "_/_", "_%_",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    Ok(match (name, arguments) {
        ("_==_", [a, b]) => Bool(a.equals_or_fails(b)?),
        ("_!=_", [a, b]) => Bool(!a.equals_or_fails(b)?),
        ("!_", [Bool(value)]) => Bool(!value),
        ("_<_", [a, b]) => Bool(a.order(b)?.is_lt()),
        ("_<=_", [a, b]) => Bool(a.order(b)?.is_le()),
        ("_>_", [a, b]) => Bool(a.order(b)?.is_gt()),
        ("_>=_", [a, b]) => Bool(a.order(b)?.is_ge()),
        ("@in", [item, Val::List(list)]) => Bool(item.is_in(&list.items()?)),
        ("@in", [key, map @ (Val::Map(_) | Val::Object(_))]) => Bool(map.find(key)?.is_some()),
        ("size", [value]) => Val::count(value.size().ok_or(Fault::NoOverload)?),
        ("-_", [Int(value)]) => Int(value.checked_neg().ok_or_else(Fault::overflow)?),
        ("-_", [Double(value)]) => Double(-value),
        ("_+_" | "_-_" | "_*_" | "_/_" | "_%_", [a, b]) => arithmetic(name, a, b)?,
        _ => return Err(Fault::NoOverload),
    })
}

pub(super) fn arithmetic<'a>(operator: &str, a: &Val<'a>, b: &Val<'a>) -> Outcome<'a> {
    let signed = |value: i128| i64::try_from(value).map_err(|_| Fault::overflow());
    Ok(match (operator, a, b) {
        ("_%_", Int(i64::MIN), Int(-1)) => return Err(Fault::overflow()),
        (_, Int(a), Int(b)) => Int(signed(integers(operator, *a, *b)?)?),
        (_, Uint(a), Uint(b)) => {
            let value = integers(operator, *a, *b)?.try_into();
            Uint(value.map_err(|_| Fault::error("unsigned integer overflow"))?)
        }
        ("_+_", Double(a), Double(b)) => Double(a + b),
        ("_-_", Double(a), Double(b)) => Double(a - b),
        ("_*_", Double(a), Double(b)) => Double(a * b),
        ("_/_", Double(a), Double(b)) => Double(a / b),
        ("_+_" | "_-_", Duration(a), Duration(b)) => Duration(signed(integers(operator, *a, *b)?)?),
        ("_+_", Time(time), Duration(span)) | ("_+_", Duration(span), Time(time)) => {
            Time(time.shifted((*span).into())?)
        }
        ("_-_", Time(time), Duration(span)) => Time(time.shifted(-i128::from(*span))?),
        ("_-_", Time(a), Time(b)) => Duration(signed(a.nanos() - b.nanos())?),
        ("_+_", Str(a), Str(b)) => {
            check_size::<u8>(a.len() + b.len())?;
            Val::text([&**a, b].concat())
        }
        ("_+_", Bytes(a), Bytes(b)) => {
            check_size::<u8>(a.len() + b.len())?;
            Bytes([&**a, b].concat().into())
        }
        ("_+_", Val::List(a), Val::List(b)) => concatenate(a, b)?,
        _ => return Err(Fault::NoOverload),
    })
}

fn integers<T: Into<i128>>(operator: &str, a: T, b: T) -> Result<i128, Fault> {
    let (a, b) = (a.into(), b.into());
    match operator {
        "_+_" => Ok(a + b),
        "_-_" => Ok(a - b),
        "_*_" => a.checked_mul(b).ok_or_else(Fault::overflow),
        "_/_" => a
            .checked_div(b)
            .ok_or_else(|| Fault::error("division by zero")),
        _ => a
            .checked_rem(b)
            .ok_or_else(|| Fault::error("modulus by zero")),
    }
}

/// A set on the left makes a union, and a map list there a merge in which the right side wins.
fn concatenate<'a>(left: &List<'a>, right: &List<'a>) -> Outcome<'a> {
    check_size::<Val>(left.len() + right.len())?;
    let mut items = left.items()?.to_vec();
    let added = right.items()?;
    match left.list_type() {
        ListType::Atomic => items.extend_from_slice(&added),
        ListType::Set => {
            left.check_hashable()?;
            let mut index = Index::of(&items);
            for item in &*added {
                if let Some(twin) = index.find(item, |at| &items[at]) {
                    items[twin] = item.clone();
                } else {
                    index.add(item, items.len());
                    items.push(item.clone());
                }
            }
        }
        ListType::Map(names) => {
            let key = |item: &Val<'a>| match item {
                Val::Object(object) => Some(Vec::from_iter(
                    names.iter().map(|name| object.entries.get(name)),
                )),
                _ => None,
            };
            // Reversed, so that the first of two items with one key wins.
            let keyed = items.iter().enumerate().rev();
            let places: HashMap<_, _> = keyed
                .filter_map(|(at, item)| Some((key(item)?, at)))
                .collect();
            for item in &*added {
                match key(item).and_then(|key| places.get(&key)) {
                    Some(twin) => items[*twin] = item.clone(),
                    None => items.push(item.clone()),
                }
            }
        }
    }
    Ok(Val::List(List::Built(items.into(), left.shape())))
}

/// `compareTo`, `isLessThan` and `isGreaterThan`.
pub(super) fn comparison<'a>(name: &str, order: std::cmp::Ordering) -> Outcome<'a> {
    match name {
        "compareTo" => Ok(Val::Int(order as i64)),
        "isLessThan" => Ok(Val::Bool(order.is_lt())),
        "isGreaterThan" => Ok(Val::Bool(order.is_gt())),
        _ => Err(Fault::NoOverload),
    }
}
