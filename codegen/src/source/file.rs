//! One input file, and what is known of its lines.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::outline::Outline;
use crate::Diagnostic;
use crate::text::Text;

/// The text of one input file.
pub(super) struct Source {
    pub name: PathBuf,
    pub text: String,
    /// Positions cost more than parsing does, so they are worked out only for a diagnostic.
    pub outlines: OnceLock<Vec<(u64, Outline)>>,
}

impl Source {
    pub fn new(Text { name, text }: Text) -> Self {
        Self {
            name,
            text,
            outlines: OnceLock::new(),
        }
    }

    /// A problem at a line, with a hint where the cause is likely a template.
    pub fn diagnostic(&self, line: Option<u64>, message: impl std::fmt::Display) -> Diagnostic {
        let text = line.and_then(|line| self.text.lines().nth(line.saturating_sub(1) as usize));
        let mut diagnostic = Diagnostic {
            line,
            ..Diagnostic::in_file(&self.name, message)
        };
        if text.is_some_and(|text| text.contains("{{")) {
            diagnostic.message.push_str(HELM_HINT);
        }
        diagnostic
    }
}

pub(super) const HELM_HINT: &str =
    "; this looks like an unrendered Helm template, so pass the output of `helm template` instead";
