//! Tells the user of fields that leave the configuration and stay in the cluster.

use super::super::edit::Staying;
use crate::deploy::Object;
use crate::terraform::provider::messages::Diagnostic;

pub(super) fn warning(object: &Object, fields: &[Staying]) -> Option<Diagnostic> {
    let line = |Staying { path, managers }: &Staying| {
        format!(
            "{path} stays in the cluster, because it also belongs to {}.",
            managers.join(" and ")
        )
    };
    let summary = format!(
        "{} keeps fields that have left the configuration",
        object.id
    );
    (!fields.is_empty())
        .then(|| Diagnostic::warning(&summary, Vec::from_iter(fields.iter().map(line)).join("\n")))
}
