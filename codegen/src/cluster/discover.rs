//! Asks the server which kinds it has.

use std::error::Error;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::APIResourceList;
use kube::Client;
use kube::core::{ApiResource, GroupVersionKind};

use super::describe::describe;

const REQUESTS_AT_ONCE: usize = 16;

/// Each version of the kinds that have one of the names, or of all kinds.
pub(super) async fn resources(
    client: &Client,
    names: &[String],
    warn: &dyn Fn(String),
) -> Result<Vec<ApiResource>, Box<dyn Error>> {
    let mut api_versions = client.list_core_api_versions().await?.versions;
    let groups = client.list_api_groups().await?.groups.into_iter();
    api_versions.extend(
        groups
            .flat_map(|group| group.versions)
            .map(|version| version.group_version),
    );
    let mut resources = Vec::new();
    for some in api_versions.chunks(REQUESTS_AT_ONCE) {
        let ask = |api_version: &String| tokio::spawn(list(client.clone(), api_version.clone()));
        for (api_version, answer) in some.iter().zip(Vec::from_iter(some.iter().map(ask))) {
            match answer.await? {
                Ok(list) => resources.extend(kinds(api_version, list)),
                // An aggregated API is a server of its own, and may be down.
                Err(error @ kube::Error::Api(_)) => {
                    warn(format!("{api_version} is left out: {}", describe(&error)));
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
    let is_unknown = |name: &&String| !resources.iter().any(|resource| is_called(resource, name));
    if let Some(name) = names.iter().find(is_unknown) {
        return Err(format!("there is no kind, CRD or group called {name:?}; `kubectl api-resources` lists the kinds").into());
    }
    resources
        .retain(|resource| names.is_empty() || names.iter().any(|name| is_called(resource, name)));
    Ok(resources)
}

async fn list(client: Client, api_version: String) -> kube::Result<APIResourceList> {
    match api_version.contains('/') {
        true => client.list_api_group_resources(&api_version).await,
        false => client.list_core_api_resources(&api_version).await,
    }
}

fn kinds(api_version: &str, list: APIResourceList) -> impl Iterator<Item = ApiResource> {
    let (group, version) = crd2rs_schema::version::split(api_version);
    let kinds = list
        .resources
        .into_iter()
        .filter(|resource| !resource.name.contains('/'));
    kinds.map(move |resource| {
        let kind = GroupVersionKind::gvk(group, version, &resource.kind);
        ApiResource::from_gvk_with_plural(&kind, &resource.name)
    })
}

fn is_called(resource: &ApiResource, name: &str) -> bool {
    let group = if resource.group.is_empty() {
        "core"
    } else {
        &resource.group
    };
    let (first, own_group) = name.split_once('.').unwrap_or((name, group));
    name == group
        || (own_group == group
            && (first.eq_ignore_ascii_case(&resource.kind) || first == resource.plural))
}
