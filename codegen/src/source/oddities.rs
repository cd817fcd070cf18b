//! Says what is odd about the way in which an object is written.

use crd2rs_schema::Segment;

use super::origin::Origin;
use super::syntax::{Oddity, Remark};
use crate::report::Report;

const REPEATED: &str = "this key is also on line";

#[cfg(feature = "cli")]
pub(crate) fn is_repeated_key(warning: &crate::Diagnostic) -> bool {
    warning.message.starts_with(REPEATED)
}

/// `remarks` are those inside the object at `origin`.
pub(super) fn report(remarks: &[&Remark], origin: &Origin) -> Report {
    let mut report = Report::default();
    let repeated = |wanted: &str| {
        let is_it = |remark: &&&Remark| {
            matches!(remark.oddity, Oddity::Repeated { .. })
                && matches!(origin.rest_of(&remark.path), [Segment::Field(key)] if key == wanted)
        };
        let lines = remarks.iter().filter(is_it).map(|remark| remark.line);
        lines.collect::<Vec<_>>()
    };
    let [api_versions, kinds, metadata] = ["apiVersion", "kind", "metadata"].map(repeated);
    let starts = api_versions.iter().chain(&kinds).chain(&metadata);
    let repeats_its_type = !api_versions.is_empty() || !kinds.is_empty();
    let is_two_objects = !metadata.is_empty() && repeats_its_type;
    if let Some(&line) = starts.min().filter(|_| is_two_objects) {
        let separator = if origin.is_list_item() { "-" } else { "---" };
        let cause = format!(
            "a second object starts here and would replace the first; put a `{separator}` before it"
        );
        report.errors.push(origin.at_line(line, &[], cause));
        return report;
    }
    let mut remarks = remarks.to_vec();
    remarks.sort_by_key(|remark| remark.line);
    for Remark { path, line, oddity } in remarks {
        let message = match oddity {
            Oddity::Repeated { earlier_line } => {
                format!("{REPEATED} {earlier_line}; only the value on line {line} counts")
            }
            Oddity::Respelt { written } => {
                let key = path.fields().next_back().unwrap_or_default();
                format!(
                    "kubectl reads the key `{written}` as {key:?}; quote it to keep it as written"
                )
            }
            Oddity::Ignored => "the document ends above, and kubectl ignores the text from here \
                                to the next `---`"
                .to_owned(),
        };
        let warning = origin.at_line(*line, origin.rest_of(path), message);
        report.warnings.push(warning);
    }
    report
}
