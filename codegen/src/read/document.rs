//! Splits a file into Kubernetes objects.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;
use serde_saphyr::{MessageFormatter, UserMessageFormatter};

use super::position::Origin;
use super::source::{HELM_HINT, Source};
use super::yaml::{self, Json};
use crate::Diagnostic;

/// One document of a file, or one item of a `List`.
pub(crate) struct Document {
    pub value: Value,
    pub origin: Origin,
}

pub(crate) fn read(file: &Path) -> Result<Vec<Document>, Diagnostic> {
    let source = Arc::new(Source::read(file)?);
    let values: Vec<Json> = match json_stream(&source.text) {
        Some(values) => values.into_iter().map(|(_, value)| value).collect(),
        None => yaml::documents(&source.text).map_err(|error| syntax_error(&source, &error))?,
    };
    let mut documents = Vec::new();
    for (index, Json(value)) in values.into_iter().enumerate() {
        unpack(
            Document {
                value,
                origin: Origin::new(source.clone(), index),
            },
            &mut documents,
        );
    }
    Ok(documents)
}

/// JSON objects one after another, which kubectl takes and YAML does not, each with its end.
pub(super) fn json_stream(text: &str) -> Option<Vec<(usize, Json)>> {
    text.trim_start().strip_prefix('{')?;
    let mut stream = serde_json::Deserializer::from_str(text).into_iter();
    let mut values = Vec::new();
    while let Some(value) = stream.next() {
        values.push((stream.byte_offset(), value.ok()?));
    }
    Some(values)
}

fn unpack(mut document: Document, documents: &mut Vec<Document>) {
    let list = &mut document.value;
    let item_kind = list["kind"]
        .as_str()
        .and_then(|kind| kind.strip_suffix("List"));
    let Some(item_kind) = item_kind
        .filter(|_| list["items"].is_array())
        .map(str::to_owned)
    else {
        return documents.push(document);
    };
    let api_version = list["apiVersion"].clone();
    let items = list["items"]
        .as_array_mut()
        .map(std::mem::take)
        .unwrap_or_default();
    for (index, mut value) in items.into_iter().enumerate() {
        // The items of a built-in kind's own list leave these out.
        if let Some(fields) = value.as_object_mut().filter(|_| !item_kind.is_empty()) {
            fields
                .entry("apiVersion")
                .or_insert_with(|| api_version.clone());
            fields
                .entry("kind")
                .or_insert_with(|| item_kind.clone().into());
        }
        unpack(
            Document {
                value,
                origin: document.origin.list_item(index),
            },
            documents,
        );
    }
}

fn syntax_error(source: &Source, error: &serde_saphyr::Error) -> Diagnostic {
    let line = error.location().map(|location| location.line());
    let cause = UserMessageFormatter.format_message(error);
    let mut diagnostic =
        source.diagnostic(line, format!("cannot be read as YAML or JSON: {cause}"));
    // The parser often stumbles some lines after a template's `{{- if }}`.
    let has_action = source
        .text
        .lines()
        .any(|line| line.trim_start().starts_with("{{"));
    if has_action && !diagnostic.message.ends_with(HELM_HINT) {
        diagnostic.message.push_str(HELM_HINT);
    }
    diagnostic
}
