//! Reads one YAML document as kubectl's parser, go-yaml, does.
//!
//! That is a port of an early libyaml. libyaml does the reading here, and this module settles the
//! few points on which the two have drifted apart.

use std::borrow::Cow;

use super::builder::{Builder, Event};
use super::everyday;
use super::libyaml::{Failure, Parser, Place, Style, Token};
use super::problem::Problem;
use super::scalar::{CORE_TAGS, Scalar};
use super::tree::Tree;

use crate::sorting;

/// Only go-yaml takes `"\'"` and `[a:]`. Noncharacters stand in for the `\` and the `:` there.
const BACKSLASH: char = '\u{fdd0}';
const COLON: char = '\u{fdd1}';
/// libyaml's words for where it wants a value between brackets, which mean little to a user.
const FLOW_NODE: &str = "while parsing a flow node";

pub(super) fn document<T: Tree>(
    text: &str,
    first_line: u64,
    builder: &mut Builder<T>,
) -> Result<(), Problem> {
    // kubectl ends the last line, which shows in a block scalar.
    let mut text = Cow::from(text);
    if !text.ends_with('\n') {
        text.to_mut().push('\n');
    }
    let checkpoint = builder.checkpoint();
    if everyday::document(&text, first_line, builder).is_some() {
        return Ok(());
    }
    builder.go_back(checkpoint);
    document_by_libyaml(&text, first_line, builder)
}

pub(super) fn document_by_libyaml<T: Tree>(
    text: &str,
    first_line: u64,
    builder: &mut Builder<T>,
) -> Result<(), Problem> {
    let checkpoint = builder.checkpoint();
    let reading = |text, is_masked| Reading {
        text,
        first_line,
        is_masked,
    };
    let masked;
    let ignored = match reading(text, false).feed(builder) {
        Err(problem) if !problem.is_limit && !text.contains([BACKSLASH, COLON]) => {
            masked = mask(text).ok_or(problem)?;
            builder.go_back(checkpoint);
            reading(&masked, true).feed(builder)
        }
        other => other,
    };
    if let Some(line) = ignored? {
        builder.ignore_from(line, checkpoint);
    }
    Ok(())
}

/// `None` if there is nothing to mask.
fn mask(text: &str) -> Option<String> {
    let colons = text.match_indices(':').filter(|(index, _)| {
        let follows_a_value = text[..*index].ends_with(['"', '\'', ']', '}']);
        text[index + 1..].starts_with([',', ']', '}']) && !follows_a_value
    });
    let mut places: Vec<_> = colons.map(|(index, _)| (index, COLON)).collect();
    places.extend(escapes(text, '\'').map(|index| (index, BACKSLASH)));
    sorting::by(&mut places, Ord::cmp);
    let (mut masked, mut copied) = (String::new(), 0);
    for (index, stand_in) in places {
        masked.push_str(&text[copied..index]);
        masked.push(stand_in);
        copied = index + 1;
    }
    (copied > 0).then(|| masked + &text[copied..])
}

/// The places of the backslashes that would escape `wanted` between double quotes.
fn escapes(text: &str, wanted: char) -> impl Iterator<Item = usize> {
    text.match_indices(wanted).filter_map(|(index, _)| {
        let backslashes = index - text[..index].trim_end_matches('\\').len();
        (backslashes % 2 == 1).then(|| index - 1)
    })
}

struct Reading<'a> {
    text: &'a str,
    first_line: u64,
    is_masked: bool,
}

impl Reading<'_> {
    /// Gives the line of any text after the document, which go-yaml never looks at.
    fn feed<T: Tree>(&self, builder: &mut Builder<T>) -> Result<Option<u64>, Problem> {
        let mut parser = Parser::new(self.text);
        let mut flow_levels = 0_usize;
        loop {
            let parsed = parser.next().map_err(|failure| self.problem(failure))?;
            let line = self.first_line + parsed.line();
            let (token, anchor) = parsed.token();
            let event = match token {
                Token::StreamStart | Token::DocumentStart => continue,
                Token::StreamEnd => return Ok(None),
                Token::DocumentEnd => break,
                Token::Alias(name) => Event::Alias(name),
                Token::List { is_flow } => {
                    flow_levels += usize::from(is_flow);
                    Event::List
                }
                Token::Mapping { is_flow } => {
                    flow_levels += usize::from(is_flow);
                    Event::Mapping
                }
                Token::End => {
                    flow_levels = flow_levels.saturating_sub(1);
                    Event::End
                }
                Token::Scalar { text, style, tag } => {
                    let source = self.text.get(parsed.span()).unwrap_or_default();
                    let scalar = check_spelling(text, source, style, flow_levels > 0)
                        .and_then(|()| self.scalar(text, style, tag))
                        .map_err(|cause| Problem::new(line, cause))?;
                    builder.note_prefix(
                        tag.is_some_and(|tag| !tag.starts_with(CORE_TAGS)),
                        anchor,
                        line,
                    )?;
                    let is_as_written = style == Style::Plain && !text.contains([BACKSLASH, COLON]);
                    Event::Scalar(scalar, is_as_written.then_some(text))
                }
            };
            builder.push(event, anchor, line)?;
        }
        Ok(match parser.next() {
            Ok(next) if matches!(next.token().0, Token::StreamEnd) => None,
            Ok(next) => Some(self.first_line + next.line()),
            Err(failure) => Some(self.problem(failure).line),
        })
    }

    fn scalar(&self, text: &str, style: Style, tag: Option<&str>) -> Result<Scalar, String> {
        let mut text = Cow::from(text);
        if self.is_masked {
            let is_escape = style == Style::DoubleQuoted;
            let unmasked = text.replace(BACKSLASH, if is_escape { "" } else { "\\" });
            text = unmasked.replace(COLON, ":").into();
        }
        let tag = tag.map(|tag| tag.strip_prefix(CORE_TAGS).unwrap_or_default());
        let scalar = Scalar::resolve(&text, style == Style::Plain, tag)?;
        match tag.filter(|tag| !scalar.fits(tag)) {
            Some(tag) => Err(format!("the value is not a `!!{tag}`")),
            None => Ok(scalar),
        }
    }

    fn problem(&self, failure: Failure) -> Problem {
        let breaks = |end| (self.text.bytes().take(end)).filter(|byte| *byte == b'\n');
        let line = match failure.at {
            // The end of the text is on no line of its own.
            Place::Line(line) => line.min(breaks(self.text.len() - 1).count() as u64),
            Place::Byte(offset) => breaks(offset).count() as u64,
        };
        if failure
            .context
            .as_ref()
            .is_some_and(|(context, _)| context == FLOW_NODE)
        {
            let cause = "a `[` or `{` is not closed, or lacks a value";
            return Problem::new(self.first_line + line, cause);
        }
        let context = match failure.context {
            Some((context, start)) if start < line => {
                format!(" {context} that starts on line {}", self.first_line + start)
            }
            Some((context, _)) => format!(" {context}"),
            None => String::new(),
        };
        Problem::new(self.first_line + line, failure.problem + &context)
    }
}

/// Refuses what only libyaml takes.
fn check_spelling(text: &str, source: &str, style: Style, is_in_flow: bool) -> Result<(), String> {
    match style {
        Style::DoubleQuoted if escapes(source, '/').next().is_some() => {
            Err(r"kubectl does not know the escape `\/`; leave out the backslash".to_owned())
        }
        Style::Plain if is_in_flow && text.contains('?') => {
            Err("kubectl takes no `?` in unquoted text between brackets; quote it".to_owned())
        }
        _ => Ok(()),
    }
}
