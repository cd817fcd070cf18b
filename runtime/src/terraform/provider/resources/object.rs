//! The resource for one version of one kind.

use crd2rs_schema::FieldPath;
use rmpv::Value as Packed;
use serde_json::{Value, json};

use super::cluster::{Unwritten, Write};
use super::common::Common;
use super::drift::{View, news};
use super::edit::{self, Change, Edit, Guide, Staying};
use super::foreign::Foreign;
use super::identity::{long_id, short_id};
use super::private::Private;
use super::resource::{Call, Failure, Resource, Sameness, State, unknown};
use super::schema::{self, STATUS};
use super::shape::Shape;
use super::update::Written;
use super::waiting::{self, Awaited, DESTROY_TIMEOUT, WAIT_FOR};
use super::{adoption, crd_upgrade, meanings, replacing, strays, values};
use crate::deploy::Object;
use crate::terraform::Type;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::convert::Spelling;
use crate::terraform::provider::draft::Draft;
use crate::terraform::provider::messages::{self, Diagnostic};

const METADATA: &str = "metadata";

pub(super) struct Objects<'a> {
    pub shape: Shape<'a>,
    pub call: &'a Call<'a>,
}

impl Objects<'_> {
    /// The fields that an update starts from. Of an imported object, those are the ones that are now `set`.
    fn before(
        &self,
        prior: &State,
        set: &Value,
        live: Option<&Value>,
    ) -> Result<Value, Diagnostic> {
        let (shape, before) = (self.shape, self.shape.draft(&prior.attributes)?.tidied());
        if prior.private.manager.is_some() {
            return Ok(before);
        }
        let view = View {
            omits_empty: shape.0.crd().is_built_in(),
            ..shape.view()
        };
        let guide = live.map_or_else(
            || Guide::of_schema(shape.0.schema()),
            |live| shape.guide(live, prior.private.last_manager()),
        );
        Ok(shape.seen(view, &before, set, &guide))
    }

    /// The fields that have drifted from a state, among those that have not.
    fn refreshed(&self, view: View, set: &Value, private: &Private, live: &Value) -> Value {
        let now = self.shape.seen(
            view,
            live,
            set,
            &self.shape.guide(live, private.last_manager()),
        );
        // A webhook's changes, and the server's own, are no drift.
        news(&now, private.stored.as_ref().unwrap_or(set), set)
    }

    fn seen(&self, live: &Value, set: &Value, private: &Private) -> Value {
        self.shape.seen(
            self.shape.view(),
            live,
            set,
            &self.shape.guide(live, private.last_manager()),
        )
    }

    /// Fails with the errors of an update. It warns of what the plan shows and an apply will not do.
    fn check_update(
        &self,
        draft: &Draft,
        prior: &State,
        naming: Sameness,
        old: &Value,
    ) -> Result<(), Failure> {
        let shifted = meanings::errors(&prior.private.fields, &draft.manifest, self.shape.schema());
        let mut found = replacing::check_update(draft, old);
        if !found.errors.is_empty() && draft.check(None).errors.is_empty() {
            // It may turn out to be another object, and an apply plans again.
            found.errors.retain(|_| naming != Sameness::Unknown);
            found.errors.iter_mut().for_each(|error| {
                error.detail += "\n\nTo replace the object, set `replace_on_immutable = true`."
            });
        }
        let errors = [shifted, found.errors].concat();
        if !errors.is_empty() {
            return Err(errors.into());
        }
        self.call.warn(found.immutable);
        if let Some(live) = self
            .call
            .cluster
            .refreshed(&prior.private)
            .filter(|_| draft.gaps.is_empty())
        {
            let [wanted, before] =
                [draft.tidied(), old.clone()].map(|manifest| self.shape.object(manifest));
            let (wanted, before) = (wanted?, before?);
            let change = Change {
                wanted: &wanted.body_to_apply(),
                before: Some(&before.body_to_apply()),
            };
            let edit = Edit::new(
                change,
                &live,
                &self.shape.guide(&live, prior.private.last_manager()),
            );
            self.call.warn(staying(&wanted, &edit.staying));
        }
        Ok(())
    }

    /// Whether an update would change nothing, and has nothing to record.
    fn is_settled(&self, config: &Block, draft: &Draft, prior: &State, old: &Value) -> bool {
        let (before, private, schema) = (&prior.attributes, &prior.private, self.shape.schema());
        let is_spelt_alike = |name: &str| before.get(name) == config.get(name);
        let fields = || self.shape.attributes().into_iter();
        let common = self.common();
        // An apply plans again, with no refresh, and must then keep the spelling of its first plan.
        // The CLIs take an attribute's old value for its new one only where both are set.
        let means_the_same = || {
            self.call.cluster.has_refreshed()
                && draft.gaps.is_empty()
                && self.shape.written_version(before) == self.shape.written_version(config)
                && fields().all(|name| before.is_set(name) == config.is_set(name))
                && edit::is_same(old, &draft.tidied(), self.shape.0.schema())
        };
        private.manager.is_some()
            && !private.is_renamed
            && meanings::shifted(&private.fields, schema).next().is_none()
            && [
                WAIT_FOR,
                DESTROY_TIMEOUT,
                &common.force_conflicts,
                &common.replace_on_immutable,
            ]
            .into_iter()
            .all(is_spelt_alike)
            && (fields().all(is_spelt_alike) || means_the_same())
    }

    fn update(&self, write: Write, prior: &State, live: &Value) -> Result<Written, Diagnostic> {
        let object = write.object;
        let (cluster, set) = (self.call.cluster, &object.body);
        let mut before = self.before(prior, set, Some(live))?;
        // An imported value that differs only by what the server adds is no change.
        if prior.private.manager.is_none()
            && before != *set
            && let Some(Ok(made)) = cluster.rehearse(object, &prior.private)?
        {
            let view = View {
                omits_empty: self.shape.0.crd().is_built_in(),
                ..self.shape.view()
            };
            let guide = self.shape.guide(live, prior.private.last_manager());
            before = news(&before, &self.shape.seen(view, &made, set, &guide), set);
        }
        let before = self.shape.object(before)?;
        let written = cluster.update(write, Some(&before.body_to_apply()), &prior.private)?;
        self.call.warn(staying(object, &written.staying));
        Ok(written)
    }

    /// What the server made of `set`. A change by others since the plan is left out, so it shows as drift.
    fn stored(
        &self,
        set: &Value,
        written: &Written,
        prior: Option<&State>,
        private: &Private,
    ) -> Result<Value, Diagnostic> {
        let stored = self.seen(&written.live, set, private);
        let Some((prior, found)) = prior.zip(written.found.as_ref()) else {
            return Ok(stored);
        };
        let planned_from = self.shape.draft(&prior.attributes)?.manifest;
        let view = if prior.private.manager.is_some() {
            self.shape.view()
        } else {
            View::default()
        };
        Ok(
            match self.refreshed(view, &planned_from, &prior.private, found) == planned_from {
                true => stored,
                false => news(&stored, &self.seen(found, set, &prior.private), set),
            },
        )
    }
}

impl Resource for Objects<'_> {
    fn block(&self) -> messages::Block {
        schema::block(self.shape.0)
    }

    fn common(&self) -> Common {
        let fields = self.shape.attributes();
        Common::beside(|name| fields.contains(&name))
    }

    fn object(&self, attributes: &Block) -> Result<Object, Diagnostic> {
        self.shape.object(self.shape.draft(attributes)?.manifest)
    }

    fn naming(&self, config: &Block, prior: &Block) -> Result<Sameness, Diagnostic> {
        let (new, old) = (self.shape.draft(config)?, self.shape.draft(prior)?);
        let of_part = |key: &str| {
            let path = FieldPath::default().field(METADATA).field(key);
            match new.manifest[METADATA][key] == old.manifest[METADATA][key] {
                true => Sameness::Same,
                false if new.gaps.iter().any(|gap| path.is_within(gap)) => Sameness::Unknown,
                false => Sameness::Changed,
            }
        };
        Ok(of_part("name").max(of_part("namespace")))
    }

    fn immutables(&self, config: &Block, prior: &State) -> Result<Sameness, Diagnostic> {
        let (draft, cluster) = (self.shape.draft(config)?, self.call.cluster);
        let old = self.before(
            prior,
            &draft.tidied(),
            cluster.refreshed(&prior.private).as_deref(),
        )?;
        replacing::immutables(self.shape, &draft, &old, &prior.private, cluster)
    }

    fn has_values(&self, state: &State, live: &Value) -> bool {
        let draft = self.shape.draft(&state.attributes);
        draft.is_ok_and(|draft| {
            self.refreshed(View::default(), &draft.manifest, &state.private, live) == draft.manifest
        })
    }

    fn validate(&self, config: &Block) -> Result<Vec<Diagnostic>, Failure> {
        let draft = self.shape.draft(config)?;
        let mut found = draft.check(None);
        // Such an error may refuse a create and allow an update, and only a plan knows which this is.
        let has_rule_for_creates = || {
            self.shape
                .0
                .schema()
                .value()
                .to_string()
                .contains(r#""optionalOldSelf":true"#)
        };
        if !found.errors.is_empty() && (found.is_only_incomplete || has_rule_for_creates()) {
            found.errors = draft.mistakes();
        }
        found.errors.extend(
            Awaited::read(config, self.shape.0, &draft.manifest)
                .err()
                .into_iter()
                .chain(waiting::destroy_timeout(config).err()),
        );
        self.call.warn(found.warnings);
        Ok(found.errors)
    }

    fn plan(&self, config: Block, prior: Option<(&State, Sameness)>) -> Result<Block, Failure> {
        let draft = self.shape.draft(&config)?;
        let Some((prior, naming)) = prior else {
            let errors = draft.check(None).errors;
            return if errors.is_empty() {
                Ok(config.with(STATUS, unknown()))
            } else {
                Err(errors.into())
            };
        };
        let (cluster, set) = (self.call.cluster, draft.tidied());
        let old = self.before(prior, &set, cluster.refreshed(&prior.private).as_deref())?;
        self.check_update(&draft, prior, naming, &old)?;
        if self.is_settled(&config, &draft, prior, &old) {
            return Ok(prior.attributes.clone());
        }
        if draft.gaps.is_empty()
            && let Some(crd) = self.shape.object(set).ok().filter(Object::is_crd)
        {
            crd_upgrade::check_upgrade(self.call, &crd, &prior.private)?;
        }
        if prior.private.manager.is_none()
            && cluster.has_refreshed()
            && old != self.shape.draft(&prior.attributes)?.tidied()
        {
            let summary = format!(
                "The update of {} records its configured fields",
                self.object(&prior.attributes)?.id
            );
            let detail = "A field that the configuration does not have only leaves the state. It stays in the cluster, unless it is part of a configured atomic value.";
            self.call.warn([Diagnostic::warning(&summary, detail)]);
        }
        Ok(config.with(STATUS, unknown()))
    }

    fn apply(&self, planned: Block, prior: Option<(&State, &Value)>) -> Result<State, Failure> {
        let (draft, cluster) = (self.shape.draft(&planned)?, self.call.cluster);
        let awaited = Awaited::read(&planned, self.shape.0, &draft.manifest)?;
        let (set, mistakes) = (draft.manifest.clone(), draft.mistakes());
        let object = self.shape.object(draft.finish(mistakes)?)?;
        let mut private = Private {
            manager: Some(cluster.manager().to_owned()),
            stored: None,
            fields: self.shape.meanings(&set),
            ..prior
                .map(|(prior, _)| prior.private.clone())
                .unwrap_or_default()
        };
        // So the next plan has a change, and waits again.
        let unfinished = |error, private| {
            let attributes = planned
                .clone()
                .with(STATUS, Packed::Nil)
                .with(WAIT_FOR, Packed::Nil);
            Failure::keeping(
                State {
                    attributes,
                    private,
                },
                error,
            )
        };
        let write = Write {
            object: &object,
            schema: self.shape.0.schema(),
            force: self.common().forces(&planned),
        };
        let written = match prior {
            Some((prior, live)) => self.update(write, prior, live)?,
            None => match cluster.create(write, &self.import_id(&object), &mut private) {
                Err(Unwritten {
                    error,
                    may_exist: true,
                }) => return Err(unfinished(error, private)),
                outcome => outcome.map_err(|unwritten| unwritten.error)?,
            },
        };
        private.stored =
            Some(self.stored(&set, &written, prior.map(|(prior, _)| prior), &private)?)
                .filter(|stored| *stored != set);
        if object.is_crd()
            && let Err(error) = cluster.establish(&object, &written)
        {
            return Err(unfinished(error, private));
        }
        let live = match awaited.map(|awaited| {
            cluster.wait(&object, &private, awaited.timeout, |live| {
                awaited.check(live)
            })
        }) {
            Some(Err(error)) => return Err(unfinished(error, private)),
            Some(Ok(live)) => live,
            None => written.live,
        };
        Ok(State {
            attributes: planned.with(STATUS, self.shape.status(&live)),
            private,
        })
    }

    fn read(
        &self,
        State {
            attributes,
            mut private,
        }: State,
        live: &Value,
    ) -> Result<State, Failure> {
        let (shape, before) = (self.shape, self.shape.draft(&attributes)?);
        if private.manager.is_none() {
            let attributes = shape.brought_to(attributes, &shape.importable(live), &before);
            return Ok(State {
                attributes: attributes.with(STATUS, shape.status(live)),
                private,
            });
        }
        if private.fields.is_empty() {
            private.fields = shape.meanings(&before.manifest);
        }
        adoption::settle(&before, shape, &mut private, self.call.cluster)?;
        let mut now = self.refreshed(shape.view(), &before.manifest, &private, live);
        // All of a Secret's contents are sensitive, wherever they are.
        if !shape.0.is_secret() {
            strays::conceal(
                &mut now,
                &before.manifest,
                &shape.guide(live, private.last_manager()),
            );
        }
        let attributes = shape
            .brought_to(attributes, &now, &before)
            .with(STATUS, shape.status(live));
        let set = shape.draft(&attributes)?.manifest;
        private.stored = Some(self.seen(live, &set, &private)).filter(|stored| *stored != set);
        Ok(State {
            attributes,
            private,
        })
    }

    fn import(&self, id: &str) -> Result<Block, Failure> {
        let metadata = match (id.split_once('/'), self.shape.0.is_namespaced()) {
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
                    format!("The id of a {} has the form {form}.", self.shape.0.kind()),
                )
                .into());
            }
        };
        Ok(Block::default().with(METADATA, values::dynamic(&metadata, &Type::FreeForm)))
    }

    fn import_id(&self, object: &Object) -> String {
        match self.shape.1 {
            Spelling::Attributes => short_id(object),
            Spelling::Manifest => long_id(object),
        }
    }

    fn adopt(&self, foreign: &Foreign) -> Result<State, Failure> {
        Ok(adoption::typed(self.shape, foreign)?)
    }

    /// A field that this version lacks was renamed on purpose.
    fn take_over(&self, private: &mut Private) {
        private
            .fields
            .retain(|path, wire| meanings::sibling(self.shape.schema(), path, wire).is_some());
    }
}

fn staying(object: &Object, fields: &[Staying]) -> Option<Diagnostic> {
    let line = |Staying { path, managers }: &Staying| {
        format!(
            "{path} stays in the cluster, because it also belongs to {}.",
            managers.join(" and ")
        )
    };
    let summary = format!(
        "{} keeps fields that have left the configuration",
        object.id
    );
    (!fields.is_empty())
        .then(|| Diagnostic::warning(&summary, Vec::from_iter(fields.iter().map(line)).join("\n")))
}
