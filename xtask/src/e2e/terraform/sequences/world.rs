//! One sequence's namespace, in both clusters.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::cluster::Api;

pub const GROUP: &str = "sequences";

/// Every lamp by its UID, with the number of its cluster.
pub type Snapshot = BTreeMap<String, (usize, Value)>;

pub struct World<'a> {
    apis: &'a [Api; 2],
    pub namespace: String,
}

impl<'a> World<'a> {
    pub fn new(apis: &'a [Api; 2], seed: u64) -> Result<Self> {
        let namespace = format!("seed-{seed}");
        for api in apis {
            api.post(
                "/api/v1/namespaces",
                &json!({"metadata": {"name": namespace}}),
            )?;
        }
        Ok(Self { apis, namespace })
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        let mut all = Snapshot::new();
        for cluster in 0..self.apis.len() {
            for lamp in self.send(cluster, "GET", "", None)?["items"]
                .as_array()
                .into_iter()
                .flatten()
            {
                all.insert(
                    lamp["metadata"]["uid"]
                        .as_str()
                        .unwrap_or_default()
                        .to_owned(),
                    (cluster, lamp.clone()),
                );
            }
        }
        Ok(all)
    }

    pub fn create(&self, cluster: usize, name: &str, spec: &Value) -> Result<()> {
        let lamp = json!({"apiVersion": format!("{GROUP}.example/v1"), "kind": "Lamp", "metadata": {"name": name}, "spec": spec});
        self.send(cluster, "POST", "?fieldManager=kubectl-create", Some(&lamp))
            .map(drop)
    }

    /// As the manager `operator`.
    pub fn patch(&self, cluster: usize, name: &str, spec: &Value) -> Result<()> {
        self.send(
            cluster,
            "PATCH",
            &format!("/{name}?fieldManager=operator"),
            Some(&json!({"spec": spec})),
        )
        .map(drop)
    }

    pub fn delete(&self, cluster: usize, name: &str) -> Result<()> {
        self.send(cluster, "DELETE", &format!("/{name}"), None)
            .map(drop)
    }

    fn send(
        &self,
        cluster: usize,
        method: &str,
        tail: &str,
        body: Option<&Value>,
    ) -> Result<Value> {
        let path = format!(
            "/apis/{GROUP}.example/v1/namespaces/{}/lamps{tail}",
            self.namespace
        );
        let (status, answer) = self.apis[cluster].request(method, &path, body)?;
        ensure!(status < 300, "{method} {path}: {answer}");
        Ok(answer)
    }
}
