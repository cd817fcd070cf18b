//! Chooses what a document is checked against.

use std::collections::HashSet;
use std::path::Path;
use std::sync::OnceLock;

use crd2rs_runtime::validate::Reason::{Invalid, UnknownField};
use crd2rs_runtime::validate::{BuiltInKind, Kubernetes, Request, Validator};

use super::definitions::{Definition, Definitions};
use super::identity::KindName;
use super::verdict::{Answer, Problem, Reason};
use crate::Diagnostic;
use crate::cli::manifests::Manifests;
use crate::report::Report;
use crate::source::{self, Crd, Origin, names};

/// How many letters of a kind may be wrong for another to be suggested.
const TYPO: usize = 2;

/// The first of these that has a kind is the one that counts.
#[derive(Default)]
pub(in crate::cli) struct Schemas<'a> {
    given: Definitions,
    /// They are searched for CRDs when a kind is first missed.
    manifests: Option<(&'a Manifests, OnceLock<(Definitions, Report)>)>,
    cluster: Option<Definitions>,
    kubernetes: Option<Kubernetes>,
}

/// One way to check a document.
pub(super) struct Schema<'a> {
    validator: Option<&'a Validator>,
    /// In each version of Kubernetes that may be meant.
    built_in: Vec<BuiltInKind>,
    pub deprecation: Option<&'a str>,
    pub needs_no_conversion: bool,
    pub is_namespaced: bool,
}

impl<'a> Schemas<'a> {
    pub fn new(crds: Vec<Crd>) -> Self {
        Self {
            given: Definitions::new(crds),
            ..Self::default()
        }
    }

    pub fn and_those_among(self, manifests: &'a Manifests) -> Self {
        Self {
            manifests: Some((manifests, OnceLock::new())),
            ..self
        }
    }

    pub fn and_clusters(self, crds: Option<Vec<Crd>>) -> Self {
        Self {
            cluster: crds.map(Definitions::new),
            ..self
        }
    }

    pub fn for_kubernetes(self, kubernetes: Option<Kubernetes>) -> Self {
        Self { kubernetes, ..self }
    }

    fn among_manifests(&self) -> Option<&Definitions> {
        let (manifests, found) = self.manifests.as_ref()?;
        let search = || {
            let mut report = Report::default();
            let crds = manifests
                .definitions()
                .flat_map(|document| source::defined_by(document, &mut report));
            (Definitions::by_place(crds), report)
        };
        Some(&found.get_or_init(search).0)
    }

    /// Why some CRDs among the manifests were of no use.
    pub fn unusable(&self) -> &[Diagnostic] {
        let found = self.manifests.as_ref().and_then(|(_, found)| found.get());
        found.map_or(&[], |(_, report)| &report.errors)
    }

    pub fn is_empty(&self) -> bool {
        self.kubernetes.is_none() && self.layers().all(Definitions::is_empty)
    }

    fn layers(&self) -> impl Iterator<Item = &Definitions> {
        let among_manifests = std::iter::once_with(|| self.among_manifests()).flatten();
        [&self.given]
            .into_iter()
            .chain(among_manifests)
            .chain(&self.cluster)
    }

    /// At least one schema. A document is valid if any of them accepts it.
    pub(super) fn find(&self, name: KindName, origin: &Origin) -> Result<Vec<Schema<'_>>, Problem> {
        let at =
            |key, reason: Reason, cause: String| reason.of(origin.keys(&[key]).diagnostic(cause));
        let (file, KindName { group, kind, .. }) = (origin.file(), name);
        let alike = match group.contains('.') {
            true => self
                .layers()
                .find_map(|layer| layer.alike(name, Path::new(&file))),
            // No CRD has such a group, so the manifests need no searching.
            false => [&self.given]
                .into_iter()
                .chain(&self.cluster)
                .find_map(|layer| layer.alike(name, Path::new(&file))),
        };
        if let Some(alike) = alike {
            let same = alike.iter().filter(|definition| definition.kind == kind);
            let (mut schemas, mut refusal) = (Vec::new(), None);
            for definition in same {
                match self.schema(definition, name) {
                    Ok(schema) => schemas.push(schema),
                    Err(cause) => refusal = Some(at("apiVersion", Reason::NotServed, cause)),
                }
            }
            if !schemas.is_empty() {
                return Ok(schemas);
            }
            let cause = format!(
                "{kind:?} is not a kind of {group}; did you mean {:?}?",
                alike[0].kind
            );
            return Err(refusal.unwrap_or_else(|| at("kind", Reason::Validator(Invalid), cause)));
        }
        names::check_kind(kind).map_err(|cause| at("kind", Reason::Validator(Invalid), cause))?;
        self.without_a_crd(name, origin)
    }

    /// The schema of a built-in kind, or why there is none.
    fn without_a_crd(&self, name: KindName, origin: &Origin) -> Result<Vec<Schema<'_>>, Problem> {
        let KindName {
            api_version,
            group,
            kind,
            ..
        } = name;
        let not_served =
            |cause: String| Reason::NotServed.of(origin.keys(&["apiVersion"]).diagnostic(cause));
        let no_crd = format!("there is no CRD for {kind} of {api_version}");
        let built_in = BuiltInKind::find(api_version, kind, self.kubernetes.unwrap_or_default());
        match (built_in.map_err(|cause| cause.to_string()), self.kubernetes) {
            (Ok(Some(_)), _) if self.cluster.is_some() => {
                let cause = format!(
                    "the cluster does not serve {kind} in {api_version}; `kubectl api-resources` lists what it does"
                );
                Err(not_served(cause))
            }
            (Ok(Some(kind)), Some(_)) => Ok(vec![Schema {
                validator: None,
                built_in: vec![kind],
                deprecation: None,
                needs_no_conversion: false,
                is_namespaced: kind.is_namespaced(),
            }]),
            (Err(cause), Some(_)) => Err(not_served(cause)),
            (_, None) if !self.tables(name).is_empty() => {
                Err(Reason::BuiltInKind.of(origin.diagnostic(no_crd)))
            }
            (Err(cause), None) => Err(Reason::UnknownKind.of(origin.diagnostic(cause))),
            _ => {
                let siblings = self.layers().flat_map(|layer| layer.kinds_of(group));
                let meant = siblings
                    .filter(|known| strsim::osa_distance(known, kind) <= TYPO)
                    .min();
                let advice = meant
                    .map(|meant| format!("; did you mean {meant:?}?"))
                    .unwrap_or_default();
                Err(Reason::UnknownKind.of(origin.diagnostic(format!("{no_crd}{advice}"))))
            }
        }
    }

    fn schema<'d>(&self, definition: &'d Definition, name: KindName) -> Result<Schema<'d>, String> {
        let (validator, deprecation) =
            definition.validator(name.version, self.kubernetes.unwrap_or_default())?;
        Ok(Schema {
            validator: Some(validator),
            built_in: if definition.is_built_in {
                self.tables(name)
            } else {
                Vec::new()
            },
            deprecation,
            needs_no_conversion: definition.needs_no_conversion(),
            is_namespaced: definition.is_namespaced(),
        })
    }

    fn tables(&self, name: KindName) -> Vec<BuiltInKind> {
        let versions = self
            .kubernetes
            .map_or(vec![Kubernetes::default(), Kubernetes::NEWEST], |one| {
                vec![one]
            });
        let find = |version| BuiltInKind::find(name.api_version, name.kind, version).ok()?;
        versions.into_iter().filter_map(find).collect()
    }
}

impl Schema<'_> {
    /// Of a built-in kind's published schema only the list of fields is true, so the tables do the rest.
    pub fn answer(&self, request: Request) -> Answer {
        let (validator, tables) = match (self.validator, &self.built_in[..]) {
            (Some(validator), []) => return validator.answer(request).into(),
            (None, [kind]) => return kind.answer(request).into(),
            both => both,
        };
        let mut published =
            validator.map_or_else(Answer::default, |own| own.answer(request.clone()).into());
        published
            .errors
            .retain(|error| error.reason() == UnknownField);
        let answers = tables
            .iter()
            .map(|kind| Answer::from(kind.answer(request.clone())));
        let mut answer = answers
            .min_by_key(|answer| answer.errors.len())
            .unwrap_or_default();
        // Another rule may miss a field that only the published schema has, so none can be trusted then.
        let lacking: HashSet<_> = published
            .errors
            .iter()
            .map(|error| error.path().steps())
            .collect();
        let mut unknown = answer
            .errors
            .iter()
            .filter(|error| error.reason() == UnknownField);
        if unknown.any(|error| !lacking.contains(error.path().steps())) {
            answer.errors.clear();
        }
        answer.errors.retain(|error| error.reason() != UnknownField);
        answer.errors.extend(published.errors);
        answer
    }
}
