//! Terraform names for kinds and fields.
//!
//! Wherever metio/terraform-provider-k8s has a valid name for something, this gives the same one.

use std::collections::{HashMap, HashSet};

use crate::{RESOURCE_FIELDS, Schema};

/// The computed attribute that holds the manifest.
pub const YAML: &str = "yaml";
/// The attribute for undeclared top-level fields.
pub const EXTRA: &str = "k8s_extra";

/// What the name of a data source has after that of its resource.
pub const DATA_SOURCE_END: &str = "_manifest";

/// Names that already have a meaning directly inside a `data` block.
const RESERVED: &[&str] = &[
    "_",
    "connection",
    "count",
    "depends_on",
    "for_each",
    "lifecycle",
    "locals",
    "metadata",
    "provider",
    "provisioner",
    YAML,
];

/// The name in a `data` block, such as `k8s_pkg_crossplane_io_lock_v1beta1_manifest`.
pub fn data_source(group: &str, kind: &str, version: &str) -> String {
    resource(group, kind, version) + DATA_SOURCE_END
}

/// The name in a `resource` block, such as `k8s_pkg_crossplane_io_lock_v1beta1`.
pub fn resource(group: &str, kind: &str, version: &str) -> String {
    let kind = snake(kind);
    match group {
        "" => format!("k8s_{kind}_{version}"),
        _ => format!("k8s_{}_{kind}_{version}", snake(group)),
    }
}

/// The wire name and the attribute's name of each top-level field, `metadata` aside.
///
/// A manifest has no `status`. A root that [is open](Schema::is_open) always has a `spec`.
pub fn top_level_attributes(root: Schema<'_>) -> Vec<(&str, String)> {
    let mut wire_names: Vec<_> = root.properties().map(|(name, _)| name).collect();
    wire_names.retain(|name| *name != "status" && !RESOURCE_FIELDS.contains(name));
    let mut taken = HashSet::new();
    if root.is_open() {
        wire_names.extend(root.property("spec").is_none().then_some("spec"));
        taken.insert(EXTRA.to_owned());
    }
    let names = assign(&wire_names, taken, top_level);
    wire_names.into_iter().zip(names).collect()
}

/// The attribute's name for each field of a nested object. Their order does not matter.
pub fn nested_attributes(wire_names: &[&str]) -> Vec<String> {
    assign(wire_names, HashSet::new(), nested)
}

/// The name that a top-level field asks for.
pub fn top_level(wire_name: &str) -> String {
    let name = nested(wire_name);
    if RESERVED.contains(&name.as_str()) {
        format!("k8s_{name}")
    } else {
        name
    }
}

/// The name that a field below the top level asks for. It matches `[a-z_][a-z0-9_]*`.
pub fn nested(wire_name: &str) -> String {
    let text = wire_name.strip_prefix('-').unwrap_or(wire_name);
    let text = match text.split_at_checked(1) {
        Some(("3", rest)) => format!("Three{rest}"),
        Some(("$", rest)) => format!("Dollar{rest}"),
        _ => text.to_owned(),
    };
    let name = snake(&text.replace("URL", "Url").replace("CIDR", "Cidr"));
    match name.chars().next() {
        None => "_empty".to_owned(),
        Some('0'..='9') => format!("_{name}"),
        Some(_) => name,
    }
}

/// Gives each field the name that it asks for, or else that name with the first free suffix of `_2`,
/// `_3`, ...
fn assign(
    wire_names: &[&str],
    mut taken: HashSet<String>,
    wanted: fn(&str) -> String,
) -> Vec<String> {
    let mut names: Vec<_> = wire_names.iter().copied().map(wanted).collect();
    // lowerCamelCase goes first: it is the Kubernetes convention, and its rivals tend to be
    // deprecated aliases.
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&index| {
        let wire_name = wire_names[index];
        let has_separator = !wire_name.chars().all(|c| c.is_ascii_alphanumeric());
        (
            has_separator,
            wire_name.starts_with(char::is_uppercase),
            wire_name,
        )
    });
    // Suffixes come last, so that they never take a name that another field asks for.
    order.retain(|&index| !taken.insert(names[index].clone()));
    let mut next_suffixes = HashMap::new();
    for index in order {
        let suffix = next_suffixes.entry(names[index].clone()).or_insert(2);
        while !taken.insert(format!("{}_{suffix}", names[index])) {
            *suffix += 1;
        }
        names[index] = format!("{}_{suffix}", names[index]);
    }
    names
}

/// Not heck's snake case, which splits acronyms elsewhere and merges runs of `_`.
fn snake(text: &str) -> String {
    let mut name = String::with_capacity(text.len());
    let mut previous: Option<char> = None;
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let starts_word = c.is_ascii_uppercase()
            && previous.is_some_and(|previous| {
                previous.is_ascii_lowercase()
                    || previous.is_ascii_digit()
                    || chars.peek().is_some_and(char::is_ascii_lowercase)
            });
        if starts_word {
            name.push('_');
        }
        if c.is_ascii_alphanumeric() {
            name.push(c.to_ascii_lowercase());
        } else if c.is_ascii() {
            name.push('_');
        } else {
            // Terraform allows only ASCII. Code points, unlike a transliteration, never change.
            name.push_str(&format!("u{:04x}", u32::from(c)));
        }
        previous = Some(c);
    }
    name
}
