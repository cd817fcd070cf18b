//! Asks the API server about any object.

use std::collections::HashMap;

use anyhow::{Error, Result};
use crd2rs_runtime::validate::Kubernetes;
use crd2rs_schema::CrdView;
use kube::discovery::Scope;
use kube::{Client, Discovery};
use serde_json::Value;

#[derive(Clone)]
pub struct Server {
    pub kubernetes: Kubernetes,
    pub client: Client,
    /// By `apiVersion` and kind.
    collections: HashMap<(String, String), String>,
}

impl Server {
    pub async fn new(client: Client) -> Result<Self> {
        let mut collections = HashMap::new();
        for group in Discovery::new(client.clone()).run().await?.groups() {
            let resources = group
                .versions()
                .flat_map(|version| group.versioned_resources(version));
            for (resource, able) in resources.filter(|(_, able)| able.supports_operation("create"))
            {
                let root = if resource.group.is_empty() {
                    "api"
                } else {
                    "apis"
                };
                let namespace = if able.scope == Scope::Namespaced {
                    "namespaces/default/"
                } else {
                    ""
                };
                let url = format!(
                    "/{root}/{}/{namespace}{}",
                    resource.api_version, resource.plural
                );
                collections.insert((resource.api_version, resource.kind), url);
            }
        }
        let version = client.apiserver_version().await?.git_version;
        Ok(Self {
            kubernetes: version.parse().map_err(Error::msg)?,
            client,
            collections,
        })
    }

    /// Lets it be asked about a CRD that was installed since.
    pub fn learn(&mut self, crd: CrdView) {
        let namespace = if crd.is_namespaced() {
            "namespaces/default/"
        } else {
            ""
        };
        for version in crd.versions() {
            let api_version = format!("{}/{}", crd.group(), version.name());
            let url = format!("/apis/{api_version}/{namespace}{}", crd.plural());
            self.collections
                .insert((api_version, crd.kind().to_owned()), url);
        }
    }

    /// Its answer to a strict dry run.
    pub async fn verdict(&self, object: &Value) -> Result<Option<Result<(), String>>> {
        self.post(object, "dryRun=All&fieldValidation=Strict").await
    }

    /// Its answer to a strict create, which stores the object if it passes.
    pub async fn create(&self, object: &Value) -> Result<Option<Result<(), String>>> {
        self.post(object, "fieldValidation=Strict").await
    }

    /// Its answer to a strict dry run of a server-side apply.
    pub async fn apply(&self, object: &Value) -> Result<Option<Result<(), String>>> {
        let Some(url) = self.collection(object) else {
            return Ok(None);
        };
        let Some(name) = object["metadata"]["name"]
            .as_str()
            .filter(|name| !name.is_empty())
        else {
            return Ok(Some(Err("an apply needs a name".to_owned())));
        };
        let name = String::from_iter(name.bytes().map(|byte| format!("%{byte:02X}")));
        let request = http::Request::patch(format!(
            "{url}/{name}?fieldManager=test&force=true&dryRun=All&fieldValidation=Strict"
        ));
        let request = request.header("content-type", "application/apply-patch+yaml");
        // What it cannot merge is an internal error, and a foreign UID is a conflict.
        self.send(request, object, &[400, 409, 422, 500]).await
    }

    /// There is no answer for a kind that it lacks, or where it refuses before it validates, as for
    /// a missing priority class.
    async fn post(&self, object: &Value, query: &str) -> Result<Option<Result<(), String>>> {
        let Some(url) = self.collection(object) else {
            return Ok(None);
        };
        let request = http::Request::post(format!("{url}?{query}"))
            .header("content-type", "application/json");
        self.send(request, object, &[400, 422]).await
    }

    fn collection(&self, object: &Value) -> Option<&String> {
        let [api_version, kind] =
            ["apiVersion", "kind"].map(|key| object[key].as_str().unwrap_or_default().to_owned());
        self.collections.get(&(api_version, kind))
    }

    async fn send(
        &self,
        request: http::request::Builder,
        object: &Value,
        refusals: &[u16],
    ) -> Result<Option<Result<(), String>>> {
        match self
            .client
            .request_text(request.body(serde_json::to_vec(object)?)?)
            .await
        {
            Ok(_) => Ok(Some(Ok(()))),
            Err(kube::Error::Api(status)) => Ok(refusals
                .contains(&status.code)
                .then_some(Err(status.message))),
            // Some objects make a handler panic, and the server then drops only that connection.
            Err(_) => Ok(self.client.apiserver_version().await.map(|_| None)?),
        }
    }
}
