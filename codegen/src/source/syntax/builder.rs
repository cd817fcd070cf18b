//! Builds documents from a parser's events, as kubectl does, and holds them to the limits.

use std::collections::HashMap;

use crd2rs_schema::{FieldPath, Segment};

use super::problem::Problem;
use super::remark::{Oddity, Remark};
use super::scalar::Scalar;
use super::tree::Tree;
use crate::source::limits;

const BAD_KEY: &str = "a key must be a string, a number or a boolean; put it in quotes";

/// One document.
pub(in crate::source) struct Parsed<T> {
    pub root: T,
    pub remarks: Vec<Remark>,
    /// Where it is, if it can be read again without the rest of the file.
    pub span: Option<Span>,
}

#[derive(Clone)]
pub(in crate::source) struct Span {
    pub bytes: std::ops::Range<usize>,
    pub line: u64,
    pub is_json: bool,
}

pub(super) enum Event<'a> {
    /// A scalar, with its text if it is not quoted.
    Scalar(Scalar, Option<&'a str>),
    Alias(&'a str),
    List,
    Mapping,
    End,
}

pub(super) struct Builder<T> {
    documents: Vec<Parsed<T>>,
    /// The lists and mappings around the next event, outermost first.
    open: Vec<Open<T>>,
    anchors: HashMap<String, Anchored<T>>,
    remarks: Vec<Remark>,
    /// What is to be said unless an alias uses the anchor.
    unused_anchors: HashMap<String, Remark>,
    spent: Spent,
    /// The line of the last event.
    line: u64,
}

#[derive(Clone, Copy, Default)]
struct Spent {
    memory: usize,
    on_copies: usize,
}

/// A state between two documents, to which the builder can go back.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint(usize, Spent);

struct Open<T> {
    content: Content<T>,
    line: u64,
    anchor: Option<String>,
    memory_before: usize,
    /// The levels that it has so far.
    height: usize,
}

enum Content<T> {
    Items(Vec<T>),
    /// A mapping's entries so far, and the key whose value comes next, with its line.
    Entries(Vec<Entry<T>>, Option<(Key, u64)>),
}

enum Key {
    Text(String),
    Merge,
}

struct Entry<T> {
    key: String,
    value: T,
    /// `None` if a `<<` brought it in.
    line: Option<u64>,
}

#[derive(Clone)]
enum Anchored<T> {
    Unfinished,
    Scalar(Scalar),
    Node {
        tree: T,
        height: usize,
        weight: usize,
    },
}

impl<T: Tree> Builder<T> {
    pub fn new() -> Self {
        Self {
            documents: Vec::new(),
            open: Vec::new(),
            anchors: HashMap::new(),
            remarks: Vec::new(),
            unused_anchors: HashMap::new(),
            spent: Spent::default(),
            line: 1,
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.documents.len(), self.spent)
    }

    pub fn go_back(&mut self, Checkpoint(count, spent): Checkpoint) {
        self.documents.truncate(count);
        *self = Self {
            documents: std::mem::take(&mut self.documents),
            spent,
            ..Self::new()
        };
    }

    /// Notes that the text from `line` on was not read.
    pub fn ignore_from(&mut self, line: u64, since: Checkpoint) {
        if self.documents.len() == since.0 {
            // An empty document carries the remark, so that nothing is lost in silence.
            let (root, remarks) = (T::scalar(().into(), line), Vec::new());
            self.documents.push(Parsed {
                root,
                remarks,
                span: None,
            });
        }
        if let Some(document) = self.documents.last_mut() {
            let (path, oddity) = (FieldPath::default(), Oddity::Ignored);
            document.remarks.push(Remark { path, line, oddity });
        }
    }

    /// Notes where the document is, if one was added.
    pub fn place(&mut self, span: Span, since: Checkpoint) {
        if let [document] = &mut self.documents[since.0..] {
            document.span = Some(span);
        }
    }

    pub fn finish(self) -> Vec<Parsed<T>> {
        self.documents
    }

    pub fn push(&mut self, event: Event, anchor: Option<&str>, line: u64) -> Result<(), Problem> {
        self.line = line;
        match event {
            Event::Scalar(scalar, written) => {
                if let Some(anchor) = anchor {
                    self.spend_on_copy(limits::VALUE_WEIGHT + scalar.text_length())?;
                    let copy = Anchored::Scalar(scalar.clone());
                    self.anchors.insert(anchor.to_owned(), copy);
                }
                self.scalar(scalar, written)
            }
            Event::Alias(name) => self.alias(name),
            Event::List => self.start(Content::Items(Vec::new()), anchor, 0),
            Event::Mapping => {
                let content = Content::Entries(Vec::new(), None);
                self.start(content, anchor, limits::MAPPING_WEIGHT)
            }
            Event::End => self.end(),
        }
    }

    /// Notes what YAML takes off the start of the next scalar, if that may be a Secret's value.
    pub fn note_prefix(
        &mut self,
        has_own_tag: bool,
        anchor: Option<&str>,
        line: u64,
    ) -> Result<(), Problem> {
        let is_data = |open: &Open<T>| matches!(&open.content, Content::Entries(_, Some((Key::Text(key), _))) if key == "data" || key == "stringData");
        if (!has_own_tag && anchor.is_none()) || !self.open.iter().nth_back(1).is_some_and(is_data)
        {
            return Ok(());
        }
        self.remark(self.path(), line, Oddity::Swallowed)?;
        if let Some(anchor) = anchor.filter(|_| !has_own_tag) {
            self.unused_anchors
                .extend(self.remarks.pop().map(|remark| (anchor.to_owned(), remark)));
        }
        Ok(())
    }

    fn problem(&self, cause: impl Into<String>) -> Problem {
        Problem::new(self.line, cause)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Problem> {
        self.spent.memory += bytes;
        if self.spent.memory + self.spent.on_copies > limits::MEMORY {
            return Err(Problem::limit(self.line, limits::too_large()));
        }
        Ok(())
    }

    fn spend_on_copy(&mut self, bytes: usize) -> Result<(), Problem> {
        self.spent.on_copies += bytes;
        if self.spent.on_copies > limits::ALIAS_MEMORY {
            return Err(Problem::limit(self.line, limits::too_many_aliases()));
        }
        Ok(())
    }

    fn check_depth(&self, height: usize) -> Result<(), Problem> {
        if self.open.len() + height > limits::DEPTH {
            return Err(Problem::limit(self.line, limits::too_deep()));
        }
        Ok(())
    }

    fn scalar(&mut self, scalar: Scalar, written: Option<&str>) -> Result<(), Problem> {
        self.spend(limits::VALUE_WEIGHT + scalar.text_length())?;
        let line = self.line;
        let (count, next) = match self.open.last_mut().map(|open| &mut open.content) {
            Some(Content::Entries(entries, next @ None)) => (entries.len(), next),
            None if matches!(scalar, Scalar::Null) => return Ok(()),
            _ => {
                let value = scalar.into_value().map_err(|cause| self.problem(cause))?;
                return self.add(T::scalar(value, line), 0);
            }
        };
        if let Scalar::Merge = scalar {
            *next = Some((Key::Merge, line));
            return Ok(());
        }
        let key = scalar
            .into_key()
            .ok_or_else(|| Problem::new(line, BAD_KEY))?;
        let respelt = written.filter(|written| *written != key).map(str::to_owned);
        *next = Some((Key::Text(key), line));
        if let Some(written) = respelt {
            self.remark(self.path(), line, Oddity::Respelt { written })?;
        }
        self.spend(limits::entry_weight(count))
    }

    fn alias(&mut self, name: &str) -> Result<(), Problem> {
        let (height, weight) = match self.anchors.get(name) {
            // No message quotes the text, since it may be a Secret's.
            None => {
                return Err(self.problem("this alias has no anchor above; quote it if it is text"));
            }
            Some(Anchored::Unfinished) => {
                return Err(self.problem("an alias is inside its own anchor"));
            }
            Some(Anchored::Scalar(scalar)) => (0, limits::VALUE_WEIGHT + scalar.text_length()),
            Some(&Anchored::Node { height, weight, .. }) => (height, weight),
        };
        self.unused_anchors.remove(name);
        self.check_depth(height)?;
        self.spend_on_copy(weight)?;
        match self.anchors[name].clone() {
            Anchored::Node { tree, .. } => {
                self.spend(weight)?;
                self.add(tree, height)
            }
            // Only a `<<` that is written out merges.
            Anchored::Scalar(Scalar::Merge) => self.scalar(Scalar::Text("<<".into()), None),
            Anchored::Scalar(scalar) => self.scalar(scalar, None),
            Anchored::Unfinished => Ok(()),
        }
    }

    fn start(
        &mut self,
        content: Content<T>,
        anchor: Option<&str>,
        weight: usize,
    ) -> Result<(), Problem> {
        self.check_depth(1)?;
        let anchor = anchor.map(str::to_owned);
        if let Some(anchor) = anchor.clone() {
            self.anchors.insert(anchor, Anchored::Unfinished);
        }
        self.open.push(Open {
            content,
            line: self.line,
            anchor,
            memory_before: self.spent.memory,
            height: 1,
        });
        self.spend(limits::VALUE_WEIGHT + weight)
    }

    fn end(&mut self) -> Result<(), Problem> {
        let Some(open) = self.open.pop() else {
            return Ok(());
        };
        let Open { line, height, .. } = open;
        self.line = line;
        let tree = match open.content {
            Content::Items(items) => T::list(items, line),
            Content::Entries(entries, _) => T::mapping(self.last_of_each_key(entries)?, line),
        };
        // An anchor inside it may have taken the name, and the later one counts.
        let is_own = |name: &String| matches!(self.anchors.get(name), Some(Anchored::Unfinished));
        if let Some(name) = open.anchor.filter(is_own) {
            let weight = self.spent.memory - open.memory_before;
            self.spend_on_copy(weight)?;
            let tree = tree.clone();
            let copy = Anchored::Node {
                tree,
                height,
                weight,
            };
            self.anchors.insert(name, copy);
        }
        self.add(tree, height)
    }

    fn last_of_each_key(&mut self, mut all: Vec<Entry<T>>) -> Result<Vec<(String, T)>, Problem> {
        all.sort_by(|a, b| a.key.cmp(&b.key));
        for same in all.chunk_by(|a, b| a.key == b.key) {
            let mut lines = same.iter().filter_map(|entry| entry.line);
            let mut earlier_line = lines.next().unwrap_or_default();
            for line in lines {
                let path = self.path().field(&same[0].key);
                self.remark(path, line, Oddity::Repeated { earlier_line })?;
                earlier_line = line;
            }
        }
        all.dedup_by(|later, kept| {
            let is_same = later.key == kept.key;
            if is_same {
                std::mem::swap(later, kept);
            }
            is_same
        });
        let entries = all.into_iter().map(|entry| (entry.key, entry.value));
        Ok(entries.collect())
    }

    /// Puts a finished value in its place.
    fn add(&mut self, tree: T, height: usize) -> Result<(), Problem> {
        let Some(parent) = self.open.last_mut() else {
            self.anchors = HashMap::new();
            self.remarks
                .extend(std::mem::take(&mut self.unused_anchors).into_values());
            self.documents.push(Parsed {
                root: tree,
                remarks: std::mem::take(&mut self.remarks),
                span: None,
            });
            return self.spend(limits::DOCUMENT_WEIGHT);
        };
        parent.height = parent.height.max(height + 1);
        match &mut parent.content {
            Content::Items(items) => items.push(tree),
            Content::Entries(entries, next) => match next.take() {
                None => return Err(self.problem(BAD_KEY)),
                Some((Key::Text(key), line)) => entries.push(Entry {
                    key,
                    value: tree.under_key(line),
                    line: Some(line),
                }),
                Some((Key::Merge, line)) => merge(tree, entries)
                    .ok_or_else(|| Problem::new(line, "`<<` takes a mapping or a list of them"))?,
            },
        }
        Ok(())
    }

    /// The path of the value that comes next.
    fn path(&self) -> FieldPath {
        let step = |open: &Open<T>| match &open.content {
            Content::Items(items) => Some(Segment::Index(items.len())),
            Content::Entries(_, Some((Key::Text(key), _))) => Some(Segment::Field(key.clone())),
            Content::Entries(..) => None,
        };
        self.open.iter().filter_map(step).collect()
    }

    fn remark(&mut self, path: FieldPath, line: u64, oddity: Oddity) -> Result<(), Problem> {
        let weight = |step: &Segment| limits::VALUE_WEIGHT + step.key().map_or(0, str::len);
        self.spend(limits::REMARK_WEIGHT + path.segments().iter().map(weight).sum::<usize>())?;
        self.remarks.push(Remark { path, line, oddity });
        Ok(())
    }
}

/// As in kubectl, merged keys replace those above the `<<`, and the first of a list wins.
fn merge<T: Tree>(sources: T, entries: &mut Vec<Entry<T>>) -> Option<()> {
    for source in sources.into_items().into_iter().rev() {
        let merged = source.into_entries()?.into_iter();
        entries.extend(merged.map(|(key, value)| Entry {
            key,
            value,
            line: None,
        }));
    }
    Some(())
}
