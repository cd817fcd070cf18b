//! Builds values from the YAML parser's events, as kubectl does.
//!
//! serde-saphyr's own resolver differs from kubectl's on `089`, `123e4567`, mixed-case booleans and
//! the order of merge keys, and a visitor no longer sees the text that it would need to mend that.

use std::collections::HashMap;

use crd2rs_schema::Segment;
use serde_json::{Map, Value};
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, StrInput};

use super::outline::Outline;
use super::{limits, scalar};

pub(super) struct Problem {
    pub line: u64,
    pub cause: String,
}

#[derive(Clone)]
pub(super) struct Node {
    pub value: Value,
    pub outline: Outline,
    /// The levels below it.
    height: usize,
}

/// Each document in `text` that is not empty. Outlines have children only `with_lines`.
pub(super) fn documents(text: &str, with_lines: bool) -> Result<Vec<Node>, Problem> {
    let parser = Parser::new_from_str(text);
    let mut builder = Builder {
        parser,
        with_lines,
        anchors: HashMap::new(),
        line: 1,
        memory: 0,
        alias_memory: 0,
    };
    let mut documents = Vec::new();
    loop {
        match builder.next()? {
            Event::StreamEnd { .. } => return Ok(documents),
            event if event.is_node() => {
                documents
                    .extend(Some(builder.node(event, 1)?).filter(|node| !node.value.is_null()));
                builder.anchors.clear();
            }
            _ => {}
        }
    }
}

struct Builder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    with_lines: bool,
    /// Each with the memory that a copy takes.
    anchors: HashMap<usize, (Node, usize)>,
    /// That of the last event.
    line: u64,
    memory: usize,
    alias_memory: usize,
}

impl<'a> Builder<'a> {
    fn problem(&self, cause: impl Into<String>) -> Problem {
        Problem {
            line: self.line,
            cause: cause.into(),
        }
    }

    fn next(&mut self) -> Result<Event<'a>, Problem> {
        loop {
            let next = self
                .parser
                .next()
                .ok_or_else(|| self.problem("it ends too soon"))?;
            let (event, span) = next.map_err(|error| Problem {
                line: error.marker().line() as u64,
                cause: error.info(),
            })?;
            self.line = span.start.line() as u64;
            // Comments are events too, if another crate in the build asks for them.
            if event.is_node()
                || matches!(
                    event,
                    Event::SequenceEnd { .. } | Event::MappingEnd { .. } | Event::StreamEnd { .. }
                )
            {
                return Ok(event);
            }
        }
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Problem> {
        self.memory += bytes;
        if self.memory > limits::MEMORY {
            Err(self.problem(limits::too_large()))
        } else {
            Ok(())
        }
    }

    fn spend_on_copy(&mut self, bytes: usize) -> Result<(), Problem> {
        self.alias_memory += bytes;
        if self.alias_memory > limits::ALIAS_MEMORY {
            return Err(self.problem(format!(
                "its aliases expand to more than {} MiB",
                limits::ALIAS_MEMORY >> 20
            )));
        }
        Ok(())
    }

    fn node(&mut self, event: Event<'a>, depth: usize) -> Result<Node, Problem> {
        let (anchor, memory_before) = (event.anchor_id(), self.memory);
        self.spend(limits::VALUE_WEIGHT)?;
        let mut node = Node {
            value: Value::Null,
            outline: Outline::at(self.line),
            height: 0,
        };
        match event {
            Event::Scalar {
                value, style, tag, ..
            } => {
                self.spend(value.len())?;
                node.value = scalar::resolve(&value, style, tag.as_deref())
                    .map_err(|cause| self.problem(cause))?;
            }
            Event::Alias { anchor_id, .. } => node = self.alias(anchor_id, depth)?,
            _ if depth > limits::DEPTH => return Err(self.problem(limits::too_deep())),
            Event::SequenceStart { .. } => self.sequence(&mut node, depth)?,
            _ => self.mapping(&mut node, depth)?,
        }
        if let Some(anchor) = anchor {
            let weight = self.memory - memory_before;
            self.spend_on_copy(weight)?;
            self.anchors.insert(anchor, (node.clone(), weight));
        }
        Ok(node)
    }

    fn alias(&mut self, anchor: usize, depth: usize) -> Result<Node, Problem> {
        let (node, weight) = self
            .anchors
            .get(&anchor)
            .ok_or_else(|| self.problem("an alias is inside its own anchor"))?;
        if depth + node.height > limits::DEPTH + 1 {
            return Err(self.problem(limits::too_deep()));
        }
        let weight = *weight;
        self.spend_on_copy(weight)?;
        self.spend(weight)?;
        Ok(self.anchors[&anchor].0.clone())
    }

    fn sequence(&mut self, node: &mut Node, depth: usize) -> Result<(), Problem> {
        let mut items = Vec::new();
        node.height = 1;
        while let Some(event) = Some(self.next()?).filter(Event::is_node) {
            let item = self.node(event, depth + 1)?;
            node.height = node.height.max(item.height + 1);
            if self.with_lines {
                node.outline
                    .children
                    .push((Segment::Index(items.len()), item.outline));
            }
            items.push(item.value);
        }
        node.value = items.into();
        Ok(())
    }

    fn mapping(&mut self, node: &mut Node, depth: usize) -> Result<(), Problem> {
        self.spend(limits::MAPPING_WEIGHT)?;
        let mut fields = Map::new();
        node.height = 1;
        while let Some(event) = Some(self.next()?).filter(Event::is_node) {
            let is_merge = matches!(event.scalar(), Some(("<<", ScalarStyle::Plain { .. })));
            let line = self.line;
            let key = match self.node(event, depth + 1)?.value {
                Value::String(text) => text,
                // Resolved like any scalar and then written as text, so `on` is "true".
                scalar @ (Value::Bool(_) | Value::Number(_)) => scalar.to_string(),
                _ => {
                    return Err(Problem {
                        line,
                        cause: "a key must be a string, a number or a boolean".into(),
                    });
                }
            };
            let event = self.next()?;
            let child = self.node(event, depth + 1)?;
            node.height = node.height.max(child.height + 1);
            if is_merge {
                merge(child.value, child.outline, &mut fields, &mut node.outline).ok_or_else(
                    || Problem {
                        line,
                        cause: "`<<` takes a mapping or a list of them".into(),
                    },
                )?;
                continue;
            }
            if self.with_lines {
                // A block starts below its key, and people look for the key.
                node.outline.children.push((
                    Segment::Field(key.clone()),
                    Outline {
                        line,
                        ..child.outline
                    },
                ));
            }
            fields.insert(key, child.value);
        }
        // Another crate in the build may have switched on serde_json's `preserve_order`.
        fields.sort_keys();
        node.value = fields.into();
        Ok(())
    }
}

/// As in kubectl, merged keys replace those above the `<<`, and the first of a list wins.
fn merge(
    source: Value,
    mut lines: Outline,
    fields: &mut Map<String, Value>,
    outline: &mut Outline,
) -> Option<()> {
    match source {
        Value::Object(merged) => {
            fields.extend(merged);
            outline.children.append(&mut lines.children);
        }
        Value::Array(sources) => {
            for source in sources.into_iter().rev() {
                source.as_object()?;
                merge(
                    source,
                    lines
                        .children
                        .pop()
                        .map(|(_, lines)| lines)
                        .unwrap_or_default(),
                    fields,
                    outline,
                )?;
            }
        }
        _ => return None,
    }
    Some(())
}
