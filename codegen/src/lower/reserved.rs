//! The names that a type cannot have.

use super::ident;

pub(super) const MAX_LENGTH: usize = 60;
/// The names that every kind's module has, and those that generated code or its users need bare.
pub(super) const RESERVED: &[&str] = &[
    "Spec", "Status", "List", "Box", "Default", "From", "Into", "Option", "Result", "Self",
    "String", "Vec",
];

/// The names in Rust's prelude that a type may have, although a glob import of its module hides them.
pub(super) const PRELUDE: &[&str] = &[
    "AsMut",
    "AsRef",
    "AsyncFn",
    "AsyncFnMut",
    "AsyncFnOnce",
    "Clone",
    "Copy",
    "DoubleEndedIterator",
    "Drop",
    "Eq",
    "Err",
    "ExactSizeIterator",
    "Extend",
    "Fn",
    "FnMut",
    "FnOnce",
    "FromIterator",
    "Future",
    "IntoFuture",
    "IntoIterator",
    "Iterator",
    "None",
    "Ok",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Send",
    "Sized",
    "Some",
    "Sync",
    "ToOwned",
    "ToString",
    "TryFrom",
    "TryInto",
    "Unpin",
];

/// The root's name inside the kind's module. The version's module always has the kind's spelling.
pub(super) fn root(kind: &str) -> String {
    let kind = &deunicode::deunicode(kind);
    let is_camel = kind.starts_with(|c: char| c.is_ascii_uppercase()) && !kind.contains('-');
    let name = if is_camel {
        kind.to_owned()
    } else {
        ident::camel(kind)
    };
    let like_a_wrapper = name.ends_with("Args") || name.ends_with("Output");
    if like_a_wrapper || RESERVED.contains(&&*name) {
        name + "Object"
    } else {
        name
    }
}

/// Whether a user may give a type this name.
pub(super) fn check_pinned(name: &str) -> Result<(), String> {
    if !name.starts_with(|c: char| c.is_ascii_uppercase())
        || !name.chars().all(|c| c.is_ascii_alphanumeric())
    {
        return Err(format!(
            "{name:?} is not a type name: use letters and digits, and a capital first"
        ));
    }
    if RESERVED.contains(&name) {
        Err(format!("{name:?} is a reserved name; choose another"))
    } else {
        Ok(())
    }
}
