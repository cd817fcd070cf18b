//! Answers the calls that every resource gets.

use crd2rs_schema::FieldPath;
use serde_json::{Value, json};

use super::super::common::Common;
use super::super::drift::View;
use super::super::foreign::Foreign;
use super::super::identity::{long_id, short_id};
use super::super::private::Private;
use super::super::resource::{Failure, Resource, Sameness, State};
use super::super::schema::{self, STATUS};
use super::super::waiting::{self, Awaited};
use super::super::{adoption, meanings, replacing, strays, values};
use super::fields::Objects;
use crate::deploy::Object;
use crate::terraform::Type;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::convert::Spelling;
use crate::terraform::provider::messages::{self, Diagnostic};

const METADATA: &str = "metadata";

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
        self.planned(config, prior)
    }

    fn apply(&self, planned: Block, prior: Option<(&State, &Value)>) -> Result<State, Failure> {
        self.write(planned, prior)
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
