//! `--old`: the objects that the manifests replace.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::identity::Identity;
use super::pairing::{self, Predecessor};
use super::schemas::Schemas;
use crate::manifests::{Contents, Manifests};
use crate::progress::Progress;
use crate::revision::Base;
use crate::source::discover::File;
use crate::source::document::Document;
use crate::{Diagnostic, Error, text};

/// For each object, what it has in each file, by that file's name.
type Side = HashMap<Identity, BTreeMap<String, Value>>;

#[derive(Default)]
pub(crate) struct Old {
    /// For an object and its new file, the old object. It is `None` if several could be meant.
    paired: HashMap<Identity, HashMap<String, Option<Value>>>,
    /// The objects of the files that were named, such as a cluster's export.
    exported: HashMap<Identity, Value>,
}

impl Old {
    /// `base` is the copy that has the old side, if it comes from git.
    pub fn read(
        old: &Manifests,
        new: &Manifests,
        base: Option<&Base>,
        schemas: &Schemas,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let (before, mut unreadable) = side(old, schemas, |object| object);
        // Otherwise the change that repairs the file could never pass.
        for error in unreadable.extract_if(.., |error| {
            base.is_some() || old.is_mistake_in_found_file(error)
        }) {
            let error = base.map_or(error.to_string(), |base| {
                base.without_its_folder(&error.to_string())
            });
            progress.warn(&format_args!(
                "{error}; this file of the old side is left out"
            ));
        }
        Error::unless_empty(unreadable)?;
        if before.is_empty() {
            return Ok(Self::default());
        }
        let (after, _) = side(new, schemas, |_| Value::Null);
        let [old_files, new_files] = [old, new].map(by_name);
        let pairs = after.into_iter().filter_map(|(identity, places)| {
            let earlier = before.get(&identity)?;
            let old = Vec::from_iter(earlier.keys().map(|name| old_files[name]));
            let new = Vec::from_iter(places.keys().map(|name| new_files[name]));
            let objects = Vec::from_iter(earlier.values());
            let answers = places.into_keys().zip(pairing::pair(&old, &new));
            let answers = answers.filter_map(|(file, answer)| match answer? {
                Predecessor::Is(index) => Some((file, Some(objects[index].clone()))),
                Predecessor::Unclear => Some((file, None)),
            });
            Some((identity, answers.collect()))
        });
        let paired = pairs.collect();
        let exported = before.into_iter().filter_map(|(identity, files)| {
            Some((
                identity,
                files
                    .into_iter()
                    .find(|(name, _)| old_files[name].is_named())?
                    .1,
            ))
        });
        Ok(Self {
            paired,
            exported: exported.collect(),
        })
    }

    pub(super) fn exported(&self, identity: &Identity) -> Option<&Value> {
        self.exported.get(identity)
    }

    /// It is `Some(None)` if several old objects could be meant.
    pub(super) fn replaced_by(&self, identity: &Identity, file: &str) -> Option<Option<Value>> {
        self.paired.get(identity)?.get(file).cloned()
    }
}

fn by_name(manifests: &Manifests) -> HashMap<String, &File> {
    manifests
        .files()
        .iter()
        .map(|file| (text::label(&file.path).display().to_string(), file))
        .collect()
}

fn side(
    manifests: &Manifests,
    schemas: &Schemas,
    keep: fn(Value) -> Value,
) -> (Side, Vec<Diagnostic>) {
    let (mut side, mut unreadable) = (Side::new(), Vec::new());
    let entry = |_, document: Document| {
        Some((
            schemas.identity(&document)?,
            document.origin.file(),
            keep(document.value),
        ))
    };
    manifests.each(
        |_| false,
        entry,
        |contents| match contents {
            Contents::Documents(entries) => {
                for (identity, file, object) in entries.into_iter().flatten() {
                    side.entry(identity).or_default().insert(file, object);
                }
            }
            Contents::Other(..) => {}
            Contents::Unreadable(error) => unreadable.push(error),
        },
    );
    (side, unreadable)
}
