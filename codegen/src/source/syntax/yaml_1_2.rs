//! Reads the YAML 1.2 that kubectl refuses, with the meaning that kubectl gives to scalars.

use granit_parser::{Parser, ScalarStyle};

use super::builder::{Builder, Event, Parsed};
use super::problem::Problem;
use super::scalar::{CORE_TAGS, Scalar};
use super::tree::Tree;

pub(super) fn documents<T: Tree>(text: &str) -> Result<Vec<Parsed<T>>, Problem> {
    let mut builder = Builder::new();
    for next in Parser::new_from_str(text) {
        let (parsed, span) =
            next.map_err(|error| Problem::new(error.marker().line() as u64, error.info()))?;
        let line = span.start.line() as u64;
        let alias;
        let event = match &parsed {
            granit_parser::Event::Scalar {
                value, style, tag, ..
            } => {
                let is_plain = matches!(style, ScalarStyle::Plain { .. });
                let tag = tag.as_ref().map(|tag| tag.suffix_in_namespace(CORE_TAGS));
                let tag = tag.map(Option::unwrap_or_default);
                let scalar = Scalar::resolve(value, is_plain, tag.as_deref())
                    .map_err(|cause| Problem::new(line, cause))?;
                Event::Scalar(scalar, is_plain.then_some(value))
            }
            granit_parser::Event::Alias { anchor_id, .. } => {
                alias = anchor_id.to_string();
                Event::Alias(&alias)
            }
            granit_parser::Event::SequenceStart { .. } => Event::List,
            granit_parser::Event::MappingStart { .. } => Event::Mapping,
            granit_parser::Event::SequenceEnd { .. } | granit_parser::Event::MappingEnd { .. } => {
                Event::End
            }
            _ => continue,
        };
        let anchor = parsed.anchor_id().map(|id| id.to_string());
        builder.push(event, anchor.as_deref(), line)?;
    }
    Ok(builder.finish())
}
