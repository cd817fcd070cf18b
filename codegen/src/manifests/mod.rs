//! Finds the manifests in a repository as it is, and reads them a few files at a time.

mod kustomize;
pub(crate) mod references;
mod sorting;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

pub(crate) use self::kustomize::is_local_config;
use self::references::is_for_kustomize;
use self::sorting::Sorter;
pub(crate) use self::sorting::{Other, is_kustomization};
use crate::Diagnostic;
use crate::report::Report;
use crate::settings::Exclusions;
use crate::source::discover::{self, File};
use crate::source::document::{self, Document};
use crate::source::extract;
use crate::text::{self, Text};

/// Only this many files' results wait for their turn, so memory does not grow with the repository.
const FILES_AT_ONCE: usize = 256;
/// Fewer documents are not worth handing to another thread.
const DOCUMENTS_AT_ONCE: usize = 32;

pub(crate) struct Manifests {
    /// What an error about the manifests as a whole is put at.
    first_input: PathBuf,
    files: Vec<File>,
    /// The text of each pipe, which cannot be read again.
    piped: HashMap<PathBuf, Result<Text, Diagnostic>>,
    unsearchable: Vec<Diagnostic>,
    sorter: Sorter,
    /// The files that get no verdict, each with what it is counted as.
    aside: HashMap<PathBuf, Option<Other>>,
}

/// What one file holds.
pub(crate) enum Contents<T> {
    Documents(Vec<T>),
    Other(Other, PathBuf),
    Unreadable(Diagnostic),
}

impl Manifests {
    pub fn find(inputs: &[PathBuf], exclusions: &Exclusions) -> Self {
        Self::find_outside(inputs, exclusions, &[])
    }

    /// It does not search the folders `apart`, which are canonical.
    pub fn find_outside(inputs: &[PathBuf], exclusions: &Exclusions, apart: &[PathBuf]) -> Self {
        let mut report = Report::default();
        let is_left_out = |path: &Path| exclusions.leaves_out(path) || is_among(path, apart);
        let taken = inputs
            .iter()
            .filter(|input| text::is_stdin(input) || !exclusions.leaves_out(input));
        let files = taken
            .flat_map(|input| discover::files_of(input, &is_left_out, &mut report))
            .collect();
        Self::of(inputs, files, report)
    }

    /// The old side of `current`. A glob leaves out what it would on that side, wherever the old one is kept.
    pub fn find_old(
        inputs: &[PathBuf],
        current: &[PathBuf],
        exclusions: &Exclusions,
        apart: &[PathBuf],
    ) -> Self {
        let (mut files, mut report) = (Vec::new(), Report::default());
        for (index, input) in inputs.iter().enumerate() {
            let partner = current
                .get(index)
                .filter(|partner| current.len() == inputs.len() && partner.is_dir());
            let is_left_out = |path: &Path| {
                let inside = path.strip_prefix(input).unwrap_or(path);
                let path = partner.map_or(inside.to_owned(), |partner| partner.join(inside));
                exclusions.leaves_out(&path) || is_among(&path, apart)
            };
            files.extend(discover::files_of(input, &is_left_out, &mut report));
        }
        Self::of(inputs, files, report)
    }

    fn of(inputs: &[PathBuf], files: Vec<File>, report: Report) -> Self {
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
            first_input: inputs.first().cloned().unwrap_or_default(),
            sorter: Sorter::new(&files),
            files,
            piped,
            unsearchable: report.errors,
            aside: HashMap::new(),
        }
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// Gives no verdict to each file for which `sort` answers. With `Some(None)`, it is not counted either.
    pub fn set_aside(&mut self, sort: impl Fn(&Path) -> Option<Option<Other>>) {
        self.aside.extend(
            self.files
                .iter()
                .filter_map(|file| Some((file.path.clone(), sort(&file.path)?))),
        );
    }

    /// Whether a kustomization names this canonical file or folder.
    pub fn is_included(&self, path: &Path) -> bool {
        self.sorter.is_included(path)
    }

    /// The folders whose kustomizations take in the file's objects under their own names.
    pub fn holders(&self, file: &Path) -> Vec<&Path> {
        self.sorter.holders(file)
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
        let contents = |file: &File| match self.aside.get(&file.path) {
            Some(Some(other)) => Contents::Other(*other, file.path.clone()),
            Some(None) => Contents::Documents(Vec::new()),
            None => self.read(file, self.text(file), &has_schema),
        };
        let one = |file: &File| match contents(file) {
            Contents::Documents(documents) => {
                let documents = documents.into_par_iter().with_min_len(DOCUMENTS_AT_ONCE);
                let judged = documents.enumerate().map(|(index, one)| judge(index, one));
                Contents::Documents(judged.collect())
            }
            Contents::Other(other, file) => Contents::Other(other, file),
            Contents::Unreadable(error) => Contents::Unreadable(error),
        };
        for some in self.files.chunks(FILES_AT_ONCE) {
            let results: Vec<_> = some.par_iter().map(one).collect();
            results.into_iter().for_each(&mut take);
        }
    }

    /// Runs [`each`](Self::each), and adds an error if the input holds no manifest, as after a failed pipe or with a wrong path.
    pub fn each_of_some<T: Send>(
        &self,
        has_schema: impl Fn(&Document) -> bool + Sync,
        judge: impl Fn(usize, Document) -> T + Sync,
        mut take: impl FnMut(Contents<T>),
    ) {
        let (mut is_empty, mut has_others) = (true, false);
        self.each(has_schema, judge, |contents| {
            match &contents {
                Contents::Documents(all) => is_empty &= all.is_empty(),
                Contents::Other(..) => has_others = true,
                Contents::Unreadable(_) => is_empty = false,
            }
            take(contents);
        });
        if is_empty {
            let message = match has_others {
                true => {
                    "holds no manifest, only other files; check the paths, or render the files first"
                }
                false => "holds no document; check the paths, or the command that feeds the pipe",
            };
            take(Contents::Unreadable(Diagnostic::in_file(
                text::label(&self.first_input),
                message,
            )));
        }
    }

    /// The documents of each file that may define kinds. It uses no other thread, so a `judge` may wait for it.
    pub fn definitions(&self) -> impl Iterator<Item = Document> {
        self.documents_with(extract::may_define_kinds)
    }

    /// The documents of each file whose text `is_wanted`, even if it is set aside.
    pub fn documents_with(&self, is_wanted: fn(&str) -> bool) -> impl Iterator<Item = Document> {
        self.files.iter().flat_map(move |file| {
            let text = self.text(file).ok().filter(|text| is_wanted(&text.text));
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
    fn rename_namespaces(&self, file: &Path, documents: &mut [Document]) {
        let objects = documents.iter_mut().map(|document| &mut document.value);
        let mut namespaces = objects
            .filter(|object| object["kind"] == "Namespace")
            .peekable();
        if let Some(namespace) = namespaces
            .peek()
            .and_then(|_| self.sorter.namespace_for(file))
        {
            namespaces
                .filter_map(|object| object.pointer_mut("/metadata/name"))
                .for_each(|name| *name = namespace.into());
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
        if file.is_named() {
            return text
                .and_then(document::split)
                .map_or_else(Contents::Unreadable, Contents::Documents);
        }
        let other = |other| Contents::Other(other, file.path.clone());
        if let Some(sort) = self.sorter.by_path(&file.path) {
            return other(sort);
        }
        let text = match text {
            Ok(text) => text,
            Err(error) => return Contents::Unreadable(error),
        };
        if let Some(sort) = self.sorter.by_text(&file.path, &text.text) {
            return other(sort);
        }
        let mut all = match document::split(text) {
            Ok(all) => all,
            Err(error) => {
                return self
                    .sorter
                    .by_failure(&file.path, &error)
                    .map_or(Contents::Unreadable(error), other);
            }
        };
        let is_manifest = |document: &Document| match &document.value {
            // A kustomization may have a `kind` and a `metadata`, and needs no `apiVersion`.
            value if is_kustomization(&file.path) && value["apiVersion"].is_null() => false,
            // kubectl takes no bare list, so the objects in it would not be applied.
            Value::Array(items) => {
                !items.is_empty()
                    && items
                        .iter()
                        .all(|item| is_manifest(item, || false, || true))
            }
            value => is_manifest(
                value,
                || has_schema(document),
                || self.sorter.is_in_chart(&file.path),
            ),
        };
        if all.is_empty() || all.iter().any(is_manifest) {
            all.retain(|document| !is_for_kustomize(&document.value));
            self.rename_namespaces(&file.path, &mut all);
        } else if all.iter().all(|document| is_for_kustomize(&document.value)) {
            return other(Other::Kustomize);
        } else if !self.sorter.is_resource(&file.path) {
            return other(self.sorter.other(&file.path));
        }
        Contents::Documents(all)
    }
}

/// `folders` are canonical.
fn is_among(path: &Path, folders: &[PathBuf]) -> bool {
    let is_it = |folder: &PathBuf| {
        folder.file_name() == path.file_name()
            && path.canonicalize().is_ok_and(|path| path == *folder)
    };
    folders.iter().any(is_it)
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
    match (has("apiVersion"), has("kind"), has("metadata")) {
        _ if is_for_kustomize(value) => false,
        (true, true, true) => true,
        (true, true, false) => value["kind"] == "List" || has_schema(),
        (true, false, true) | (false, true, true) => {
            value["metadata"].is_object() && !is_in_chart()
        }
        _ => false,
    }
}
