//! `--old`: the objects that the manifests replace.

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value;

use super::identity::KindName;
use crate::Error;
use crate::cli::manifests::{Contents, Manifests};
use crate::source::document::Document;

/// Group, kind and name.
type Key = [String; 3];

/// Each object with its file. A repository may have one under the same name for each cluster.
#[derive(Default)]
pub(in crate::cli) struct Old(HashMap<Key, Vec<(String, Value)>>);

impl Old {
    pub fn read(manifests: &Manifests, warn: impl Fn(String)) -> Result<Self, Error> {
        let (mut old, mut unreadable) = (Self::default(), Vec::new());
        let entry = |_, Document { value, origin, .. }| {
            let key = key(KindName::of(&value, &origin).ok()?, &value)?;
            Some((key, (origin.file(), value)))
        };
        manifests.each(
            |_| false,
            entry,
            |contents| match contents {
                Contents::Documents(entries) => {
                    for (key, entry) in entries.into_iter().flatten() {
                        old.0.entry(key).or_default().push(entry);
                    }
                }
                Contents::Other(_) => {}
                // Otherwise the change that repairs the file could never pass.
                Contents::Unreadable(error) if manifests.is_mistake_in_found_file(&error) => {
                    warn(format!("{error}; this file of `--old` is left out"));
                }
                Contents::Unreadable(error) => unreadable.push(error),
            },
        );
        Error::unless_empty(unreadable).map(|()| old)
    }

    /// Of several, it is the one whose path ends most like `file`.
    pub(super) fn replaced_by(
        &self,
        name: KindName,
        object: &Value,
        file: &str,
        is_namespaced: bool,
    ) -> Option<Value> {
        if self.0.is_empty() {
            return None;
        }
        let likeness = |other: &str| {
            let parts = Path::new(other)
                .iter()
                .rev()
                .zip(Path::new(file).iter().rev());
            parts.take_while(|(a, b)| a == b).count()
        };
        let candidates = self.0.get(&key(name, object)?)?.iter();
        let candidates =
            candidates.filter(|(_, old)| !is_namespaced || namespace(old) == namespace(object));
        let mut old = candidates.max_by_key(|(file, _)| likeness(file))?.1.clone();
        // One of the two may spell out `default`.
        old["metadata"]["namespace"] = object["metadata"]["namespace"].clone();
        Some(old)
    }
}

fn key(name: KindName, object: &Value) -> Option<Key> {
    Some([name.group, name.kind, object["metadata"]["name"].as_str()?].map(str::to_owned))
}

fn namespace(object: &Value) -> &str {
    let own = object["metadata"]["namespace"].as_str();
    own.filter(|own| !own.is_empty()).unwrap_or("default")
}
