//! The fields that the `scale` subresource reads.

use crd2rs_schema::FieldPath;
use serde_json::Value;

use super::message::excerpt;
use super::report::{Report, type_of};
use super::{Path, Reason, placeholder};

pub(super) struct Scale {
    replicas: Vec<Path>,
    selector: Option<Path>,
}

impl Scale {
    /// `settings` is a version's `subresources.scale`.
    pub(super) fn new(settings: &Value) -> Self {
        let path = |key| {
            settings[key]
                .as_str()
                .filter(|path| !path.is_empty())
                // The server repeats it as the CRD wrote it.
                .map(|text| Path::spelled(text.to_owned(), FieldPath::parse(text)))
        };
        Self {
            replicas: ["specReplicasPath", "statusReplicasPath"]
                .into_iter()
                .filter_map(path)
                .collect(),
            selector: path("labelSelectorPath"),
        }
    }

    pub(super) fn check(&self, object: &Value, report: &mut Report) {
        for path in &self.replicas {
            let is_count = |value: &Value| value.as_u64().is_some_and(|n| i32::try_from(n).is_ok());
            check_field(
                object,
                path,
                "an integer from 0 to 2147483647",
                is_count,
                report,
            );
        }
        if let Some(path) = &self.selector {
            check_field(object, path, "a string", Value::is_string, report);
        }
    }
}

fn check_field(
    object: &Value,
    path: &Path,
    expected: &str,
    fits: fn(&Value) -> bool,
    report: &mut Report,
) {
    let mut value = object;
    for key in path.exact().fields() {
        value = match value {
            Value::Object(fields) => match fields.get(key) {
                Some(field) => field,
                None => return,
            },
            _ if value.is_null() || placeholder::is_one(value) => return,
            _ => {
                let message = format_args!(
                    "cannot be read for scaling, because it is inside {}",
                    type_of(value)
                );
                return report.error_at(|| path.clone(), Reason::Invalid, message);
            }
        };
    }
    if !fits(value) && !placeholder::is_one(value) {
        let message = ("must be ", expected, " for scaling, not ", excerpt(value));
        report.error_at(|| path.clone(), Reason::Invalid, message);
    }
}
