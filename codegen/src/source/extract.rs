//! Takes the documents that define kinds out of fetched files, for a source's copy.
//!
//! The rest is left behind: it is large, and a rendered chart has fresh secrets each time.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::skipping::Fragment;
use super::{crd, derived, document, openapi};
use crate::Diagnostic;
use crate::text::Text;

/// Well inside what any file system allows.
const STEM_LENGTH: usize = 200;

/// Whether anything could be lost by passing over the text.
pub(crate) fn may_define_kinds(text: &str) -> bool {
    text.contains(crd::KIND) || text.contains(openapi::KIND_IDS) || derived::is_named_in(text)
}

/// A file for each definition, by its name.
pub(crate) fn files(texts: &[Text]) -> Result<BTreeMap<String, String>, Diagnostic> {
    let mut variants: BTreeMap<String, Vec<(Value, String)>> = BTreeMap::new();
    for text in texts {
        let mut written = as_written(text);
        for document in document::split(text.clone())? {
            let value = document.value;
            let Some(stem) = stem(&value) else { continue };
            let known = variants.entry(stem).or_default();
            if !known.iter().any(|(other, _)| *other == value) {
                let text = written
                    .remove(&value)
                    .unwrap_or_else(|| format!("{value:#}"));
                known.push((value, text));
            }
        }
    }
    let mut files = BTreeMap::new();
    for (stem, variants) in variants {
        for (index, (_, text)) in variants.into_iter().enumerate() {
            // No stem has an underscore.
            let number = if index == 0 {
                String::new()
            } else {
                format!("_{}", index + 1)
            };
            let extension = if text.starts_with('{') {
                "json"
            } else {
                "yaml"
            };
            let line_end = if text.ends_with('\n') { "" } else { "\n" };
            files.insert(
                format!("{stem}{number}.{extension}"),
                text.replace("\r\n", "\n") + line_end,
            );
        }
    }
    Ok(files)
}

/// The text of each document that stands alone between two `---`, comments and all.
fn as_written(file: &Text) -> HashMap<Value, String> {
    let lines = Vec::from_iter(file.text.split_inclusive('\n'));
    let alone = |lines: &[&str]| {
        let text = lines.concat();
        // At the end of a file, the line end that the copy adds could become part of a string.
        let ended = if text.ends_with('\n') {
            text.clone()
        } else {
            format!("{text}\n")
        };
        let part = Text {
            name: file.name.clone(),
            text: ended,
        };
        let [document] = <[_; 1]>::try_from(document::split(part).ok()?).ok()?;
        Some((document.value, text))
    };
    let parts = lines.split(|line| line.trim_end() == "---");
    parts.filter_map(alone).collect()
}

/// `None` for a document that defines no kind.
fn stem(value: &Value) -> Option<String> {
    if openapi::is_document(value) {
        return Some("openapi".to_owned());
    }
    let is_crd = value["kind"] == crd::KIND && !Fragment::is_one(value);
    if !is_crd && !derived::is_definition(value) {
        return None;
    }
    let name = value["metadata"]["name"].as_str().unwrap_or_default();
    let safe = name.chars().take(STEM_LENGTH).map(|c| match c {
        'a'..='z' | '0'..='9' | '.' => c,
        _ => '-',
    });
    Some(match String::from_iter(safe).trim_matches(['.', '-']) {
        "" => "unnamed".to_owned(),
        stem => stem.to_owned(),
    })
}
