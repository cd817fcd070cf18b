// What `Time` holds in this release of k8s-openapi.

use k8s_openapi::jiff::fmt::{strtime, temporal};
pub use k8s_openapi::jiff::{Error, Timestamp as Instant};

#[inline]
pub fn read(text: &str) -> Result<Instant, Error> {
    text.parse()
}

/// Whether the text is RFC 3339.
#[inline]
pub fn check(text: &str) -> Result<(), Error> {
    // Not as an instant, because jiff's end a day before the year 9999 does. The first parser
    // is strict about digits, and the second about which parts there are.
    temporal::Pieces::parse(text)?;
    strtime::parse("%Y-%m-%dT%H:%M:%S%.f%:z", text.replace('Z', "+00:00"))?;
    Ok(())
}

#[inline]
pub fn write(instant: &Instant, digits: usize) -> String {
    format!("{instant:.digits$}")
}

#[inline]
pub fn shortest(instant: &Instant) -> String {
    instant.to_string()
}
