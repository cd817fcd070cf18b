//! Where a value is: its file, its path and, on demand, its line.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::source::Source;
use super::{json, yaml};
use crate::Diagnostic;

#[derive(Clone, PartialEq)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

/// A value's place in the input.
#[derive(Clone)]
pub(crate) struct Origin {
    source: Arc<Source>,
    document: usize,
    steps: Vec<Step>,
    /// How many of the steps only lead to the object inside a `List`.
    list_steps: usize,
}

impl Origin {
    pub(super) fn new(source: Arc<Source>, document: usize) -> Self {
        Self {
            source,
            document,
            steps: Vec::new(),
            list_steps: 0,
        }
    }

    pub(super) fn list_item(&self, index: usize) -> Self {
        let item = self.keys(&["items"]).index(index);
        Self {
            list_steps: item.steps.len(),
            ..item
        }
    }

    pub fn keys(&self, keys: &[&str]) -> Self {
        let mut child = self.clone();
        child
            .steps
            .extend(keys.iter().map(|key| Step::Key((*key).to_owned())));
        child
    }

    pub fn index(mut self, index: usize) -> Self {
        self.steps.push(Step::Index(index));
        self
    }

    /// Runs `visit` one step further in. Walks use it so that they need not copy the path.
    pub fn within<R>(&mut self, step: Step, visit: impl FnOnce(&mut Self) -> R) -> R {
        self.steps.push(step);
        let result = visit(self);
        self.steps.pop();
        result
    }

    pub fn diagnostic(&self, message: impl fmt::Display) -> Diagnostic {
        let mut path = String::new();
        for step in &self.steps[self.list_steps..] {
            let _ = match step {
                Step::Key(key) if path.is_empty() => write!(path, "{key}"),
                Step::Key(key) => write!(path, ".{key}"),
                Step::Index(index) => write!(path, "[{index}]"),
            };
        }
        let path = (!path.is_empty()).then_some(path);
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
        for step in &self.steps {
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

/// The lines of a document's values, without the values.
#[derive(Clone, Default)]
pub(crate) struct Outline {
    pub(super) line: u64,
    pub(super) children: Vec<(Step, Outline)>,
}

impl Outline {
    pub(super) fn at(line: u64) -> Self {
        Self {
            line,
            children: Vec::new(),
        }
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
