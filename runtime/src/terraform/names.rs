//! Terraform names for kinds and fields.
//!
//! Wherever metio/terraform-provider-k8s has a valid name for something, this gives the same one.

use std::collections::btree_map::{BTreeMap, Entry};

/// The computed attribute that holds the manifest.
pub(super) const YAML: &str = "yaml";
/// The attribute for undeclared top-level fields.
pub(super) const EXTRA: &str = "k8s_extra";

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

pub(super) fn data_source(group: &str, kind: &str, version: &str) -> String {
    let kind = snake(kind);
    match group {
        "" => format!("k8s_{kind}_{version}_manifest"),
        _ => format!("k8s_{}_{kind}_{version}_manifest", snake(group)),
    }
}

/// The name that a top-level field asks for.
pub(super) fn top_level(wire_name: &str) -> String {
    let name = nested(wire_name);
    if RESERVED.contains(&name.as_str()) {
        format!("k8s_{name}")
    } else {
        name
    }
}

/// The name that a field below the top level asks for. It matches `[a-z_][a-z0-9_]*`.
pub(super) fn nested(wire_name: &str) -> String {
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

/// Adds each field to `named` under the name that it asks for, or else under that name with the
/// first free suffix of `_2`, `_3`, ... The order of `fields` does not matter.
pub(super) fn assign<T>(
    named: &mut BTreeMap<String, T>,
    mut fields: Vec<(&str, T)>,
    wanted_name: fn(&str) -> String,
) {
    // lowerCamelCase goes first: it is the Kubernetes convention, and its rivals tend to be
    // deprecated aliases.
    fields.sort_by_key(|&(wire_name, _)| {
        let has_separator = !wire_name.chars().all(|c| c.is_ascii_alphanumeric());
        (
            has_separator,
            wire_name.starts_with(char::is_uppercase),
            wire_name,
        )
    });
    // Suffixes come last, so that they never take a name that another field asks for.
    let mut displaced = Vec::new();
    for (wire_name, field) in fields {
        match named.entry(wanted_name(wire_name)) {
            Entry::Occupied(taken) => displaced.push((taken.key().clone(), field)),
            Entry::Vacant(free) => {
                free.insert(field);
            }
        }
    }
    for (name, field) in displaced {
        let mut suffix = 2;
        while named.contains_key(&format!("{name}_{suffix}")) {
            suffix += 1;
        }
        named.insert(format!("{name}_{suffix}"), field);
    }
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
