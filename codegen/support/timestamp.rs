use std::fmt;
use std::str::FromStr;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{MicroTime, Time};

use super::instant::{self, Instant};

/// A `date-time` as it was written, with its fraction and offset.
///
/// Two are equal when their text is. To compare instants, convert them to [`Time`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Timestamp(pub(super) String);

impl Timestamp {
    /// The RFC 3339 text.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Timestamp {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Takes RFC 3339 text, and keeps it as it is.
impl FromStr for Timestamp {
    type Err = instant::Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, instant::Error> {
        instant::check(text)?;
        Ok(Self(text.to_owned()))
    }
}

impl From<Instant> for Timestamp {
    #[inline]
    fn from(instant: Instant) -> Self {
        Self(instant::shortest(&instant))
    }
}

impl From<Time> for Timestamp {
    #[inline]
    fn from(time: Time) -> Self {
        time.0.into()
    }
}

impl From<MicroTime> for Timestamp {
    #[inline]
    fn from(time: MicroTime) -> Self {
        Self(instant::write(&time.0, 6))
    }
}

/// Fails on an instant that [`Time`] cannot hold, such as the end of the year 9999.
impl TryFrom<&Timestamp> for Time {
    type Error = instant::Error;

    #[inline]
    fn try_from(timestamp: &Timestamp) -> Result<Self, instant::Error> {
        Ok(Self(instant::read(&timestamp.0)?))
    }
}

/// Fails on an instant that [`Time`] cannot hold, such as the end of the year 9999.
impl TryFrom<Timestamp> for Time {
    type Error = instant::Error;

    #[inline]
    fn try_from(timestamp: Timestamp) -> Result<Self, instant::Error> {
        Self::try_from(&timestamp)
    }
}
