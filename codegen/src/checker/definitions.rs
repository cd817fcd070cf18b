//! CRDs by kind, each prepared when a document first needs it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crd2rs_runtime::prepared::PreparedKind;
use crd2rs_runtime::validate::Kubernetes;
use crd2rs_schema::CrdView;
use crd2rs_schema::spelling::near;
use serde_json::Value;

use super::identity::KindName;
use crate::source::Crd;

/// A group and a lowercase kind, so that a kind in other capitals is found too.
type Key = (String, String);

pub(super) struct Definition {
    crd: Arc<Value>,
    served: Vec<PreparedKind>,
}

impl Definition {
    fn new(crd: Crd, kubernetes: Option<Kubernetes>) -> Self {
        let crd = Arc::new(crd.into_definition());
        let versions = CrdView::new(&crd).served_versions();
        let served = versions
            .map(|version| PreparedKind::of(&crd, version.name()).for_kubernetes(kubernetes));
        Self {
            served: served.collect(),
            crd,
        }
    }

    pub fn crd(&self) -> CrdView<'_> {
        CrdView::new(&self.crd)
    }

    /// The error says which versions are served.
    pub fn served(&self, version: &str) -> Result<&PreparedKind, String> {
        self.served
            .iter()
            .find(|own| own.version() == version)
            .ok_or_else(|| {
                let (kind, names) = (
                    self.crd().kind(),
                    self.served.iter().map(PreparedKind::version),
                );
                format!(
                    "{kind} is not served in version {version:?}, only in {:?}",
                    Vec::from_iter(names)
                )
            })
    }
}

/// The definitions from one place. A repository may have several for a kind, as for two clusters.
#[derive(Default)]
pub(super) struct Definitions {
    /// For each folder, those in it or below it. The empty path has them all.
    by_folder: HashMap<Key, HashMap<PathBuf, Vec<Arc<Definition>>>>,
    /// The kinds of each group.
    kinds: HashMap<String, BTreeMap<String, ()>>,
}

impl Definitions {
    /// There is one of each kind.
    pub fn new(crds: Vec<Crd>, kubernetes: Option<Kubernetes>) -> Self {
        let mut all = Self::default();
        for crd in crds {
            let everywhere = all.folders(&crd).entry(PathBuf::new()).or_default();
            everywhere.push(Arc::new(Definition::new(crd, kubernetes)));
        }
        all
    }

    /// Each is for the manifests that are nearest to its file.
    pub fn by_place(crds: impl Iterator<Item = Crd>, kubernetes: Option<Kubernetes>) -> Self {
        let (mut all, hasher) = (Self::default(), RandomState::new());
        let (mut distinct, mut placed) = (HashMap::new(), HashSet::new());
        for crd in crds {
            let (file, folders) = (crd.origin.file(), all.folders(&crd));
            let definition = Definition::new(crd, kubernetes);
            let id = hasher.hash_one(definition.crd().spec());
            let definition = distinct.entry(id).or_insert_with(|| Arc::new(definition));
            for place in
                places(Path::new(&file)).filter(|place| placed.insert((id, place.to_path_buf())))
            {
                folders
                    .entry(place.to_owned())
                    .or_default()
                    .push(definition.clone());
            }
        }
        all
    }

    fn folders(&mut self, crd: &Crd) -> &mut HashMap<PathBuf, Vec<Arc<Definition>>> {
        let key = (
            crd.head().group().to_owned(),
            crd.kind().to_ascii_lowercase(),
        );
        self.kinds
            .entry(key.0.clone())
            .or_default()
            .insert(crd.kind().to_owned(), ());
        self.by_folder.entry(key).or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.by_folder.is_empty()
    }

    /// The definitions whose kind is spelt like `name`, give or take capitals and stray marks.
    pub fn alike(&self, name: KindName, file: &Path) -> Option<&[Arc<Definition>]> {
        let bare = name.kind.trim_matches(|c: char| !c.is_alphanumeric());
        let folders = self
            .by_folder
            .get(&(name.group.to_owned(), bare.to_ascii_lowercase()))?;
        places(file)
            .find_map(|place| folders.get(place))
            .map(Vec::as_slice)
    }

    /// The kinds of its group that are worth comparing with `name`.
    pub fn kinds_near(&self, name: KindName) -> Vec<&str> {
        self.kinds
            .get(name.group)
            .into_iter()
            .flat_map(|kinds| near(name.kind, kinds))
            .collect()
    }
}

/// The file and the folders around it, from the inside out.
fn places(file: &Path) -> impl Iterator<Item = &Path> {
    file.ancestors().chain([Path::new("")])
}
