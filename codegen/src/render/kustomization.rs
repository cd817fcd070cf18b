//! Gathers the files that a kustomization reads, and finds those that are missing.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use crd2rs_schema::{FieldPath, Segment};
use serde_json::{Value, json};

use super::repository::{Repository, real};
use super::stage::{Part, Role, Stage};
use super::tree::Tree;
use super::unit::Place;
use crate::Diagnostic;
use crate::manifests::references::{self, Reference, Use};
use crate::paths::normalized;
use crate::source::document::{self, Document};
use crate::source::{KUSTOMIZATIONS, Origin};
use crate::text::Text;

/// How deep kustomizations may include each other.
const DEPTH: usize = 100;

/// Reads a real file under the name that the user knows it by.
pub(super) fn documents(file: &Path, repository: &Repository) -> Result<Vec<Document>, Diagnostic> {
    let name = repository.shown(file);
    let text = Text::read(file).map_err(|error| Diagnostic {
        file: Some(name.display().to_string()),
        ..error
    })?;
    document::split(Text { name, ..text })
}

/// The path in the tree of a folder's kustomization, and the real file.
pub(super) fn file_in(folder: &Path, tree: &Tree) -> Option<(PathBuf, PathBuf)> {
    let mut paths = KUSTOMIZATIONS.iter().map(|name| folder.join(name));
    paths.find_map(|path| tree.file(&path).map(|file| (path, file)))
}

pub(super) struct Gathering<'a> {
    pub tree: Tree<'a>,
    pub stage: Stage,
    pub faults: Vec<Diagnostic>,
    /// Where a fault is put that no file has.
    place: Place,
    seen: HashSet<PathBuf>,
    /// The folders that led to the current one.
    way: Vec<PathBuf>,
}

impl<'a> Gathering<'a> {
    /// `edit` changes the outermost kustomization, which is null if the folder has none.
    pub fn of(
        folder: &Path,
        tree: Tree<'a>,
        place: Place,
        edit: impl FnOnce(&mut Value, &mut Tree<'a>),
    ) -> Self {
        let mut gathering = Self {
            tree,
            stage: Stage::new(folder),
            faults: Vec::new(),
            place,
            seen: HashSet::new(),
            way: Vec::new(),
        };
        gathering.add_folder(folder, edit);
        gathering
    }

    fn add_folder(&mut self, folder: &Path, edit: impl FnOnce(&mut Value, &mut Tree<'a>)) {
        let found = file_in(folder, &self.tree);
        let read = found.as_ref().map_or(Ok(Vec::new()), |(_, file)| {
            documents(file, self.tree.repository)
        });
        let document = read
            .map_err(|error| self.faults.push(error))
            .unwrap_or_default()
            .into_iter()
            .next();
        let (written, origin) = document
            .map(|document| (document.value, document.origin))
            .unzip();
        let written = written.unwrap_or_default();
        let mut value = written.clone();
        if value.is_object() || value.is_null() {
            edit(&mut value, &mut self.tree);
        }

        self.way.push(folder.to_owned());
        for Reference { text, path, usage } in references::of_kustomization(&value.clone()) {
            let role = match usage {
                Use::Resource => Role::Resource,
                Use::Patch => Role::Patch(target_at(&value, &path)),
                _ => Role::Other,
            };
            let first_part = self.stage.parts.len();
            let outcome = match usage {
                Use::Inline => Ok(None),
                Use::ChartValues => self.add(folder, text, role).or(Ok(None)),
                _ => self.add(folder, text, role),
            };
            match outcome {
                Ok(respelt) => respelt
                    .into_iter()
                    .for_each(|text| *at(&mut value, &path) = text.into()),
                Err(cause) => self.refuse(origin.as_ref(), &path, format!("{text:?} {cause}")),
            }
            if matches!(usage, Use::Plugin | Use::Inline) {
                self.add_what_plugins_read(folder, first_part, text);
            }
        }
        self.way.pop();
        self.leave_out_charts(&mut value);

        let path = found
            .as_ref()
            .map_or(folder.join(KUSTOMIZATIONS[0]), |(path, _)| path.clone());
        if let Some((_, file)) = found {
            self.stage.add(
                &path,
                Part {
                    file: real(&file),
                    role: Role::Kustomization,
                },
            );
        }
        if value != written {
            self.stage.write(&path, &value);
        }
    }

    /// Gives another text for the reference if the copy needs one. The error completes a sentence about it.
    fn add(&mut self, folder: &Path, text: &str, role: Role) -> Result<Option<String>, String> {
        let path =
            normalized(&folder.join(text)).map_err(|error| format!("is no path: {error}"))?;
        let (file, is_folder) = (self.tree.file(&path), self.tree.is_folder(&path));
        if file.is_none() && !is_folder {
            return if references::is_remote(text) {
                Ok(None)
            } else {
                Err("does not exist".to_owned())
            };
        }
        let target = file
            .as_deref()
            .map(real)
            .or_else(|| self.tree.mounts.is_empty().then(|| real(&path)))
            .unwrap_or(path.clone());
        let is_outside = self
            .tree
            .repository
            .boundary
            .as_ref()
            .is_some_and(|top| !target.starts_with(top));
        if is_outside || Path::new(text).is_absolute() {
            return Err("must be a relative path that stays in the repository".to_owned());
        }
        let climbs = Path::new(text)
            .components()
            .filter(|step| *step == Component::ParentDir)
            .count();
        folder
            .ancestors()
            .nth(climbs)
            .into_iter()
            .for_each(|highest| self.stage.reach(highest));
        if let Some(file) = file {
            self.stage.add(&path, Part { file: target, role });
            return match self.tree.ignores(&file) {
                true => Err("is left out of Flux's copy of the repository, by a `.sourceignore` or the source's `ignore`".to_owned()),
                false => Ok(None),
            };
        }
        if self.way.contains(&target) {
            return Err("leads back to this kustomization, in a circle".to_owned());
        } else if self.way.len() > DEPTH {
            return Err(format!("is nested over {DEPTH} kustomizations deep"));
        } else if file_in(&target, &self.tree).is_none() {
            return Err("is a folder without a kustomization".to_owned());
        } else if self.seen.insert(target.clone()) {
            self.add_folder(&target, |_, _| {});
        }
        // The copy has no links, and a `..` in a linked folder starts from the real one.
        let direct = pathdiff::diff_paths(&target, folder).filter(|_| target != path);
        Ok(direct.map(|path| path.display().to_string()))
    }

    /// A plugin's paths start from the kustomization that uses it. Its configurations are the parts from `first` on, or `text`.
    fn add_what_plugins_read(&mut self, folder: &Path, first: usize, text: &str) {
        let mut configurations = document::split(Text {
            name: PathBuf::new(),
            text: text.to_owned(),
        })
        .unwrap_or_default();
        for part in self.stage.parts[first..]
            .iter_mut()
            .filter(|part| part.role != Role::Kustomization)
        {
            part.role = Role::Other;
            configurations.extend(documents(&part.file, self.tree.repository).unwrap_or_default());
        }
        for Document { value, .. } in &configurations {
            for Reference { text, usage, .. } in references::of_plugin(value) {
                let role = if usage == Use::Patch {
                    Role::Patch(value["target"].clone())
                } else {
                    Role::Other
                };
                // Kustomize is the one to say what is wrong with a plugin.
                drop(self.add(folder, text, role));
            }
        }
    }

    /// Kustomize would need a plugin for them.
    fn leave_out_charts(&mut self, kustomization: &mut Value) {
        let Some(fields) = kustomization
            .as_object_mut()
            .filter(|_| !self.tree.is_for_flux())
        else {
            return;
        };
        if let Some(Value::Array(charts)) = fields.remove("helmCharts") {
            self.stage.missing_charts.extend(
                charts
                    .iter()
                    .map(|chart| chart["name"].as_str().unwrap_or_default().to_owned()),
            );
            // Kustomize refuses a kustomization with nothing in it.
            fields.entry("helmGlobals").or_insert(json!({}));
        }
    }

    fn refuse(&mut self, origin: Option<&Origin>, path: &FieldPath, cause: String) {
        self.faults
            .push(origin.map_or(self.place.diagnostic(&cause), |origin| {
                origin.at(path.segments()).diagnostic(&cause)
            }));
    }
}

/// The `target` beside a patch's `path`.
fn target_at(kustomization: &Value, path: &FieldPath) -> Value {
    match path.segments() {
        [Segment::Field(list), Segment::Index(index), _] => {
            kustomization[list][index]["target"].clone()
        }
        _ => Value::Null,
    }
}

fn at<'a>(value: &'a mut Value, path: &FieldPath) -> &'a mut Value {
    path.segments()
        .iter()
        .fold(value, |value, step| match step {
            Segment::Index(index) => &mut value[index],
            _ => &mut value[step.key().unwrap_or_default()],
        })
}
