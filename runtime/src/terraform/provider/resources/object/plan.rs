//! Plans a create or an update.

use serde_json::Value;

use super::super::edit::{self, Change};
use super::super::resource::{Failure, Resource, Sameness, State, unknown};
use super::super::schema::STATUS;
use super::super::waiting::{DESTROY_TIMEOUT, WAIT_FOR};
use super::super::{crd_upgrade, meanings, replacing};
use super::fields::Objects;
use super::staying;
use crate::deploy::Object;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::draft::Draft;
use crate::terraform::provider::messages::Diagnostic;

impl Objects<'_> {
    pub(super) fn planned(
        &self,
        config: Block,
        prior: Option<(&State, Sameness)>,
    ) -> Result<Block, Failure> {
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
            let guide = self.shape.guide(&live, prior.private.last_manager());
            let fields = edit::staying(change, &live, &guide);
            self.call.warn(staying::warning(&wanted, &fields));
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
}
