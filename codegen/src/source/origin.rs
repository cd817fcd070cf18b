//! Where a value is: its file, its path and, on demand, its line.

use std::fmt;
use std::sync::Arc;

use crd2rs_schema::{FieldPath, Segment};

use super::file::Source;
use super::outline::Outline;
use super::{json, yaml};
use crate::Diagnostic;

/// A value's place in the input.
#[derive(Clone)]
pub(crate) struct Origin {
    source: Arc<Source>,
    document: usize,
    path: FieldPath,
    /// How many of the steps only lead to the object inside a `List`.
    list_steps: usize,
}

impl Origin {
    pub(super) fn new(source: Arc<Source>, document: usize) -> Self {
        Self {
            source,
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

    /// Runs `visit` one step further in. Walks use it so that they need not copy the path.
    pub fn within<R>(&mut self, step: Segment, visit: impl FnOnce(&mut Self) -> R) -> R {
        self.path.push(step);
        let result = visit(self);
        self.path.pop();
        result
    }

    pub fn diagnostic(&self, message: impl fmt::Display) -> Diagnostic {
        let inside = &self.path.segments()[self.list_steps..];
        let path = (!inside.is_empty()).then(|| FieldPath::from_iter(inside.to_vec()).to_string());
        Diagnostic {
            path,
            ..self.source.diagnostic(self.line(), message)
        }
    }

    pub fn file(&self) -> String {
        self.source.name.display().to_string()
    }

    /// The line of the value or, if it is missing, of the nearest value around it.
    pub fn line(&self) -> Option<u64> {
        let outlines = self
            .source
            .outlines
            .get_or_init(|| outlines(&self.source.text));
        let (lines_before, root) = outlines.get(self.document)?;
        let mut outline = root;
        for step in self.path.segments() {
            let Some((_, child)) = outline.children.iter().rfind(|(own, _)| own == step) else {
                break;
            };
            outline = child;
        }
        Some(lines_before + outline.line)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file())?;
        self.line().map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// Each document's outline, with the number of lines before the text that it was made from.
fn outlines(text: &str) -> Vec<(u64, Outline)> {
    let parse = |text, lines_before| {
        let documents = yaml::documents(text, true).unwrap_or_default();
        documents
            .into_iter()
            .map(move |document| (lines_before, document.outline))
    };
    let Some(stream) = json::stream(text) else {
        return parse(text, 0).collect();
    };
    let (mut start, mut lines_before) = (0, 0);
    let outline = |(end, _)| {
        let part: &str = &text[start..end];
        let outline = parse(part, lines_before)
            .next()
            .unwrap_or((lines_before, Outline::at(1)));
        (start, lines_before) = (end, lines_before + part.matches('\n').count() as u64);
        outline
    };
    stream.into_iter().map(outline).collect()
}
