//! What the CLI stores beside a resource's attributes, and never shows. Its keys are promised.

use std::collections::BTreeMap;
use std::ops::Not;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cluster_id::ClusterId;
use super::edit::Manager;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Private {
    /// The field manager of the last apply. With none, the object was imported, and the attributes
    /// hold all of its fields.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manager: Option<String>,
    /// What the cluster had in the attributes' fields when they were last written, if that differs from them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stored: Option<Value>,
    /// With none, the state is from before UIDs were recorded, or the create got no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<ClusterId>,
    #[serde(rename = "imported", skip_serializing_if = "Not::not")]
    pub is_imported: bool,
    /// Whether a name that was unknown in a plan turned out to be another.
    #[serde(rename = "renamed", skip_serializing_if = "Not::not")]
    pub is_renamed: bool,
    /// Whether `stored` is what another provider last saw, which may include drift. The next refresh clears it.
    #[serde(rename = "adopted", skip_serializing_if = "Not::not")]
    pub is_adopted: bool,
    /// For the path of each configured attribute, the name of the field that it stood for.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fields: BTreeMap<String, String>,
}

impl Private {
    pub fn last_manager(&self) -> Manager<'_> {
        Manager {
            name: self.manager.as_deref().unwrap_or_default(),
            is_heir: self.is_imported,
        }
    }
}
