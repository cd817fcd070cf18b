//! The files and folders that a kustomization, or the configuration of one of its plugins, names.

use crd2rs_schema::{FieldPath, Segment};
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Use {
    /// A manifest, or the folder of a kustomization or a component.
    Resource,
    Patch,
    /// A plugin's configuration, or the folder of a kustomization that gives such.
    Plugin,
    /// The text of a patch or of a plugin's configuration, in place of a path.
    Inline,
    ChartValues,
    /// A file that is no manifest, such as a generator's.
    Data,
}

/// In the order in which Kustomize applies them. Lists on the way are passed through.
const OF_KUSTOMIZATIONS: [(&str, Use); 22] = [
    ("resources", Use::Resource),
    ("bases", Use::Resource),
    ("configurations", Use::Data),
    ("crds", Use::Data),
    ("openapi.path", Use::Data),
    ("configMapGenerator.env", Use::Data),
    ("configMapGenerator.envs", Use::Data),
    ("configMapGenerator.files", Use::Data),
    ("secretGenerator.env", Use::Data),
    ("secretGenerator.envs", Use::Data),
    ("secretGenerator.files", Use::Data),
    ("helmCharts.additionalValuesFiles", Use::ChartValues),
    ("helmCharts.valuesFile", Use::ChartValues),
    ("generators", Use::Plugin),
    ("components", Use::Resource),
    ("patchesStrategicMerge", Use::Patch),
    ("patches", Use::Patch),
    ("patches.path", Use::Patch),
    ("patchesJson6902.path", Use::Patch),
    ("replacements.path", Use::Data),
    ("transformers", Use::Plugin),
    ("validators", Use::Plugin),
];
const OF_PLUGINS: [(&str, Use); 8] = [
    ("additionalValuesFiles", Use::ChartValues),
    ("envs", Use::Data),
    ("files", Use::Data),
    ("path", Use::Patch),
    ("paths", Use::Patch),
    ("replacements.path", Use::Data),
    ("targetFilePath", Use::Data),
    ("valuesFile", Use::ChartValues),
];

pub(crate) struct Reference<'a> {
    pub text: &'a str,
    /// Where the document has it.
    pub path: FieldPath,
    pub usage: Use,
}

/// Whether the document is a kustomization, or configures one of Kustomize's own plugins.
pub(crate) fn is_for_kustomize(document: &Value) -> bool {
    document["apiVersion"]
        .as_str()
        .is_some_and(|text| text.starts_with("kustomize.config.k8s.io/") || text == "builtin")
}

/// Whether Kustomize would download it.
pub(crate) fn is_remote(text: &str) -> bool {
    text.contains("://")
        || ["git@", "git::", "gh:", "github.com/", "github.com:"]
            .iter()
            .any(|start| text.starts_with(start))
}

pub(crate) fn of_kustomization(kustomization: &Value) -> Vec<Reference<'_>> {
    all(kustomization, &OF_KUSTOMIZATIONS)
}

/// The paths start from the folder whose kustomization uses the plugin.
pub(crate) fn of_plugin(configuration: &Value) -> Vec<Reference<'_>> {
    all(
        configuration,
        if is_for_kustomize(configuration) {
            &OF_PLUGINS
        } else {
            &[]
        },
    )
}

fn all<'a>(document: &'a Value, fields: &[(&str, Use)]) -> Vec<Reference<'a>> {
    let mut found = Vec::new();
    for (field, usage) in fields {
        collect(
            document,
            &Vec::from_iter(field.split('.')),
            FieldPath::default(),
            &mut |path, text| {
                // A generator's file may be given as `key=path`.
                let text = text
                    .split_once('=')
                    .filter(|_| field.ends_with("files"))
                    .map_or(text, |(_, path)| path);
                let usage = if text.contains('\n') || text.starts_with('{') {
                    Use::Inline
                } else {
                    *usage
                };
                found.extend((!text.is_empty()).then_some(Reference { text, path, usage }));
            },
        );
    }
    found
}

fn collect<'a>(
    value: &'a Value,
    keys: &[&str],
    path: FieldPath,
    take: &mut impl FnMut(FieldPath, &'a str),
) {
    match (value, keys) {
        (Value::Array(items), _) => items.iter().enumerate().for_each(|(index, item)| {
            collect(item, keys, path.clone().then(Segment::Index(index)), take)
        }),
        (Value::String(text), []) => take(path, text),
        (Value::Object(fields), [wanted, rest @ ..]) => {
            // Kustomize takes a key in any capitals.
            let same = fields
                .iter()
                .filter(|(key, _)| key.eq_ignore_ascii_case(wanted));
            same.for_each(|(key, value)| collect(value, rest, path.clone().field(key), take));
        }
        _ => {}
    }
}
