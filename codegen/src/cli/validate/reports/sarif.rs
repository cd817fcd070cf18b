//! SARIF 2.1.0, with one run whose results are written as they come.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use super::finding::{Finding, Level};
use crate::cli::terminal::json_line;

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_');

pub(super) const END: &str = "]}]}\n";

pub(super) fn start() -> String {
    let tool = json!({"driver": {"name": "crd2rs", "version": env!("CARGO_PKG_VERSION")}});
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    format!(
        "{{\"$schema\":\"{schema}\",\"version\":\"2.1.0\",\"runs\":[{{\"tool\":{tool},\"results\":[\n"
    )
}

pub(super) fn result(finding: &Finding) -> Option<String> {
    let level = match finding.level {
        Level::Error => "error",
        Level::Warning => "warning",
        // Each result is an alert that someone has to close.
        Level::Skipped => return None,
    };
    let location = finding.file().map(|file| {
        let scheme = if file.starts_with('/') { "file://" } else { "" };
        json!({"physicalLocation": {
            "artifactLocation": {"uri": format!("{scheme}{}", utf8_percent_encode(&file, ESCAPED_IN_PATHS))},
            "region": {"startLine": finding.problem.diagnostic.line().unwrap_or(1)},
        }})
    });
    Some(json_line(&json!({
        "ruleId": finding.problem.reason.to_string(),
        "level": level,
        "message": {"text": without_links(&finding.message())},
        "locations": Vec::from_iter(location),
    })))
}

/// In a message, `[text](target)` is a link.
fn without_links(message: &str) -> String {
    message.replace("](", "] (")
}
