//! What the server asks of a whole object, apart from its schema.

use crd2rs_schema::{CrdView, Place, VersionView};
use serde_json::Value;

use super::message::excerpt;
use super::metadata::{self, NameRule};
use super::node::Node;
use super::report::Report;
use super::scale::Scale;
use super::{Reason, unknown};

pub(super) struct KindRules {
    pub api_version: String,
    pub name: String,
    is_namespaced: bool,
    name_rule: NameRule,
    keeps_unknown_fields: bool,
    pub has_status_subresource: bool,
    scale: Option<Scale>,
}

impl KindRules {
    pub fn new(crd: CrdView, version: VersionView) -> Self {
        Self {
            api_version: crd.api_version(version),
            name: crd.kind().to_owned(),
            is_namespaced: crd.is_namespaced(),
            // Each built-in kind has a rule that is not published: a ClusterRole may be `system:admin`.
            name_rule: match crd.is_built_in() {
                true => NameRule::PATH_SEGMENT,
                false => NameRule::SUBDOMAIN,
            },
            keeps_unknown_fields: version.schema().value().is_null() || crd.keeps_unknown_fields(),
            has_status_subresource: version.has_status_subresource(),
            scale: version.scale().map(Scale::new),
        }
    }

    /// The rules of this kind if it had no subresource, and pruned as any CRD does.
    pub fn plain(&self) -> Self {
        Self {
            api_version: self.api_version.clone(),
            name: self.name.clone(),
            keeps_unknown_fields: false,
            has_status_subresource: false,
            scale: None,
            ..*self
        }
    }

    /// Against another kind's schema, further errors would only mislead.
    pub fn check_identity(&self, object: &Value, report: &mut Report) {
        for (name, expected) in [("apiVersion", &self.api_version), ("kind", &self.name)] {
            let place = Place::Field(&Place::Root, name);
            match &object[name] {
                found if found == expected => {}
                Value::Null => report.error(
                    &place,
                    Reason::Required,
                    format_args!("is required, and must be {expected:?}"),
                ),
                found => report.error(
                    &place,
                    Reason::Invalid,
                    (format_args!("must be {expected:?}, not "), excerpt(found)),
                ),
            }
        }
    }

    pub fn prune(&self, root: &Node, object: &mut Value, report: &mut Report) {
        unknown::prune_root(root, object, self.keeps_unknown_fields, report);
    }

    /// A write to the object itself cannot change a status that is a subresource.
    pub fn keep_stored_status(&self, object: &mut Value, old: Option<&Value>) {
        if self.has_status_subresource
            && let Value::Object(fields) = object
        {
            match old.and_then(|old| old.get("status")) {
                Some(status) => fields.insert("status".to_owned(), status.clone()),
                None => fields.remove("status"),
            };
        }
    }

    pub fn check_metadata(&self, object: &Value, old: Option<&Value>, report: &mut Report) {
        metadata::check_root(object, old, self.is_namespaced, self.name_rule, report);
    }

    pub fn check_scale(&self, object: &Value, report: &mut Report) {
        if let Some(scale) = &self.scale {
            scale.check(object, report);
        }
    }
}
