//! Finds the manifests in a repository as it is, and reads them a few files at a time.

mod kustomize;
mod sorting;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

pub(super) use self::sorting::Other;
use self::sorting::Sorter;
use crate::Diagnostic;
use crate::report::Report;
use crate::settings::Exclusions;
use crate::source::discover::{self, File};
use crate::source::document::{self, Document};
use crate::source::{Dialect, extract};
use crate::text::{self, Text};

/// Only this many files' results wait for their turn, so memory does not grow with the repository.
const FILES_AT_ONCE: usize = 256;
/// Fewer documents are not worth handing to another thread.
const DOCUMENTS_AT_ONCE: usize = 32;

pub(super) struct Manifests {
    files: Vec<File>,
    /// The text of each pipe, which cannot be read again.
    piped: HashMap<PathBuf, Result<Text, Diagnostic>>,
    unsearchable: Vec<Diagnostic>,
    sorter: Sorter,
}

/// What one file holds.
pub(super) enum Contents<T> {
    Documents(Vec<T>),
    Other(Other),
    Unreadable(Diagnostic),
}

impl Manifests {
    pub fn find(inputs: &[PathBuf], exclusions: &Exclusions) -> Self {
        let mut report = Report::default();
        let files = discover::files(inputs, exclusions, &mut report);
        let named = files
            .iter()
            .filter(|file| file.is_named())
            .map(|file| &file.path);
        let mut piped = HashMap::new();
        for pipe in named.filter(|path| text::is_stdin(path) || !path.is_file()) {
            piped
                .entry(pipe.clone())
                .or_insert_with(|| Text::read(pipe));
        }
        Self {
            sorter: Sorter::new(&files),
            files,
            piped,
            unsearchable: report.errors,
        }
    }

    /// Runs `judge` on each document with its index in its file, in parallel, and gives `take` the
    /// results in input order. `has_schema` tells a manifest with no `metadata` from a tool's settings.
    pub fn each<T: Send>(
        &self,
        has_schema: impl Fn(&Document) -> bool + Sync,
        judge: impl Fn(usize, Document) -> T + Sync,
        mut take: impl FnMut(Contents<T>),
    ) {
        for error in &self.unsearchable {
            take(Contents::Unreadable(error.clone()));
        }
        let one = |file: &File| match self.read(file, self.text(file), &has_schema) {
            Contents::Documents(documents) => {
                let documents = documents.into_par_iter().with_min_len(DOCUMENTS_AT_ONCE);
                let judged = documents.enumerate().map(|(index, one)| judge(index, one));
                Contents::Documents(judged.collect())
            }
            Contents::Other(other) => Contents::Other(other),
            Contents::Unreadable(error) => Contents::Unreadable(error),
        };
        for some in self.files.chunks(FILES_AT_ONCE) {
            let results: Vec<_> = some.par_iter().map(one).collect();
            results.into_iter().for_each(&mut take);
        }
    }

    /// The same, and it fails if the input holds nothing at all, as after a failed export or pipe.
    pub fn each_of_some<T: Send>(
        &self,
        has_schema: impl Fn(&Document) -> bool + Sync,
        judge: impl Fn(usize, Document) -> T + Sync,
        mut take: impl FnMut(Contents<T>),
    ) {
        let mut is_empty = true;
        self.each(has_schema, judge, |contents| {
            is_empty &= matches!(&contents, Contents::Documents(all) if all.is_empty());
            take(contents);
        });
        if is_empty {
            take(Contents::Unreadable(Diagnostic::new(
                "the manifests hold no document; check the paths, or the command that feeds the pipe",
            )));
        }
    }

    /// The documents of each file that may define kinds. It uses no other thread, so a `judge` may wait for it.
    pub fn definitions(&self) -> impl Iterator<Item = Document> {
        self.files.iter().flat_map(|file| {
            let text = self.text(file).ok();
            let text = text.filter(|text| extract::may_define_kinds(&text.text));
            match text.map(|text| self.read(file, Ok(text), &|_| false)) {
                Some(Contents::Documents(documents)) => documents,
                _ => Vec::new(),
            }
        })
    }

    /// Whether this error is about the text of a file that nobody named, and only a search found.
    pub fn is_mistake_in_found_file(&self, error: &Diagnostic) -> bool {
        let mut named = self.files.iter().filter(|file| file.is_named());
        error.line.is_some()
            && !named.any(|file| error.file == Some(text::label(&file.path).display().to_string()))
    }

    /// People call such a Namespace `_`, since its own name is never used.
    fn rename_namespace(&self, file: &Path, object: &mut Value) {
        if object["kind"] == "Namespace"
            && let Some(name) = object.pointer_mut("/metadata/name")
            && let Some(namespace) = self.sorter.namespace_for(file)
        {
            *name = namespace.into();
        }
    }

    fn text(&self, file: &File) -> Result<Text, Diagnostic> {
        self.piped
            .get(&file.path)
            .cloned()
            .unwrap_or_else(|| Text::read(&file.path))
    }

    fn read(
        &self,
        file: &File,
        text: Result<Text, Diagnostic>,
        has_schema: &impl Fn(&Document) -> bool,
    ) -> Contents<Document> {
        let split = |text| document::split(text, Dialect::Kubectl);
        if file.is_named() {
            return text
                .and_then(split)
                .map_or_else(Contents::Unreadable, Contents::Documents);
        }
        if let Some(other) = self.sorter.by_path(&file.path) {
            return Contents::Other(other);
        }
        let text = match text {
            Ok(text) => text,
            Err(error) => return Contents::Unreadable(error),
        };
        if let Some(other) = self.sorter.by_text(&file.path, &text.text) {
            return Contents::Other(other);
        }
        let is_manifest = |document: &Document| {
            is_manifest(
                &document.value,
                || has_schema(document),
                || self.sorter.is_in_chart(&file.path),
            )
        };
        match split(text) {
            Ok(mut all) if all.is_empty() || all.iter().any(is_manifest) => {
                all.iter_mut()
                    .for_each(|one| self.rename_namespace(&file.path, &mut one.value));
                Contents::Documents(all)
            }
            Ok(all) if self.sorter.is_resource(&file.path) => Contents::Documents(all),
            Ok(_) => Contents::Other(self.sorter.other(&file.path)),
            Err(error) => {
                let other = self.sorter.by_failure(&file.path, &error);
                other.map_or(Contents::Unreadable(error), Contents::Other)
            }
        }
    }
}

/// Two of the three marks are enough, so that a misspelt third is found. A chart's values may have two.
fn is_manifest(
    value: &Value,
    has_schema: impl Fn() -> bool,
    is_in_chart: impl Fn() -> bool,
) -> bool {
    let keys = || {
        value
            .as_object()
            .into_iter()
            .flat_map(|fields| fields.keys())
    };
    let has =
        |key: &str| value.get(key).is_some() || keys().any(|own| own.eq_ignore_ascii_case(key));
    let api_version = value["apiVersion"].as_str().unwrap_or_default();
    match (has("apiVersion"), has("kind"), has("metadata")) {
        _ if api_version.starts_with(kustomize::GROUP) => false,
        (true, true, true) => true,
        (true, true, false) => value["kind"] == "List" || has_schema(),
        (true, false, true) | (false, true, true) => {
            value["metadata"].is_object() && !is_in_chart()
        }
        _ => false,
    }
}
