//! One input file, and what is known of its lines.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::syntax::{self, Outline, Parsed, Span};
use crate::Diagnostic;
use crate::text::Text;

pub(super) const HELM_HINT: &str = "; this looks like an unrendered Helm template, so pass the \
                                    output of `helm template --include-crds` instead";

/// The text of one input file.
pub(super) struct Source {
    pub name: PathBuf,
    pub text: String,
    /// The lines of each document, for a file that can only be read as a whole.
    outlines: OnceLock<Vec<Parsed<Outline>>>,
    /// The lines that have a `{{`, in order.
    template_lines: OnceLock<Vec<u64>>,
    /// Those that have a `${`.
    #[cfg(feature = "cli")]
    variable_lines: OnceLock<Vec<u64>>,
}

impl Source {
    pub fn new(Text { name, text }: Text) -> Self {
        Self {
            name,
            text,
            outlines: OnceLock::new(),
            template_lines: OnceLock::new(),
            #[cfg(feature = "cli")]
            variable_lines: OnceLock::new(),
        }
    }

    fn outline(&self, document: usize) -> Option<&Parsed<Outline>> {
        let read = || syntax::documents(&self.text).unwrap_or_default();
        self.outlines.get_or_init(read).get(document)
    }

    fn lines_with(&self, mark: &str) -> Vec<u64> {
        let lines = (1..).zip(self.text.lines());
        lines
            .filter(|(_, text)| text.contains(mark))
            .map(|(line, _)| line)
            .collect()
    }

    #[cfg(feature = "cli")]
    pub fn variable_lines(&self) -> &[u64] {
        self.variable_lines.get_or_init(|| self.lines_with("${"))
    }

    /// A problem at a line, with a hint where the cause is likely a template.
    pub fn diagnostic(&self, line: Option<u64>, message: impl std::fmt::Display) -> Diagnostic {
        let template_lines = self.template_lines.get_or_init(|| self.lines_with("{{"));
        let mut diagnostic = Diagnostic {
            line,
            ..Diagnostic::in_file(&self.name, message)
        };
        if line.is_some_and(|line| template_lines.binary_search(&line).is_ok()) {
            diagnostic.message.push_str(HELM_HINT);
        }
        diagnostic
    }
}

/// One document of a file.
pub(super) struct Part {
    pub source: Arc<Source>,
    index: usize,
    span: Option<Span>,
    /// Positions cost as much as parsing does, so they are worked out only for a diagnostic.
    outline: OnceLock<Option<Parsed<Outline>>>,
}

impl Part {
    pub fn new(source: Arc<Source>, index: usize, span: Option<Span>) -> Self {
        Self {
            source,
            index,
            span,
            outline: OnceLock::new(),
        }
    }

    pub fn outline(&self) -> Option<&Parsed<Outline>> {
        match &self.span {
            Some(span) => self
                .outline
                .get_or_init(|| syntax::document_at(&self.source.text, span))
                .as_ref(),
            None => self.source.outline(self.index),
        }
    }
}
