//! The rules for `x-kubernetes-embedded-resource`.

use crd2rs_schema::Place;
use crd2rs_schema::names::{self, Fault};
use serde_json::Value;

use super::rules::{Metadata, check_text, text};
use crate::validate::report::Report;
use crate::validate::{Path, Reason, placeholder};

pub(in crate::validate) fn check_embedded(resource: &Value, place: &Place, report: &mut Report) {
    if !resource.is_object() {
        return;
    }
    let api_version: fn(&str) -> Fault = |text| {
        (text.is_empty() || text.matches('/').count() > 1)
            .then_some("must be a version, or a group and a version such as 'apps/v1'")
    };
    for (name, grammar) in [("apiVersion", api_version), ("kind", names::kind)] {
        let place = Place::Field(place, name);
        match resource.get(name) {
            None => report.error(
                &place,
                Reason::Required,
                "is required in an embedded resource",
            ),
            Some(Value::String(text)) => check_text(text, grammar, || Path::at(&place), report),
            Some(other) if placeholder::is_one(other) => {}
            Some(_) => report.error(&place, Reason::Invalid, "must be a string"),
        }
    }

    let place = &Place::Field(place, "metadata");
    let mut metadata = Metadata {
        value: &resource["metadata"],
        place,
        report,
    };
    metadata.check_name("name", names::path_segment);
    metadata.check_name("generateName", names::path_segment_prefix);
    metadata.check_name("namespace", names::dns_label);
    metadata.check_collections();
    metadata.check_server_fields();
}

impl Metadata<'_> {
    /// At the root the server overwrites these, so they count only in an embedded resource.
    fn check_server_fields(&mut self) {
        if self.value["generation"]
            .as_f64()
            .is_some_and(|generation| generation < 0.0)
        {
            self.report.error(
                &Place::Field(self.place, "generation"),
                Reason::Invalid,
                "must be at least 0",
            );
        }
        let list = Place::Field(self.place, "managedFields");
        for (index, entry) in self.list("managedFields").iter().enumerate() {
            let place = Place::Index(&list, index);
            let mut refuse = |field, reason, message: &str| {
                self.report
                    .error(&Place::Field(&place, field), reason, message)
            };
            if !matches!(text(&entry["operation"]), "Apply" | "Update") {
                refuse(
                    "operation",
                    Reason::Invalid,
                    "must be \"Apply\" or \"Update\"",
                );
            }
            if !matches!(text(&entry["fieldsType"]), "" | "FieldsV1") {
                refuse("fieldsType", Reason::Invalid, "must be \"FieldsV1\"");
            }
            if text(&entry["manager"])
                .chars()
                .any(|c| c.is_control() || (c.is_whitespace() && c != ' '))
            {
                refuse(
                    "manager",
                    Reason::Invalid,
                    "must have only printable characters",
                );
            }
            for (field, limit) in [("manager", 128), ("subresource", 256)] {
                if text(&entry[field]).len() > limit {
                    refuse(
                        field,
                        Reason::TooLong,
                        &format!("must have at most {limit} bytes"),
                    );
                }
            }
        }
    }
}
