//! `crd2rs names`: the Rust type of each field, as a list or under kopium's names.

mod fields;
mod kopium;

use std::fmt::Write;

use crd2rs_schema::Visible;

use self::fields::KindFields;
pub(crate) use self::kopium::{default_root, module as kopium_module};
use crate::model::Model;
use crate::source::Crd;

/// A line for each kind and each of its fields. Generated types have their path from the output's root.
pub(crate) fn text(model: &Model, crds: &[Crd]) -> String {
    let mut text = String::new();
    for KindFields { kind, fields } in fields::of_each_kind(model, crds) {
        let title = format!("{} {}", kind.api_version, kind.name);
        let _ = writeln!(text, "{title}: {}", kind.path());
        for field in fields {
            let ty = fields::spelling(&field.ty, kind, "");
            let ty = match field.is_optional {
                true => format!("Option<{ty}>"),
                false => ty,
            };
            let _ = writeln!(text, "{title} {}: {}", Visible(&field.path), Visible(ty));
        }
    }
    text
}
