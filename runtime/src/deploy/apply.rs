//! Deploys one object.

use std::sync::OnceLock;

use crd2rs_schema::{CrdView, VersionView};
use kube::api::{DynamicObject, Patch, PatchParams, ValidationDirective};
use serde_json::Value;

use super::object::{Object, is_written_by};
use super::retry::{self, Setback, unless_gone};
use super::run::Run;
use super::stage::Stage;
use super::{Error, ErrorKind, Outcome, body, secret};

/// The object as the run first found it.
struct Before {
    content: Option<Value>,
    /// See [`secret::claim`].
    claim: Option<Value>,
    /// Whether others have written it, and the run's manager has not.
    is_foreign: bool,
}

pub(super) async fn apply(run: &Run<'_>, object: &Object) -> Result<Outcome, Setback> {
    // Kept across attempts, since one whose answer was lost may have taken effect.
    let before = OnceLock::new();
    retry::until_done(run.timeout, || async {
        let before = match before.get() {
            Some(before) => before,
            None => {
                let found = look(run, object).await?;
                before.get_or_init(|| found)
            }
        };
        attempt(run, object, before).await
    })
    .await
}

async fn look(run: &Run<'_>, object: &Object) -> Result<Before, Setback> {
    let found = unless_gone(object.api(run.client).get(&object.id.name).await)?;
    if (found.as_ref()).is_some_and(|found| found.metadata.deletion_timestamp.is_some()) {
        return Err(Setback::Passing("it is still being deleted".to_owned()));
    }
    let manager = &run.settings.field_manager;
    Ok(Before {
        claim: (found.as_ref()).and_then(|live| secret::claim(object, live, manager)),
        is_foreign: found.as_ref().is_some_and(|live| {
            live.metadata.managed_fields.is_some() && !is_written_by(&live.metadata, manager)
        }),
        content: found.map(content),
    })
}

async fn attempt(run: &Run<'_>, object: &Object, before: &Before) -> Result<Outcome, Setback> {
    let (api, name) = (object.api(run.client), &object.id.name);
    let params = PatchParams {
        dry_run: run.settings.dry_run,
        force: run.settings.force,
        field_manager: Some(run.settings.field_manager.clone()),
        field_validation: Some(ValidationDirective::Strict),
    };
    if let Some(claim) = &before.claim {
        api.patch(name, &params, &Patch::Apply(claim)).await?;
    }
    let mut body = object.body_to_apply();
    if !before.is_foreign {
        body::leave_a_trace(&mut body);
    }
    let after = match api.patch(name, &params, &Patch::Apply(&body)).await {
        Ok(after) => after,
        Err(error) => return refused(run, object, before.content.is_some(), error),
    };
    let is_definition = Stage::of(&object.id) == Stage::Definitions;
    if is_definition && !run.settings.dry_run {
        check_established(&after.data, before.content.is_none())?;
    }
    Ok(match &before.content {
        None => Outcome::Created,
        Some(old) if before.claim.is_none() && *old == content(after) => Outcome::Unchanged,
        Some(old) => {
            if is_definition {
                run.upgrades.record(object, old);
            }
            Outcome::Changed
        }
    })
}

/// What counts as a change. A dry run keeps the resource version, and a controller may write the
/// status at any time.
fn content(mut object: DynamicObject) -> Value {
    let metadata = &mut object.metadata;
    (metadata.resource_version, metadata.managed_fields) = (None, None);
    if let Some(fields) = object.data.as_object_mut() {
        fields.remove("status");
    }
    serde_json::json!(object)
}

pub(super) fn check_established(crd: &Value, is_new: bool) -> Result<(), Setback> {
    let conditions = crd["status"]["conditions"]
        .as_array()
        .map_or(&[][..], Vec::as_slice);
    let find = |name: &str, status: &str| {
        conditions
            .iter()
            .find(|one| one["type"] == name && one["status"] == status)
    };
    if let Some(condition) = find("NamesAccepted", "False") {
        let cause = condition["message"].as_str().unwrap_or_default();
        let cause = format!("its names are not accepted: {cause}");
        // An older CRD may still show the fault that this very run has mended.
        return Err(if is_new {
            Setback::Lasting(Error::new(ErrorKind::Refused, cause))
        } else {
            Setback::Passing(cause)
        });
    }
    let waiting = || Setback::Passing("it is not established".to_owned());
    find("Established", "True").map(drop).ok_or_else(waiting)
}

/// A refusal is no fault of the object's if it only lacks what this run brings.
pub(super) fn refused(
    run: &Run<'_>,
    object: &Object,
    exists: bool,
    error: kube::Error,
) -> Result<Outcome, Setback> {
    let kube::Error::Api(status) = &error else {
        return Err(error.into());
    };
    let brought = run.done.iter().filter(|(_, outcome)| {
        matches!(
            outcome,
            Outcome::Created | Outcome::Changed | Outcome::Unchanged
        )
    });
    let lacks_kind = lacks_kind(status);
    for (earlier, outcome) in brought {
        let is_awaited =
            lacks_kind && earlier.defines(object) && serves(earlier, &object.resource.version);
        if run.settings.dry_run
            && *outcome != Outcome::Unchanged
            && (is_awaited || names_as_missing(&status.message, earlier))
        {
            return Ok(Outcome::Created);
        }
        if is_awaited {
            return Err(Setback::Passing("its kind is not served yet".to_owned()));
        }
        if earlier.defines(object)
            && retry::is_about_schema(status)
            && let Some(faults) = run.upgrades.faults_left(earlier, object, exists)
        {
            if !faults.is_empty() {
                let faults = Vec::from_iter(faults.iter().map(ToString::to_string));
                return Err(Setback::Lasting(Error::new(
                    ErrorKind::Refused,
                    faults.join("; "),
                )));
            }
            return match (run.settings.dry_run, exists) {
                (true, true) => Ok(Outcome::Changed),
                (true, false) => Ok(Outcome::Created),
                (false, _) => Err(Setback::Passing(status.message.clone())),
            };
        }
    }
    if lacks_kind {
        let cause = format_args!(
            "the cluster does not serve {} of {}",
            object.id.kind, object.resource.api_version
        );
        return Err(Setback::Lasting(Error::new(ErrorKind::Refused, cause)));
    }
    Err(error.into())
}

/// A missing object is named in the answer, and a missing kind is not.
pub(crate) fn lacks_kind(status: &kube::core::Status) -> bool {
    status.code == 404
        && status
            .details
            .as_ref()
            .is_none_or(|details| details.name.is_empty())
}

fn serves(crd: &Object, version: &str) -> bool {
    CrdView::new(&crd.body)
        .version(version)
        .is_some_and(VersionView::is_served)
}

/// The server's admission plugins say this in several ways.
fn names_as_missing(message: &str, object: &Object) -> bool {
    let (kind, plural, group, name) = (
        &object.id.kind,
        &object.resource.plural,
        &object.id.group,
        &object.id.name,
    );
    let nouns = [
        plural.clone(),
        format!("{plural}.{group}"),
        kind.to_owned(),
        kind.to_lowercase(),
    ];
    nouns
        .iter()
        .any(|noun| message.contains(&format!("{noun} {name:?} not found")))
        || message.contains(&format!("no {kind} with name {name} was found"))
}
