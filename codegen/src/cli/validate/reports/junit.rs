//! JUnit XML, with a suite for each file and a case for each document.

use crd2rs_schema::Visible;

use super::finding::{self, Finding, Level};
use super::text;
use crate::checker::Verdict;

pub(super) const START: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"crd2rs validate\">\n";
pub(super) const END: &str = "</testsuites>\n";

/// A test suite with a case for each document of one file.
pub(super) fn suite(verdicts: &[Verdict]) -> String {
    let Some(first) = verdicts.first() else {
        return String::new();
    };
    let (name, tests) = (escaped(&first.file), verdicts.len());
    let failures = verdicts
        .iter()
        .filter(|verdict| !verdict.is_valid())
        .count();
    let skipped = verdicts
        .iter()
        .filter(|verdict| verdict.skipped.is_some())
        .count();
    let cases: String = verdicts.iter().map(case).collect();
    format!(
        "  <testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\" skipped=\"{skipped}\">\n{cases}  </testsuite>\n"
    )
}

fn case(verdict: &Verdict) -> String {
    let findings = finding::all(verdict);
    let of_level = |level| {
        findings
            .iter()
            .filter(move |finding: &&Finding| finding.level == level)
    };
    let lines = |level| {
        Vec::from_iter(of_level(level).map(|finding| escaped(&text::line(finding)))).join("\n")
    };
    let mut inside = String::new();
    let error = of_level(Level::Error).next();
    if let Some(error) = error {
        let (reason, message) = (error.problem.reason, escaped(&error.message()));
        inside += &format!(
            "<failure type=\"{reason}\" message=\"{message}\">{}</failure>",
            lines(Level::Error)
        );
    } else if let Some(why) = &verdict.skipped {
        inside += &format!(
            "<skipped message=\"{}\"/>",
            escaped(why.diagnostic.message())
        );
    }
    if of_level(Level::Warning).next().is_some() {
        inside += &format!("<system-out>{}</system-out>", lines(Level::Warning));
    }
    // The index keeps two objects with one name apart.
    let name = escaped(format!("{} #{}", verdict.title, verdict.index).trim_start());
    let line = error.and_then(|error| error.problem.diagnostic.line());
    let line = line
        .map(|line| format!(" line=\"{line}\""))
        .unwrap_or_default();
    let file = escaped(&verdict.file);
    format!(
        "    <testcase name=\"{name}\" classname=\"{file}\" file=\"{file}\"{line}>{inside}</testcase>\n"
    )
}

/// XML cannot hold most control characters even as references, so they are spelt out.
fn escaped(text: &str) -> String {
    let visible = Visible(text)
        .to_string()
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    quick_xml::escape::escape(visible).into_owned()
}
