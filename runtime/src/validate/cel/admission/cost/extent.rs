//! How large a value can be.

/// What stands for a size that the server cannot estimate.
pub(super) const UNKNOWN: u64 = u64::MAX;

/// Limits on the characters, bytes, items or entries of a value.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub least: u64,
    pub most: u64,
}

impl Size {
    pub fn exactly(size: u64) -> Self {
        Self {
            least: size,
            most: size,
        }
    }

    pub fn up_to(most: u64) -> Self {
        Self { least: 0, most }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            least: self.least.saturating_add(other.least),
            most: self.most.saturating_add(other.most),
        }
    }
}

/// The sizes inside a list or a map that a rule has built.
#[derive(Clone, Copy)]
pub(super) struct Entries {
    pub is_list: bool,
    pub key: Size,
    pub value: Size,
}

impl Entries {
    pub fn of_both(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        let (a, b) = a.zip(b)?;
        Some(Self {
            key: a.key.or(b.key),
            value: a.value.or(b.value),
            ..a
        })
    }
}

/// The server multiplies as floats, and rounds up.
pub(super) fn scaled(count: u64, factor: f64) -> u64 {
    (count as f64 * factor).ceil() as u64
}

pub(super) fn sum<const N: usize>(costs: [u64; N]) -> u64 {
    costs.into_iter().fold(0, u64::saturating_add)
}
