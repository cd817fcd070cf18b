//! The request that makes an object, and never changes one.

use std::sync::atomic::{AtomicBool, Ordering};

use kube::api::{Api, DynamicObject, Patch, PatchParams, PostParams};
use serde_json::{Value, json};

use crate::deploy::Object;

/// No stored object has this version, and the server ignores it for a new one.
const NO_VERSION: &str = "1";

pub(super) struct Create<'a> {
    object: &'a Object,
    manager: &'a str,
    /// Whether an attempt got no clear answer, and so may have made the object.
    is_in_doubt: AtomicBool,
}

impl<'a> Create<'a> {
    pub fn new(object: &'a Object, manager: &'a str) -> Self {
        Self {
            object,
            manager,
            is_in_doubt: AtomicBool::new(false),
        }
    }

    /// `None` if someone else was first.
    pub async fn attempt(&self, api: &Api<DynamicObject>) -> kube::Result<Option<Value>> {
        let (name, mut body) = (
            &self.object.id.name,
            self.object.body_to_apply().into_owned(),
        );
        body["metadata"]["resourceVersion"] = NO_VERSION.into();
        let was_in_doubt = self.is_in_doubt.swap(true, Ordering::Relaxed);
        let params = PatchParams::apply(self.manager).validation_strict();
        let status = match api.patch(name, &params, &Patch::Apply(body)).await {
            Err(kube::Error::Api(status)) if status.code < 500 => status,
            outcome => return outcome.map(|made| Some(json!(made))),
        };
        self.is_in_doubt.store(was_in_doubt, Ordering::Relaxed);
        if status.code == 409
            && let Some(live) = api.get_opt(name).await?
        {
            return Ok(
                Some(json!(live)).filter(|live| was_in_doubt && may_be_made_by(live, self.manager))
            );
        }
        Err(kube::Error::Api(status))
    }
}

/// The server says that the name is taken only once the object has passed every check.
pub(super) async fn would_be_accepted(
    api: &Api<DynamicObject>,
    object: &Object,
) -> kube::Result<bool> {
    let body = serde_json::from_value(object.body_to_apply().into_owned())
        .map_err(kube::Error::SerdeError)?;
    match api
        .create(
            &PostParams {
                dry_run: true,
                field_manager: None,
            },
            &body,
        )
        .await
    {
        Err(kube::Error::Api(status)) => Ok(status.reason == "AlreadyExists"),
        outcome => outcome.map(|_| true),
    }
}

/// The server records no manager for an object that has only a name.
pub(super) fn may_be_made_by(live: &Value, manager: &str) -> bool {
    let entries = live["metadata"]["managedFields"].as_array();
    entries.is_none_or(|entries| entries.iter().any(|entry| entry["manager"] == manager))
}
