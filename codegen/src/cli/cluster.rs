//! `--from-cluster`: fetches CRDs, and the published schemas of other kinds.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::time::Duration;

use kube::core::{ApiResource, Request};
use kube::{Client, Config, Discovery};
use serde_json::Value;

const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const PATIENCE: Duration = Duration::from_secs(30);

/// A document's path on the server, and its text.
pub(super) type Fetched = (String, String);

/// Each name is a kind, a plural or a CRD's name, or a group. With none, it takes everything.
pub(super) fn fetch(names: &[String]) -> Result<Vec<Fetched>, String> {
    let fetch = || {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let mut config = Config::infer().await?;
            (config.connect_timeout, config.read_timeout) = (Some(PATIENCE), Some(PATIENCE));
            let url = config.cluster_url.clone();
            let documents = async { documents(&Client::try_from(config)?, names).await };
            documents
                .await
                .map_err(|error| format!("{url}: {}", describe(&*error)).into())
        })
    };
    fetch().map_err(|error: Box<dyn Error>| format!("--from-cluster: {}", describe(&*error)))
}

/// kube's messages hold their first cause, but the last is the one that says what to do.
fn describe(error: &(dyn Error + 'static)) -> String {
    if let Some(kube::Error::Api(status)) = error.downcast_ref() {
        return status.message.clone();
    }
    let message = error.to_string();
    match std::iter::successors(error.source(), |&cause| cause.source())
        .last()
        .map(ToString::to_string)
    {
        Some(cause) if !message.contains(&cause) => format!("{message}: {cause}"),
        _ => message,
    }
}

async fn documents(client: &Client, names: &[String]) -> Result<Vec<Fetched>, Box<dyn Error>> {
    let discovery = Discovery::new(client.clone()).run_aggregated().await?;
    let groups = discovery.groups();
    let served = groups.flat_map(|group| {
        group
            .versions()
            .flat_map(|version| group.versioned_resources(version))
    });
    let mut resources: Vec<_> = served.map(|(resource, _)| resource).collect();
    if let Some(name) = names
        .iter()
        .find(|name| !resources.iter().any(|resource| is_called(resource, name)))
    {
        return Err(format!("there is no kind, CRD or group called {name:?}").into());
    }
    resources
        .retain(|resource| names.is_empty() || names.iter().any(|name| is_called(resource, name)));

    let mut fetched = BTreeMap::new();
    let mut published: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for ApiResource {
        group,
        api_version,
        kind,
        plural,
        ..
    } in &resources
    {
        let path = format!("{CRDS}/{plural}.{group}");
        if fetched.contains_key(&path) {
            continue;
        }
        // A group without a dot cannot have CRDs, so built-in kinds need no right to read them.
        let crd = if group.contains('.') {
            Some(get(client, &path).await)
        } else {
            None
        };
        match crd {
            Some(Ok(crd)) => drop(fetched.insert(path, crd)),
            Some(Err(error)) if !matches!(&error, kube::Error::Api(status) if status.is_not_found()) =>
            {
                return Err(error.into());
            }
            _ => {
                let root = if group.is_empty() { "api" } else { "apis" };
                published
                    .entry(format!("/openapi/v3/{root}/{api_version}"))
                    .or_default()
                    .insert(kind.as_str());
            }
        }
    }
    for (path, kinds) in published {
        let mut document: Value = serde_json::from_str(&get(client, &path).await?)?;
        // The generator takes the kinds that have paths.
        if let Some(Value::Object(paths)) = document.get_mut("paths") {
            paths.retain(|_, operations| {
                let kind =
                    |method| operations[method]["x-kubernetes-group-version-kind"]["kind"].as_str();
                ["get", "post"]
                    .into_iter()
                    .filter_map(kind)
                    .any(|kind| kinds.contains(kind))
            });
        }
        fetched.insert(path, document.to_string());
    }
    Ok(fetched.into_iter().collect())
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

async fn get(client: &Client, path: &str) -> kube::Result<String> {
    let (folder, name) = path.rsplit_once('/').unwrap_or_default();
    let request = Request::new(folder).get(name, &Default::default());
    client
        .request_text(request.map_err(kube::Error::BuildRequest)?)
        .await
}
