//! The schedule of a CronJob.

use crd2rs_schema::names::Fault;

const NICKNAMES: [&str; 7] = [
    "@annually",
    "@daily",
    "@hourly",
    "@midnight",
    "@monthly",
    "@weekly",
    "@yearly",
];
const MONTHS: &[&str] = &[
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];
const DAYS: &[&str] = &["sun", "mon", "tue", "wed", "thu", "fri", "sat"];

/// The least and the most of each column, and the names of its values.
const COLUMNS: [(u64, u64, &[&str]); 5] = [
    (0, 59, &[]),
    (0, 23, &[]),
    (1, 31, &[]),
    (1, 12, MONTHS),
    (0, 6, DAYS),
];

pub(super) fn check(schedule: &str) -> Fault {
    if schedule.contains("TZ") {
        return Some("may not name a time zone; set `timeZone` instead");
    }
    let columns = Vec::from_iter(schedule.split_whitespace());
    let fits = |(column, limits): (&&str, _)| {
        column
            .split(',')
            .all(|range| range.is_empty() || is_range(range, limits))
    };
    let is_plain = columns.len() == COLUMNS.len() && columns.iter().zip(COLUMNS).all(fits);
    (!is_plain && !NICKNAMES.contains(&schedule) && !schedule.starts_with("@every "))
        .then_some("must be a minute, an hour, a day, a month and a weekday, such as \"0 3 * * 1\"")
}

fn is_range(text: &str, (least, most, names): (u64, u64, &[&str])) -> bool {
    let (range, step) = text.split_once('/').unwrap_or((text, "1"));
    let value = |text: &str| {
        let named = names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(text));
        named
            .map(|index| least + index as u64)
            .or(text.parse().ok())
    };
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let is_inside = value(first)
        .zip(value(last))
        .is_some_and(|(first, last)| least <= first && first <= last && last <= most);
    step.parse::<u64>().is_ok_and(|step| step > 0) && (matches!(first, "*" | "?") || is_inside)
}
