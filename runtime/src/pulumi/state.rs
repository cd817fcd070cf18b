//! A resource as the monitor returned it.

use super::property::Property;

pub(super) struct State {
    /// How errors name the resource.
    pub label: String,
    pub urn: String,
    pub id: Property,
    pub properties: Property,
    /// In a preview, a top-level field that is missing may still appear in the update.
    pub incomplete: bool,
}
