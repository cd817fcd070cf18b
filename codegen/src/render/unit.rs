//! One thing that is rendered as a whole, and what came of it.

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;

use super::envsubst;
use super::stage::Stage;
use crate::Diagnostic;
use crate::source::Origin;
use crate::source::document::Document;

/// An object among the units' documents.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Object {
    pub unit: usize,
    pub index: usize,
}

impl Object {
    pub fn value(self, units: &[Unit]) -> &Value {
        &units[self.unit].documents[self.index].value
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sort {
    /// A file that nothing renders. It is checked as it stands, and is here for what it tells Flux.
    File,
    Kustomization,
    Chart,
    /// What this Flux Kustomization applies.
    Flux(Object),
}

pub(crate) struct Unit {
    pub sort: Sort,
    /// What messages call it.
    pub label: String,
    /// The way to it from a file or a folder, which is the same in each copy of the repository.
    pub lineage: String,
    /// The folder that stands for its cluster, from the first input.
    pub cluster: PathBuf,
    /// Where an error is put that has no better place.
    pub place: Place,
    pub documents: Vec<Document>,
    /// Whether another unit has the same objects, as Flux applies them.
    pub is_superseded: bool,
    /// Why it could not be rendered, or not wholly.
    pub faults: Vec<Diagnostic>,
    /// For a document's index, a variable in it that is not set.
    pub unset_variables: Vec<(usize, Diagnostic)>,
    /// The names in its Flux Kustomization that seem to lead nowhere.
    pub unknown_references: Vec<Diagnostic>,
    /// What it takes from another repository.
    pub elsewhere: Vec<String>,
    pub(super) stage: Stage,
    /// What the build printed.
    pub(super) output: Arc<str>,
    pub(super) variables: Variables,
}

impl Unit {
    pub(super) fn new(
        sort: Sort,
        label: String,
        lineage: String,
        cluster: PathBuf,
        place: Place,
    ) -> Self {
        Self {
            sort,
            label,
            lineage,
            cluster,
            place,
            documents: Vec::new(),
            is_superseded: false,
            faults: Vec::new(),
            unset_variables: Vec::new(),
            unknown_references: Vec::new(),
            elsewhere: Vec::new(),
            stage: Stage::default(),
            output: "".into(),
            variables: Variables::default(),
        }
    }

    /// Whether its documents are what a cluster gets.
    pub fn is_rendered(&self) -> bool {
        self.sort != Sort::File && !self.is_superseded
    }
}

/// The variables of a Flux Kustomization.
#[derive(Default)]
pub(super) struct Variables {
    pub known: HashMap<String, Variable>,
    /// Whether something outside the repository may set any other.
    pub has_unseen_source: bool,
}

impl Variables {
    /// `None` if it is not set.
    pub fn value(&self, name: &str) -> Option<String> {
        let unknown = || envsubst::unknown(name);
        match self.known.get(name) {
            Some(variable) => Some(variable.value.clone().unwrap_or_else(unknown)),
            None => self.has_unseen_source.then(unknown),
        }
    }
}

pub(super) struct Variable {
    /// That of a Secret is not known.
    pub value: Option<String>,
    /// The object that sets it, and the keys that lead to the mapping there.
    pub holder: (Object, &'static [&'static str]),
}

/// A place in a file that a person edits.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub file: String,
    pub line: Option<u64>,
}

impl Place {
    pub(super) fn of(origin: &Origin) -> Self {
        Self {
            file: origin.file(),
            line: origin.line(),
        }
    }

    pub fn of_diagnostic(diagnostic: &Diagnostic) -> Self {
        Self {
            file: diagnostic.file().unwrap_or_default().to_owned(),
            line: diagnostic.line,
        }
    }

    pub(super) fn whole(file: &std::path::Path) -> Self {
        Self {
            file: file.display().to_string(),
            line: None,
        }
    }

    pub(super) fn diagnostic(&self, message: impl fmt::Display) -> Diagnostic {
        Diagnostic {
            file: Some(self.file.clone()),
            line: self.line,
            ..Diagnostic::new(message)
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}
