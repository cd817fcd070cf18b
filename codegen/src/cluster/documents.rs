//! Fetches the definition of each kind.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use kube::Client;
use kube::core::{ApiResource, Request};
use serde_json::Value;

use super::describe::describe;
use crate::source::published_crd_name;
use crate::text::Text;

const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/// Each text is named by its path on the server.
/// If `may_skip`, a published schema that cannot be had is only a warning.
pub(super) async fn fetch(
    client: &Client,
    resources: &[ApiResource],
    may_skip: bool,
    warn: &dyn Fn(String),
) -> Result<Vec<Text>, Box<dyn Error>> {
    let mut fetched = BTreeMap::new();
    let mut published: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut forbidden = BTreeSet::new();
    for resource in resources {
        let name = crd_name(resource);
        let path = format!("{CRDS}/{name}");
        // A group without a dot cannot have CRDs.
        if resource.group.contains('.') && !fetched.contains_key(&path) {
            match get(client, &path).await {
                Ok(crd) => drop(fetched.insert(path.clone(), crd)),
                Err(kube::Error::Api(status)) if status.code == 403 => drop(forbidden.insert(name)),
                Err(kube::Error::Api(status)) if status.code == 404 => {}
                Err(error) => return Err(error.into()),
            }
        }
        if !fetched.contains_key(&path) {
            published
                .entry(&resource.api_version)
                .or_default()
                .push(resource);
        }
    }
    for (api_version, resources) in published {
        let root = if api_version.contains('/') {
            "apis"
        } else {
            "api"
        };
        let path = format!("/openapi/v3/{root}/{api_version}");
        let mut document: Value = match get(client, &path).await {
            Ok(text) => serde_json::from_str(&text).map_err(|error| format!("{path}: {error}"))?,
            Err(error @ kube::Error::Api(_)) if may_skip => {
                warn(format!("{api_version} is left out: {}", describe(&error)));
                continue;
            }
            Err(error) => return Err(format!("{path}: {}", describe(&error)).into()),
        };
        for resource in &resources {
            let schema = published_crd_name([&resource.group, &resource.version, &resource.kind]);
            let name = crd_name(resource);
            if document["components"]["schemas"].get(schema).is_some() && forbidden.remove(&name) {
                warn(format!(
                    "you may not get the CRD {name}, so its published schema is used, and the kind has no `crd()`"
                ));
            }
        }
        keep_only(&resources, &mut document);
        fetched.insert(path, document.to_string());
    }
    let text = |(path, text): (String, _)| Text {
        name: path.into(),
        text,
    };
    Ok(fetched.into_iter().map(text).collect())
}

pub(super) async fn all_crds(client: &Client) -> kube::Result<Text> {
    Ok(Text {
        name: CRDS.into(),
        text: get(client, CRDS).await?,
    })
}

fn crd_name(resource: &ApiResource) -> String {
    format!("{}.{}", resource.plural, resource.group)
}

/// The generator takes the kinds that have paths.
fn keep_only(resources: &[&ApiResource], document: &mut Value) {
    if let Some(Value::Object(paths)) = document.get_mut("paths") {
        paths.retain(|_, operations| {
            let kind = |method| &operations[method]["x-kubernetes-group-version-kind"]["kind"];
            let kinds = ["get", "post"].map(kind);
            (resources.iter()).any(|resource| kinds.iter().any(|kind| **kind == resource.kind))
        });
    }
}

async fn get(client: &Client, path: &str) -> kube::Result<String> {
    let (folder, name) = path.rsplit_once('/').unwrap_or_default();
    let request = Request::new(folder).get(name, &Default::default());
    client
        .request_text(request.map_err(kube::Error::BuildRequest)?)
        .await
}
