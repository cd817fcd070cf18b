//! The workflow commands from which GitHub Actions makes annotations.

use crd2rs_schema::Visible;

use super::finding::{Finding, Level};

pub(super) fn command(finding: &Finding) -> Option<String> {
    let command = match finding.level {
        Level::Error => "error",
        Level::Warning => "warning",
        // A step may have only ten notices.
        Level::Skipped => return None,
    };
    let file = finding
        .file()
        .map(|file| format!("file={},", property(&file)));
    let line = finding
        .problem
        .diagnostic
        .line()
        .map(|line| format!("line={line},"));
    let place = file.into_iter().chain(line).collect::<String>();
    // The log shows only the message, and GitHub makes annotations of a step's first ten errors alone.
    let line = finding
        .problem
        .diagnostic
        .line()
        .map(|line| format!(":{line}"))
        .unwrap_or_default();
    let again = finding
        .file()
        .map(|file| format!("{file}{line}: "))
        .unwrap_or_default();
    let (title, message) = (finding.problem.reason, data(&(again + &finding.message())));
    Some(format!("::{command} {place}title={title}::{message}\n"))
}

fn data(text: &str) -> String {
    Visible(
        text.replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A"),
    )
    .to_string()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
