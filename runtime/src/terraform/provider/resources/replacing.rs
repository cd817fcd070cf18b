//! Whether a change needs a new object, for `replace_on_immutable`.

use kube::core::Status;
use serde_json::Value;

use super::cluster::Cluster;
use super::drift;
use super::edit::{self, Change, Manager};
use super::private::Private;
use super::resource::Sameness;
use super::shape::Shape;
use super::update::Update;
use crate::terraform::provider::draft::{Draft, Findings};
use crate::terraform::provider::messages::Diagnostic;

/// What is wrong with `draft` as an update of `old`.
pub(super) fn check_update(draft: &Draft, old: &Value) -> Findings {
    let mut marked = draft.clone();
    drift::mark_vacancies(&mut marked.manifest, old);
    marked.check(Some(&drift::without_vacancies(old.clone())))
}

/// A value that is still unknown replaces nothing, since it may turn out to be the same.
pub(super) fn immutables(
    shape: Shape,
    draft: &Draft,
    old: &Value,
    private: &Private,
    cluster: &Cluster,
) -> Result<Sameness, Diagnostic> {
    let (found, set) = (check_update(draft, old), draft.tidied());
    let is_refused = !(found.errors.is_empty() && found.immutable.is_empty());
    if is_refused && draft.check(None).errors.is_empty() {
        return Ok(Sameness::Changed);
    }
    if !draft.gaps.is_empty() {
        return Ok(Sameness::Unknown);
    }
    if is_refused
        || edit::is_same(old, &set, shape.0.schema())
        || cluster.refreshed(private).is_none()
    {
        return Ok(Sameness::Same);
    }
    let (object, before) = (shape.object(set)?, shape.object(old.clone())?);
    let update = Update {
        object: &object,
        change: Change {
            wanted: &object.body_to_apply(),
            before: Some(&before.body_to_apply()),
        },
        schema: shape.0.schema(),
        uid: private.uid.as_deref().unwrap_or_default(),
        manager: Manager {
            name: private.manager.as_deref().unwrap_or(cluster.manager()),
            is_heir: private.is_imported,
        },
        earlier_manager: None,
        // A conflict would hide the verdict, and is no reason for a new object.
        force: true,
        is_rehearsal: true,
    };
    // The inputs have a CRD's own rules, and this apply may replace those in the cluster.
    let counts = |status: &Status| {
        let is_denial = ["denied the request", "denied request"]
            .iter()
            .any(|sign| status.message.contains(sign));
        status.code < 500 && (is_denial || (status.code == 422 && shape.0.crd().is_built_in()))
    };
    Ok(if cluster.prefers_new(&update, counts)? {
        Sameness::Changed
    } else {
        Sameness::Same
    })
}
