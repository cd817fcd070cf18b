//! Tells the files in a folder that are not manifests from those that are broken.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::kustomize::Named;
use crate::Diagnostic;
use crate::source::KUSTOMIZATIONS;
use crate::source::discover::File;
use crate::text::Text;

const TEMPLATE_WORDS: [&str; 8] = [
    ".Chart.",
    ".Release.",
    ".Values",
    "{%",
    "{{-",
    "{{ end",
    "{{ include",
    "{{ template",
];

/// What a file is, if it is no manifest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Other {
    /// A kustomization, or a patch or the like that one names.
    Kustomize,
    /// A template, or a chart's values.
    Helm,
    Unrelated,
}

#[derive(Default)]
pub(super) struct Sorter {
    named: Named,
    /// The folders that have a `Chart.yaml`, by their canonical paths.
    charts: HashSet<PathBuf>,
}

impl Sorter {
    /// It looks above the searched folders too, since one may be a chart's `templates`.
    pub fn new(files: &[File]) -> Self {
        let found = files.iter().filter(|file| !file.is_named());
        let parents: HashSet<_> = found.filter_map(|file| file.path.parent()).collect();
        let parents: Vec<_> = parents.into_iter().flat_map(Path::canonicalize).collect();
        let folders: HashSet<_> = parents
            .iter()
            .flat_map(|parent| parent.ancestors())
            .collect();
        let mut sorter = Self::default();
        for folder in folders {
            sorter.named.add_from(folder);
            if folder.join("Chart.yaml").is_file() {
                sorter.charts.insert(folder.to_owned());
            }
        }
        sorter
    }

    pub fn by_path(&self, file: &Path) -> Option<Other> {
        if self.named.ingredients.is_empty() && self.named.plugins.is_empty() {
            return None;
        }
        let file = file.canonicalize().ok()?;
        let is_ingredient =
            self.named.ingredients.contains(&file) && !self.named.resources.contains(&file);
        (is_ingredient || self.named.plugins.contains(&file)).then_some(Other::Kustomize)
    }

    pub fn is_included(&self, path: &Path) -> bool {
        self.named.has(path)
    }

    pub fn is_in_chart(&self, file: &Path) -> bool {
        let is_inside = |file: PathBuf| file.ancestors().any(|folder| self.charts.contains(folder));
        !self.charts.is_empty() && file.canonicalize().is_ok_and(is_inside)
    }

    /// What a file is that holds no manifest.
    pub fn other(&self, file: &Path) -> Other {
        if is_kustomization(file) {
            Other::Kustomize
        } else if self.is_in_chart(file) {
            Other::Helm
        } else {
            Other::Unrelated
        }
    }

    pub fn by_text(&self, file: &Path, text: &str) -> Option<Other> {
        let is_templates = |folder: &Path| {
            folder.ends_with("templates")
                && folder
                    .parent()
                    .is_some_and(|chart| self.charts.contains(chart))
        };
        let is_in_templates = || {
            file.canonicalize()
                .is_ok_and(|file| file.ancestors().any(is_templates))
        };
        // A template can read any file of its chart as another template, but Helm renders nothing in `crds`.
        let is_included = || {
            has_template_words(text)
                && self.is_in_chart(file)
                && !file.iter().any(|name| name == "crds")
        };
        if !self.charts.is_empty() && text.contains("{{") && (is_in_templates() || is_included()) {
            return Some(Other::Helm);
        }
        let may_be_manifest = text.trim().is_empty()
            || ["kind", "Kind", "apiVersion"]
                .iter()
                .any(|key| text.contains(key));
        (!may_be_manifest && !self.is_resource(file)).then(|| self.other(file))
    }

    /// What a file is that kubectl cannot read, unless it is a broken manifest.
    pub fn by_failure(&self, file: &Path, failure: &Diagnostic) -> Option<Other> {
        if self.is_resource(file) {
            return None;
        } else if is_kustomization(file) {
            return Some(Other::Kustomize);
        }
        let text = Text::read(file).ok()?.text;
        let has_key = |key: &str| {
            [":", "\"", "'", " :"]
                .iter()
                .any(|end| text.contains(&format!("{key}{end}")))
        };
        let marks = ["apiVersion", "kind", "metadata"]
            .into_iter()
            .filter(|key| has_key(key));
        if marks.count() < 2 {
            return Some(self.other(file));
        }
        // Manifests hold `{{` too, as in an alert's text, so it must be what the parser stumbled on.
        let lines = text.lines().take(failure.line()? as usize).map(str::trim);
        let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        let starts_action = |text: &str| text.starts_with("{{") || text.starts_with("{%");
        let (last, before) = lines.split_last()?;
        let is_template = last
            .split([':', '-'])
            .any(|part| starts_action(part.trim_start()))
            || before.last().is_some_and(|line| starts_action(line));
        // Elsewhere, a lone `key: {{ value }}` is more likely a manifest that lacks its quotes.
        let is_meant = has_template_words(&text) || file.iter().any(|name| name == "templates");
        (is_template && is_meant).then_some(Other::Helm)
    }

    pub fn namespace_for(&self, file: &Path) -> Option<&str> {
        self.named.namespace_for(&file.canonicalize().ok()?)
    }

    pub fn holders(&self, file: &Path) -> Vec<&Path> {
        let file = Some(file)
            .filter(|_| !self.named.resources.is_empty())
            .and_then(|file| file.canonicalize().ok());
        file.map(|file| self.named.holders(&file))
            .unwrap_or_default()
    }

    /// Whether a kustomization takes it as a manifest.
    pub fn is_resource(&self, file: &Path) -> bool {
        !self.named.resources.is_empty()
            && file
                .canonicalize()
                .is_ok_and(|file| self.named.resources.contains(&file))
    }
}

/// Whether the file has the name of a kustomization, whatever it holds.
pub(crate) fn is_kustomization(file: &Path) -> bool {
    KUSTOMIZATIONS.iter().any(|name| file.ends_with(name))
}

fn has_template_words(text: &str) -> bool {
    TEMPLATE_WORDS.iter().any(|word| text.contains(word))
}
