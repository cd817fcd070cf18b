//! A line for each document.

use serde_derive::Serialize;

use crate::checker::{Problem, Verdict};
use crate::cli::terminal::json_line;

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    index: usize,
    valid: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    skipped: bool,
    errors: Vec<Entry<'a>>,
    warnings: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    path: &'a str,
    message: &'a str,
    line: Option<u64>,
    reason: String,
    /// Only where it is not the document's.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    via: Option<&'a str>,
}

pub(super) fn line(verdict: &Verdict) -> String {
    let entry = |problem| entry(problem, &verdict.file);
    json_line(&Line {
        file: &verdict.file,
        index: verdict.index,
        valid: verdict.is_valid(),
        skipped: verdict.skipped.is_some(),
        errors: verdict.errors.iter().map(entry).collect(),
        warnings: verdict
            .skipped
            .iter()
            .chain(&verdict.warnings)
            .map(entry)
            .collect(),
    })
}

fn entry<'a>(
    Problem {
        reason,
        diagnostic,
        via,
        ..
    }: &'a Problem,
    file: &str,
) -> Entry<'a> {
    Entry {
        path: diagnostic.path().unwrap_or_default(),
        message: diagnostic.message(),
        line: diagnostic.line(),
        reason: reason.to_string(),
        file: diagnostic.file().filter(|own| *own != file),
        via: via.as_deref(),
    }
}
