//! Creates or updates the object, and waits for it.

use rmpv::Value as Packed;
use serde_json::Value;

use super::super::cluster::{Unwritten, Write};
use super::super::drift::{View, news};
use super::super::private::Private;
use super::super::resource::{Failure, Resource, State};
use super::super::schema::STATUS;
use super::super::update::Written;
use super::super::waiting::{Awaited, WAIT_FOR};
use super::fields::Objects;
use super::staying;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::messages::Diagnostic;

impl Objects<'_> {
    pub(super) fn write(
        &self,
        planned: Block,
        prior: Option<(&State, &Value)>,
    ) -> Result<State, Failure> {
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

    fn update(&self, write: Write, prior: &State, live: &Value) -> Result<Written, Diagnostic> {
        let object = write.object;
        let (cluster, set) = (self.call.cluster, &object.body);
        let mut before = self.before(prior, set, Some(live))?;
        // An imported value that differs only by what the server adds is no change.
        if prior.private.manager.is_none()
            && before != *set
            && let Some(Ok(made)) = cluster.rehearse(object, &prior.private)?
        {
            let view = self.shape.imported_view();
            let guide = self.shape.guide(live, prior.private.last_manager());
            before = news(&before, &self.shape.seen(view, &made, set, &guide), set);
        }
        let before = self.shape.object(before)?;
        let written = cluster.update(write, Some(&before.body_to_apply()), &prior.private)?;
        self.call.warn(staying::warning(object, &written.staying));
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
