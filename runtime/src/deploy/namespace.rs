//! Finds what would go with a namespace, and belongs to someone else.

use std::collections::HashSet;

use futures::{StreamExt, stream};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use kube::api::{Api, ApiResource, DynamicObject, ListParams};
use kube::discovery::{ApiCapabilities, Discovery, Scope, verbs};

use super::object::is_written_by;
use super::retry::{Setback, unless_gone};
use super::run::{OBJECTS_AT_ONCE, Run};
use super::{Error, ErrorKind};

type Kind = (ApiResource, ApiCapabilities);

/// Fails if `namespace` holds an object that neither the run's manager nor Kubernetes itself put there.
pub(super) async fn check_vacant(run: &Run<'_>, namespace: &str) -> Result<(), Setback> {
    let discovery = unless_gone(Discovery::new(run.client.clone()).run().await)?;
    // A group's last CRD may go between the list of groups and the list of its kinds.
    let discovery = discovery
        .ok_or_else(|| Setback::Passing("an API group is listed, but not served".to_owned()))?;
    let groups = discovery.groups_alphabetical().into_iter();
    let kinds = Vec::from_iter(groups.flat_map(|group| group.resources_by_stability()));
    let goes_with_it = |(kind, can): &&Kind| {
        let is_event = kind.kind == "Event" && ["", "events.k8s.io"].contains(&&*kind.group);
        can.scope == Scope::Namespaced
            && !is_event
            && [verbs::LIST, verbs::DELETE]
                .iter()
                .all(|verb| can.supports_operation(verb))
    };
    let lists = Vec::from_iter(
        kinds
            .iter()
            .filter(goes_with_it)
            .map(|(kind, _)| list(run, namespace, kind)),
    );
    let lists: Vec<_> = stream::iter(lists)
        .buffered(OBJECTS_AT_ONCE)
        .collect()
        .await;
    let (mut foreign, mut harmless_owners) = (Vec::new(), HashSet::new());
    for list in lists {
        let (kind, objects) = list?;
        for object in objects
            .iter()
            .filter(|object| !is_expendable(run, kind, object))
        {
            let owners = object.owner_references.as_deref().unwrap_or_default();
            let mut is_foreign = owners.is_empty();
            for owner in owners {
                is_foreign |= harmless_owners.insert(owner.uid.clone())
                    && is_outsider(run, owner, &kinds).await?;
            }
            if is_foreign {
                foreign.push(format!(
                    "{} {}",
                    kind.kind,
                    object.name.as_deref().unwrap_or_default()
                ));
            }
        }
    }
    let cause = match &foreign[..] {
        [] => return Ok(()),
        [one] => format!("deleting it would delete {one} too; delete that first"),
        [one, more @ ..] => format!(
            "deleting it would delete {one} and {} more too; delete those first",
            more.len()
        ),
    };
    Err(Setback::Lasting(Error::new(ErrorKind::Conflict, cause)))
}

async fn list<'a>(
    run: &Run<'_>,
    namespace: &str,
    kind: &'a ApiResource,
) -> Result<(&'a ApiResource, Vec<ObjectMeta>), Setback> {
    let api = Api::<DynamicObject>::namespaced_with(run.client.clone(), namespace, kind);
    match unless_gone(api.list_metadata(&ListParams::default()).await) {
        Err(kube::Error::Api(status)) if status.code == 403 => {
            let cause = format_args!("the {} that would go with it cannot be listed", kind.plural);
            Err(Setback::Lasting(Error::new(ErrorKind::Conflict, cause)))
        }
        listed => Ok((
            kind,
            listed?
                .into_iter()
                .flatten()
                .map(|object| object.metadata)
                .collect(),
        )),
    }
}

fn is_expendable(run: &Run<'_>, kind: &ApiResource, object: &ObjectMeta) -> bool {
    let is_kubernetes_own = match (&*kind.group, &*kind.kind, object.name.as_deref()) {
        ("", "ServiceAccount", Some("default")) | ("", "ConfigMap", Some("kube-root-ca.crt")) => {
            true
        }
        // They belong to a Service, but do not name it as their owner.
        ("", "Endpoints", _) => is_written_by(object, "kube-controller-manager"),
        _ => false,
    };
    is_kubernetes_own || is_going(run, object)
}

fn is_going(run: &Run<'_>, object: &ObjectMeta) -> bool {
    let manager = &run.settings.field_manager;
    object.deletion_timestamp.is_some() || (!manager.is_empty() && is_written_by(object, manager))
}

/// Whether `owner` lives on outside the namespace. One inside it is judged by itself.
async fn is_outsider(
    run: &Run<'_>,
    owner: &OwnerReference,
    kinds: &[Kind],
) -> Result<bool, Setback> {
    let (group, _) = crd2rs_schema::version::split(&owner.api_version);
    let is_its_kind = |(kind, can): &&Kind| {
        can.scope == Scope::Cluster && kind.group == group && kind.kind == owner.kind
    };
    let Some((kind, _)) = kinds.iter().find(is_its_kind) else {
        return Ok(false);
    };
    let api = Api::<DynamicObject>::all_with(run.client.clone(), kind);
    let live = unless_gone(api.get_metadata(&owner.name).await)?.map(|live| live.metadata);
    Ok(live.is_some_and(|live| live.uid.as_ref() == Some(&owner.uid) && !is_going(run, &live)))
}
