//! The steps that every type of resource shares: which object a state stands for, and when that is replaced.

use rmpv::Value as Packed;

use super::cluster::gone_since_the_plan;
use super::foreign::Foreign;
use super::journal::Journal;
use super::resource::{Call, Failure, Resource, Sameness, State, unknown};
use super::schema::STATUS;
use super::waiting::{self, DESTROY_TIMEOUT, WAIT_FOR};
use crate::terraform::provider::block::Block;
use crate::terraform::provider::messages::Diagnostic;

pub(super) struct Lifecycle<'a> {
    pub resource: Box<dyn Resource + 'a>,
    pub call: &'a Call<'a>,
}

pub(super) struct Plan {
    pub attributes: Block,
    /// The attributes that change, if that needs a new object.
    pub replaces: Vec<String>,
}

impl Lifecycle<'_> {
    pub fn import(&self, id: &str) -> Result<State, Failure> {
        let attributes = self.completed(&self.resource.import(id)?);
        let private = self
            .call
            .cluster
            .import(&self.resource.object(&attributes)?)?;
        Ok(State {
            attributes,
            private,
        })
    }

    pub fn adopt(&self, foreign: &Foreign) -> Result<State, Failure> {
        let State {
            attributes,
            private,
        } = self.resource.adopt(foreign)?;
        let forces = foreign
            .forces
            .then_some(true)
            .map_or(Packed::Nil, Packed::from);
        let attributes =
            self.completed(&attributes.with(&self.resource.common().force_conflicts, forces));
        Ok(State {
            attributes,
            private,
        })
    }

    /// With a null for each attribute that is missing.
    fn completed(&self, known: &Block) -> Block {
        let names = self
            .resource
            .block()
            .attributes
            .into_iter()
            .map(|attribute| attribute.name);
        names.fold(Block::default(), |block, name| {
            block.with(&name, known.get(&name).clone())
        })
    }

    fn with_uid(
        &self,
        State {
            attributes,
            private,
        }: State,
    ) -> State {
        let uid = private.uid.as_deref().map_or(Packed::Nil, Packed::from);
        State {
            attributes: attributes.with(&self.resource.common().uid, uid),
            private,
        }
    }

    /// `None` if the object is gone.
    pub fn read(&self, mut state: State) -> Result<Option<State>, Failure> {
        let (object, live) = self.call.find(&*self.resource, &mut state)?;
        self.call.cluster.note_refresh(&object, live.as_ref());
        live.map(|live| self.resource.read(self.with_uid(state), &live))
            .transpose()
    }

    pub fn plan(&self, config: Block, prior: Option<&State>) -> Result<Plan, Failure> {
        let (common, cluster) = (self.resource.common(), self.call.cluster);
        let Some(prior) = prior else {
            let attributes = self
                .resource
                .plan(config, None)?
                .with(&common.uid, unknown());
            return Ok(Plan {
                attributes,
                replaces: Vec::new(),
            });
        };
        let naming = self.resource.naming(&config, &prior.attributes)?;
        let is_renamed = naming == Sameness::Changed
            || (naming == Sameness::Unknown && prior.private.is_renamed);
        let immutables = match config.get(&common.replace_on_immutable) {
            Packed::Boolean(true) if !is_renamed => self.resource.immutables(&config, prior)?,
            Packed::Ext(..) => Sameness::Unknown,
            _ => Sameness::Same,
        };
        let is_new = is_renamed || immutables == Sameness::Changed;
        // An apply may not change its plan's action, so it is left to `apply` to refuse what was unknown.
        let uid = prior.private.uid.as_deref().unwrap_or_default();
        let is_too_late = !cluster.has_refreshed() && Journal::was_uncertain(uid);
        let is_uncertain = naming == Sameness::Unknown || immutables == Sameness::Unknown;
        if is_uncertain || cluster.has_refreshed() {
            Journal::set_uncertain(uid, is_uncertain && !is_new);
        }
        let changed = (is_new && !is_too_late).then(|| self.changed(&config, &prior.attributes));
        let attributes = self
            .resource
            .plan(config, (!is_new).then_some((prior, naming)))?;
        let old_uid = prior.attributes.get(&common.uid);
        let mut attributes = attributes.with(&common.uid, old_uid.clone());
        if changed.is_some() || (old_uid.is_nil() && attributes != prior.attributes) {
            attributes = attributes.with(&common.uid, unknown());
        }
        Ok(Plan {
            attributes,
            replaces: changed.unwrap_or_default(),
        })
    }

    /// The CLIs replace an object only for an attribute that changes. That of a `k8s_crd` is its computed checksum.
    fn changed(&self, config: &Block, prior: &Block) -> Vec<String> {
        let (common, attributes) = (self.resource.common(), self.resource.block().attributes);
        let is_setting = |name: &String| {
            [
                STATUS,
                WAIT_FOR,
                DESTROY_TIMEOUT,
                &common.uid,
                &common.force_conflicts,
                &common.replace_on_immutable,
            ]
            .contains(&&**name)
        };
        let names = attributes.into_iter().map(|attribute| attribute.name);
        names
            .filter(|name| !is_setting(name) && config.get(name) != prior.get(name))
            .collect()
    }

    pub fn apply(&self, planned: Block, prior: Option<State>) -> Result<State, Failure> {
        let outcome = match prior {
            Some(prior) => self.update(planned, prior),
            None => self.resource.apply(planned, None),
        };
        outcome
            .map(|state| self.with_uid(state))
            .map_err(|failure| Failure {
                state: failure.state.map(|state| Box::new(self.with_uid(*state))),
                ..failure
            })
    }

    fn update(&self, planned: Block, mut prior: State) -> Result<State, Failure> {
        Journal::set_uncertain(prior.private.uid.as_deref().unwrap_or_default(), false);
        let (object, live) = self.call.find(&*self.resource, &mut prior)?;
        prior.private.is_renamed =
            self.resource.naming(&planned, &prior.attributes)? != Sameness::Same;
        if prior.private.is_renamed {
            let detail = "Its name or namespace was unknown in the plan, and has turned out to be another. Nothing was deleted, \
                and the next plan shows the replacement. To replace it in one apply, use `replace_triggered_by`.";
            return Err(Failure::keeping(
                prior,
                Diagnostic::error(&format!("{} has to be replaced", object.id), detail),
            ));
        }
        let live = live.ok_or_else(|| gone_since_the_plan(&object))?;
        self.resource.apply(planned, Some((&prior, &live)))
    }

    /// With no private state, only an object that has the `uid` attribute's value shows that this is the right cluster.
    pub fn delete(&self, mut state: State, has_private: bool) -> Result<(), Failure> {
        let limit = waiting::destroy_timeout(&state.attributes)?;
        let has_uid = !state.attributes.get(&self.resource.common().uid).is_nil();
        let (object, live) = self.call.find(&*self.resource, &mut state)?;
        if !(has_private || (has_uid && live.is_some())) {
            let summary = format!("Cannot destroy {}", object.id);
            let detail = "The plan does not say which cluster has it, and this one may be another. Make a plan that refreshes.";
            return Err(Diagnostic::error(&summary, detail).into());
        }
        if live.is_some() {
            self.call.cluster.delete(&object, &state.private, limit)?;
        }
        Ok(())
    }
}
