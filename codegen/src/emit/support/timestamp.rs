use std::fmt;
use std::str::FromStr;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{MicroTime, Time};
use k8s_openapi::jiff;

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
    type Err = jiff::Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, jiff::Error> {
        // Not as an instant, because jiff's end a day before the year 9999 does. The first parser
        // is strict about digits, and the second about which parts there are.
        jiff::fmt::temporal::Pieces::parse(text)?;
        jiff::fmt::strtime::parse("%Y-%m-%dT%H:%M:%S%.f%:z", text.replace('Z', "+00:00"))?;
        Ok(Self(text.to_owned()))
    }
}

impl From<jiff::Timestamp> for Timestamp {
    #[inline]
    fn from(instant: jiff::Timestamp) -> Self {
        Self(instant.to_string())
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
        Self(format!("{:.6}", time.0))
    }
}

/// Fails on an instant that [`Time`] cannot hold, such as the end of the year 9999.
impl TryFrom<&Timestamp> for Time {
    type Error = jiff::Error;

    #[inline]
    fn try_from(timestamp: &Timestamp) -> Result<Self, jiff::Error> {
        Ok(Self(timestamp.0.parse()?))
    }
}

/// Fails on an instant that [`Time`] cannot hold, such as the end of the year 9999.
impl TryFrom<Timestamp> for Time {
    type Error = jiff::Error;

    #[inline]
    fn try_from(timestamp: Timestamp) -> Result<Self, jiff::Error> {
        Self::try_from(&timestamp)
    }
}
