//! Refers to a resource from the moment that it is declared.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{Output, OutputState, place::Place, property::Property, state::State, tasks::Promise};

/// A resource of any type.
#[derive(Clone)]
pub struct Handle {
    pub(super) label: Arc<str>,
    pub(super) family: Arc<Family>,
    pub(super) state: Promise<Arc<State>>,
}

/// What a resource hands down to its children.
pub(super) struct Family {
    pub(super) provider: Option<Handle>,
    pub(super) protect: Option<bool>,
    /// Only a component keeps track of them.
    pub(super) children: Option<Mutex<Vec<Handle>>>,
}

impl Handle {
    pub(super) fn children(&self) -> Option<MutexGuard<'_, Vec<Self>>> {
        let children = self.family.children.as_ref()?;
        Some(children.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// What depending on this resource means: a component stands for its children so far.
    pub(super) fn members(&self) -> Vec<Self> {
        match self.children() {
            Some(children) => children.iter().flat_map(Self::members).collect(),
            None => vec![self.clone()],
        }
    }

    pub(super) fn state(&self) -> Promise<Arc<State>> {
        self.state.clone()
    }

    pub(super) fn place(&self) -> Place {
        Place::root(self.state.clone())
    }

    pub(super) fn output(&self, select: fn(&State) -> Property) -> Output<String> {
        let state = self.state.clone();
        Output::compute(async move {
            let state = state.await?;
            let property = select(&state);
            let value = property.to_json().as_str().map(str::to_owned);
            Ok(OutputState {
                value,
                secret: property.has_secret(),
                dependencies: [state.urn.clone()].into(),
            })
        })
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}
