// What `Time` holds in this release of k8s-openapi.

pub use k8s_openapi::chrono::ParseError as Error;
use k8s_openapi::chrono::{DateTime, SecondsFormat, Utc};

pub type Instant = DateTime<Utc>;

#[inline]
pub fn read(text: &str) -> Result<Instant, Error> {
    Ok(DateTime::parse_from_rfc3339(text)?.with_timezone(&Utc))
}

/// Whether the text is RFC 3339.
#[inline]
pub fn check(text: &str) -> Result<(), Error> {
    // The first parser is strict about digits, and the second about the `T`.
    read(text)?;
    DateTime::parse_from_str(&text.replace('Z', "+00:00"), "%Y-%m-%dT%H:%M:%S%.f%:z")?;
    Ok(())
}

#[inline]
pub fn write(instant: &Instant, digits: usize) -> String {
    let format = if digits == 0 {
        SecondsFormat::Secs
    } else {
        SecondsFormat::Micros
    };
    instant.to_rfc3339_opts(format, true)
}

#[inline]
pub fn shortest(instant: &Instant) -> String {
    instant.to_rfc3339_opts(SecondsFormat::AutoSi, true)
}
