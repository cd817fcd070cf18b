//! Versions as Crossplane reads them from tags.

use semver::Version;

/// A tag may start with `v`, pad its numbers with zeros, and leave out all of them but the first.
pub(super) fn of_tag(tag: &str) -> Option<Version> {
    let (parts, suffix) = split(tag)?;
    assemble(&parts, suffix)
}

/// The version with zeros for the numbers that it leaves open, as `1.2` and `1.x` do, and how many
/// numbers it gives.
pub(super) fn of_bound(text: &str) -> Option<(Version, usize)> {
    let (parts, suffix) = split(text)?;
    let is_allowed = |c: char| c.is_ascii_digit() || "xX*".contains(c);
    if !parts.iter().all(|part| part.chars().all(is_allowed)) {
        return None;
    }
    let is_given = |part: &&&str| !matches!(**part, "x" | "X" | "*");
    let given = parts.iter().take_while(is_given).count();
    Some((assemble(&parts[..given], suffix)?, given))
}

/// Up to three parts, and then the pre-release and the build.
fn split(text: &str) -> Option<(Vec<&str>, &str)> {
    let text = text.strip_prefix('v').unwrap_or(text);
    let (numbers, suffix) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let parts = Vec::from_iter(numbers.split('.'));
    (parts.len() <= 3 && !parts.contains(&"")).then_some((parts, suffix))
}

fn assemble(parts: &[&str], suffix: &str) -> Option<Version> {
    let number = |index| parts.get(index).unwrap_or(&"0").parse::<u64>().ok();
    let text = format!("{}.{}.{}{suffix}", number(0)?, number(1)?, number(2)?);
    text.parse().ok()
}
