//! A CRD that was put together from another document.

use serde_json::{Value, json};

use crate::report::Report;
use crate::source::crd::{self, Crd};
use crate::source::document::Document;
use crate::source::{Origin, typed};

/// It has not been checked yet.
pub(super) struct Draft {
    pub metadata: Value,
    pub spec: Value,
    /// The place of the schema, if it is not where a CRD has it.
    pub schema: Option<Origin>,
}

impl Draft {
    pub fn read(self, origin: &Origin, report: &mut Report) -> Option<Crd> {
        let mut value = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": crd::KIND});
        (value["metadata"], value["spec"]) = (self.metadata, self.spec);
        let document = Document {
            value,
            origin: origin.clone(),
            oddities: Default::default(),
        };
        // The user's schema has had its warnings, where it was written.
        let mut own = Report::default();
        let mut crd = Crd::read(document, &mut own);
        report.errors.extend(own.errors);
        if let (Some(crd), Some(schema)) = (&mut crd, self.schema) {
            (crd.versions.iter_mut()).for_each(|version| version.origin = schema.clone());
        }
        crd
    }
}

/// The checked schema in the `openAPIV3Schema` of `holder`, which is at `origin`.
pub(super) fn user_schema(holder: &Value, origin: &Origin, report: &mut Report) -> Option<Value> {
    let mut schema = holder
        .get("openAPIV3Schema")
        .filter(|schema| !schema.is_null())?
        .clone();
    let errors_before = report.errors.len();
    typed::fit_schema(&mut schema, &origin.keys(&["openAPIV3Schema"]), report);
    (report.errors.len() == errors_before).then_some(schema)
}
