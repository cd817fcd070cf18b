//! `k8s_crd`, which installs one of the provider's own CRDs.

use std::collections::BTreeMap;

use crd2rs_schema::Schema;
use crd2rs_schema::spelling::suggestion;
use kube::api::{ApiResource, GroupVersionKind};
use rmpv::Value as Packed;
use serde_json::{Value, json};

use super::checksum::checksum;
use super::cluster::{Unwritten, Write};
use super::crd_upgrade;
use super::drift::View;
use super::edit::Guide;
use super::foreign::{self, Foreign};
use super::private::Private;
use super::resource::{Call, Failure, Resource, Sameness, State, unknown};
use super::waiting;
use crate::deploy::Object;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::kind::ServedKind;
use crate::terraform::provider::messages::{self, Attribute, AttributePath, Diagnostic};

pub(super) const TYPE_NAME: &str = "k8s_crd";
const KIND: &str = "CustomResourceDefinition";
const NAME: &str = "name";
const CHECKSUM: &str = "sha256";

pub(super) struct Crds<'a> {
    pub kinds: &'a BTreeMap<String, ServedKind>,
    pub call: &'a Call<'a>,
}

impl<'a> Crds<'a> {
    /// `None` while the name is unknown.
    fn named(&self, block: &Block) -> Result<Option<&'a Value>, Diagnostic> {
        let Some(name) = block.get(NAME).as_str() else {
            return Ok(None);
        };
        // A kind from an OpenAPI document has no CRD.
        let has_crd = |kind: &&ServedKind| kind.crd_value()["kind"] == KIND;
        let of_group = self
            .kinds
            .values()
            .filter(|kind| name.ends_with(kind.group()));
        let found = of_group
            .filter(has_crd)
            .find(|kind| kind.crd().name() == name);
        found.map(|kind| Some(kind.crd_value())).ok_or_else(|| {
            let names = self
                .kinds
                .values()
                .filter(has_crd)
                .map(|kind| kind.crd().name());
            let advice = suggestion(name, names);
            Diagnostic {
                attribute: Some(AttributePath::of(NAME)),
                ..Diagnostic::error(
                    "Unknown CRD",
                    format!("{NAME}: the provider's inputs have no CRD {name:?}{advice}"),
                )
            }
        })
    }

    /// The checksum of the inputs' CRD, if `live` is that one.
    fn checksum_if_live(&self, attributes: &Block, live: &Value) -> Option<String> {
        let crd = self.named(attributes).ok()??;
        let view = View {
            omits_empty: true,
            ..View::default()
        };
        let holds = |all: &Value, part: &Value| {
            view.of(all, part, &Guide::of_schema(Schema::anything())) == *part
        };
        let is_live = |crd: &Value| {
            holds(&live["spec"], &crd["spec"])
                && holds(&crd["spec"]["versions"], &live["spec"]["versions"])
        };
        (is_live(crd) || is_live(&object(crd.clone()).ok()?.body_to_apply())).then(|| checksum(crd))
    }
}

impl Resource for Crds<'_> {
    fn block(&self) -> messages::Block {
        let name = Attribute::required(
            NAME,
            "string",
            "The name of a CRD among the provider's inputs, such as kettles.example.com.",
        );
        let checksum = Attribute::computed(
            CHECKSUM,
            "string",
            "The checksum of the CRD as it was applied. It is null once the cluster's copy differs.",
        );
        let [_, destroy_timeout] = waiting::attributes();
        messages::Block {
            attributes: [name, checksum, destroy_timeout]
                .into_iter()
                .chain(self.common().attributes())
                .collect(),
            blocks: Vec::new(),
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

    /// The inputs need not have it any more.
    fn object(&self, attributes: &Block) -> Result<Object, Diagnostic> {
        object(json!({"metadata": {NAME: attributes.get(NAME).as_str()}}))
    }

    fn naming(&self, config: &Block, prior: &Block) -> Result<Sameness, Diagnostic> {
        Ok(match config.get(NAME) {
            name if name == prior.get(NAME) => Sameness::Same,
            name if name.is_ext() => Sameness::Unknown,
            _ => Sameness::Changed,
        })
    }

    fn immutables(&self, config: &Block, prior: &State) -> Result<Sameness, Diagnostic> {
        let cluster = self.call.cluster;
        let is_changed =
            |crd: &&Value| prior.attributes.get(CHECKSUM).as_str() != Some(&checksum(crd));
        let Some(crd) = self
            .named(config)?
            .filter(is_changed)
            .filter(|_| cluster.refreshed(&prior.private).is_some())
        else {
            return Ok(Sameness::Same);
        };
        Ok(
            match cluster.rehearse(&object(crd.clone())?, &prior.private)? {
                Some(Err(cause)) if cause.contains("field is immutable") => Sameness::Changed,
                _ => Sameness::Same,
            },
        )
    }

    fn has_values(
        &self,
        State {
            attributes,
            private,
        }: &State,
        live: &Value,
    ) -> bool {
        let stored_sum = attributes.get(CHECKSUM).as_str();
        private.stored == Some(fingerprint(live))
            || self
                .checksum_if_live(attributes, live)
                .is_some_and(|sum| stored_sum.is_none_or(|stored| stored == sum))
    }

    fn plan(&self, config: Block, prior: Option<(&State, Sameness)>) -> Result<Block, Failure> {
        let prior = prior.map(|(prior, _)| prior);
        let Some(crd) = self.named(&config)? else {
            return Ok(config.with(CHECKSUM, unknown()));
        };
        let sum = Packed::from(checksum(crd));
        if prior.is_none_or(|prior| *prior.attributes.get(CHECKSUM) != sum) {
            let crd = object(crd.clone())?;
            crd_upgrade::check(&crd)?;
            prior.map_or(Ok(()), |prior| {
                crd_upgrade::check_upgrade(self.call, &crd, &prior.private)
            })?;
        }
        // Only an apply can record that the name is the old one again.
        let is_renamed = prior.is_some_and(|prior| prior.private.is_renamed);
        Ok(config.with(CHECKSUM, if is_renamed { unknown() } else { sum }))
    }

    fn apply(&self, planned: Block, prior: Option<(&State, &Value)>) -> Result<State, Failure> {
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
        let (object, cluster) = (object(crd.clone())?, self.call.cluster);
        let mut private = prior
            .map(|(prior, _)| prior.private.clone())
            .unwrap_or_default();
        let write = Write {
            object: &object,
            schema: Schema::anything(),
            force: self.common().forces(&planned),
        };
        let written = match prior {
            Some(_) => Ok(cluster.update(write, None, &private)?),
            None => cluster.create(write, &self.import_id(&object), &mut private),
        };
        let state = |checksum: Packed, stored| State {
            attributes: planned.clone().with(CHECKSUM, checksum),
            private: Private {
                manager: Some(cluster.manager().to_owned()),
                stored,
                ..private.clone()
            },
        };
        let unfinished = |error| Failure::keeping(state(Packed::Nil, None), error);
        let written = match written {
            Err(Unwritten {
                error,
                may_exist: true,
            }) => return Err(unfinished(error)),
            outcome => outcome.map_err(|unwritten| unwritten.error)?,
        };
        cluster.establish(&object, &written).map_err(unfinished)?;
        Ok(state(sum.into(), Some(fingerprint(&written.live))))
    }

    fn read(
        &self,
        State {
            mut attributes,
            mut private,
        }: State,
        live: &Value,
    ) -> Result<State, Failure> {
        let found = fingerprint(live);
        if private.stored.as_ref() != Some(&found) {
            let sum = self.checksum_if_live(&attributes, live);
            private.stored = sum.is_some().then_some(found);
            attributes = attributes.with(CHECKSUM, sum.map_or(Packed::Nil, Packed::from));
        }
        Ok(State {
            attributes,
            private,
        })
    }

    fn import(&self, id: &str) -> Result<Block, Failure> {
        Ok(Block::default().with(NAME, id))
    }

    /// With no checksum, the first refresh takes the CRD only if it is the one in the inputs.
    fn adopt(&self, foreign: &Foreign) -> Result<State, Failure> {
        if foreign.text("kind") != KIND {
            return Err(foreign::refusal(format!("Its object is not a {KIND}.")).into());
        }
        Ok(State {
            attributes: self.import(
                foreign.manifest["metadata"][NAME]
                    .as_str()
                    .unwrap_or_default(),
            )?,
            private: Private {
                manager: foreign.manager.clone(),
                ..Private::default()
            },
        })
    }
}

fn object(crd: Value) -> Result<Object, Diagnostic> {
    let resource =
        ApiResource::from_gvk(&GroupVersionKind::gvk("apiextensions.k8s.io", "v1", KIND));
    Object::of(crd, resource, false).map_err(|error| Diagnostic::error("Invalid CRD", error))
}

/// It leaves out `conversion`, into which others put a certificate.
fn fingerprint(live: &Value) -> Value {
    checksum(&json!([live["spec"]["names"], live["spec"]["versions"]])).into()
}
