//! Decides what is rendered by itself, because nothing else includes it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::blame::Tracer;
use super::builder::{Builder, Program};
use super::chart;
use super::flux::{self, Follower};
use super::kustomization::{self, Gathering};
use super::repository::{Repository, real};
use super::stage::{Role, Stage};
use super::tree::Tree;
use super::unit::{Place, Sort, Unit};
use crate::Error;
use crate::manifests::{Manifests, Other};
use crate::progress::Progress;
use crate::settings::Exclusions;
use crate::source::document::Document;

/// One copy of the repository.
pub(crate) struct Side<'a> {
    pub manifests: &'a mut Manifests,
    pub first_input: &'a Path,
    /// The rendering of the current side, if this is the old one.
    pub current: Option<&'a Rendering>,
}

pub(crate) struct Rendering {
    pub units: Vec<Unit>,
    repository: Repository,
    /// The URLs of the repository's remotes.
    urls: Vec<String>,
}

impl Rendering {
    /// Renders the side, and takes the files that this reads out of its manifests.
    pub fn of(
        side: Side,
        exclusions: &Exclusions,
        builder: &Builder,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let for_flux = flux::documents(side.manifests);
        let paths = Vec::from_iter(
            for_flux
                .values()
                .flatten()
                .filter_map(|document| flux::local_path(&document.value)),
        );
        let (repository, urls) = match side.current {
            Some(current) => (
                current.repository.copied_to(side.first_input),
                current.urls.clone(),
            ),
            None => {
                let repository = Repository::around(
                    side.first_input,
                    &Vec::from_iter(paths.iter().map(PathBuf::as_path)),
                );
                let urls = repository
                    .boundary
                    .as_deref()
                    .filter(|_| !for_flux.is_empty())
                    .map(flux::remotes);
                (repository, urls.unwrap_or_default())
            }
        };
        let mut search = Search {
            follower: Follower::new(
                &repository,
                &urls,
                for_flux.values().flatten(),
                exclusions,
                builder,
            ),
            repository: &repository,
            builder,
            progress,
            units: Vec::new(),
            read: HashSet::new(),
        };
        let unused = search.run(side.manifests, for_flux, &paths)?;
        let Search { units, read, .. } = search;
        side.manifests.set_aside(|file| match real(file) {
            file if read.contains(&file) => Some(None),
            file => file
                .ancestors()
                .any(|path| unused.contains(path))
                .then_some(Some(Other::Kustomize)),
        });
        Ok(Self {
            units,
            repository,
            urls,
        })
    }

    /// What lies in another repository or chart.
    pub fn elsewhere(&self) -> BTreeSet<String> {
        let rendered = self.units.iter().filter(|unit| unit.is_rendered());
        let releases = rendered
            .clone()
            .flat_map(|unit| &unit.documents)
            .filter_map(|document| flux::release(&document.value));
        rendered
            .flat_map(|unit| unit.elsewhere.clone())
            .chain(releases)
            .collect()
    }

    pub fn tracer(&self) -> Tracer<'_> {
        Tracer::new(&self.units, &self.repository)
    }
}

struct Search<'a> {
    repository: &'a Repository,
    builder: &'a Builder,
    progress: &'a dyn Progress,
    follower: Follower<'a>,
    units: Vec<Unit>,
    /// The files that some unit has rendered.
    read: HashSet<PathBuf>,
}

/// A file or a kustomization that no kustomization includes.
struct Candidate {
    /// The file, or the kustomization's.
    file: PathBuf,
    unit: Unit,
    /// The folders that the Flux objects in it may lead to.
    claims: Vec<PathBuf>,
    is_for_flux: bool,
}

impl Search<'_> {
    /// Gives the files and folders that are not to be checked as they stand, such as an unused component's.
    fn run(
        &mut self,
        manifests: &Manifests,
        for_flux: BTreeMap<PathBuf, Vec<Document>>,
        flux_paths: &[PathBuf],
    ) -> Result<HashSet<PathBuf>, Error> {
        let (repository, tree) = (self.repository, Tree::plain(self.repository));
        let searched = manifests.files().iter().filter(|file| {
            !file.is_named()
                || crate::manifests::is_kustomization(&file.path)
                || file.path.ends_with(chart::DESCRIPTION)
        });
        let folders = BTreeSet::from_iter(searched.filter_map(|file| file.path.parent()));
        let folders = BTreeSet::from_iter(
            folders
                .into_iter()
                .map(|folder| real(&Path::new(".").join(folder))),
        );
        let is_chart = |folder: &Path| folder.join(chart::DESCRIPTION).is_file();
        let kustomizations = Vec::from_iter(
            folders
                .iter()
                .filter_map(|folder| Some((folder, kustomization::file_in(folder, &tree)?.1))),
        );
        let kustomizations = kustomizations
            .into_iter()
            .filter_map(|(folder, file)| Some((folder, kind_of(&file, repository)?)));
        let (unbuilt, buildable): (Vec<_>, Vec<_>) =
            kustomizations.partition(|(folder, kind)| kind == "Component" || is_chart(folder));

        let outermost = buildable
            .par_iter()
            .filter(|(folder, _)| !manifests.is_included(folder));
        let mut candidates: Vec<_> = outermost
            .map(|(folder, _)| kustomization(folder, repository))
            .collect();
        for candidate in &mut candidates {
            let documents = Vec::from_iter(
                candidate
                    .unit
                    .stage
                    .parts
                    .iter()
                    .filter_map(|part| for_flux.get(&part.file))
                    .flatten(),
            );
            candidate.claims = documents
                .iter()
                .flat_map(|document| flux::claims(&document.value, &repository.root))
                .collect();
            candidate.is_for_flux = documents
                .iter()
                .any(|document| flux::is_kustomization(&document.value));
        }
        candidates.extend(
            for_flux
                .into_iter()
                .filter(|(file, _)| !manifests.is_included(file))
                .map(|(file, documents)| plain_file(file, documents, repository)),
        );
        let (for_flux, others) = candidates
            .into_iter()
            .partition(|candidate| candidate.is_for_flux);
        self.follow_flux(for_flux)?;
        // After a failure, what Flux did not get to would give only errors that follow from it.
        let has_failed = self.units.iter().any(|unit| !unit.faults.is_empty());
        let meant = |path: &PathBuf| {
            path.ancestors()
                .filter(|path| *path != Path::new(""))
                .map(|path| repository.root.join(path))
                .find(|folder| folder.is_dir())
        };
        let mut unused: HashSet<_> = flux_paths
            .iter()
            .filter(|_| has_failed)
            .filter_map(meant)
            .collect();
        let is_unused = |file: &Path, unused: &HashSet<PathBuf>| {
            file.ancestors().any(|path| unused.contains(path))
        };

        let is_outermost = |folder: &&PathBuf| {
            is_chart(folder)
                && !folder.ancestors().nth(2).is_some_and(|outer| {
                    is_chart(outer) && folder.starts_with(outer.join("charts"))
                })
        };
        let charts: Vec<_> = folders
            .par_iter()
            .filter(is_outermost)
            .map(|folder| chart_in(folder, repository))
            .collect();
        self.render(
            charts
                .into_iter()
                .chain(others)
                .filter(|candidate| !is_unused(&candidate.file, &unused))
                .collect(),
        )?;

        let unbuilt = unbuilt
            .into_iter()
            .map(|(folder, _)| kustomization(folder, repository));
        unused.extend(
            unbuilt
                .flat_map(|candidate| candidate.unit.stage.parts)
                .map(|part| part.file),
        );
        // What is left is included only by a circle, or by something that is excluded.
        for (folder, _) in buildable {
            if kustomization::file_in(folder, &tree).is_some_and(|(_, file)| {
                !self.read.contains(&real(&file)) && !is_unused(&real(&file), &unused)
            }) {
                self.render(vec![kustomization(folder, repository)])?;
            }
        }
        self.follower.check_links(&mut self.units);
        Ok(unused)
    }

    /// One that another may lead to waits for that one, since it may need its patches and variables.
    fn follow_flux(&mut self, mut pending: Vec<Candidate>) -> Result<(), Error> {
        while !pending.is_empty() {
            let mut claimants = HashMap::<PathBuf, Vec<PathBuf>>::new();
            for candidate in &pending {
                candidate.claims.iter().for_each(|folder| {
                    claimants
                        .entry(folder.clone())
                        .or_default()
                        .push(candidate.file.clone())
                });
            }
            let is_free = |candidate: &mut Candidate| {
                candidate
                    .file
                    .ancestors()
                    .filter_map(|folder| claimants.get(folder))
                    .flatten()
                    .all(|file| *file == candidate.file)
            };
            let mut ready = Vec::from_iter(pending.extract_if(.., is_free));
            if ready.is_empty() {
                ready.push(pending.remove(0));
            }
            self.render(ready)?;
            pending.retain(|candidate| !self.read.contains(&candidate.file));
        }
        Ok(())
    }

    fn render(&mut self, mut candidates: Vec<Candidate>) -> Result<(), Error> {
        candidates.retain(|candidate| !self.read.contains(&candidate.file));
        self.progress
            .doing(&format!("rendering, with {} done", self.units.len()));
        let (first, repository, builder) = (self.units.len(), self.repository, self.builder);
        let tracer = Tracer::new(&[], repository);
        candidates
            .par_iter_mut()
            .with_max_len(1)
            .try_for_each(|Candidate { unit, .. }| {
                match unit.sort {
                    Sort::Kustomization => unit.build(Program::Kustomize, builder, &tracer)?,
                    Sort::Chart if !unit.is_superseded => {
                        unit.build(Program::Helm, builder, &tracer)?
                    }
                    _ => return Ok(()),
                }
                unit.read_output(&repository.shown_relative(&unit.cluster));
                Ok::<_, Error>(())
            })?;
        let (files, units): (Vec<_>, Vec<_>) = candidates
            .into_iter()
            .map(|candidate| (candidate.file, candidate.unit))
            .unzip();
        self.units.extend(units);
        self.follower
            .follow(&mut self.units, (first..).zip(files).collect())?;
        for unit in &self.units[first..] {
            let parts = unit
                .stage
                .parts
                .iter()
                .filter(|part| unit.sort != Sort::Chart || part.role == Role::Resource);
            self.read.extend(parts.map(|part| part.file.clone()));
        }
        Ok(())
    }
}

/// `None` for a manifest that only has the name of a kustomization.
fn kind_of(file: &Path, repository: &Repository) -> Option<String> {
    let document = kustomization::documents(file, repository)
        .ok()
        .and_then(|all| all.into_iter().next());
    let value = document.map(|document| document.value).unwrap_or_default();
    let is_one =
        value["apiVersion"].is_null() || crate::manifests::references::is_for_kustomize(&value);
    is_one.then(|| value["kind"].as_str().unwrap_or_default().to_owned())
}

fn candidate(sort: Sort, noun: &str, file: PathBuf, repository: &Repository) -> Candidate {
    let folder = file.parent().unwrap_or(&file);
    let (label, lineage) = (
        format!("{noun} {}", repository.shown(folder).display()),
        repository.relative(&file).display().to_string(),
    );
    Candidate {
        unit: Unit::new(
            sort,
            label,
            lineage,
            repository.relative(folder),
            Place::whole(&repository.shown(&file)),
        ),
        file: real(&file),
        claims: Vec::new(),
        is_for_flux: false,
    }
}

fn kustomization(folder: &Path, repository: &Repository) -> Candidate {
    let tree = Tree::plain(repository);
    let (path, _) = kustomization::file_in(folder, &tree).unwrap_or_default();
    let mut candidate = candidate(Sort::Kustomization, "the kustomization", path, repository);
    let Gathering { stage, faults, .. } =
        Gathering::of(folder, tree, candidate.unit.place.clone(), |_, _| {});
    (candidate.unit.stage, candidate.unit.faults) = (stage, faults);
    candidate
}

fn chart_in(folder: &Path, repository: &Repository) -> Candidate {
    let mut candidate = candidate(
        Sort::Chart,
        "the chart",
        folder.join(chart::DESCRIPTION),
        repository,
    );
    let stage = chart::stage(folder, repository);
    candidate.unit.is_superseded = stage.is_none();
    candidate.unit.stage = stage.unwrap_or_else(|| Stage::new(folder));
    candidate
}

fn plain_file(file: PathBuf, documents: Vec<Document>, repository: &Repository) -> Candidate {
    let mut candidate = candidate(Sort::File, "the folder", file, repository);
    candidate.claims = documents
        .iter()
        .flat_map(|document| flux::claims(&document.value, &repository.root))
        .collect();
    (candidate.is_for_flux, candidate.unit.documents) = (true, documents);
    candidate
}
