//! Finds an object that is defined twice in one file, or in the files of one kustomization.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::rc::Rc;

use super::identity::Identity;
use super::problem::Reason;
use super::verdict::Verdict;
use crate::manifests::Manifests;
use crate::source::document;
use crate::text::Text;

pub(crate) struct Repeats<'a> {
    manifests: &'a Manifests,
    is_strict: bool,
    /// The objects of the files that some kustomization takes in.
    seen: HashMap<Identity, Seen<'a>>,
    /// The line of each object, for the files that a message has named.
    lines: HashMap<String, Vec<Option<u64>>>,
}

/// An object's file, with the kustomizations that take it in, and its index there.
type Place<'a> = (Rc<(String, Vec<&'a Path>)>, usize);

/// Most objects are in one file, which many overlays may take in.
enum Seen<'a> {
    Once(Place<'a>),
    ByHolder(HashMap<&'a Path, Place<'a>>),
}

impl<'a> Repeats<'a> {
    pub fn new(manifests: &'a Manifests, is_strict: bool) -> Self {
        Self {
            manifests,
            is_strict,
            seen: HashMap::new(),
            lines: HashMap::new(),
        }
    }

    /// `verdicts` are those of one file.
    pub fn mark(&mut self, verdicts: &mut [Verdict]) {
        let Some(name) = verdicts.first().map(|verdict| verdict.file.clone()) else {
            return;
        };
        let holders = self.manifests.holders(Path::new(&name));
        let (file, mut own) = (Rc::new((name, holders)), HashMap::new());
        for verdict in verdicts {
            let Some((identity, origin)) = verdict.identity.take() else {
                continue;
            };
            let earlier = match own.entry(identity) {
                Entry::Occupied(first) => Some(format!("at {}", first.get())),
                Entry::Vacant(entry) => {
                    let elsewhere = self.elsewhere(entry.key(), (file.clone(), verdict.index));
                    entry.insert(origin.clone());
                    elsewhere.map(|place| {
                        format!("in the same kustomization, at {}", self.spelled(&place))
                    })
                }
            };
            if let Some(earlier) = earlier {
                let message = format!("this object is also defined {earlier}; keep one of the two");
                verdict.doubt(
                    Reason::RepeatedObject.of(origin.diagnostic(message)),
                    self.is_strict,
                );
            }
        }
    }

    /// Records the place, and gives an earlier one that shares a kustomization with it.
    fn elsewhere(&mut self, identity: &Identity, place: Place<'a>) -> Option<Place<'a>> {
        if place.0.1.is_empty() {
            return None;
        }
        let mut by_holder = match self.seen.remove(identity) {
            None => {
                self.seen.insert(identity.clone(), Seen::Once(place));
                return None;
            }
            Some(Seen::Once(first)) => first
                .0
                .1
                .iter()
                .map(|holder| (*holder, first.clone()))
                .collect(),
            Some(Seen::ByHolder(by_holder)) => by_holder,
        };
        let mut earlier = None;
        for holder in &place.0.1 {
            let first = by_holder.entry(*holder).or_insert_with(|| place.clone());
            earlier = earlier.or_else(|| {
                Some(first.clone()).filter(|first| !is_one_file(&first.0.0, &place.0.0))
            });
        }
        self.seen
            .insert(identity.clone(), Seen::ByHolder(by_holder));
        earlier
    }

    fn spelled(&mut self, (file, index): &Place) -> String {
        let lines = self.lines.entry(file.0.clone()).or_insert_with(|| {
            let documents = Text::read(Path::new(&file.0)).and_then(document::split);
            documents
                .into_iter()
                .flatten()
                .map(|document| document.origin.line())
                .collect()
        });
        match lines.get(*index) {
            Some(Some(line)) => format!("{}:{line}", file.0),
            _ => file.0.clone(),
        }
    }
}

/// A link, or two inputs, can lead to one file twice.
fn is_one_file(a: &str, b: &str) -> bool {
    a == b || same_file::is_same_file(a, b).unwrap_or(false)
}
