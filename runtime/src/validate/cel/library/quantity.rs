//! The functions on quantities.

use std::rc::Rc;

use num_bigint::BigInt;

use super::Val::{Bool, Double, Int, Str};
use super::operators::comparison;
use super::{Fault, Outcome, Val};
use crate::validate::message::excerpt;
use crate::validate::quantity::{MAX_DIGITS, NANOS_PER_UNIT, Written};

pub(super) const NAMES: &[&str] = &[
    "add",
    "asApproximateFloat",
    "asInteger",
    "compareTo",
    "isGreaterThan",
    "isInteger",
    "isLessThan",
    "isQuantity",
    "quantity",
    "sign",
    "sub",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    let wrap = |quantity| Val::Quantity(Rc::new(quantity));
    let (quantity, rest) = match (name, arguments) {
        ("isQuantity", [Str(text)]) => return Ok(Bool(Written::read(text).is_some())),
        ("quantity", [Str(text)]) => {
            let written = Written::read(text)
                .ok_or_else(|| Fault::about((excerpt(&**text), " is not a quantity")))?;
            let too_long =
                || Fault::Unsupported(format!("a quantity has over {MAX_DIGITS} digits"));
            return written.quantity().map(wrap).ok_or_else(too_long);
        }
        (_, [Val::Quantity(quantity), rest @ ..]) => (quantity, rest),
        _ => return Err(Fault::NoOverload),
    };
    let sign = if name == "sub" { -1 } else { 1 };
    Ok(match (name, rest) {
        ("sign", []) => Int(quantity.nanos.cmp(&BigInt::ZERO) as i64),
        ("isInteger", []) => Bool(quantity.as_integer().is_some()),
        ("asInteger", []) => Int(quantity
            .as_integer()
            .ok_or_else(|| Fault::error("cannot convert value to integer"))?),
        ("asApproximateFloat", []) => Double(quantity.as_float()),
        ("add" | "sub", [Val::Quantity(other)]) => {
            wrap(quantity.plus(&other.nanos * sign, other.scale))
        }
        ("add" | "sub", [Int(units)]) => {
            wrap(quantity.plus(BigInt::from(*units) * NANOS_PER_UNIT * sign, 0))
        }
        (_, [Val::Quantity(other)]) => comparison(name, quantity.compare(other))?,
        _ => return Err(Fault::NoOverload),
    })
}
