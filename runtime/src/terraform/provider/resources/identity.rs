//! Tells the object that a state stands for from a namesake, also in another cluster.

use serde_json::Value;

use super::cluster_id::ClusterId;
use super::create::may_be_made_by;
use super::edit::Manager;
use super::private::Private;
use crate::deploy::{Object, ObjectId};
use crate::terraform::provider::messages::Diagnostic;

/// What has the name of a state's object, in the cluster that the provider has reached.
pub(super) struct Sighting<'a> {
    pub id: &'a ObjectId,
    pub import_id: &'a str,
    pub live: Option<Value>,
    pub cluster: &'a ClusterId,
    /// Whether the provider's block chose that cluster.
    pub is_named: bool,
}

pub(super) enum Found {
    Own(Value),
    /// With a warning, unless it was simply deleted.
    Gone(Option<Diagnostic>),
}

impl Sighting<'_> {
    /// `has_stored_values` decides for a state that has no UID. `private` records what is found.
    pub fn recognize(
        self,
        private: &mut Private,
        has_stored_values: impl Fn(&Value) -> bool,
    ) -> Result<Found, Diagnostic> {
        let has_uid = self
            .live
            .as_ref()
            .is_some_and(|live| private.uid.is_some() && uid(live) == private.uid);
        if let Some(home) = private
            .cluster
            .as_ref()
            .filter(|home| !has_uid && !home.is(self.cluster))
        {
            return self.elsewhere(home);
        }
        let Some(live) = self.live else {
            return Ok(Found::Gone(None));
        };
        let is_own = match (&private.uid, &private.cluster) {
            (Some(_), _) => has_uid,
            // Its create got no answer.
            (None, Some(_)) => {
                may_be_made_by(&live, private.manager.as_deref().unwrap_or_default())
            }
            (None, None) if has_stored_values(&live) => {
                private.is_imported = private.manager.is_none() || was_made_by_kubectl(&live);
                true
            }
            (None, None) => {
                let detail = format!(
                    "The state has no UID for it, and the object of that name at {} does not have the state's values. \
                     If this is the right cluster and the right object, take the resource out with `terraform state rm`, \
                     and import it with the id {:?}.",
                    self.cluster.server, self.import_id,
                );
                return Err(Diagnostic::error(
                    &format!("Cannot recognize {}", self.id),
                    detail,
                ));
            }
        };
        if !is_own {
            let detail = format!(
                "The object of that name is a new one, which Terraform did not make and will not touch. To manage it, import it with the id {:?}.",
                self.import_id
            );
            return Ok(Found::Gone(Some(Diagnostic::warning(
                &format!("{} was deleted", self.id),
                detail,
            ))));
        }
        (private.uid, private.cluster) = (uid(&live), Some(self.cluster.clone()));
        Ok(Found::Own(live))
    }

    fn elsewhere(&self, home: &ClusterId) -> Result<Found, Diagnostic> {
        let summary = format!("{} is in another cluster", self.id);
        let places = format!(
            "The state has it in the cluster at {}, and the one now at {} is another.",
            home.server, self.cluster.server
        );
        if self.is_named {
            let detail = format!(
                "{places} The provider's block names that one, so the object leaves the state and stays where it is."
            );
            return Ok(Found::Gone(Some(Diagnostic::warning(&summary, detail))));
        }
        let detail = format!(
            "{places} Switch back to the first cluster. To move on purpose, name the new one by `host` or `config_context` in the \
             provider's block. The objects are then created there, and the old ones stay where they are."
        );
        Err(Diagnostic::error(&summary, detail))
    }
}

pub(super) fn uid(live: &Value) -> Option<String> {
    live["metadata"]["uid"].as_str().map(str::to_owned)
}

/// A state with no UID does not say whether its object was imported. These managers make objects.
fn was_made_by_kubectl(live: &Value) -> bool {
    let mut entries = live["metadata"]["managedFields"]
        .as_array()
        .into_iter()
        .flatten();
    entries.any(
        |entry| match entry["manager"].as_str().unwrap_or_default() {
            "kubectl-create" | "kubectl-client-side-apply" => true,
            name => Manager::is_kubectl(name) && entry["operation"] == "Apply",
        },
    )
}

/// The id for importing an object into the resource of its kind.
pub(super) fn short_id(Object { id, .. }: &Object) -> String {
    Vec::from_iter(id.namespace.iter().chain([&id.name]).cloned()).join("/")
}

/// The id for importing an object of any kind.
pub(super) fn long_id(Object { id, resource, .. }: &Object) -> String {
    let namespace = id
        .namespace
        .as_ref()
        .map(|namespace| format!("namespace={namespace},"))
        .unwrap_or_default();
    format!(
        "apiVersion={},kind={},{namespace}name={}",
        resource.api_version, id.kind, id.name
    )
}
