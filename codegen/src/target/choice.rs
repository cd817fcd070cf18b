//! The k8s-openapi and the Kubernetes versions that a run's output is for.

use std::collections::BTreeMap;

use super::table::{Shape, Table, Versions};
use crate::Error;
use crate::settings::{Face, Given, Settings};

#[derive(Clone)]
pub(crate) struct Target {
    pub table: &'static Table,
    /// The minor versions of Kubernetes for which the output is right.
    pub versions: Versions,
}

impl Target {
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let table = (settings.k8s_openapi.as_ref()).map_or(Ok(Table::of_default()), table)?;
        let needs_kube = match settings.faces.contains(&Face::Pulumi) {
            true => Some("the face pulumi"),
            false => settings
                .terraform
                .resources
                .then_some("a provider with resources"),
        };
        if let Some(part) = needs_kube.filter(|_| !table.is_default()) {
            return Err(Error::usage(format!(
                "{part} needs k8s-openapi {}, not {}: leave it out, or change `k8s-openapi`",
                Table::of_default().release,
                table.release
            )));
        }
        let versions = match (&settings.kubernetes, &settings.oldest_kubernetes) {
            (Some(one), Some(_)) => {
                return Err(one.refusal(
                    "`kubernetes` and `oldest-kubernetes` cannot both be set: keep the first for \
                     one version, or the second for a range",
                ));
            }
            (Some(one), None) => minor("Kubernetes", one, table).map(|minor| minor..=minor)?,
            (None, Some(oldest)) => {
                minor("the oldest Kubernetes", oldest, table)?..=*table.versions.end()
            }
            (None, None) => table.versions.clone(),
        };
        Ok(Self { table, versions })
    }

    pub fn starting_at(&self, minor: u32) -> Self {
        Self {
            table: self.table,
            versions: minor..=*self.versions.end(),
        }
    }

    pub fn shape(&self, path: &str) -> &'static Shape {
        &self.table.shapes[path]
    }

    /// The named types of the shape's fields.
    pub fn held_by(&self, shape: &Shape) -> impl Iterator<Item = &'static Shape> {
        (shape.fields_in_any(&self.versions)).filter_map(|field| self.table.inside(&field.ty))
    }

    /// `shapes` and all that they hold, in path order.
    pub fn reachable(&self, mut shapes: Vec<&'static Shape>) -> Vec<&'static Shape> {
        let mut found = BTreeMap::new();
        while let Some(shape) = shapes.pop() {
            if found.insert(shape.path, shape).is_none() {
                shapes.extend(self.held_by(shape));
            }
        }
        found.into_values().collect()
    }
}

fn table(given: &Given<String>) -> Result<&'static Table, Error> {
    Table::of(release_of(&given.value)).ok_or_else(|| {
        given.refusal(format!(
            "k8s-openapi cannot be {:?}: it must be one of {}",
            given.value,
            Vec::from_iter(Table::releases()).join(", ")
        ))
    })
}

/// `0.27` for `0.27.1`, which is how a manifest or a `Cargo.lock` has it.
pub(crate) fn release_of(version: &str) -> &str {
    match version.rsplit_once('.') {
        Some((release, patch)) if release.contains('.') && patch.parse::<u32>().is_ok() => release,
        _ => version,
    }
}

/// The minor version in a setting such as `1.34`. `title` is what messages call the setting.
pub(crate) fn minor(title: &str, given: &Given<String>, table: &Table) -> Result<u32, Error> {
    let (first, last) = table.versions.clone().into_inner();
    (release_of(given.value.trim_start_matches('v')).strip_prefix("1."))
        .and_then(|minor| minor.parse().ok())
        .filter(|minor| table.versions.contains(minor))
        .ok_or_else(|| {
            let (version, release) = (&given.value, table.release);
            given.refusal(format!(
                "{title} cannot be {version:?}: k8s-openapi {release} has 1.{first} to 1.{last}"
            ))
        })
}
