//! Finds and reads projects: folders with `crds/`, and `verdicts.jsonl` or `examples/`.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use walkdir::WalkDir;

/// One version of one kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KindId {
    pub api_version: String,
    pub kind: String,
}

impl KindId {
    pub fn new(api_version: &str, kind: &str) -> Self {
        Self {
            api_version: api_version.into(),
            kind: kind.into(),
        }
    }

    /// The kind that an object says it is.
    pub fn of(object: &Value) -> Self {
        Self::new(text(&object["apiVersion"]), text(&object["kind"]))
    }
}

impl fmt::Display for KindId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.api_version, self.kind)
    }
}

/// The schema of every served version of every kind.
pub type Schemas = BTreeMap<KindId, Value>;

/// Where a sample comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Made from the schema, with every field set.
    Filled,
    /// One of the project's examples, unchanged.
    Example,
    /// An edited example that the API server accepted.
    Edited,
    /// An accepted object as the API server returned it, with defaults.
    Stored,
}

/// An object that the generated types must read and write back.
pub struct Sample {
    pub origin: Origin,
    /// Tells a reader where to find the object.
    pub label: String,
    pub object: Value,
}

/// What a real API server said to one object.
pub struct Verdict {
    pub label: String,
    pub is_edited: bool,
    pub object: Value,
    pub accepted: bool,
    /// An accepted object with its defaults, and without metadata.
    pub stored: Option<Value>,
}

pub struct Project {
    /// The folder's name, with a number added if an earlier project has it too.
    pub name: String,
    dir: PathBuf,
}

/// The projects in `dirs`, each of which is a project or a folder of projects.
pub fn find(dirs: &[PathBuf]) -> Result<Vec<Project>> {
    let mut found = Vec::new();
    for dir in dirs {
        let dir = fs_err::canonicalize(dir)?;
        let mut candidates = vec![dir.clone()];
        if !is_project(&dir) {
            let entries = fs_err::read_dir(&dir)?.map(|entry| Ok(entry?.path()));
            candidates = entries.collect::<Result<_>>()?;
            candidates.retain(|path| is_project(path));
            candidates.sort();
        }
        ensure!(
            !candidates.is_empty(),
            "{}: neither it nor a folder in it has a crds/ folder",
            dir.display()
        );
        for dir in candidates {
            if !found.iter().any(|project: &Project| project.dir == dir) {
                let name = free_name(&dir, &found);
                found.push(Project { name, dir });
            }
        }
    }
    Ok(found)
}

fn is_project(dir: &Path) -> bool {
    dir.join("crds").is_dir()
}

/// The name also goes into package names, so it has only lower-case words and single hyphens.
fn free_name(dir: &Path, earlier: &[Project]) -> String {
    let folder = dir.file_name().unwrap_or_default().to_string_lossy();
    let words = folder.split(|c: char| !c.is_ascii_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let base = match words.as_slice() {
        [] => "project".into(),
        words => words.join("-").to_ascii_lowercase(),
    };
    let mut name = base.clone();
    let mut number = 1;
    while earlier.iter().any(|project| project.name == name) {
        number += 1;
        name = format!("{base}-{number}");
    }
    name
}

impl Project {
    pub fn crds(&self) -> PathBuf {
        self.dir.join("crds")
    }

    pub fn schemas(&self) -> Result<Schemas> {
        let mut schemas = Schemas::new();
        for (_, document) in documents(&self.crds())? {
            if document["kind"] == "CustomResourceDefinition" {
                schemas.extend(served_versions(&document["spec"]));
            }
        }
        ensure!(
            !schemas.is_empty(),
            "{}: no CRD with a served version",
            self.crds().display()
        );
        Ok(schemas)
    }

    /// Each CRD document, with the kinds that it serves.
    pub fn definitions(&self) -> Result<Vec<(Value, Vec<KindId>)>> {
        let documents = documents(&self.crds())?.into_iter();
        let crds = documents.filter(|(_, document)| document["kind"] == "CustomResourceDefinition");
        let with_kinds = |(_, crd): (PathBuf, Value)| {
            let versions = served_versions(&crd["spec"]).into_iter();
            (crd, versions.map(|(kind, _)| kind).collect())
        };
        Ok(crds.map(with_kinds).collect())
    }

    /// The lines of `verdicts.jsonl`, if there is one.
    pub fn verdicts(&self) -> Result<Vec<Verdict>> {
        let file = self.dir.join("verdicts.jsonl");
        if !file.exists() {
            return Ok(Vec::new());
        }
        let verdict = |(line, number): (&str, usize)| {
            let place = || format!("{}:{number}", file.display());
            let verdict: Value = serde_json::from_str(line).with_context(place)?;
            let (source, edit) = (text(&verdict["source"]), text(&verdict["edit"]));
            let accepted = verdict["accepted"].as_bool();
            Ok(Verdict {
                label: format!("verdicts.jsonl:{number} ({source}, edit: {edit})"),
                is_edited: edit != "none",
                object: verdict["object"].clone(),
                accepted: accepted
                    .with_context(|| format!("{}: `accepted` is not a boolean", place()))?,
                stored: verdict
                    .get("stored")
                    .filter(|stored| stored.is_object())
                    .cloned(),
            })
        };
        fs_err::read_to_string(&file)?
            .lines()
            .zip(1..)
            .map(verdict)
            .collect()
    }

    /// Each document in `examples/`, with its file.
    pub fn examples(&self) -> Result<Vec<(PathBuf, Value)>> {
        let folder = self.dir.join("examples");
        if folder.exists() {
            documents(&folder)
        } else {
            Ok(Vec::new())
        }
    }

    /// What the API server accepted. Without verdicts, every example of a known kind is taken
    /// to be valid.
    pub fn samples(&self, schemas: &Schemas) -> Result<Vec<Sample>> {
        let verdicts = self.verdicts()?;
        if !verdicts.is_empty() {
            return Ok(verdicts.into_iter().flat_map(Verdict::samples).collect());
        }
        let known = (self.examples()?.into_iter())
            .filter(|(_, object)| schemas.contains_key(&KindId::of(object)));
        let sample = |(path, object): (PathBuf, Value)| Sample {
            origin: Origin::Example,
            label: path.display().to_string(),
            object,
        };
        Ok(known.map(sample).collect())
    }
}

/// Reads both `apiextensions.k8s.io/v1` and `v1beta1`, which may have one version and one schema
/// at the top.
fn served_versions(spec: &Value) -> Vec<(KindId, Value)> {
    let only = [json!({"name": spec["version"], "served": true})];
    let versions = spec["versions"].as_array().map_or(&only[..], Vec::as_slice);
    let served = versions.iter().filter(|version| version["served"] == true);
    let describe = |version: &Value| {
        let api_version = format!("{}/{}", text(&spec["group"]), text(&version["name"]));
        let schema = [&version["schema"], &spec["validation"]]
            .into_iter()
            .find_map(|holder| holder.get("openAPIV3Schema").cloned())
            .unwrap_or_else(|| json!({"x-kubernetes-preserve-unknown-fields": true}));
        let kind = KindId::new(&api_version, text(&spec["names"]["kind"]));
        (kind, schema)
    };
    served.map(describe).collect()
}

impl Verdict {
    fn samples(self) -> Vec<Sample> {
        let mut samples = Vec::new();
        if let Some(mut object) = self.stored {
            // Every object from a server has metadata.
            object["metadata"] = json!({"name": "stored"});
            samples.push(Sample {
                origin: Origin::Stored,
                label: format!("{}, as stored", self.label),
                object,
            });
        }
        if self.accepted {
            let origin = if self.is_edited {
                Origin::Edited
            } else {
                Origin::Example
            };
            samples.push(Sample {
                origin,
                label: self.label,
                object: self.object,
            });
        }
        samples
    }
}

/// The YAML and JSON files under `dir`, in name order.
pub fn document_files(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(dir).follow_links(true).sort_by_file_name() {
        let path = entry?.into_path();
        let extension = path.extension().and_then(|extension| extension.to_str());
        if path.is_file() && matches!(extension, Some("yaml" | "yml" | "json")) {
            files.push(path);
        }
    }
    Ok(files)
}

/// Every YAML or JSON document under `dir`, with lists replaced by their items.
pub fn documents(dir: &Path) -> Result<Vec<(PathBuf, Value)>> {
    let mut found = Vec::new();
    for path in document_files(dir)? {
        let documents = parse(&fs_err::read_to_string(&path)?);
        for document in documents.with_context(|| path.display().to_string())? {
            let objects = match &document["items"] {
                Value::Array(items) if text(&document["kind"]).ends_with("List") => items.clone(),
                _ => vec![document],
            };
            found.extend(objects.into_iter().map(|object| (path.clone(), object)));
        }
    }
    Ok(found)
}

/// Reads YAML as kubectl does, which resolves keys like any other scalar: `y` is `"true"`.
pub fn parse(yaml: &str) -> Result<Vec<Value>> {
    let options = serde_saphyr::options! {
        budget: None,
        legacy_octal_numbers: true,
        no_schema: true,
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
    };
    let documents: Vec<serde_value::Value> =
        serde_saphyr::from_str_multiple_with_options(yaml, options)?;
    let json = documents.into_iter().map(serde_json::to_value);
    Ok(json.collect::<Result<_, _>>()?)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::write_if_changed;

    const CRD: &str = "
kind: CustomResourceDefinition
spec:
  group: example.org
  names: {kind: Widget}
  versions:
    - {name: v1, served: true, schema: {openAPIV3Schema: {default: 0644}}}
    - {name: v0, served: false}
";

    fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
        let dir = tempfile::tempdir().unwrap();
        for (path, text) in files {
            write_if_changed(&dir.path().join(path), text).unwrap();
        }
        dir
    }

    fn origins(files: &[(&str, &str)]) -> Vec<Origin> {
        let dir = folder(files);
        let project = find(&[dir.path().into()]).unwrap().remove(0);
        let samples = project.samples(&project.schemas().unwrap()).unwrap();
        samples.iter().map(|sample| sample.origin).collect()
    }

    #[test]
    fn projects_are_found_once_and_named_apart() {
        let dir = folder(&[
            ("A--b/crds/a.yaml", CRD),
            ("a_b/crds/a.yaml", CRD),
            ("notes/a.yaml", CRD),
        ]);
        let projects = find(&[dir.path().into(), dir.path().join("a_b")]).unwrap();
        let names: Vec<_> = projects.iter().map(|project| &project.name).collect();
        assert_eq!(names, ["a-b", "a-b-2"]);
        assert!(find(&[dir.path().join("notes")]).is_err());
    }

    #[test]
    fn only_served_versions_are_expected() {
        let dir = folder(&[("crds/a.yaml", CRD)]);
        let schemas = find(&[dir.path().into()]).unwrap()[0].schemas().unwrap();
        let widget = KindId::new("example.org/v1", "Widget");
        assert_eq!(schemas, [(widget, json!({"default": 420}))].into());
    }

    #[test]
    fn yaml_means_what_it_means_to_kubectl() {
        let expected = json!({"true": false, "on": "=", "8": null});
        assert_eq!(parse("{y: no, 'on': =, 010: ~}").unwrap(), [expected]);
    }

    #[test]
    fn verdicts_decide_over_examples() {
        let examples = "{apiVersion: example.org/v1, kind: Widget}\n---\n{kind: ConfigMap}";
        let verdicts = r#"{"edit": "none", "accepted": false, "object": {}}
            {"edit": "drop spec", "accepted": true, "object": {}, "stored": {}}"#;
        let files = [
            ("crds/a.yaml", CRD),
            ("examples/a.yaml", examples),
            ("verdicts.jsonl", verdicts),
        ];
        assert_eq!(origins(&files[..2]), [Origin::Example]);
        assert_eq!(origins(&files), [Origin::Stored, Origin::Edited]);
    }
}
