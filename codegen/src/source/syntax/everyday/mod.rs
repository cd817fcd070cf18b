//! Reads the YAML that nearly all manifests and CRDs are, several times faster than libyaml.
//!
//! It decides nothing. At an anchor, a tag, a mistake or any other rarity it gives up, and libyaml
//! reads the document instead. A seeded test and `fuzz/` hold the two to the same values and lines.

mod cursor;
mod scalars;

use std::borrow::Cow;

use self::cursor::Cursor;
use super::builder::{Builder, Event};
use super::scalar::Scalar;
use super::tree::Tree;

/// libyaml looks no further than 1,024 characters for a key's colon.
const KEY_BYTES: usize = 1000;

/// `text` is one document, and ends with a line break. After `None` the builder must go back.
pub(super) fn document<T: Tree>(
    text: &str,
    first_line: u64,
    builder: &mut Builder<T>,
) -> Option<()> {
    let mut at = Cursor::new(text, first_line)?;
    if text.starts_with("---\n") {
        at.advance(3);
        at.end_line()?;
    }
    at.skip_to_content();
    let mut reader = Reader { at, builder };
    match (reader.at.indent(), reader.at.peek()) {
        (None, _) => {}
        (_, b'{') => reader.value_in_line(0)?,
        (Some(column), _) => reader.mapping(column)?,
    }
    reader.at.indent().is_none().then_some(())
}

/// Each method for a block node leaves the cursor at the next line that has content.
struct Reader<'a, T> {
    at: Cursor<'a>,
    builder: &'a mut Builder<T>,
}

impl<T: Tree> Reader<'_, T> {
    fn push(&mut self, event: Event, line: u64) -> Option<()> {
        self.builder.push(event, None, line).ok()
    }

    fn plain(&mut self, text: &str, line: u64) -> Option<()> {
        self.push(
            Event::Scalar(Scalar::resolve(text, true, None).ok()?, Some(text)),
            line,
        )
    }

    fn text(&mut self, text: impl Into<String>, line: u64) -> Option<()> {
        self.push(Event::Scalar(Scalar::Text(text.into()), None), line)
    }

    /// `parent` is the column of the mapping or list around it.
    fn node(&mut self, parent: usize) -> Option<()> {
        match self.at.column() {
            column if self.at.is_at_dash() => self.list(column),
            column if key(&mut self.at.clone()).is_some() => self.mapping(column),
            _ => self.value_in_line(parent),
        }
    }

    fn mapping(&mut self, column: usize) -> Option<()> {
        self.push(Event::Mapping, self.at.line)?;
        while self.at.indent() == Some(column) {
            let line = self.at.line;
            match key(&mut self.at)? {
                Key::Plain(text) => self.plain(text, line)?,
                Key::Quoted(text) => self.text(text, line)?,
            }
            if self.at.finish_line().is_none() {
                self.value_in_line(column)?;
            } else if self.at.indent() == Some(column) && self.at.is_at_dash() {
                self.list(column)?;
            } else {
                self.value_below(column, line)?;
            }
        }
        self.end(column)
    }

    fn list(&mut self, column: usize) -> Option<()> {
        self.push(Event::List, self.at.line)?;
        while self.at.indent() == Some(column) && self.at.is_at_dash() {
            let line = self.at.line;
            self.at.advance(1);
            match self.at.finish_line() {
                Some(()) => self.value_below(column, line)?,
                None => self.node(column)?,
            }
        }
        self.end(column)
    }

    fn end(&mut self, column: usize) -> Option<()> {
        (self.at.indent() <= Some(column)).then_some(())?;
        self.push(Event::End, self.at.line)
    }

    fn value_below(&mut self, parent: usize, line: u64) -> Option<()> {
        match self.at.indent() > Some(parent) {
            true => self.node(parent),
            false => self.plain("", line),
        }
    }

    fn value_in_line(&mut self, parent: usize) -> Option<()> {
        let line = self.at.line;
        match self.at.peek() {
            b'|' | b'>' => {
                let text = scalars::block(&mut self.at, parent)?;
                self.at.skip_to_content();
                return self.text(text, line);
            }
            b'"' | b'\'' | b'[' | b'{' => self.flow_node()?,
            _ => {
                let text = scalars::plain(&mut self.at, parent)?;
                self.plain(&text, line)?;
            }
        }
        self.at.finish_line()
    }

    fn flow_node(&mut self) -> Option<()> {
        let line = self.at.line;
        let (event, close) = match self.at.peek() {
            b'[' => (Event::List, b']'),
            b'{' => (Event::Mapping, b'}'),
            b'"' | b'\'' => {
                let text = scalars::quoted(&mut self.at)?;
                return self.text(text, line);
            }
            _ => {
                let word = scalars::word(&mut self.at)?;
                return self.plain(word, line);
            }
        };
        self.push(event, line)?;
        self.at.advance(1);
        self.at.skip_white();
        while !self.at.take(close) {
            if close == b'}' {
                self.flow_key()?;
            }
            self.flow_node()?;
            self.at.skip_white();
            (self.at.peek() == close || self.at.take(b',')).then_some(())?;
            self.at.skip_white();
        }
        self.push(Event::End, line)
    }

    fn flow_key(&mut self) -> Option<()> {
        let start = self.at.clone();
        self.flow_node()?;
        let is_quoted = matches!(start.peek(), b'"' | b'\'');
        (fits_a_key(&start, &self.at)
            && self.at.take(b':')
            && (is_quoted || self.at.peek() == b' '))
            .then_some(())?;
        self.at.skip_white();
        Some(())
    }
}

enum Key<'a> {
    Plain(&'a str),
    Quoted(Cow<'a, str>),
}

/// It takes the colon too.
fn key<'a>(at: &mut Cursor<'a>) -> Option<Key<'a>> {
    let start = at.clone();
    let key = match at.peek() {
        b'"' | b'\'' => Key::Quoted(scalars::quoted(at)?),
        _ => Key::Plain(scalars::plain_start(at)?),
    };
    (fits_a_key(&start, at) && at.take(b':') && matches!(at.peek(), b' ' | b'\n')).then_some(key)
}

fn fits_a_key(start: &Cursor, end: &Cursor) -> bool {
    start.line == end.line && end.column() - start.column() < KEY_BYTES
}
