//! The verdicts in each format, written a file at a time.

mod finding;
mod github;
mod json;
mod junit;
mod repository;
mod sarif;
mod text;

use std::fmt::Display;

use crate::Diagnostic;
use crate::checker::{Reason, Verdict};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(in crate::cli) enum Format {
    /// A line for each problem
    #[default]
    Text,
    /// A line for each document
    Json,
    /// JUnit XML, with a test case for each document
    Junit,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

pub(super) struct Writer {
    format: Format,
    /// What is written but not yet printed.
    pub text: String,
    results: usize,
}

impl Writer {
    pub fn new(format: Format) -> Self {
        let text = match format {
            Format::Junit => junit::START.to_owned(),
            Format::Sarif => sarif::start(),
            Format::Text | Format::Json | Format::Github => String::new(),
        };
        Self {
            format,
            text,
            results: 0,
        }
    }

    pub fn file(&mut self, verdicts: &[Verdict]) {
        let findings = verdicts.iter().flat_map(finding::all);
        match self.format {
            Format::Text => self
                .text
                .extend(findings.map(|finding| format!("{}\n", text::line(&finding)))),
            Format::Json => self.text.extend(verdicts.iter().map(json::line)),
            Format::Junit => self.text.push_str(&junit::suite(verdicts)),
            Format::Github => self
                .text
                .extend(findings.filter_map(|finding| github::command(&finding))),
            Format::Sarif => {
                for result in findings.filter_map(|finding| sarif::result(&finding)) {
                    self.text
                        .extend([if self.results == 0 { "" } else { "," }, &result]);
                    self.results += 1;
                }
            }
        }
    }

    /// Standard error has it too, and for text that is all.
    pub fn unreadable(&mut self, error: Diagnostic) {
        if self.format != Format::Text {
            self.file(&[Verdict::failure(Reason::Unreadable, error)]);
        }
    }

    pub fn finish(self, summary: &impl Display) -> String {
        match self.format {
            Format::Text | Format::Github => format!("{}{summary}\n", self.text),
            Format::Json => self.text,
            Format::Junit => self.text + junit::END,
            Format::Sarif => self.text + sarif::END,
        }
    }
}
