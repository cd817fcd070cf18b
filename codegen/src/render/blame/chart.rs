//! Finds the template, or the value, that something in Helm's output comes from.

use std::path::PathBuf;

use crd2rs_schema::Segment;
use serde_json::Value;

use super::fragment::{child, spelled};
use crate::Diagnostic;
use crate::render::builder::TOP;
use crate::render::chart::VALUES;
use crate::render::kustomization::documents;
use crate::render::repository::Repository;
use crate::render::unit::{Place, Unit};
use crate::source::document::Document;
use crate::text::Text;

/// Helm's paths start with the chart's name in place of its folder.
fn file(unit: &Unit, path: &str) -> Option<PathBuf> {
    Some(unit.stage.folder.join(path.split_once('/')?.1)).filter(|file| file.is_file())
}

/// The chart's own values, if they can be read.
pub(super) fn values(unit: &Unit, repository: &Repository) -> Option<Document> {
    let documents = documents(&unit.stage.folder.join(VALUES), repository);
    documents.ok()?.into_iter().next()
}

pub(super) fn place(
    unit: &Unit,
    document: &Document,
    path: &[Segment],
    values: Option<&Document>,
    repository: &Repository,
) -> Place {
    let before = unit
        .output
        .lines()
        .take(document.origin.line().unwrap_or(0) as usize);
    let source = before
        .filter_map(|line| line.strip_prefix("# Source: "))
        .last();
    // Helm names a file of `crds` from the chart's folder in some versions.
    let Some(template) =
        source.and_then(|source| file(unit, source).or_else(|| file(unit, &format!("/{source}"))))
    else {
        return unit.place.clone();
    };
    let (text, rendered) = (
        Text::read(&template)
            .map(|text| text.text)
            .unwrap_or_default(),
        path.iter().fold(&document.value, child),
    );
    let at = |line| Place {
        line,
        ..Place::whole(&repository.shown(&template))
    };
    let lines_of = |key: &str| {
        let value_in = |line: &str| {
            Some(
                line.trim_start_matches([' ', '-'])
                    .strip_prefix(key)?
                    .strip_prefix(':')?
                    .trim()
                    .to_owned(),
            )
        };
        Vec::from_iter(
            (1..)
                .zip(text.lines())
                .filter_map(|(number, line)| Some((number, value_in(line)?))),
        )
    };
    let mut keys = path.iter().rev().filter_map(Segment::key);
    let key = keys.clone().next().unwrap_or_default();
    let lines = lines_of(key);
    if let Some((number, _)) = lines
        .iter()
        .find(|(_, written)| written.trim_matches(['"', '\'']) == spelled(rendered))
    {
        return at(Some(*number));
    }
    let in_values = values.filter(|_| !rendered.is_null()).and_then(|values| {
        let named = lines.iter().filter_map(|(_, written)| {
            written
                .split_once(".Values.")?
                .1
                .split([' ', '}', '|', ')'])
                .next()
        });
        let mut named = named
            .map(|name| Vec::from_iter(name.split('.').map(|key| Segment::Field(key.to_owned()))));
        let is_used = |inside: &Vec<Segment>| {
            Some(inside.iter().fold(&values.value, child)).is_some_and(|value| {
                !value.is_null() && spelled(rendered).contains(&spelled(value))
            })
        };
        let inside = named
            .find(is_used)
            .or_else(|| find(&values.value, key, rendered))?;
        Some(Place::of(&values.origin.at(&inside)))
    });
    in_values.unwrap_or_else(|| at(keys.find_map(|key| Some(lines_of(key).first()?.0))))
}

/// The path of a `key` that has this value.
fn find(values: &Value, key: &str, wanted: &Value) -> Option<Vec<Segment>> {
    let fields = values
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, value)| (Segment::Field(name.clone()), value));
    let items = values
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(index, item)| (Segment::Index(index), item));
    fields.chain(items).find_map(|(step, value)| {
        let rest = if step.key() == Some(key) && value == wanted {
            Vec::new()
        } else {
            find(value, key, wanted)?
        };
        Some([vec![step], rest].concat())
    })
}

pub(super) fn failure(unit: &Unit, said: &str, repository: &Repository) -> Diagnostic {
    let named = |word: &str| {
        let mut parts = word.trim_matches(['(', ')', ':']).split(':');
        let file = repository.shown(&file(unit, parts.next()?)?);
        Some(Place {
            line: parts.next().and_then(|line| line.parse().ok()),
            ..Place::whole(&file)
        })
    };
    let unreadable = || {
        documents(&unit.stage.folder.join(VALUES), repository)
            .err()
            .filter(|error| error.line().is_some())
    };
    let cause = said
        .split_once("Error: ")
        .map_or(said, |(_, cause)| cause)
        .trim_end_matches(" Use --debug flag to render out invalid YAML");
    let cause = cause.replace(TOP, &repository.shown(&unit.stage.top).to_string_lossy());
    let place = said
        .split(' ')
        .find_map(named)
        .unwrap_or(unit.place.clone());
    unreadable().unwrap_or_else(|| place.diagnostic(format!("Helm cannot render this: {cause}")))
}
