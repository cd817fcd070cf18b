//! A timestamp, as Go reads and writes it.

use std::fmt;
use std::ops::RangeInclusive;

use crd2rs_schema::duration::SECOND;
use crd2rs_schema::time::is_go_timestamp;
use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, Timestamp};

use super::fault::Fault;
use crate::validate::message::quoted;

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

/// The years 1 to 9999, in seconds since 1970.
const RANGE: RangeInclusive<i64> = -62_135_596_800..=253_402_300_799;

/// Not a [`Timestamp`], which ends before the common `9999-12-31T23:59:59Z`.
#[derive(Clone, Copy)]
pub(super) struct Time {
    pub(super) since_epoch: SignedDuration,
    /// In seconds. Only `string()` shows it.
    pub(super) offset: i32,
}

impl Time {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (date, clock) = text.split_once('T').filter(|_| is_go_timestamp(text))?;
        let (clock, zone) = clock.split_at(clock.find(['Z', '+', '-'])?);
        let offset = if zone == "Z" { 0 } else { fixed_offset(zone)? };
        // Go allows an hour of one digit, and cuts a fraction after nine.
        let padding = if clock.find(':') == Some(1) { "0" } else { "" };
        let clock = format!("{padding}{clock}");
        let clock = clock.get(..18).unwrap_or(&clock).parse().ok()?;
        let local = date.parse::<Date>().ok()?.to_datetime(clock);
        let since_epoch = local.duration_since(EPOCH) - SignedDuration::from_secs(offset.into());
        Some(Self {
            since_epoch,
            offset,
        })
    }

    pub(super) fn from_date(text: &str) -> Option<Self> {
        Self::parse(&format!("{text}T00:00:00Z"))
    }

    pub(super) fn nanos(self) -> i128 {
        self.since_epoch.as_nanos()
    }

    pub(super) fn seconds(self) -> i64 {
        self.nanos().div_euclid(SECOND.into()) as i64
    }

    pub(super) fn shifted(self, nanos: i128) -> Result<Self, Fault> {
        let since_epoch = self.since_epoch + SignedDuration::from_nanos_i128(nanos);
        Self {
            since_epoch,
            ..self
        }
        .within_range()
    }

    pub(super) fn within_range(self) -> Result<Self, Fault> {
        let time = RANGE.contains(&self.seconds()).then_some(self);
        time.ok_or_else(|| Fault::error("timestamp overflow"))
    }

    pub(super) fn local(self, offset: i32) -> Option<DateTime> {
        EPOCH
            .checked_add(self.since_epoch + SignedDuration::from_secs(offset.into()))
            .ok()
    }

    pub(super) fn offset_in(self, zone: &str) -> Result<i32, Fault> {
        let unknown = || Fault::about(("unknown time zone ", quoted(zone)));
        if matches!(zone, "" | "UTC") {
            return Ok(0);
        }
        if zone.contains(':') {
            return fixed_offset(zone).ok_or_else(unknown);
        }
        let database = jiff::tz::db();
        if database.is_definitively_empty() {
            return Err(Fault::Unsupported(
                "this system has no time zone database".to_owned(),
            ));
        }
        let instant = Timestamp::from_second(self.seconds()).unwrap_or(Timestamp::MAX);
        Ok(database
            .get(zone)
            .map_err(|_| unknown())?
            .to_offset(instant)
            .seconds())
    }
}

/// `-01:30`, in seconds.
fn fixed_offset(zone: &str) -> Option<i32> {
    let (hours, minutes) = zone.split_once(':')?;
    let (hours, minutes) = (
        i32::from(hours.parse::<i8>().ok()?),
        i32::from(minutes.parse::<i8>().ok()?),
    );
    let minutes = if zone.starts_with('-') {
        -minutes
    } else {
        minutes
    };
    Some((hours * 60 + minutes) * 60)
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let local = self.local(self.offset).unwrap_or(DateTime::MAX);
        let sign = if self.offset < 0 { '-' } else { '+' };
        match self.offset.abs() / 60 {
            0 => write!(f, "{local}Z"),
            minutes => write!(f, "{local}{sign}{:02}:{:02}", minutes / 60, minutes % 60),
        }
    }
}
