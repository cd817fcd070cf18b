//! Resource quantities, such as `1.5Gi`.

use std::cmp::Ordering;
use std::rc::Rc;

use num_bigint::BigInt;

use super::Val::{Bool, Double, Int, Str};
use super::{Fault, Outcome, Val, comparison};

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

/// Bounds the work that one string can ask for.
const MAX_DIGITS: usize = 10_000;

const NANO: i64 = -9;
const NANOS_PER_UNIT: i64 = 1_000_000_000;

pub(in super::super) struct Quantity {
    nanos: BigInt,
    /// The power of ten that the server counts this in. It calls a quantity an integer only if
    /// that is not negative, so `1000m`, `1.5Gi` and `1Ei` are not.
    scale: i64,
}

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    let wrap = |quantity| Val::Quantity(Rc::new(quantity));
    let (quantity, rest) = match (name, arguments) {
        ("isQuantity", [Str(text)]) => return Ok(Bool(Written::read(text).is_some())),
        ("quantity", [Str(text)]) => {
            let written = Written::read(text)
                .ok_or_else(|| Fault::error(format!("{text:?} is not a quantity")))?;
            return written.quantity().map(wrap);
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

impl Quantity {
    pub(in super::super) fn compare(&self, other: &Self) -> Ordering {
        self.nanos.cmp(&other.nanos)
    }

    fn as_integer(&self) -> Option<i64> {
        let units = i64::try_from(&self.nanos / NANOS_PER_UNIT).ok();
        units.filter(|_| self.scale >= 0)
    }

    /// Rounds twice, as the server does: `0.3` is 0.30000000000000004.
    fn as_float(&self) -> f64 {
        let count = &self.nanos / BigInt::from(10).pow((self.scale - NANO) as u32);
        let float = |text: String| text.parse().unwrap_or(f64::NAN);
        float(count.to_string()) * float(format!("1e{}", self.scale))
    }

    fn plus(&self, nanos: BigInt, scale: i64) -> Self {
        let scale = match (self.nanos == BigInt::ZERO, nanos == BigInt::ZERO) {
            (_, true) => self.scale,
            (true, false) => scale,
            (false, false) => scale.min(self.scale),
        };
        Self {
            nanos: &self.nanos + nanos,
            scale,
        }
    }
}

/// The parts of a quantity's text. Either run of digits may be empty.
struct Written<'t> {
    is_negative: bool,
    whole: &'t str,
    fraction: &'t str,
    power_of_ten: i64,
    power_of_two: usize,
}

impl<'t> Written<'t> {
    fn read(text: &'t str) -> Option<Self> {
        let digits =
            |text: &'t str| text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (whole, rest) = digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), digits);
        let decimal = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"]
            .iter()
            .position(|known| *known == suffix);
        let binary = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]
            .iter()
            .position(|known| *known == suffix);
        let (power_of_ten, power_of_two) = match (decimal, binary) {
            (Some(step), _) => (step as i64 * 3 - 9, 0),
            (_, Some(step)) => (0, (step + 1) * 10),
            _ => (suffix.strip_prefix(['e', 'E'])?.parse().ok()?, 0),
        };
        (!text.is_empty()).then(|| Self {
            is_negative: text.starts_with('-'),
            whole: whole.trim_start_matches('0'),
            fraction,
            power_of_ten,
            power_of_two,
        })
    }

    fn quantity(&self) -> Result<Quantity, Fault> {
        let length = self.whole.len().max(1) + self.fraction.len();
        if length > MAX_DIGITS || self.power_of_ten.unsigned_abs() > MAX_DIGITS as u64 {
            return Err(Fault::Unsupported(format!(
                "a quantity has over {MAX_DIGITS} digits"
            )));
        }
        let digits: BigInt = format!("0{}{}", self.whole, self.fraction)
            .parse()
            .unwrap_or_default();
        let scale = self.power_of_ten - self.fraction.len() as i64;
        let factor = BigInt::from(10).pow((scale - NANO).unsigned_abs() as u32);
        let mut nanos = digits << self.power_of_two;
        // Anything finer than a nano-unit rounds away from zero.
        nanos = if scale >= NANO {
            nanos * factor
        } else {
            (nanos + &factor - 1) / factor
        };
        let is_small = if self.power_of_two == 0 {
            length <= 18
        } else {
            nanos = nanos.min(BigInt::from(i64::MAX) * NANOS_PER_UNIT);
            self.fraction.is_empty() && length + self.power_of_two * 3 / 10 <= 14
        };
        Ok(Quantity {
            nanos: if self.is_negative { -nanos } else { nanos },
            scale: if is_small { scale.max(NANO) } else { NANO },
        })
    }
}
