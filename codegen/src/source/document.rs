//! Splits a file into Kubernetes objects.

use std::collections::HashMap;
use std::sync::Arc;

use crd2rs_schema::Segment;
use serde_json::Value;

use super::file::{HELM_HINT, Part, Source};
use super::oddities::Oddities;
use super::origin::Origin;
use super::syntax::{self, Problem, Remark};
use crate::Diagnostic;
use crate::text::Text;

/// One document of a file, or one item of a `List`.
#[derive(Clone)]
pub(crate) struct Document {
    pub value: Value,
    pub origin: Origin,
    /// What is odd about the way in which it is written.
    pub oddities: Oddities,
}

pub(crate) fn split(text: Text) -> Result<Vec<Document>, Diagnostic> {
    let source = Arc::new(Source::new(text));
    let parsed =
        syntax::documents::<Value>(&source.text).map_err(|problem| unreadable(&source, problem))?;
    let mut documents = Vec::new();
    for (index, parsed) in parsed.into_iter().enumerate() {
        let part = Arc::new(Part::new(source.clone(), index, parsed.span));
        // Only the outline is sure to have their lines.
        let outline = parsed.remarks.first().and_then(|_| part.outline());
        let remarks = outline.iter().flat_map(|outline| &outline.remarks);
        let origin = Origin::new(part.clone());
        unpack(parsed.root, origin, remarks.collect(), &mut documents);
    }
    Ok(documents)
}

fn unpack(mut value: Value, origin: Origin, remarks: Vec<&Remark>, documents: &mut Vec<Document>) {
    let item_kind = (value["kind"].as_str())
        .and_then(|kind| kind.strip_suffix("List"))
        .filter(|_| value["items"].is_array());
    let Some(item_kind) = item_kind.map(str::to_owned) else {
        let oddities = Oddities::new(&remarks, &value, &origin);
        return documents.push(Document {
            value,
            origin,
            oddities,
        });
    };
    let mut by_item: HashMap<_, Vec<_>> = HashMap::new();
    for remark in remarks {
        let item = match origin.rest_of(&remark.path) {
            [Segment::Field(key), Segment::Index(index), ..] if key == "items" => Some(*index),
            _ => None,
        };
        by_item.entry(item).or_default().push(remark);
    }
    let first = documents.len();
    let items = value["items"].as_array_mut().map(std::mem::take);
    for (index, mut item) in items.into_iter().flatten().enumerate() {
        // The items of a built-in kind's own list leave these out.
        if let Some(fields) = item.as_object_mut().filter(|_| !item_kind.is_empty()) {
            let api_version = || value["apiVersion"].clone();
            fields.entry("apiVersion").or_insert_with(api_version);
            fields.entry("kind").or_insert_with(|| (&*item_kind).into());
        }
        let remarks = by_item.remove(&Some(index)).unwrap_or_default();
        unpack(item, origin.list_item(index), remarks, documents);
    }
    // The list is no document, so its first item answers for it. Without one, only an error does.
    let oddities = Oddities::new(&by_item.remove(&None).unwrap_or_default(), &value, &origin);
    match documents.get_mut(first) {
        Some(item) => item.oddities.absorb(oddities),
        None if oddities.errors.is_empty() => {}
        None => documents.push(Document {
            value,
            origin,
            oddities,
        }),
    }
}

fn unreadable(source: &Source, Problem { line, cause, .. }: Problem) -> Diagnostic {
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
