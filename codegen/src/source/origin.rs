//! Where a value is: its file, its path and, on demand, its line.

use std::fmt;
use std::sync::Arc;

use crd2rs_schema::{FieldPath, Segment};

use super::file::Part;
use crate::Diagnostic;

/// A value's place in the input.
#[derive(Clone)]
pub(crate) struct Origin {
    document: Arc<Part>,
    path: FieldPath,
    /// How many of the steps only lead to the object inside a `List`.
    list_steps: usize,
}

impl Origin {
    pub(super) fn new(document: Arc<Part>) -> Self {
        Self {
            document,
            path: FieldPath::default(),
            list_steps: 0,
        }
    }

    pub(super) fn list_item(&self, index: usize) -> Self {
        let item = self.keys(&["items"]).index(index);
        Self {
            list_steps: item.path.segments().len(),
            ..item
        }
    }

    pub fn keys(&self, keys: &[&str]) -> Self {
        let mut child = self.clone();
        for key in keys {
            child.path.push(Segment::Field((*key).to_owned()));
        }
        child
    }

    pub fn index(mut self, index: usize) -> Self {
        self.path.push(Segment::Index(index));
        self
    }

    /// The place of a value further in.
    #[cfg(feature = "cli")]
    pub fn at(&self, steps: &[Segment]) -> Self {
        let mut child = self.clone();
        steps.iter().for_each(|step| child.path.push(step.clone()));
        child
    }

    /// Whether a line of its file has a `${`.
    #[cfg(feature = "cli")]
    pub fn has_variable_on(&self, line: u64) -> bool {
        self.document
            .source
            .variable_lines()
            .binary_search(&line)
            .is_ok()
    }

    /// Runs `visit` one step further in. Walks use it so that they need not copy the path.
    pub fn within<R>(&mut self, step: Segment, visit: impl FnOnce(&mut Self) -> R) -> R {
        self.path.push(step);
        let result = visit(self);
        self.path.pop();
        result
    }

    pub(super) fn is_list_item(&self) -> bool {
        self.list_steps > 0
    }

    /// The steps of `path` after those that lead here.
    pub(super) fn rest_of<'a>(&self, path: &'a FieldPath) -> &'a [Segment] {
        let rest = path.segments().strip_prefix(self.path.segments());
        rest.unwrap_or(path.segments())
    }

    pub fn diagnostic(&self, message: impl fmt::Display) -> Diagnostic {
        Diagnostic {
            path: text(&self.path.segments()[self.list_steps..]),
            ..self.document.source.diagnostic(self.line(), message)
        }
    }

    /// A problem in this object whose line is known.
    pub(super) fn at_line(&self, line: u64, path: &[Segment], message: String) -> Diagnostic {
        Diagnostic {
            line: Some(line),
            path: text(path),
            ..Diagnostic::in_file(&self.document.source.name, message)
        }
    }

    pub fn file(&self) -> String {
        self.document.source.name.display().to_string()
    }

    /// The line of the value or, if it is missing, of the nearest value around it.
    pub fn line(&self) -> Option<u64> {
        let outline = self.document.outline()?;
        Some(outline.root.line(self.path.segments()))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file())?;
        self.line().map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

fn text(path: &[Segment]) -> Option<String> {
    (!path.is_empty()).then(|| FieldPath::from_iter(path.to_vec()).to_string())
}
