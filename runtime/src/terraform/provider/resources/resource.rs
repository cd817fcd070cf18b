//! What each type of resource does.

use std::cell::RefCell;

use rmpv::Value as Packed;
use serde_json::Value;

use super::cluster::Cluster;
use super::common::Common;
use super::foreign::Foreign;
use super::identity::{self, Found};
use super::private::Private;
use crate::deploy::Object;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::messages::{self, Diagnostic};

/// Both CLIs refuse a state whose version is above the provider's.
pub(super) const STATE_VERSION: i64 = 1;

pub(super) fn unknown() -> Packed {
    Packed::Ext(0, vec![0])
}

#[derive(Clone)]
pub(super) struct State {
    pub attributes: Block,
    pub private: Private,
}

/// Gives a line for each change from one CRD to another that breaks objects.
pub(in crate::terraform::provider) type Breaks = fn(&Value, &Value) -> Vec<String>;

/// How a configuration compares with the state's object, in its name or in what else cannot change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sameness {
    Same,
    Unknown,
    Changed,
}

pub(super) struct Failure {
    pub errors: Vec<Diagnostic>,
    /// The state to keep, if the apply may have changed something.
    pub state: Option<Box<State>>,
}

impl Failure {
    pub fn keeping(state: State, error: Diagnostic) -> Self {
        Self {
            errors: vec![error],
            state: Some(Box::new(state)),
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        vec![error].into()
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(errors: Vec<Diagnostic>) -> Self {
        Self {
            errors,
            state: None,
        }
    }
}

/// One call of the CLI.
pub(super) struct Call<'a> {
    pub cluster: &'a Cluster,
    pub breaks: Option<Breaks>,
    warnings: RefCell<Vec<Diagnostic>>,
}

impl<'a> Call<'a> {
    pub fn new(cluster: &'a Cluster, breaks: Option<Breaks>) -> Self {
        Self {
            cluster,
            breaks,
            warnings: RefCell::default(),
        }
    }

    pub fn warn(&self, warnings: impl IntoIterator<Item = Diagnostic>) {
        self.warnings.borrow_mut().extend(warnings);
    }

    /// The call's warnings, after `errors`.
    pub fn diagnostics(&self, errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
        [errors, self.warnings.take()].concat()
    }

    /// The state's own object, unless that is gone. It gives `state` the UID.
    pub fn find(
        &self,
        resource: &dyn Resource,
        state: &mut State,
    ) -> Result<(Object, Option<Value>), Failure> {
        // The CLIs drop the private state of a tainted object when they replace it.
        if state.private.uid.is_none() {
            let shown = state.attributes.get(&resource.common().uid);
            state.private.uid = shown.as_str().map(str::to_owned);
        }
        let (object, stored) = (resource.object(&state.attributes)?, state.clone());
        let live = match self.cluster.find(
            &object,
            &resource.import_id(&object),
            &mut state.private,
            |live| resource.has_values(&stored, live),
        )? {
            Found::Own(live) => Some(live),
            Found::Gone(warning) => {
                self.warn(warning);
                None
            }
        };
        Ok((object, live))
    }
}

pub(super) trait Resource {
    fn block(&self) -> messages::Block;
    fn common(&self) -> Common {
        Common::default()
    }
    /// Enough of the object to find it.
    fn object(&self, attributes: &Block) -> Result<Object, Diagnostic>;
    fn naming(&self, config: &Block, prior: &Block) -> Result<Sameness, Diagnostic>;
    /// `Changed` if the server would refuse the update, and accept a new object.
    fn immutables(&self, config: &Block, prior: &State) -> Result<Sameness, Diagnostic>;
    /// Whether `live` has the values in a state.
    fn has_values(&self, state: &State, live: &Value) -> bool;
    /// The errors of a configuration.
    fn validate(&self, config: &Block) -> Result<Vec<Diagnostic>, Failure>;
    /// With `prior`, the object stays the same one, as far as the plan knows. A create needs no connection.
    fn plan(&self, config: Block, prior: Option<(&State, Sameness)>) -> Result<Block, Failure>;
    /// `prior` comes with its live object. Only `planned` shows what `ignore_changes` keeps.
    fn apply(&self, planned: Block, prior: Option<(&State, &Value)>) -> Result<State, Failure>;
    fn read(&self, state: State, live: &Value) -> Result<State, Failure>;
    /// The attributes that name the object with this id.
    fn import(&self, id: &str) -> Result<Block, Failure>;
    fn import_id(&self, object: &Object) -> String {
        identity::short_id(object)
    }
    /// The state for the object of a `kubernetes_manifest`.
    fn adopt(&self, foreign: &Foreign) -> Result<State, Failure>;
    /// Fits what was recorded for another version of the kind to this one.
    fn take_over(&self, _: &mut Private) {}
}
