//! A verdict as text and as JSON.

use serde::Serialize;

use super::checker::Verdict;
use crate::Diagnostic;

pub(super) fn text(verdict: &Verdict) -> String {
    let errors = verdict.errors.iter().map(|error| ("error: ", error));
    let level = if verdict.skipped { "" } else { "warning: " };
    let mut problems: Vec<_> = errors
        .chain(verdict.warnings.iter().map(|warning| (level, warning)))
        .collect();
    problems.sort_by_key(|(_, problem)| problem.line());
    let title = if verdict.title.is_empty() {
        String::new()
    } else {
        format!(" ({})", verdict.title)
    };
    problems
        .iter()
        .map(|(level, problem)| format!("{level}{problem}{title}\n"))
        .collect()
}

pub(super) fn json(verdict: &Verdict) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        file: &'a str,
        index: usize,
        valid: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        skipped: bool,
        errors: Vec<Problem<'a>>,
        warnings: Vec<Problem<'a>>,
    }
    #[derive(Serialize)]
    struct Problem<'a> {
        path: &'a str,
        message: &'a str,
    }
    fn problems(all: &[Diagnostic]) -> Vec<Problem<'_>> {
        all.iter()
            .map(|one| Problem {
                path: one.path().unwrap_or_default(),
                message: one.message(),
            })
            .collect()
    }

    let line = Line {
        file: &verdict.file,
        index: verdict.index,
        valid: verdict.errors.is_empty(),
        skipped: verdict.skipped,
        errors: problems(&verdict.errors),
        warnings: problems(&verdict.warnings),
    };
    serde_json::to_string(&line).expect("strings and numbers are JSON") + "\n"
}
