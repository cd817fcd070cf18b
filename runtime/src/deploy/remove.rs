//! Undeploys one object.

use std::sync::atomic::{AtomicBool, Ordering};

use kube::api::{Api, ApiResource, DeleteParams, DynamicObject, GroupVersionKind, ListParams};

use super::object::Object;
use super::retry::{self, Setback, unless_gone};
use super::run::Run;
use super::stage::Stage;
use super::{Error, ErrorKind, Outcome};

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
    let was_there = AtomicBool::new(false);
    retry::until_done(run.timeout, || attempt(run, object, &was_there)).await?;
    Ok(if was_there.into_inner() {
        Outcome::Deleted
    } else {
        Outcome::AlreadyGone
    })
}

/// Asks once. It gives the finalizers that the object waits for, or `None` if it was not there.
pub(super) async fn request(
    run: &Run<'_>,
    object: &Object,
) -> Result<Option<Vec<String>>, Setback> {
    if Stage::of(&object.id) == Stage::Definitions && !run.settings.force {
        check_unused(run, object).await?;
    }
    // Without a policy, a Job or a ReplicationController would leave its pods behind.
    let params = DeleteParams {
        dry_run: run.settings.dry_run,
        ..DeleteParams::background()
    };
    let answer = unless_gone(
        object
            .api(run.client)
            .delete(&object.id.name, &params)
            .await,
    )?;
    Ok(answer.map(|answer| {
        answer
            .left()
            .and_then(|left| left.metadata.finalizers)
            .unwrap_or_default()
    }))
}

async fn attempt(run: &Run<'_>, object: &Object, was_there: &AtomicBool) -> Result<(), Setback> {
    let Some(finalizers) = request(run, object).await? else {
        return Ok(());
    };
    was_there.store(true, Ordering::Relaxed);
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
async fn check_unused(run: &Run<'_>, crd: &Object) -> Result<(), Setback> {
    let Some(live) = unless_gone(crd.api(run.client).get(&crd.id.name).await)? else {
        return Ok(());
    };
    let conditions = live.data["status"]["conditions"].as_array();
    let holds = |name: &str, status: &str| {
        (conditions.into_iter().flatten()).any(|one| one["type"] == name && one["status"] == status)
    };
    // Its objects are going already, or it never had any.
    if live.metadata.deletion_timestamp.is_some()
        || (holds("NamesAccepted", "False") && !holds("Established", "True"))
    {
        return Ok(());
    }
    let spec = &live.data["spec"];
    let served = spec["versions"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|version| version["served"] == true);
    // Listing the stored version needs no conversion webhook, which is gone by now.
    let Some(version) = served.max_by_key(|version| version["storage"] == true) else {
        let cause = "it serves no version, so the objects that would go with it cannot be listed";
        return Err(Setback::Lasting(Error::new(ErrorKind::Conflict, cause)));
    };
    let [group, version, kind, plural] = [
        &spec["group"],
        &version["name"],
        &spec["names"]["kind"],
        &spec["names"]["plural"],
    ]
    .map(|text| text.as_str().unwrap_or_default());
    let resource =
        ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, kind), plural);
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
