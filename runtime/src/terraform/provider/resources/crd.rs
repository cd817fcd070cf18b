//! `k8s_crd`, which installs one of the provider's own CRDs.

use std::collections::BTreeMap;

use crd2rs_schema::Schema;
use kube::api::{ApiResource, GroupVersionKind};
use rmpv::Value as Packed;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::cluster::Cluster;
use super::drift::View;
use super::resource::{Failure, Plan, Private, Resource, State, unknown};
use super::waiting;
use crate::deploy::Object;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::kind::Kind;
use crate::terraform::provider::messages::{self, Attribute, AttributePath, Diagnostic};
use crate::validate::suggestion;

pub(super) const TYPE_NAME: &str = "k8s_crd";
const KIND: &str = "CustomResourceDefinition";
const NAME: &str = "name";
const CHECKSUM: &str = "sha256";

pub(super) struct Crds<'a> {
    pub kinds: &'a BTreeMap<String, Kind>,
    pub cluster: &'a Cluster,
}

impl<'a> Crds<'a> {
    /// `None` while the name is unknown.
    fn named(&self, block: &Block) -> Result<Option<&'a Value>, Diagnostic> {
        let Some(name) = block.get(NAME).as_str() else {
            return Ok(None);
        };
        // A kind from an OpenAPI document has no CRD.
        let crds = self
            .kinds
            .values()
            .map(Kind::crd)
            .filter(|crd| crd["kind"] == KIND);
        let mut of_group = self
            .kinds
            .values()
            .filter(|kind| name.ends_with(&kind.group))
            .map(Kind::crd);
        let found = of_group.find(|crd| crd["kind"] == KIND && crd["metadata"][NAME] == name);
        found.map(Some).ok_or_else(|| {
            let advice = suggestion(name, crds.filter_map(|crd| crd["metadata"][NAME].as_str()));
            Diagnostic {
                attribute: Some(AttributePath::of(NAME)),
                ..Diagnostic::error(
                    "Unknown CRD",
                    format!("{NAME}: the provider's inputs have no CRD {name:?}{advice}"),
                )
            }
        })
    }
}

impl Resource for Crds<'_> {
    fn block(&self) -> messages::Block {
        let name = Attribute::optional(
            NAME,
            "string",
            "The name of a CRD among the provider's inputs, such as kettles.example.com.",
        );
        let checksum = Attribute::optional(
            CHECKSUM,
            "string",
            "The checksum of the CRD as it was applied. It is null once the cluster's copy differs.",
        );
        let [_, destroy_timeout] = waiting::attributes();
        messages::Block {
            attributes: vec![
                Attribute {
                    optional: false,
                    required: true,
                    ..name
                },
                Attribute {
                    optional: false,
                    computed: true,
                    ..checksum
                },
                destroy_timeout,
            ],
            description: "Installs a CRD, and waits until the server serves its kind.".to_owned(),
        }
    }

    fn validate(&self, config: &Block) -> Result<Vec<Diagnostic>, Failure> {
        Ok(self
            .named(config)
            .err()
            .into_iter()
            .chain(waiting::destroy_timeout(config).err())
            .collect())
    }

    fn plan(&self, config: Block, prior: Option<&State>) -> Result<Plan, Failure> {
        let replaces = prior.is_some_and(|prior| prior.attributes.get(NAME) != config.get(NAME));
        let checksum = self
            .named(&config)?
            .map_or_else(unknown, |crd| checksum(crd).into());
        Ok(Plan {
            attributes: config.with(CHECKSUM, checksum),
            replaces: replaces.then_some(NAME),
        })
    }

    fn apply(&self, planned: Block, prior: Option<&State>) -> Result<State, Failure> {
        let crd = self.named(&planned)?.unwrap_or(&Value::Null);
        let sum = checksum(crd);
        if planned
            .get(CHECKSUM)
            .as_str()
            .is_some_and(|planned| planned != sum)
        {
            return Err(Diagnostic::error(
                "Stale plan",
                "The CRD has changed since the plan was made. Make a new plan.",
            )
            .into());
        }
        let object = object(crd.clone())?;
        let state = |checksum: Packed, stored| State {
            attributes: planned.clone().with(CHECKSUM, checksum),
            private: Private {
                manager: self.cluster.manager(),
                stored,
            },
        };
        let unfinished = |error| Failure {
            errors: vec![error],
            state: Some(Box::new(state(Packed::Nil, None))),
        };
        match self.cluster.apply(&object, prior) {
            Err(setback) if setback.may_be_done => return Err(unfinished(setback.error)),
            outcome => outcome.map_err(|setback| setback.error)?,
        }
        let live = self
            .cluster
            .wait(&object, None, |_| Ok(()))
            .map_err(unfinished)?;
        Ok(state(sum.into(), Some(fingerprint(&live))))
    }

    fn read(
        &self,
        State {
            mut attributes,
            mut private,
        }: State,
    ) -> Result<Option<State>, Failure> {
        let Some(live) = self
            .cluster
            .get(&by_name(&attributes)?)
            .map_err(|setback| setback.error)?
        else {
            return Ok(None);
        };
        let found = fingerprint(&live);
        if private.stored.as_ref() != Some(&found) {
            let is_live = |crd: &&Value| {
                let holds = |all: &Value, part: &Value| {
                    View::StoredByGo.of(all, part, Schema::anything()) == *part
                };
                holds(&live["spec"], &crd["spec"])
                    && holds(&crd["spec"]["versions"], &live["spec"]["versions"])
            };
            let same = self.named(&attributes).ok().flatten().filter(is_live);
            private.stored = same.map(|_| found);
            attributes = attributes.with(
                CHECKSUM,
                same.map_or(Packed::Nil, |crd| checksum(crd).into()),
            );
        }
        Ok(Some(State {
            attributes,
            private,
        }))
    }

    fn delete(&self, State { attributes, .. }: &State) -> Result<(), Failure> {
        Ok(self
            .cluster
            .delete(&by_name(attributes)?, waiting::destroy_timeout(attributes)?)?)
    }

    fn import(&self, id: &str) -> Result<Block, Failure> {
        Ok(Block::default().with(NAME, id))
    }
}

fn object(crd: Value) -> Result<Object, Diagnostic> {
    let resource =
        ApiResource::from_gvk(&GroupVersionKind::gvk("apiextensions.k8s.io", "v1", KIND));
    Object::of(crd, resource, false).map_err(|error| Diagnostic::error("Invalid CRD", error))
}

/// The inputs need not have it any more.
fn by_name(attributes: &Block) -> Result<Object, Diagnostic> {
    object(json!({"metadata": {NAME: attributes.get(NAME).as_str()}}))
}

/// It leaves out `conversion`, into which others put a certificate.
fn fingerprint(live: &Value) -> Value {
    checksum(&json!([live["spec"]["names"], live["spec"]["versions"]])).into()
}

fn checksum(value: &Value) -> String {
    let mut sorted = value.clone();
    sorted.sort_all_objects();
    Sha256::digest(sorted.to_string())
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
