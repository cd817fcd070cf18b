//! Which fields of an object a state stands for, and what the cluster has in them.

use serde_json::Value;

use super::super::drift::{View, news};
use super::super::edit::Guide;
use super::super::private::Private;
use super::super::resource::{Call, State};
use super::super::shape::Shape;
use crate::terraform::provider::messages::Diagnostic;

pub(in super::super) struct Objects<'a> {
    pub shape: Shape<'a>,
    pub call: &'a Call<'a>,
}

impl Objects<'_> {
    /// The fields that an update starts from. Of an imported object, those are the ones that are now `set`.
    pub(super) fn before(
        &self,
        prior: &State,
        set: &Value,
        live: Option<&Value>,
    ) -> Result<Value, Diagnostic> {
        let (shape, before) = (self.shape, self.shape.draft(&prior.attributes)?.tidied());
        if prior.private.manager.is_some() {
            return Ok(before);
        }
        let view = self.shape.imported_view();
        let guide = live.map_or_else(
            || Guide::of_schema(shape.0.schema()),
            |live| shape.guide(live, prior.private.last_manager()),
        );
        Ok(shape.seen(view, &before, set, &guide))
    }

    /// The fields that have drifted from a state, among those that have not.
    pub(super) fn refreshed(
        &self,
        view: View,
        set: &Value,
        private: &Private,
        live: &Value,
    ) -> Value {
        let now = self.shape.seen(
            view,
            live,
            set,
            &self.shape.guide(live, private.last_manager()),
        );
        // A webhook's changes, and the server's own, are no drift.
        news(&now, private.stored.as_ref().unwrap_or(set), set)
    }

    pub(super) fn seen(&self, live: &Value, set: &Value, private: &Private) -> Value {
        self.shape.seen(
            self.shape.view(),
            live,
            set,
            &self.shape.guide(live, private.last_manager()),
        )
    }
}
