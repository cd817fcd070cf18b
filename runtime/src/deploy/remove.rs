//! Undeploys one object.

use std::sync::OnceLock;

use crd2rs_schema::CrdView;
use kube::api::{
    Api, ApiResource, DeleteParams, DynamicObject, GroupVersionKind, ListParams, Preconditions,
};

use super::object::{Object, is_written_by};
use super::retry::{self, Setback, unless_gone};
use super::run::Run;
use super::stage::Stage;
use super::{Error, ErrorKind, Outcome, namespace};

pub(super) async fn remove(run: &Run<'_>, object: &Object) -> Result<Outcome, Setback> {
    // What is left of them needs its controller, and would go with its namespace.
    let is_left = |(earlier, outcome): &&(&Object, Outcome)| {
        matches!(outcome, Outcome::Failed(_))
            && matches!(
                Stage::of(&earlier.id),
                Stage::CustomResources | Stage::Definitions
            )
    };
    if let Some((left, _)) = run
        .done
        .iter()
        .find(is_left)
        .filter(|_| !run.settings.force)
    {
        let cause = format_args!("it is kept, because {} is still there", left.id);
        return Err(Setback::Lasting(Error::new(ErrorKind::Conflict, cause)));
    }
    let uid = OnceLock::new();
    retry::until_done(run.timeout, || attempt(run, object, &uid)).await?;
    Ok(if uid.get().is_some() {
        Outcome::Deleted
    } else {
        Outcome::AlreadyGone
    })
}

/// Asks once to delete `live`, and no namesake of it. It gives the finalizers that the object waits for.
pub(super) async fn request(
    run: &Run<'_>,
    object: &Object,
    live: &DynamicObject,
) -> Result<Vec<String>, Setback> {
    match Stage::of(&object.id) {
        // What it holds is going already.
        _ if run.settings.force || live.metadata.deletion_timestamp.is_some() => {}
        Stage::Definitions if object.is_crd() => check_unused(run, object, live).await?,
        Stage::Namespaces => namespace::check_vacant(run, &object.id.name).await?,
        _ => {}
    }
    // Without a policy, a Job or a ReplicationController would leave its pods behind.
    let params = DeleteParams {
        dry_run: run.settings.dry_run,
        preconditions: Some(Preconditions {
            uid: live.metadata.uid.clone(),
            resource_version: None,
        }),
        ..DeleteParams::background()
    };
    let answer = unless_gone(
        object
            .api(run.client)
            .delete(&object.id.name, &params)
            .await,
    )?;
    Ok(answer
        .and_then(|answer| answer.left()?.metadata.finalizers)
        .unwrap_or_default())
}

/// `uid` is that of the object which the first attempt found.
async fn attempt(
    run: &Run<'_>,
    object: &Object,
    uid: &OnceLock<Option<String>>,
) -> Result<(), Setback> {
    let live = unless_gone(object.api(run.client).get(&object.id.name).await)?;
    let Some(live) =
        live.filter(|live| *uid.get_or_init(|| live.metadata.uid.clone()) == live.metadata.uid)
    else {
        return Ok(());
    };
    let manager = &run.settings.field_manager;
    if !(run.settings.force
        || live.metadata.deletion_timestamp.is_some()
        || is_written_by(&live.metadata, manager))
    {
        let cause =
            format_args!("it is kept, because the field manager {manager:?} did not write it");
        return Err(Setback::Lasting(Error::new(ErrorKind::Conflict, cause)));
    }
    let finalizers = request(run, object, &live).await?;
    // Its controller has to run the finalizers, and is the next to go.
    let stage = Stage::of(&object.id);
    if stage == Stage::CustomResources && !run.settings.dry_run && !finalizers.is_empty() {
        return Err(Setback::Passing(format!(
            "it waits for the finalizers {}",
            finalizers.join(", ")
        )));
    }
    Ok(())
}

/// The server deletes every object of a kind with its CRD.
async fn check_unused(run: &Run<'_>, crd: &Object, live: &DynamicObject) -> Result<(), Setback> {
    let conditions = live.data["status"]["conditions"].as_array();
    let holds = |name: &str, status: &str| {
        (conditions.into_iter().flatten()).any(|one| one["type"] == name && one["status"] == status)
    };
    // It never had any.
    if holds("NamesAccepted", "False") && !holds("Established", "True") {
        return Ok(());
    }
    let stored = CrdView::new(&live.data);
    // Listing the stored version needs no conversion webhook, which is gone by now.
    let Some(version) = stored
        .served_versions()
        .max_by_key(|version| version.is_storage())
    else {
        let cause = "it serves no version, so the objects that would go with it cannot be listed";
        return Err(Setback::Lasting(Error::new(ErrorKind::Conflict, cause)));
    };
    let kind = stored.kind();
    let id = GroupVersionKind::gvk(stored.group(), version.name(), kind);
    let resource = ApiResource::from_gvk_with_plural(&id, stored.plural());
    let api = Api::<DynamicObject>::all_with(run.client.clone(), &resource);
    let instances = unless_gone(api.list_metadata(&ListParams::default()).await)?;
    let unlisted =
        || Setback::Passing("the objects that would go with it cannot be listed".to_owned());
    for instance in instances
        .ok_or_else(unlisted)?
        .into_iter()
        .map(|instance| instance.metadata)
    {
        let is_given = |(object, _): &(&Object, _)| {
            crd.defines(object)
                && instance.name.as_ref() == Some(&object.id.name)
                && instance.namespace.as_deref() == object.namespace(run.client)
        };
        if instance.deletion_timestamp.is_none() && !run.done.iter().any(is_given) {
            let name =
                Vec::from_iter(instance.namespace.into_iter().chain(instance.name)).join("/");
            let cause =
                format_args!("deleting it would delete {kind} {name} too; delete that first");
            return Err(Setback::Lasting(Error::new(ErrorKind::Conflict, cause)));
        }
    }
    Ok(())
}
