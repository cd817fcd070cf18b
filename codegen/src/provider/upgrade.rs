//! What the plan of a `k8s_crd` says of an upgrade.

use crd2rs_schema::Visible;
use serde_json::Value;

use crate::diff::{self, Level};
use crate::report::Report;
use crate::source;
use crate::text::Text;

/// A line for each change that `crd2rs diff` calls breaking, apart from those to Rust code.
pub(super) fn breaks(old: &Value, new: &Value) -> Vec<String> {
    let read = |name: &str, crd: &Value| {
        let text = Text {
            name: name.into(),
            text: crd.to_string(),
        };
        source::all_crds(&[], &[text], &mut Report::default())
    };
    let findings =
        match read("the cluster's CRD", old).and_then(|old| Ok((old, read("the new CRD", new)?))) {
            Ok((old, new)) => diff::for_objects(&old, &new, None),
            Err(error) => return vec![format!("The two could not be compared: {error}")],
        };
    let line = |finding: &diff::Finding| {
        let place = format!("{} {}", finding.version, finding.path);
        Visible(format!(
            "{}: {}: {}",
            finding.change,
            place.trim(),
            finding.message
        ))
        .to_string()
    };
    findings
        .iter()
        .filter(|finding| finding.level == Level::Breaking)
        .map(line)
        .collect()
}
