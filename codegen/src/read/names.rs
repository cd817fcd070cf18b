//! The API server's rules for the names in a CRD. They also keep those names safe as paths.

const LABEL_RULE: &str = "at most 63 lower-case letters, digits and `-`, \
                          starting with a letter and ending with a letter or digit";

pub(super) fn check_group(group: &str) -> Result<(), String> {
    if group.len() <= 253 && group.contains('.') && group.split('.').all(is_part) {
        return Ok(());
    }
    Err(format!(
        "{group:?} is not a valid group: it must be a lower-case domain with at least one dot"
    ))
}

/// A built-in group needs no dot, so its module could take a name that the output has already.
pub(super) fn check_published_group(group: &str) -> Result<(), String> {
    const TAKEN: [&str; 10] = [
        "core",
        "default",
        "ext",
        "k8s",
        "lib",
        "pulumi",
        "std",
        "support",
        "terraform",
        "validate",
    ];
    match group {
        "" => Ok(()),
        _ if group.contains('.') => check_group(group),
        _ if TAKEN.contains(&group) => Err(format!("the group {group:?} has a reserved name")),
        _ => check_label(group),
    }
}

/// For versions and plurals.
pub(super) fn check_label(name: &str) -> Result<(), String> {
    if is_label(name) {
        Ok(())
    } else {
        Err(format!("{name:?} is not valid: it must be {LABEL_RULE}"))
    }
}

pub(crate) fn check_kind(kind: &str) -> Result<(), String> {
    if is_label(&kind.to_ascii_lowercase()) {
        return Ok(());
    }
    Err(format!(
        "{kind:?} is not a valid kind: apart from capitals, it must be {LABEL_RULE}"
    ))
}

pub(super) fn check_scope(scope: &str) -> Result<(), String> {
    match scope {
        "Namespaced" | "Cluster" => Ok(()),
        _ => Err(format!(
            "{scope:?} is not a scope: it must be Namespaced or Cluster"
        )),
    }
}

fn is_label(name: &str) -> bool {
    name.len() <= 63 && name.starts_with(|c: char| c.is_ascii_lowercase()) && is_part(name)
}

fn is_part(part: &str) -> bool {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    !part.is_empty() && part.chars().all(allowed) && !part.starts_with('-') && !part.ends_with('-')
}
