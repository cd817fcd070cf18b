//! Splits a file into Kubernetes objects.

use std::sync::Arc;

use serde_json::Value;

use super::file::{HELM_HINT, Source};
use super::json;
use super::origin::Origin;
use super::yaml::{self, Problem};
use crate::Diagnostic;
use crate::text::Text;

/// One document of a file, or one item of a `List`.
pub(crate) struct Document {
    pub value: Value,
    pub origin: Origin,
}

pub(crate) fn split(text: Text) -> Result<Vec<Document>, Diagnostic> {
    let source = Arc::new(Source::new(text));
    let values: Vec<_> = match json::stream(&source.text) {
        Some(values) => values.into_iter().map(|(_, value)| value).collect(),
        None => {
            let nodes = yaml::documents(&source.text, false)
                .map_err(|problem| unreadable(&source, problem))?;
            nodes.into_iter().map(|node| node.value).collect()
        }
    };
    let mut documents = Vec::new();
    for (index, value) in values.into_iter().enumerate() {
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

fn unreadable(source: &Source, Problem { line, cause }: Problem) -> Diagnostic {
    let mut diagnostic = source.diagnostic(
        Some(line),
        format!("cannot be read as YAML or JSON: {cause}"),
    );
    // The parser often stumbles some lines after the cause, and then names only the symptom.
    let starts = |start| {
        source
            .text
            .lines()
            .any(|line| line.trim_start().starts_with(start))
    };
    let hint = match () {
        () if starts("{{") => HELM_HINT,
        () if source.text.contains(":\u{a0}") => {
            "; a key is followed by a no-break space instead of a space"
        }
        () if starts("//") => "; neither has `//` comments",
        () => "",
    };
    if !diagnostic.message.ends_with(HELM_HINT) {
        diagnostic.message.push_str(hint);
    }
    diagnostic
}
