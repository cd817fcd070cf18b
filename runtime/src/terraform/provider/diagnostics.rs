//! Problems in a manifest, as diagnostics on the attributes that they came from.

use std::fmt::Write;

use crd2rs_schema::{FieldPath, Segment, terraform as names};

use super::convert::{MANIFEST, Spelling};
use super::messages::{AttributePath, Diagnostic, PathStep, Selector};
use crate::terraform::{Schema, Type};

/// `path` is in wire names.
pub(super) fn at(
    schema: &Schema,
    spelling: Spelling,
    path: &FieldPath,
    message: &str,
    base: Diagnostic,
) -> Diagnostic {
    let holder =
        (spelling != Spelling::Attributes).then(|| Selector::Attribute(MANIFEST.to_owned()));
    let selectors = Vec::from_iter(holder.into_iter().chain(selectors(schema, path)));
    let mut detail = String::new();
    for selector in &selectors {
        let _ = match selector {
            Selector::Attribute(name) => {
                write!(detail, "{}{name}", if detail.is_empty() { "" } else { "." })
            }
            Selector::Key(key) => write!(detail, "[{key:?}]"),
            Selector::Index(index) => write!(detail, "[{index}]"),
        };
    }
    detail.extend([if detail.is_empty() { "" } else { ": " }, message]);
    let steps = selectors
        .into_iter()
        .map(|selector| PathStep {
            selector: Some(selector),
        })
        .collect();
    Diagnostic {
        detail,
        attribute: (!path.is_root()).then_some(AttributePath { steps }),
        ..base
    }
}

fn selectors(schema: &Schema, path: &FieldPath) -> Vec<Selector> {
    let mut selectors = Vec::new();
    let (mut object, mut element) = (Some(schema.root()), None);
    for step in path.segments() {
        let ty = match (step, object) {
            (Segment::Index(index), _) => {
                selectors.push(Selector::Index(*index as i64));
                element
            }
            (Segment::Field(key) | Segment::Key(key), Some(object)) => {
                let attribute = object.wired(key);
                if selectors.is_empty()
                    && attribute.is_none()
                    && object.named(names::EXTRA).is_some()
                {
                    selectors.push(Selector::Attribute(names::EXTRA.to_owned()));
                }
                selectors.push(Selector::Attribute(
                    attribute.map_or(&**key, |(name, _)| name).to_owned(),
                ));
                attribute.map(|(_, attribute)| attribute.ty())
            }
            (Segment::Field(key) | Segment::Key(key), None) => {
                selectors.push(Selector::Key(key.clone()));
                element
            }
            (Segment::Items | Segment::Values, _) => element,
        };
        (object, element) = match ty {
            Some(Type::Object(object)) => (Some(object), None),
            Some(Type::List(element) | Type::Map(element)) => (None, Some(&**element)),
            _ => (None, None),
        };
    }
    selectors
}
