//! The functions on timestamps.

use jiff::SignedDuration;

use super::super::time::Time;
use super::Val::{Int, Str};
use super::conversions::unreadable;
use super::{Fault, Outcome, Val};

pub(super) const NAMES: &[&str] = &[
    "getDate",
    "getDayOfMonth",
    "getDayOfWeek",
    "getDayOfYear",
    "getFullYear",
    "getHours",
    "getMilliseconds",
    "getMinutes",
    "getMonth",
    "getSeconds",
    "timestamp",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    let (time, offset) = match (name, arguments) {
        ("timestamp", [value]) => return convert(value).map(Val::Time),
        (_, [Val::Time(time)]) => (time, 0),
        (_, [Val::Time(time), Str(zone)]) => (time, time.offset_in(zone)?),
        _ => return Err(Fault::NoOverload),
    };
    let local = time
        .local(offset)
        .ok_or_else(|| Fault::Unsupported("a time is past the year 9999".to_owned()))?;
    Ok(Int(match name {
        "getFullYear" => local.year().into(),
        "getMonth" => (local.month() - 1).into(),
        "getDate" => local.day().into(),
        "getDayOfMonth" => (local.day() - 1).into(),
        "getDayOfYear" => (local.day_of_year() - 1).into(),
        "getDayOfWeek" => local.weekday().to_sunday_zero_offset().into(),
        "getHours" => local.hour().into(),
        "getMinutes" => local.minute().into(),
        "getSeconds" => local.second().into(),
        "getMilliseconds" => local.millisecond().into(),
        _ => return Err(Fault::NoOverload),
    }))
}

fn convert(value: &Val) -> Result<Time, Fault> {
    let time = match value {
        Val::Time(time) => *time,
        Int(seconds) => Time {
            since_epoch: SignedDuration::from_secs(*seconds),
            offset: 0,
        },
        Str(text) => Time::parse(text).ok_or_else(|| unreadable("google.protobuf.Timestamp"))?,
        _ => return Err(Fault::NoOverload),
    };
    time.within_range()
}
