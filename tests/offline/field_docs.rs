//! What a field's doc says beyond its description.

const CACHES: &str = include_str!(concat!(env!("OUT_DIR"), "/caches.rs"));
const PUMPS: &str = include_str!(concat!(env!("OUT_DIR"), "/pumps.rs"));

/// The doc of the first field with this name, on one line.
fn doc(source: &str, field: &str) -> String {
    let above = source
        .split_once(&format!("    pub {field}: "))
        .unwrap()
        .0
        .trim_end();
    let mut lines = Vec::from_iter(
        above
            .lines()
            .rev()
            .map_while(|line| line.trim().strip_prefix("///")),
    );
    lines.reverse();
    lines.concat().trim().to_owned()
}

#[test]
fn it_gives_the_schema_s_demands() {
    for (field, expected) in [
        (
            "replicas",
            "Replicas is the number of pods. At least 0. At most 9. Format: `int32`. Default: `1`.",
        ),
        (
            "image",
            "At most 200 characters. Pattern: `^[a-z0-9./:-]+$`.",
        ),
        ("ttl", "Format: `duration`."),
        ("ports", "Keyed by `name`."),
        ("storage_class", "Immutable once it is set."),
        (
            "legacy_mode",
            "LegacyMode does nothing. Deprecated: use eviction. Deprecated.",
        ),
        (
            "target",
            "Rule: `has(self.s3) != has(self.volume)` (exactly one of s3 and volume).",
        ),
    ] {
        assert_eq!(doc(CACHES, field), expected);
    }
}

#[test]
fn a_shared_type_tells_its_uses_apart() {
    let expected = "As `v1/Pump.spec.inlet.bar`: At least 1. At most 4. As `v1/Pump.spec.outlet.bar`: At least 2. At most 9.";
    assert_eq!(doc(PUMPS, "bar"), expected);
}
