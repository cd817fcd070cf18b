//! A folder of JSON Schemas, with a file for each version of each kind, as kubeconform and flux-schema use.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crd2rs_runtime::validate::{Kubernetes, Validator};
use crd2rs_schema::spelling::near;
use serde_json::Value;

use super::identity::KindName;
use super::json_schema;
use crate::Diagnostic;
use crate::report::Report;
use crate::source::{discover, document, extract};
use crate::text::Text;

/// How many files may be unreadable before a folder is taken for something else.
const SAMPLES: usize = 8;
const BUILT_IN_FOLDERS: [&str; 6] = [
    "apps",
    "autoscaling",
    "batch",
    "core",
    "extensions",
    "policy",
];

/// The files of one lowercase kind, by version.
type Versions = BTreeMap<String, PathBuf>;
type Prepared = Result<Arc<Validator>, Diagnostic>;

#[derive(Default)]
pub(crate) struct Catalogue {
    /// By a group, the first word of one, or nothing, as the files are named. Then by kind.
    files: HashMap<String, BTreeMap<String, Versions>>,
    /// Their canonical paths.
    pub folders: Vec<PathBuf>,
    /// By the API version and the kind, as documents spell them.
    prepared: Mutex<HashMap<(String, String), Prepared>>,
}

impl Catalogue {
    /// Takes the catalogues out of `inputs`, and leaves only the CRDs that lie in them.
    pub fn among(inputs: &mut Vec<PathBuf>) -> Self {
        let (mut catalogue, mut rest) = (Self::default(), Vec::new());
        for input in inputs.drain(..) {
            // It may be given as the other tools' template for a path.
            let folder: PathBuf = input
                .iter()
                .take_while(|name| !name.to_string_lossy().contains("{{"))
                .collect();
            let found = folder
                .is_dir()
                .then(|| discover::files_of(&folder, &|_| false, &mut Report::default()));
            let (schemas, others): (Vec<_>, Vec<_>) = found
                .into_iter()
                .flatten()
                .map(|file| file.path)
                .partition(|path| name_of(path).is_some());
            let sample = schemas
                .iter()
                .take(SAMPLES)
                .find_map(|file| read(file).ok());
            if !sample.is_some_and(|sample| json_schema::is_one(&sample)) {
                rest.push(input);
                continue;
            }
            for (file, [group, kind, version]) in schemas
                .iter()
                .filter_map(|file| Some((file, name_of(file)?)))
            {
                catalogue
                    .files
                    .entry(group)
                    .or_default()
                    .entry(kind)
                    .or_default()
                    .entry(version)
                    .or_insert(file.clone());
            }
            let defines_kinds = |file: &PathBuf| {
                file.extension().is_some_and(|end| end != "json")
                    && Text::read(file).is_ok_and(|text| {
                        extract::files(&[text]).is_ok_and(|files| !files.is_empty())
                    })
            };
            rest.extend(others.into_iter().filter(defines_kinds));
            catalogue.folders.extend(folder.canonicalize());
        }
        *inputs = rest;
        catalogue
    }

    fn groups(&self, group: &str) -> impl Iterator<Item = &BTreeMap<String, Versions>> {
        [group, group.split('.').next().unwrap_or_default(), ""]
            .into_iter()
            .filter_map(|name| self.files.get(name))
    }

    pub(super) fn versions(&self, name: KindName) -> Option<&Versions> {
        self.groups(name.group)
            .find_map(|kinds| kinds.get(&name.kind.to_ascii_lowercase()))
    }

    /// The lowercase kinds of its group that are worth comparing with `name`.
    pub(super) fn kinds_near(&self, name: KindName) -> Vec<&str> {
        let kind = name.kind.to_ascii_lowercase();
        self.files
            .get(name.group)
            .into_iter()
            .flat_map(|kinds| near(&kind, kinds))
            .collect()
    }

    /// Reads `file` for this kind, once.
    pub(super) fn validator(
        &self,
        file: &Path,
        name: KindName,
        kubernetes: Kubernetes,
    ) -> Prepared {
        let prepare = || {
            let crd = json_schema::crd(read(file)?, name);
            Validator::for_kubernetes(&crd, name.version, kubernetes)
                .map(Arc::new)
                .map_err(|error| Diagnostic::in_file(file, error))
        };
        let mut prepared = self.prepared.lock().expect("nothing panics with the lock");
        prepared
            .entry((name.api_version.to_owned(), name.kind.to_owned()))
            .or_insert_with(prepare)
            .clone()
    }
}

fn read(file: &Path) -> Result<Value, Diagnostic> {
    let first = document::split(Text::read(file)?)?.into_iter().next();
    first
        .map(|document| document.value)
        .filter(Value::is_object)
        .ok_or_else(|| Diagnostic::in_file(file, "holds no schema"))
}

/// The group, the kind and the version in `GROUP/KIND_VERSION.json`, `KIND_VERSION.json` or `KIND-WORD-VERSION.json`.
fn name_of(file: &Path) -> Option<[String; 3]> {
    let stem = file
        .file_name()?
        .to_str()?
        .strip_suffix(".json")?
        .to_ascii_lowercase();
    let (start, version) = stem.rsplit_once(['_', '-'])?;
    let folder = file
        .parent()
        .and_then(Path::file_name)
        .and_then(|name| name.to_str())
        .filter(|name| name.contains('.'));
    let (kind, group) = start
        .split_once('-')
        .unwrap_or((start, folder.unwrap_or_default()));
    // Kubernetes' own kinds come from the tables, and their files must not pass for those of any group.
    let is_built_in = group.is_empty()
        && (!stem.contains('_')
            || BUILT_IN_FOLDERS
                .iter()
                .any(|name| file.parent().is_some_and(|folder| folder.ends_with(name))));
    let group = if is_built_in { "core" } else { group };
    let is_version = version
        .strip_prefix('v')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    (is_version && kind.chars().all(|c| c.is_ascii_alphanumeric()))
        .then(|| [group, kind, version].map(str::to_owned))
}
