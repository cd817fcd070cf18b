//! Follows Flux Kustomizations, and those that come out of them in turn.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use super::applying::Applier;
use super::objects::{BOOTSTRAP, Index, confined, is_kustomization, items, name_of, text};
use super::sources::Sources;
use super::{circles, references};
use crate::Error;
use crate::render::blame::Tracer;
use crate::render::builder::Builder;
use crate::render::repository::Repository;
use crate::render::unit::{Object, Sort, Unit};
use crate::settings::Exclusions;
use crate::source::document::Document;

/// Kustomizations can multiply each other without end.
const MOST_UNITS: usize = 20_000;

pub(in crate::render) struct Follower<'a> {
    applier: Applier<'a>,
    /// The start of the lineage, the name and the spec of each Kustomization that was followed.
    followed: HashSet<(String, String, Value)>,
}

impl<'a> Follower<'a> {
    /// `written` are the documents for Flux as the files have them.
    pub fn new<'d>(
        repository: &'a Repository,
        remotes: &'a [String],
        written: impl Iterator<Item = &'d Document>,
        exclusions: &'a Exclusions,
        builder: &'a Builder,
    ) -> Self {
        let sources = Sources::new(repository, remotes, written);
        Self {
            applier: Applier {
                repository,
                sources,
                index: Index::default(),
                exclusions,
                builder,
            },
            followed: HashSet::new(),
        }
    }

    /// Adds a unit for each Kustomization that `roots` lead to. Each root is a unit with its file.
    pub fn follow(
        &mut self,
        units: &mut Vec<Unit>,
        roots: Vec<(usize, PathBuf)>,
    ) -> Result<(), Error> {
        roots
            .iter()
            .for_each(|(root, _)| self.applier.index.add(*root, units));
        let mut waiting = Vec::new();
        for (root, file) in roots {
            let own = self.bootstrap(root, &file, units);
            waiting.extend(own.map_or_else(|| kustomizations(root, units), |own| vec![own]));
        }
        while !waiting.is_empty() {
            // What one lacks may come out of another. Those that lack least go first.
            let lacks = Vec::from_iter(
                waiting
                    .iter()
                    .map(|kustomization| self.lack(*kustomization, units)),
            );
            let (least, mut lacks) = (lacks.iter().copied().min(), lacks.into_iter());
            let mut ready = Vec::from_iter(waiting.extract_if(.., |_| lacks.next() == least));
            ready.retain(|kustomization| self.is_new(*kustomization, units));
            if let Some(first) = ready
                .first()
                .filter(|_| units.len() + ready.len() > MOST_UNITS)
            {
                return Err(units[first.unit]
                    .place
                    .diagnostic(format!(
                        "leads to over {MOST_UNITS} Kustomizations, which is the limit"
                    ))
                    .into());
            }
            let tracer = Tracer::new(units, self.applier.repository);
            let apply = |kustomization: &Object| {
                let mut unit = self.applier.prepare(*kustomization, units, &tracer);
                unit.faults.extend(circles::among_paths(&unit, units));
                self.applier
                    .build(&mut unit, &kustomization.value(units)["spec"], &tracer)
                    .map(|()| unit)
            };
            let applied: Vec<_> = ready
                .par_iter()
                .with_max_len(1)
                .map(apply)
                .collect::<Result<_, _>>()?;
            for unit in applied {
                units.push(unit);
                self.applier.index.add(units.len() - 1, units);
                waiting.extend(kustomizations(units.len() - 1, units));
            }
        }
        Ok(())
    }

    /// Finds the circles and the mistaken names, which show only once every Kustomization is known.
    pub fn check_links(&self, units: &mut [Unit]) {
        let tracer = Tracer::new(units, self.applier.repository);
        let circles = circles::among_dependencies(units, &tracer);
        for (unit, doubt) in references::mistaken(units, &self.applier.index, &tracer) {
            units[unit].unknown_references.push(doubt);
        }
        for (unit, fault) in circles {
            units[unit].faults.push(fault);
        }
    }

    /// The Kustomization in a root that applies the root's own file. It stands for the whole root.
    fn bootstrap(&self, root: usize, file: &Path, units: &mut [Unit]) -> Option<Object> {
        let repository = self.applier.repository;
        let applies_it = |kustomization: Object| {
            file.starts_with(
                repository
                    .root
                    .join(confined(text(&kustomization.value(units)["spec"]["path"]))),
            )
            .then_some(())?;
            let stage = self
                .applier
                .prepare(kustomization, units, &Tracer::new(units, repository))
                .stage;
            stage
                .parts
                .iter()
                .any(|part| part.file == file)
                .then_some((kustomization, stage.folder))
        };
        let (own, folder) = kustomizations(root, units)
            .into_iter()
            .find_map(applies_it)?;
        (units[root].is_superseded, units[root].cluster) = (true, repository.relative(&folder));
        Some(own)
    }

    /// 0 if all that it names is known, 1 if only Secrets are not, and otherwise 2.
    fn lack(&self, kustomization: Object, units: &[Unit]) -> u8 {
        let spec = &kustomization.value(units)["spec"];
        let source = Some(&spec["sourceRef"])
            .filter(|source| source["name"] != BOOTSTRAP || source["kind"] == "ExternalArtifact");
        let named = items(&spec["postBuild"]["substituteFrom"])
            .iter()
            .chain(source);
        let missing = named.filter(|reference| {
            self.applier
                .index
                .find(reference, kustomization, units)
                .is_none()
        });
        missing
            .map(|reference| if reference["kind"] == "Secret" { 1 } else { 2 })
            .max()
            .unwrap_or(0)
    }

    /// A Kustomization that applies itself is no circle. One that comes back by another way is, and is followed so as to say so.
    fn is_new(&mut self, kustomization: Object, units: &[Unit]) -> bool {
        let (object, unit) = (kustomization.value(units), &units[kustomization.unit]);
        let (name, start) = (
            name_of(object),
            unit.lineage.lines().next().unwrap_or_default(),
        );
        if matches!(unit.sort, Sort::Flux(parent) if parent.value(units)["metadata"]["name"] == object["metadata"]["name"] && parent.value(units)["spec"]["path"] == object["spec"]["path"])
        {
            return false;
        }
        let is_back = unit
            .lineage
            .lines()
            .any(|step| step.strip_prefix("Kustomization ") == Some(&name));
        self.followed
            .insert((start.to_owned(), name, object["spec"].clone()))
            || is_back
    }
}

fn kustomizations(unit: usize, units: &[Unit]) -> Vec<Object> {
    let all = (0..units[unit].documents.len()).map(|index| Object { unit, index });
    all.filter(|object| is_kustomization(object.value(units)))
        .collect()
}
