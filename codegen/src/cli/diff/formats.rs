//! The findings as text, as JSON and as Markdown. Without any, each is empty.

use std::collections::HashMap;
use std::fmt::Write;

use crd2rs_schema::Visible;

use crate::cli::terminal::json_line;
use crate::diff::{Finding, Level};
use crate::emit::markdown::{code, lines};

const SECTIONS: [(Level, &str); 3] = [
    (Level::Breaking, "Breaking"),
    (Level::Notice, "Notices"),
    (Level::Safe, "Safe"),
];
/// A longer example is only in the JSON.
const EXAMPLE_BYTES: usize = 1000;
const PLACES: usize = 10;
/// GitHub takes 65,536 characters in a comment.
const MARKDOWN_BYTES: usize = 60_000;

/// The findings of one level, with those that differ only in their place together.
fn changes(findings: &[Finding], level: Level) -> Vec<Vec<&Finding>> {
    let (mut changes, mut indexes) = (Vec::<Vec<_>>::new(), HashMap::new());
    for finding in findings.iter().filter(|finding| finding.level == level) {
        let index = *indexes
            .entry((finding.change, &finding.message))
            .or_insert(changes.len());
        changes.resize_with(changes.len().max(index + 1), Vec::new);
        changes[index].push(finding);
    }
    changes
}

fn place(finding: &Finding) -> String {
    let Finding {
        group,
        kind,
        version,
        path,
        file,
        line,
        ..
    } = finding;
    let subject = match (file, line) {
        (Some(file), Some(line)) => format!("{file}:{line}:"),
        (Some(file), None) => format!("{file}:"),
        (None, _) => format!("{} {kind}", [&**group, version].join("/").trim_matches('/')),
    };
    format!("{subject} {path}").trim().to_owned()
}

/// The first few places, and how many more there are.
fn places(change: &[&Finding], most: usize) -> (Vec<String>, Option<String>) {
    let more = change.len().saturating_sub(most);
    let shown = change.iter().take(most).map(|finding| place(finding));
    (
        shown.collect(),
        (more > 0).then(|| format!("and {more} more")),
    )
}

fn example(change: &[&Finding]) -> Option<String> {
    let examples = change
        .iter()
        .filter_map(|finding| match (&finding.example, &finding.update) {
            (Some(object), _) => Some(object.to_string()),
            (_, update) => update
                .as_ref()
                .map(|update| format!("an update from {} to {}", update.from, update.to)),
        });
    examples
        .min_by_key(String::len)
        .filter(|text| text.len() <= EXAMPLE_BYTES)
}

fn summary(findings: &[Finding]) -> String {
    let [breaking, notices, safe] = SECTIONS.map(|(level, _)| changes(findings, level).len());
    format!(
        "{breaking} breaking, {notices} {}, {safe} safe",
        if notices == 1 { "notice" } else { "notices" }
    )
}

pub(super) fn text(findings: &[Finding]) -> String {
    let mut out = String::new();
    for (level, title) in SECTIONS {
        for (index, change) in changes(findings, level).iter().enumerate() {
            if index == 0 {
                let _ = writeln!(out, "{title}\n");
            }
            let _ = writeln!(
                out,
                "  {}: {}",
                change[0].change,
                Visible(&change[0].message)
            );
            let (shown, more) = places(
                change,
                if level == Level::Safe {
                    PLACES
                } else {
                    usize::MAX
                },
            );
            let example = example(change).map(|text| format!("example: {text}"));
            for line in shown.into_iter().chain(more).chain(example) {
                let _ = writeln!(out, "    {}", Visible(line));
            }
            out.push('\n');
        }
    }
    if out.is_empty() {
        out
    } else {
        out + &summary(findings) + "\n"
    }
}

pub(super) fn json(findings: &[Finding]) -> String {
    findings.iter().map(json_line).collect()
}

pub(super) fn markdown(findings: &[Finding]) -> String {
    if findings.is_empty() {
        return String::new();
    }
    let mut out = format!("## CRD changes: {}\n", summary(findings));
    for (level, title) in SECTIONS {
        let changes = changes(findings, level);
        let _ = match level {
            _ if changes.is_empty() => continue,
            Level::Safe => writeln!(out, "\n<details><summary>{title}</summary>\n"),
            _ => writeln!(out, "\n### {title}\n"),
        };
        for (index, change) in changes.iter().enumerate() {
            if out.len() > MARKDOWN_BYTES {
                let _ = writeln!(
                    out,
                    "- There are {} more, which `crd2rs diff` lists.",
                    changes.len() - index
                );
                break;
            }
            let message = match change[0] {
                Finding {
                    is_plain_text: true,
                    message,
                    ..
                } => code(message),
                Finding { message, .. } => lines(&Visible(message).to_string()).join(" "),
            };
            let _ = writeln!(out, "- **{}**: {message}", change[0].change);
            let (shown, more) = places(change, PLACES);
            let example = example(change).map(|text| format!("Example: {}", code(&text)));
            for line in shown
                .iter()
                .map(|place| code(place))
                .chain(more)
                .chain(example)
            {
                let _ = writeln!(out, "  - {line}");
            }
        }
        if level == Level::Safe {
            out.push_str("\n</details>\n");
        }
    }
    out
}
