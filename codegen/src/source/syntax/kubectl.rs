//! Finds a file's documents as kubectl does: JSON values in a row, or YAML between `---` lines.

use super::builder::{Builder, Parsed};
use super::problem::Problem;
use super::tree::Tree;
use super::{go_yaml, json};

const JSON_SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// The text that is still to be read.
struct Rest<'a> {
    text: &'a str,
    line: u64,
}

impl<'a> Rest<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.text.split_at(length);
        self.line += taken.bytes().filter(|byte| *byte == b'\n').count() as u64;
        self.text = rest;
        taken
    }
}

pub(super) fn documents<T: Tree>(text: &str) -> Result<Vec<Parsed<T>>, Problem> {
    let mut builder = Builder::new();
    let mut rest = Rest { text, line: 1 };
    if text.trim_start().starts_with('{') {
        read_json(&mut rest, &mut builder)?;
    }
    while !rest.text.is_empty() {
        let (length, separator) = next_document(&rest)?;
        let first_line = rest.line;
        go_yaml::document(rest.take(length), first_line, &mut builder)?;
        rest.take(separator);
    }
    Ok(builder.finish())
}

/// kubectl turns to YAML if the first or the second value is not JSON, and no later.
fn read_json<T: Tree>(rest: &mut Rest, builder: &mut Builder<T>) -> Result<(), Problem> {
    let mut count = 0;
    while !rest.text.trim_start_matches(JSON_SPACE).is_empty() {
        let checkpoint = builder.checkpoint();
        match json::value(rest.text, rest.line, builder) {
            Ok(length) => rest.take(length),
            Err(problem) if problem.is_limit || count > 1 => return Err(problem),
            Err(_) => {
                builder.go_back(checkpoint);
                let text = rest.text.trim_start_matches([' ', '\t', '\r']);
                rest.take(rest.text.len() - text.strip_prefix('\n').unwrap_or(text).len());
                return Ok(());
            }
        };
        count += 1;
    }
    rest.text = "";
    Ok(())
}

/// The lengths of the next document and of the `---` line after it.
fn next_document(rest: &Rest) -> Result<(usize, usize), Problem> {
    let mut length = 0;
    for (line, text) in (rest.line..).zip(rest.text.split_inclusive('\n')) {
        match text.strip_prefix("---").map(str::trim) {
            Some(after) if !after.is_empty() && !after.starts_with('#') => {
                let cause = "kubectl allows only a comment after `---`; start a new line there";
                return Err(Problem::new(line, cause));
            }
            Some(_) if length > 0 => return Ok((length, text.len())),
            _ => length += text.len(),
        }
    }
    Ok((length, 0))
}
