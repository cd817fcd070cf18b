//! A verdict as text and as JSON.

use crd2rs_schema::Visible;
use serde::Serialize;

use crate::Diagnostic;
use crate::cli::checker::Verdict;
use crate::cli::terminal::json_line;

pub(super) fn text(verdict: &Verdict) -> String {
    let errors = verdict.errors.iter().map(|error| ("error: ", error));
    let warnings = verdict
        .warnings
        .iter()
        .map(|warning| ("warning: ", warning));
    let skipped = verdict.skipped.iter().map(|why| ("", why));
    let mut problems: Vec<_> = errors.chain(skipped).chain(warnings).collect();
    problems.sort_by_key(|(_, problem)| problem.line());
    let title = if verdict.title.is_empty() {
        String::new()
    } else {
        format!(" ({})", Visible(&verdict.title))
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
    fn problems<'a>(all: impl Iterator<Item = &'a Diagnostic>) -> Vec<Problem<'a>> {
        all.map(|one| Problem {
            path: one.path().unwrap_or_default(),
            message: one.message(),
        })
        .collect()
    }

    let line = Line {
        file: &verdict.file,
        index: verdict.index,
        valid: verdict.errors.is_empty(),
        skipped: verdict.skipped.is_some(),
        errors: problems(verdict.errors.iter()),
        warnings: problems(verdict.skipped.iter().chain(&verdict.warnings)),
    };
    json_line(&line)
}
