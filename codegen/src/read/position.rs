//! Where a value is: its file, its path and, on demand, its line.

use std::fmt::{self, Write};
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::Spanned;

use super::document::json_stream;
use super::source::Source;
use super::yaml::{self, Key};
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

    /// The line of the value or, if it is missing, of the nearest value around it.
    pub fn line(&self) -> Option<u64> {
        let outlines = self
            .source
            .outlines
            .get_or_init(|| outlines(&self.source.text));
        let mut outline = outlines.get(self.document)?;
        let mut line = outline.line;
        let offset = outline.lines_before;
        for step in &self.steps {
            let Some((_, child)) = outline.children.iter().rfind(|(own, _)| own == step) else {
                break;
            };
            (outline, line) = (child, child.line);
        }
        Some(offset + line)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.source.name.display())?;
        self.line().map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// The lines of a document's values, without the values.
#[derive(Default)]
pub(crate) struct Outline {
    line: u64,
    /// For a document that was parsed apart from its file.
    lines_before: u64,
    children: Vec<(Step, Outline)>,
}

fn outlines(text: &str) -> Vec<Outline> {
    let parse = |text| yaml::documents::<Outline>(text).unwrap_or_default();
    let Some(stream) = json_stream(text) else {
        return parse(text);
    };
    let (mut start, mut lines_before) = (0, 0);
    let outline = |(end, _)| {
        let part: &str = &text[start..end];
        let outline = Outline {
            lines_before,
            ..parse(part).pop().unwrap_or_default()
        };
        (start, lines_before) = (end, lines_before + part.matches('\n').count() as u64);
        outline
    };
    stream.into_iter().map(outline).collect()
}

impl<'de> Deserialize<'de> for Outline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let node = Spanned::<Children>::deserialize(deserializer)?;
        Ok(Self {
            line: node.defined.line(),
            lines_before: 0,
            children: node.value.0,
        })
    }
}

#[derive(Default)]
struct Children(Vec<(Step, Outline)>);

impl<'de> Deserialize<'de> for Children {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

macro_rules! scalars {
    ($($visit:ident($($ty:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $ty)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Children {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    scalars!(
        visit_unit(),
        visit_none(),
        visit_bool(bool),
        visit_str(&str)
    );
    scalars!(visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut sequence: A) -> Result<Self, A::Error> {
        while let Some(item) = sequence.next_element()? {
            self.0.push((Step::Index(self.0.len()), item));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut mapping: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = mapping.next_entry::<Spanned<Key>, Outline>()? {
            // A block starts below its key, and people look for the key.
            let line = if key.defined.line() > 0 {
                key.defined.line()
            } else {
                value.line
            };
            self.0
                .push((Step::Key(key.value.0), Outline { line, ..value }));
        }
        Ok(self)
    }
}
