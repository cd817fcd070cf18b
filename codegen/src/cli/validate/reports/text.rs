//! A line for each problem.

use super::finding::{Finding, Level};

pub(super) fn line(finding: &Finding) -> String {
    let level = match finding.level {
        Level::Error => "error: ",
        Level::Warning => "warning: ",
        Level::Skipped => "",
    };
    format!("{level}{}{}", finding.problem.diagnostic, finding.suffix())
}
