//! What one Flux Kustomization would apply.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::objects::{Index, confined, items, name_of, text};
use super::sources::{self, Sources};
use super::{overlay, variables};
use crate::Error;
use crate::manifests::references::is_remote;
use crate::paths::normalized;
use crate::render::blame::Tracer;
use crate::render::builder::{Builder, Program};
use crate::render::envsubst::is_unknown;
use crate::render::kustomization::{Gathering, file_in};
use crate::render::repository::{Repository, real};
use crate::render::tree::Tree;
use crate::render::unit::{Object, Sort, Unit};
use crate::settings::Exclusions;

pub(super) struct Applier<'a> {
    pub repository: &'a Repository,
    pub sources: Sources<'a>,
    pub index: Index,
    pub exclusions: &'a Exclusions,
    pub builder: &'a Builder,
}

impl Applier<'_> {
    /// A unit with its files gathered. It has none if there is nothing to build.
    pub fn prepare(&self, kustomization: Object, units: &[Unit], tracer: &Tracer) -> Unit {
        let (object, parent) = (kustomization.value(units), &units[kustomization.unit]);
        let (spec, label) = (
            &object["spec"],
            format!("Kustomization {}", name_of(object)),
        );
        let lineage = format!("{}\n{label}", parent.lineage);
        let mut unit = Unit::new(
            Sort::Flux(kustomization),
            label,
            lineage,
            parent.cluster.clone(),
            tracer.field(kustomization, "spec.path"),
        );
        if let Some((generator, alias)) = sources::missing_alias(kustomization, &self.index, units)
        {
            let cause =
                format!("this copies from {alias:?}, which is the alias of none of its sources");
            unit.faults
                .push(tracer.field(generator, "spec.artifacts").diagnostic(cause));
            return unit;
        }
        let is_known = [&spec["path"]]
            .into_iter()
            .chain(items(&spec["components"]))
            .all(|path| !is_unknown(text(path)));
        let Some(tree) = self
            .sources
            .tree(kustomization, &self.index, units)
            .filter(|_| is_known)
        else {
            unit.elsewhere.push(unit.label.clone());
            return unit;
        };
        let mut folder = tree.root().join(confined(text(&spec["path"])));
        if tree.mounts.is_empty() {
            folder = real(&folder);
        }
        let shown = self.repository.shown(&folder);
        if shown
            .ancestors()
            .any(|folder| self.exclusions.leaves_out(folder))
        {
            return unit;
        } else if !tree.is_folder(&folder) || !folder.starts_with(&self.repository.root) {
            let source = if tree.mounts.is_empty() {
                "repository"
            } else {
                "source's artifact"
            };
            unit.faults.push(unit.place.diagnostic(format!(
                "the path {:?} is no folder of the {source}",
                text(&spec["path"])
            )));
            return unit;
        }

        let mut components = Vec::new();
        for (number, component) in items(&spec["components"]).iter().enumerate() {
            let (path, is_there) = (
                text(component),
                component_in(&folder, text(component), &tree),
            );
            let cause = match is_there {
                _ if is_remote(path) || Path::new(path).is_absolute() => "must be a relative path",
                Some(found) if file_in(&found, &tree).is_some() => {
                    components.push(component.clone());
                    continue;
                }
                None if spec["ignoreMissingComponents"] == true => continue,
                None => "does not exist",
                Some(_) => "has no kustomization",
            };
            unit.faults.push(
                tracer
                    .item(kustomization, "spec.components", number)
                    .diagnostic(format!("the component {path:?} {cause}")),
            );
        }
        let edit = |value: &mut Value, tree: &mut Tree| {
            overlay::apply(value, spec, components, &folder, tree)
        };
        let Gathering { stage, faults, .. } =
            Gathering::of(&folder, tree, unit.place.clone(), edit);
        unit.faults.extend(faults);
        (unit.stage, unit.variables) = (stage, variables::of(kustomization, &self.index, units));
        unit
    }

    pub fn build(&self, unit: &mut Unit, spec: &Value, tracer: &Tracer) -> Result<(), Error> {
        if unit.stage.folder == Path::new("") {
            return Ok(());
        }
        unit.build(Program::Kustomize, self.builder, tracer)?;
        variables::substitute(
            unit,
            spec,
            &self.repository.shown_relative(&unit.cluster),
            tracer,
        );
        for object in unit
            .documents
            .iter_mut()
            .map(|document| &mut document.value)
            .filter(|object| object["metadata"].is_object())
        {
            for list in ["annotations", "labels"] {
                for (key, value) in spec["commonMetadata"][list]
                    .as_object()
                    .into_iter()
                    .flatten()
                {
                    if let own @ (Value::Null | Value::Object(_)) = &mut object["metadata"][list] {
                        own[key] = value.clone();
                    }
                }
            }
        }
        Ok(())
    }
}

fn component_in(folder: &Path, path: &str, tree: &Tree) -> Option<PathBuf> {
    normalized(&folder.join(path))
        .ok()
        .filter(|found| tree.is_folder(found) || tree.file(found).is_some())
}
