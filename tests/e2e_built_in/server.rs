//! Asks the API server about any built-in object.

use std::collections::HashMap;

use anyhow::Result;
use kube::discovery::Scope;
use kube::{Client, Discovery};
use serde_json::Value;

pub struct Server {
    client: Client,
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
        Ok(Self {
            client,
            collections,
        })
    }

    /// Its answer to a strict dry run.
    pub async fn verdict(&self, object: &Value) -> Result<Option<Result<(), String>>> {
        self.post(object, "dryRun=All&fieldValidation=Strict").await
    }

    /// Its answer to a strict create, which stores the object if it passes.
    pub async fn create(&self, object: &Value) -> Result<Option<Result<(), String>>> {
        self.post(object, "fieldValidation=Strict").await
    }

    /// There is no answer for a kind that it lacks, or where it refuses before it validates, as for
    /// a missing priority class.
    async fn post(&self, object: &Value, query: &str) -> Result<Option<Result<(), String>>> {
        let [api_version, kind] =
            ["apiVersion", "kind"].map(|key| object[key].as_str().unwrap_or_default().to_owned());
        let Some(url) = self.collections.get(&(api_version, kind)) else {
            return Ok(None);
        };
        let request = http::Request::post(format!("{url}?{query}"))
            .header("content-type", "application/json");
        match self
            .client
            .request_text(request.body(serde_json::to_vec(object)?)?)
            .await
        {
            Ok(_) => Ok(Some(Ok(()))),
            Err(kube::Error::Api(status)) => {
                Ok(matches!(status.code, 400 | 422).then_some(Err(status.message)))
            }
            // Some objects make a handler panic, and the server then drops only that connection.
            Err(_) => Ok(self.client.apiserver_version().await.map(|_| None)?),
        }
    }
}
