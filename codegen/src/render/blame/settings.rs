//! Finds a rendered value among the settings of a kustomization, such as its `namespace` or its labels.

use crd2rs_schema::Segment;
use serde_json::Value;

use super::fragment::{child, spelled};

/// The fields of a kustomization, and of Flux's, that put values into objects.
const FIELDS: [&str; 12] = [
    "targetNamespace",
    "namespace",
    "namePrefix",
    "nameSuffix",
    "images",
    "replicas",
    "labels",
    "commonLabels",
    "commonAnnotations",
    "commonMetadata",
    "configMapGenerator",
    "secretGenerator",
];

/// Each key with its value. The value is `None` if the key is at fault.
pub(super) struct Wanted<'a>(Vec<(Option<&'a str>, Option<String>)>);

impl<'a> Wanted<'a> {
    /// `None` where the object has nothing at the path. Of a selector or another mapping, each entry is wanted.
    pub fn new(rendered: &'a Value, path: &'a [Segment], is_about_key: bool) -> Option<Self> {
        let value = Some(path.iter().fold(rendered, child)).filter(|value| !value.is_null())?;
        Some(Self(match value.get("matchLabels").unwrap_or(value) {
            Value::Object(entries) if !is_about_key => entries
                .iter()
                .map(|(key, value)| (Some(&**key), Some(spelled(value))))
                .collect(),
            _ => vec![(path.last()?.key(), (!is_about_key).then(|| spelled(value)))],
        }))
    }

    pub fn find_in(&self, settings: &Value) -> Option<Vec<Segment>> {
        FIELDS
            .iter()
            .find_map(|field| self.find(Segment::Field((*field).to_owned()), settings.get(field)?))
    }

    fn find(&self, step: Segment, setting: &Value) -> Option<Vec<Segment>> {
        let rest = match setting {
            Value::Array(items) => items
                .iter()
                .enumerate()
                .find_map(|(index, item)| self.find(Segment::Index(index), item)),
            Value::Object(fields) => fields
                .iter()
                .find_map(|(key, value)| self.find(Segment::Field(key.clone()), value)),
            scalar => self.is_set_by(step.key(), &spelled(scalar)).then(Vec::new),
        };
        Some([vec![step], rest?].concat())
    }

    fn is_set_by(&self, key: Option<&str>, text: &str) -> bool {
        // A part of a name or of an image is to blame only if it is odd by itself.
        let is_odd = text.contains(|c: char| !matches!(c, 'a'..='z' | '0'..='9' | '-' | '.' | '/'));
        self.0.iter().any(|(own, value)| {
            let is_literal = text
                .split_once('=')
                .is_some_and(|(name, _)| Some(name) == *own);
            is_literal
                || value
                    .as_ref()
                    .map_or(key.is_some() && key == *own, |value| {
                        value == text || (is_odd && value.contains(text))
                    })
        })
    }
}
