//! A change to a schema, before any proof.

use crd2rs_schema::{FieldPath, Schema};
use serde_json::Value;

use super::finding::Level;

pub(super) struct Change<'a> {
    pub path: FieldPath,
    pub name: &'static str,
    /// What it is as far as the schemas tell. An example makes it breaking.
    pub level: Level,
    pub message: String,
    pub probe: Probe<'a>,
}

/// What an object that shows the change has at its path.
pub(super) enum Probe<'a> {
    /// There is no such object.
    None,
    /// Any value that the old node accepts.
    Present(Schema<'a>),
    /// No value, in an object that is there.
    Absent,
    /// An object without the field, which this new node's default may make invalid.
    Defaulted(Schema<'a>),
    /// A null, which this new node may treat in another way.
    Null(Schema<'a>),
    /// A value that `old` accepts, and that is refused once these keywords are as in `new`.
    Keywords {
        old: Schema<'a>,
        new: Schema<'a>,
        keywords: Vec<&'a str>,
    },
    /// A value that `old` accepts, and that `new` refuses only because `keyword` has `value`.
    Addition {
        old: Schema<'a>,
        new: Schema<'a>,
        keyword: &'a str,
        value: Value,
    },
}
