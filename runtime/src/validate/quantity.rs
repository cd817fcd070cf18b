//! A resource quantity, such as `1.5Gi`.

use std::cmp::Ordering;

use num_bigint::BigInt;

/// Bounds the work that one string can ask for.
pub(super) const MAX_DIGITS: usize = 10_000;

const NANO: i64 = -9;
pub(super) const NANOS_PER_UNIT: i64 = 1_000_000_000;

pub(super) struct Quantity {
    pub(super) nanos: BigInt,
    /// The power of ten that the server counts this in. It calls a quantity an integer only if
    /// that is not negative, so `1000m`, `1.5Gi` and `1Ei` are not.
    pub(super) scale: i64,
}

impl Quantity {
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        self.nanos.cmp(&other.nanos)
    }

    pub(super) fn as_integer(&self) -> Option<i64> {
        let units = i64::try_from(&self.nanos / NANOS_PER_UNIT).ok();
        units.filter(|_| self.scale >= 0)
    }

    /// Rounds twice, as the server does: `0.3` is 0.30000000000000004.
    pub(super) fn as_float(&self) -> f64 {
        let count = &self.nanos / BigInt::from(10).pow((self.scale - NANO) as u32);
        let float = |text: String| text.parse().unwrap_or(f64::NAN);
        float(count.to_string()) * float(format!("1e{}", self.scale))
    }

    pub(super) fn plus(&self, nanos: BigInt, scale: i64) -> Self {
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
pub(super) struct Written<'t> {
    is_negative: bool,
    whole: &'t str,
    fraction: &'t str,
    power_of_ten: i64,
    power_of_two: usize,
}

/// The amount of a text or a number, in billionths. `None` if it is no quantity, or has too many
/// digits to work with.
#[cfg(any(feature = "built-in", feature = "terraform-resources"))]
pub(super) fn nanos(value: &serde_json::Value) -> Option<BigInt> {
    let read = |text: &str| Some(Written::read(text.trim())?.quantity()?.nanos);
    match value.as_str() {
        Some(text) => read(text),
        None => read(&value.as_number()?.to_string()),
    }
}

/// Whether both are quantities, and are the same amount, as `1024Mi` and `1Gi` are.
#[cfg(feature = "terraform-resources")]
pub(crate) fn are_equal_quantities(a: &serde_json::Value, b: &serde_json::Value) -> bool {
    nanos(a).is_some_and(|a| Some(a) == nanos(b))
}

impl<'t> Written<'t> {
    pub(super) fn read(text: &'t str) -> Option<Self> {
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

    /// `None` past [`MAX_DIGITS`].
    pub(super) fn quantity(&self) -> Option<Quantity> {
        let length = self.whole.len().max(1) + self.fraction.len();
        if length > MAX_DIGITS || self.power_of_ten.unsigned_abs() > MAX_DIGITS as u64 {
            return None;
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
        Some(Quantity {
            nanos: if self.is_negative { -nanos } else { nanos },
            scale: if is_small { scale.max(NANO) } else { NANO },
        })
    }
}
