//! What each type of resource does.

use rmpv::Value as Packed;
use serde::{Deserialize, Serialize};
use serde_json::Value;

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

/// What the CLI stores beside the attributes, and never shows. Its keys are promised.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Private {
    /// The field manager of the last apply. With none, the object was imported, and the attributes
    /// hold all of its fields.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manager: Option<String>,
    /// What the server made of the last apply, where that cannot be told from the attributes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stored: Option<Value>,
}

pub(super) struct Plan {
    pub attributes: Block,
    /// The attribute whose change needs a new object.
    pub replaces: Option<&'static str>,
}

pub(super) struct Failure {
    pub errors: Vec<Diagnostic>,
    /// The state to keep, if the apply may have changed something.
    pub state: Option<Box<State>>,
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

pub(super) trait Resource {
    fn block(&self) -> messages::Block;
    /// With warnings too.
    fn validate(&self, config: &Block) -> Result<Vec<Diagnostic>, Failure>;
    /// It makes no connection.
    fn plan(&self, config: Block, prior: Option<&State>) -> Result<Plan, Failure>;
    /// Only `planned` shows what `ignore_changes` keeps, so the configuration is not needed.
    fn apply(&self, planned: Block, prior: Option<&State>) -> Result<State, Failure>;
    /// `None` if the object is gone.
    fn read(&self, state: State) -> Result<Option<State>, Failure>;
    fn delete(&self, state: &State) -> Result<(), Failure>;
    /// Enough of a state for [`read`](Self::read) to fill in the rest.
    fn import(&self, id: &str) -> Result<Block, Failure>;
}
