//! API versions.

use std::cmp::Reverse;

/// The `apiVersion` of an object. The core group has no name.
pub fn api_version(group: &str, version: &str) -> String {
    match group {
        "" => version.to_owned(),
        _ => format!("{group}/{version}"),
    }
}

/// The group and the version in an `apiVersion`.
pub fn split(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

/// Sorts the preferred version first: `v2`, `v1`, `v1beta2`, `v1alpha1`, then other names by text.
pub fn rank(version: &str) -> impl Ord + use<'_> {
    (Reverse(conventional(version)), version)
}

fn conventional(version: &str) -> Option<(u8, u64, u64)> {
    let numbers = version.strip_prefix('v')?;
    let (stability, (major, minor)) =
        match (numbers.split_once("alpha"), numbers.split_once("beta")) {
            (Some(parts), _) => (0, parts),
            (_, Some(parts)) => (1, parts),
            _ => (2, (numbers, "0")),
        };
    Some((stability, major.parse().ok()?, minor.parse().ok()?))
}

#[test]
fn ranks_by_stability_then_number() {
    let ranked = [
        "v10",
        "v2",
        "v1",
        "v11beta2",
        "v3beta1",
        "v12alpha1",
        "v11alpha2",
        "a1",
        "v1x",
    ];
    let mut versions = ranked;
    versions.reverse();
    versions.sort_by_key(|version| rank(version));
    assert_eq!(versions, ranked);
}
