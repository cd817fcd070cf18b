//! Judges an object whose CRD the run changes. The server still has the old schema for a moment
//! after that, and throughout a dry run.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::object::Object;
use crate::validate::{Reason, Validator, Violation};

/// Each CRD that the run changes, by its name, as it was before.
#[derive(Default)]
pub(super) struct Upgrades(Mutex<HashMap<String, Value>>);

impl Upgrades {
    pub fn record(&self, crd: &Object, before: &Value) {
        self.crds().insert(crd.id.name.clone(), before.clone());
    }

    /// If the upgrade of `crd` mends something that was wrong with `object`, all that still is.
    pub fn faults_left(
        &self,
        crd: &Object,
        object: &Object,
        exists: bool,
    ) -> Option<Vec<Violation>> {
        let faults = |crd: &Value| {
            let validator = Validator::new(crd, &object.resource.version).ok()?;
            let invalid = validator.validate(&object.body).err();
            // Another manager may supply a field of an object that is there.
            let counts = |fault: &&Violation| !exists || fault.reason() != Reason::Required;
            let faults = invalid.iter().flat_map(|invalid| invalid.errors());
            Some(Vec::from_iter(faults.filter(counts).cloned()))
        };
        let old = faults(self.crds().get(&crd.id.name)?)?;
        let new = faults(&crd.body)?;
        let left: HashSet<_> = new.iter().collect();
        old.iter().any(|fault| !left.contains(fault)).then_some(new)
    }

    fn crds(&self) -> MutexGuard<'_, HashMap<String, Value>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
