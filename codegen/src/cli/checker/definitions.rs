//! CRDs by kind, each prepared when a document first needs it.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crd2rs_runtime::validate::{Kubernetes, Validator};
use serde_json::Value;

use super::identity::KindName;
use crate::source::Crd;

/// A group and a lowercase kind, so that a kind in other capitals is found too.
type Key = (String, String);

pub(super) struct Definition {
    pub kind: String,
    /// Whether it is the published schema of a Go type.
    pub is_built_in: bool,
    crd: Value,
    served: Vec<Served>,
}

struct Served {
    name: String,
    deprecation: Option<String>,
    validator: OnceLock<Result<Validator, String>>,
}

impl Definition {
    fn new(crd: Crd) -> Self {
        let served = crd.versions.iter().filter(|version| version.is_served());
        let served = served.map(|version| Served {
            name: version.name().to_owned(),
            deprecation: version.deprecation(&crd),
            validator: OnceLock::new(),
        });
        Self {
            kind: crd.kind().to_owned(),
            is_built_in: crd.is_built_in(),
            served: served.collect(),
            crd: crd.into_definition(),
        }
    }

    /// With what the server says of a deprecated version.
    pub fn validator(
        &self,
        version: &str,
        kubernetes: Kubernetes,
    ) -> Result<(&Validator, Option<&str>), String> {
        let served = self
            .served
            .iter()
            .find(|own| own.name == version)
            .ok_or_else(|| {
                let names: Vec<_> = self.served.iter().map(|own| &own.name).collect();
                format!(
                    "{} is not served in version {version:?}, only in {names:?}",
                    self.kind
                )
            })?;
        let prepare = || {
            Validator::for_kubernetes(&self.crd, version, kubernetes)
                .map_err(|error| error.to_string())
        };
        let validator = served.validator.get_or_init(prepare).as_ref()?;
        Ok((validator, served.deprecation.as_deref()))
    }

    pub fn is_namespaced(&self) -> bool {
        self.crd["spec"]["scope"] == "Namespaced"
    }

    /// Whether an object is the same in each of the kind's versions.
    pub fn needs_no_conversion(&self) -> bool {
        !self.is_built_in && self.crd["spec"]["conversion"].is_null()
    }
}

/// The definitions from one place. A repository may have several for a kind, as for two clusters.
#[derive(Default)]
pub(super) struct Definitions {
    /// For each folder, those in it or below it. The empty path has them all.
    by_folder: HashMap<Key, HashMap<PathBuf, Vec<Arc<Definition>>>>,
}

impl Definitions {
    /// There is one of each kind.
    pub fn new(crds: Vec<Crd>) -> Self {
        let mut all = Self::default();
        for crd in crds {
            let everywhere = all.folders(&crd).entry(PathBuf::new()).or_default();
            everywhere.push(Arc::new(Definition::new(crd)));
        }
        all
    }

    /// Each is for the manifests that are nearest to its file.
    pub fn by_place(crds: impl Iterator<Item = Crd>) -> Self {
        let (mut all, hasher) = (Self::default(), RandomState::new());
        let (mut distinct, mut placed) = (HashMap::new(), HashSet::new());
        for crd in crds {
            let (file, folders) = (crd.origin.file(), all.folders(&crd));
            let definition = Definition::new(crd);
            let id = hasher.hash_one(&definition.crd["spec"]);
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
        let key = (crd.wire_group().to_owned(), crd.kind().to_ascii_lowercase());
        self.by_folder.entry(key).or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.by_folder.is_empty()
    }

    /// Those whose kind is spelt like this one, give or take capitals and stray marks.
    pub fn alike(&self, name: KindName, file: &Path) -> Option<&[Arc<Definition>]> {
        let bare = name.kind.trim_matches(|c: char| !c.is_alphanumeric());
        let folders = self
            .by_folder
            .get(&(name.group.to_owned(), bare.to_ascii_lowercase()))?;
        places(file)
            .find_map(|place| folders.get(place))
            .map(Vec::as_slice)
    }

    pub fn kinds_of(&self, group: &str) -> impl Iterator<Item = &str> {
        let of_group = self
            .by_folder
            .iter()
            .filter(move |((own, _), _)| own == group);
        of_group
            .flat_map(|(_, folders)| &folders[Path::new("")])
            .map(|definition| &*definition.kind)
    }
}

/// From the file itself outwards.
fn places(file: &Path) -> impl Iterator<Item = &Path> {
    file.ancestors().chain([Path::new("")])
}
