//! The resource for one version of one kind.

use base64::prelude::{BASE64_STANDARD, Engine};
use crd2rs_schema::{FieldPath, keyword};
use kube::api::{ApiResource, GroupVersionKind};
use rmpv::Value as Packed;
use serde_json::{Map, Value, json};

use super::cluster::Cluster;
use super::drift::{self, View};
use super::resource::{Failure, Plan, Private, Resource, State, unknown};
use super::schema::{self, OWN, STATUS};
use super::values;
use super::waiting::{self, Awaited, DESTROY_TIMEOUT, WAIT_FOR};
use crate::deploy::Object;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::draft::Draft;
use crate::terraform::provider::kind::Kind;
use crate::terraform::provider::messages::{self, Diagnostic};
use crate::terraform::{Schema, Type, derive};

const METADATA: &str = "metadata";
const IDENTITY: [&str; 2] = ["metadata.name", "metadata.namespace"];

pub(super) struct Objects<'a> {
    pub kind: &'a Kind,
    pub cluster: &'a Cluster,
}

impl<'a> Objects<'a> {
    fn schema(&self) -> &'a Schema {
        self.kind.managed_schema(schema::of_manifest)
    }

    fn draft(&self, block: &Block) -> Result<Draft<'a>, Diagnostic> {
        Ok(Draft::new(
            self.kind,
            self.schema(),
            block.values(|name| !OWN.contains(&name))?,
        ))
    }

    fn object(&self, manifest: Value) -> Result<Object, Diagnostic> {
        let Kind {
            group,
            version,
            name,
            ..
        } = self.kind;
        let plural = self.kind.crd()["spec"]["names"]["plural"]
            .as_str()
            .unwrap_or_default();
        let resource =
            ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, name), plural);
        Object::of(manifest, resource, self.kind.is_namespaced())
            .map_err(|error| Diagnostic::error(&format!("Invalid {name}"), error))
    }

    /// What `live` has in the fields that `set` has.
    fn seen(&self, view: View, live: &Value, set: &Value) -> Value {
        if !self.kind.is_secret() {
            return view.of(live, set, self.kind.root());
        }
        let text = |(key, bytes): (&String, &Value)| {
            let bytes = BASE64_STANDARD.decode(bytes.as_str()?).ok()?;
            Some((key.clone(), Value::from(String::from_utf8_lossy(&bytes))))
        };
        let mut live = live.clone();
        live["stringData"] = Map::from_iter(
            live["data"]
                .as_object()
                .into_iter()
                .flatten()
                .filter_map(text),
        )
        .into();
        view.of(&live, set, self.kind.root())
    }

    fn status(&self, live: &Value) -> Packed {
        let shape = self
            .kind
            .root()
            .property(STATUS)
            .map_or(Type::FreeForm, |status| derive::shape(status, false));
        values::dynamic(&live[STATUS], &shape)
    }

    /// Only what differs between the two manifests is written anew.
    fn brought_to(&self, mut attributes: Block, now: &Value, before: &Draft) -> Block {
        let schema = self.schema();
        let extra = |manifest: &Value| {
            let is_extra = |key: &str| {
                !["apiVersion", "kind"].contains(&key) && schema.root().wired(key).is_none()
            };
            let fields = manifest
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(key, _)| is_extra(key));
            let fields: Map<_, _> = fields
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect();
            if fields.is_empty() {
                Value::Null
            } else {
                fields.into()
            }
        };
        for (name, attribute) in schema.attributes() {
            let part = |manifest: &Value| {
                attribute
                    .wire_name()
                    .map_or_else(|| extra(manifest), |wire| manifest[wire].clone())
            };
            let revised = values::revised(
                attributes.get(name),
                &part(&before.manifest),
                &part(now),
                attribute.ty(),
            );
            attributes = attributes.with(name, revised);
        }
        attributes
    }

    /// The manifest that an update starts from. Of an imported object, that is the part which is now set.
    fn old(&self, prior: &State, draft: &Draft) -> Result<Value, Diagnostic> {
        let old = self.draft(&prior.attributes)?.manifest;
        let view = if self.kind.crd()[keyword::BUILT_IN] == true {
            View::StoredByGo
        } else {
            View::Stored
        };
        Ok(match prior.private.manager {
            Some(_) => old,
            None => self.seen(view, &old, &draft.manifest),
        })
    }
}

impl Resource for Objects<'_> {
    fn block(&self) -> messages::Block {
        schema::block(self.kind)
    }

    fn validate(&self, config: &Block) -> Result<Vec<Diagnostic>, Failure> {
        let draft = self.draft(config)?;
        let mut found = draft.check(None);
        // Such a rule may refuse a create and allow an update, and only a plan knows which this is.
        if !found.errors.is_empty()
            && self
                .kind
                .root()
                .value()
                .to_string()
                .contains(r#""optionalOldSelf":true"#)
        {
            found.errors = draft.mistakes();
        }
        found.errors.extend(
            Awaited::read(config)
                .err()
                .into_iter()
                .chain(waiting::destroy_timeout(config).err()),
        );
        Ok([found.errors, found.warnings].concat())
    }

    fn plan(&self, config: Block, prior: Option<&State>) -> Result<Plan, Failure> {
        let draft = self.draft(&config)?;
        let old = prior.map(|prior| self.old(prior, &draft)).transpose()?;
        let is_renamed = |old: &Value| {
            IDENTITY.map(FieldPath::parse).iter().any(|path| {
                let text = |manifest: &Value| {
                    path.fields()
                        .fold(manifest, |value, key| &value[key])
                        .clone()
                };
                let is_unknown = draft.gaps.iter().any(|gap| path.is_within(gap));
                is_unknown || text(old) != text(&draft.manifest)
            })
        };
        let replaces = old.as_ref().is_some_and(is_renamed).then_some(METADATA);
        let old = old.filter(|_| replaces.is_none());
        let errors = draft
            .check(old.clone().map(drift::without_vacancies).as_ref())
            .errors;
        if !errors.is_empty() {
            return Err(errors.into());
        }
        let is_kept = |prior: &&State| {
            let before = &prior.attributes;
            let is_spelt_alike = |name| before.get(name) == config.get(name);
            let fields = || self.schema().attributes().map(|(name, _)| name);
            // An apply plans again, with no refresh, and must then keep the spelling of its first plan.
            // The CLIs take an attribute's old value for its new one only where both are set.
            let means_the_same = |old: &Value| {
                self.cluster.has_refreshed()
                    && draft.gaps.is_empty()
                    && fields().all(|name| before.is_set(name) == config.is_set(name))
                    && drift::is_same(old, &draft.manifest, self.kind.root())
            };
            [WAIT_FOR, DESTROY_TIMEOUT].into_iter().all(is_spelt_alike)
                && (fields().all(is_spelt_alike) || old.as_ref().is_some_and(means_the_same))
        };
        let attributes = match prior.filter(is_kept) {
            Some(prior) => prior.attributes.clone(),
            None => config.with(STATUS, unknown()),
        };
        Ok(Plan {
            attributes,
            replaces,
        })
    }

    fn apply(&self, planned: Block, prior: Option<&State>) -> Result<State, Failure> {
        let (draft, awaited) = (self.draft(&planned)?, Awaited::read(&planned)?);
        let (set, mistakes) = (draft.manifest.clone(), draft.mistakes());
        let object = self.object(draft.finish(mistakes)?)?;
        let mut state = State {
            attributes: planned.with(STATUS, Packed::Nil),
            private: Private {
                manager: self.cluster.manager(),
                stored: None,
            },
        };
        let unfinished = |error, state: State| Failure {
            errors: vec![error],
            // So the next plan has a change, and waits again.
            state: Some(Box::new(State {
                attributes: state.attributes.with(WAIT_FOR, Packed::Nil),
                ..state
            })),
        };
        match self.cluster.apply(&object, prior) {
            Err(setback) if setback.may_be_done && prior.is_none() => {
                return Err(unfinished(setback.error, state));
            }
            outcome => outcome.map_err(|setback| setback.error)?,
        }
        let check = |live: &Value| {
            awaited
                .as_ref()
                .map_or(Ok(()), |awaited| awaited.check(live))
        };
        let live = match self.cluster.wait(
            &object,
            awaited.as_ref().map(|awaited| awaited.timeout),
            check,
        ) {
            Ok(live) => live,
            Err(error) => return Err(unfinished(error, state)),
        };
        state.private.stored =
            Some(self.seen(View::Stored, &live, &set)).filter(|stored| *stored != set);
        state.attributes = state.attributes.with(STATUS, self.status(&live));
        Ok(state)
    }

    fn read(
        &self,
        State {
            attributes,
            mut private,
        }: State,
    ) -> Result<Option<State>, Failure> {
        let before = self.draft(&attributes)?;
        let object = self.object(before.manifest.clone())?;
        let Some(live) = self.cluster.get(&object).map_err(|setback| setback.error)? else {
            return Ok(None);
        };
        let now = match private.manager {
            Some(_) => self.seen(View::Stored, &live, &before.manifest),
            None => importable(live.clone()),
        };
        // A webhook's changes, and the server's own, are no drift.
        private.stored = private.stored.filter(|stored| *stored == now);
        let now = if private.stored.is_some() {
            &before.manifest
        } else {
            &now
        };
        let attributes = self
            .brought_to(attributes, now, &before)
            .with(STATUS, self.status(&live));
        Ok(Some(State {
            attributes,
            private,
        }))
    }

    fn delete(&self, state: &State) -> Result<(), Failure> {
        let object = self.object(self.draft(&state.attributes)?.manifest)?;
        Ok(self
            .cluster
            .delete(&object, waiting::destroy_timeout(&state.attributes)?)?)
    }

    fn import(&self, id: &str) -> Result<Block, Failure> {
        let metadata = match (id.split_once('/'), self.kind.is_namespaced()) {
            (Some((namespace, name)), true) if !namespace.is_empty() => {
                json!({"namespace": namespace, "name": name})
            }
            (None, false) => json!({"name": id}),
            (_, is_namespaced) => {
                let form = if is_namespaced {
                    "NAMESPACE/NAME"
                } else {
                    "NAME"
                };
                return Err(Diagnostic::error(
                    "Invalid id",
                    format!("The id of a {} has the form {form}.", self.kind.name),
                )
                .into());
            }
        };
        Ok(Block::default().with(METADATA, values::dynamic(&metadata, &Type::FreeForm)))
    }
}

/// All that a configuration could set.
fn importable(mut live: Value) -> Value {
    live.as_object_mut().map(|fields| fields.remove(STATUS));
    // This copy of the object would show a Secret's values in a plan.
    if let Some(Value::Object(annotations)) = live.pointer_mut("/metadata/annotations") {
        annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
    }
    live
}
