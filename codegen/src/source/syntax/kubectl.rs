//! Finds a file's documents as kubectl does: JSON values in a row, or YAML between `---` lines.

use super::builder::{Builder, Parsed, Span};
use super::problem::Problem;
use super::tree::Tree;
use super::{go_yaml, json};

const JSON_SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// The text that is still to be read.
struct Rest<'a> {
    text: &'a str,
    offset: usize,
    line: u64,
}

impl Rest<'_> {
    fn take(&mut self, length: usize, is_json: bool) -> Span {
        let (taken, rest) = self.text.split_at(length);
        let (bytes, line) = (self.offset..self.offset + length, self.line);
        self.line += memchr::memchr_iter(b'\n', taken.as_bytes()).count() as u64;
        (self.text, self.offset) = (rest, bytes.end);
        Span {
            bytes,
            line,
            is_json,
        }
    }
}

/// Each document in `text` that is not empty.
pub(in crate::source) fn documents<T: Tree>(text: &str) -> Result<Vec<Parsed<T>>, Problem> {
    let mut builder = Builder::new();
    let mut rest = Rest {
        text,
        offset: 0,
        line: 1,
    };
    if text.trim_start().starts_with('{') {
        read_json(&mut rest, &mut builder)?;
    }
    while !rest.text.is_empty() {
        let (length, separator) = next_document(&rest)?;
        let (span, checkpoint) = (rest.take(length, false), builder.checkpoint());
        go_yaml::document(&text[span.bytes.clone()], span.line, &mut builder)?;
        builder.place(span, checkpoint);
        rest.take(separator, false);
    }
    Ok(builder.finish())
}

/// Reads one of the documents of `text` again.
pub(in crate::source) fn document_at<T: Tree>(text: &str, span: &Span) -> Option<Parsed<T>> {
    let (mut builder, text) = (Builder::new(), &text[span.bytes.clone()]);
    match span.is_json {
        true => json::value(text, span.line, &mut builder).map(drop).ok()?,
        false => go_yaml::document(text, span.line, &mut builder).ok()?,
    }
    builder.finish().pop()
}

/// kubectl turns to YAML if the first or the second value is not JSON, and no later.
fn read_json<T: Tree>(rest: &mut Rest, builder: &mut Builder<T>) -> Result<(), Problem> {
    let mut count = 0;
    while !rest.text.trim_start_matches(JSON_SPACE).is_empty() {
        let checkpoint = builder.checkpoint();
        match json::value(rest.text, rest.line, builder) {
            Ok(length) => builder.place(rest.take(length, true), checkpoint),
            Err(problem) if problem.is_limit || count > 1 => return Err(problem),
            Err(_) => {
                builder.go_back(checkpoint);
                let text = rest.text.trim_start_matches([' ', '\t', '\r']);
                rest.take(
                    rest.text.len() - text.strip_prefix('\n').unwrap_or(text).len(),
                    false,
                );
                return Ok(());
            }
        }
        count += 1;
    }
    rest.text = "";
    Ok(())
}

/// The lengths of the next document and of the `---` line after it.
fn next_document(rest: &Rest) -> Result<(usize, usize), Problem> {
    let starts = memchr::memmem::find_iter(rest.text.as_bytes(), "\n---").map(|index| index + 1);
    for start in rest
        .text
        .starts_with("---")
        .then_some(0)
        .into_iter()
        .chain(starts)
    {
        let text = rest.text[start..]
            .split_inclusive('\n')
            .next()
            .unwrap_or_default();
        let after = text["---".len()..].trim();
        if !after.is_empty() && !after.starts_with('#') {
            let line = rest.line + rest.text[..start].matches('\n').count() as u64;
            let cause = "kubectl allows only a comment after `---`; start a new line there";
            return Err(Problem::new(line, cause));
        }
        if start > 0 {
            return Ok((start, text.len()));
        }
    }
    Ok((rest.text.len(), 0))
}
