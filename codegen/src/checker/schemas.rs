//! Chooses what a document is checked against.

use std::collections::HashSet;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crd2rs_runtime::validate::Reason::{Invalid, UnknownField};
use crd2rs_runtime::validate::{BuiltInKind, Kubernetes, NotServed, Request, Validator};
use crd2rs_schema::spelling::{Suggestion, suggestion};

use super::catalogue::Catalogue;
use super::definitions::{Definition, Definitions};
use super::identity::{Identity, KindName};
use super::left_out::LeftOut;
use super::problem::{Problem, Reason};
use super::verdict::Answer;
use crate::manifests::Manifests;
use crate::render::Rendering;
use crate::report::Report;
use crate::settings::{Exclusions, Given, Glob, Selection};
use crate::source::document::Document;
use crate::source::{self, Crd, Origin, extract, names};
use crate::{Diagnostic, Error};

/// A document is tried against each CRD of its kind that is as near as the others.
const MAX_VARIANTS: usize = 32;

/// The first of these that has a kind is the one that counts.
#[derive(Default)]
pub(crate) struct Schemas<'a> {
    given: Definitions,
    rendered: Definitions,
    /// They are searched for CRDs when a kind is first missed.
    manifests: Option<(&'a Manifests, OnceLock<(Definitions, Report)>)>,
    cluster: Option<Definitions>,
    catalogue: Catalogue,
    kubernetes: Option<Kubernetes>,
    left_out: LeftOut,
}

/// One way to check a document.
pub(super) struct Schema<'a> {
    validator: Option<Box<dyn Deref<Target = Validator> + 'a>>,
    /// The built-in kind, in each version of Kubernetes that may be meant.
    built_in: Vec<BuiltInKind>,
    pub deprecation: Option<String>,
    /// Whether an object is the same in each of the kind's versions.
    pub needs_no_conversion: bool,
    pub is_namespaced: bool,
    is_scope_known: bool,
}

impl<'a> Schemas<'a> {
    pub fn new(crds: Vec<Crd>, kubernetes: Option<Kubernetes>) -> Self {
        Self {
            given: Definitions::new(crds, kubernetes),
            kubernetes,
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
            cluster: crds.map(|crds| Definitions::new(crds, self.kubernetes)),
            ..self
        }
    }

    pub fn and_those_rendered(self, rendering: Option<&Rendering>) -> Self {
        let units = rendering
            .into_iter()
            .flat_map(|rendering| &rendering.units)
            .filter(|unit| unit.is_rendered());
        let documents = units.flat_map(|unit| &unit.documents).filter(|document| {
            document.value["kind"]
                .as_str()
                .is_some_and(extract::may_define_kinds)
        });
        let crds = documents
            .flat_map(|document| source::defined_by(document.clone(), &mut Report::default()));
        Self {
            rendered: Definitions::by_place(crds, self.kubernetes),
            ..self
        }
    }

    pub fn and_catalogue(self, catalogue: Catalogue) -> Self {
        Self { catalogue, ..self }
    }

    pub(super) fn lacks_a_namespace(&self, Document { value, origin, .. }: &Document) -> bool {
        let needs_one = |name| {
            self.find(name, origin).is_ok_and(|all| {
                all.iter()
                    .all(|schema| schema.is_scope_known && schema.is_namespaced)
            })
        };
        value["metadata"]["namespace"]
            .as_str()
            .is_none_or(str::is_empty)
            && KindName::of(value, origin).is_ok_and(needs_one)
    }

    pub fn apart_from(self, left_out: LeftOut) -> Self {
        Self { left_out, ..self }
    }

    /// An object of an unknown kind is taken to have a namespace.
    pub(super) fn identity(&self, Document { value, origin, .. }: &Document) -> Option<Identity> {
        let name = KindName::of(value, origin).ok()?;
        Identity::of(
            value,
            name,
            self.find(name, origin)
                .map_or(true, |all| all[0].is_namespaced),
        )
    }

    fn among_manifests(&self) -> Option<&Definitions> {
        let (manifests, found) = self.manifests.as_ref()?;
        let search = || {
            let mut report = Report::default();
            let crds = manifests
                .definitions()
                .flat_map(|document| source::defined_by(document, &mut report));
            (Definitions::by_place(crds, self.kubernetes), report)
        };
        Some(&found.get_or_init(search).0)
    }

    /// Why some CRDs among the manifests were of no use.
    pub fn unusable(&self) -> &[Diagnostic] {
        let found = self.manifests.as_ref().and_then(|(_, found)| found.get());
        found.map_or(&[], |(_, report)| &report.errors)
    }

    pub fn is_empty(&self) -> bool {
        self.kubernetes.is_none()
            && self.catalogue.folders.is_empty()
            && self.layers().all(Definitions::is_empty)
    }

    fn layers(&self) -> impl Iterator<Item = &Definitions> {
        let among_manifests = std::iter::once_with(|| self.among_manifests()).flatten();
        [&self.given, &self.rendered]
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
            if alike.len() > MAX_VARIANTS {
                let cause = format!(
                    "{} different CRDs for {kind} are equally near, and the limit is {MAX_VARIANTS}; name one with `--crds`",
                    alike.len()
                );
                return Err(at("kind", Reason::Validator(Invalid), cause));
            }
            let same = alike
                .iter()
                .filter(|definition| definition.crd().kind() == kind);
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
            let advice = Suggestion(Some(alike[0].crd().kind()));
            let cause = format!("{kind:?} is not a kind of {group}{advice}");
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
        let misspelt =
            |cause| Reason::Validator(Invalid).of(origin.keys(&["kind"]).diagnostic(cause));
        let is_misspelt = built_in.as_ref().is_err_and(NotServed::is_misspelt);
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
                is_scope_known: true,
            }]),
            (Err(cause), Some(_)) => Err(not_served(cause)),
            (_, None) if !self.tables(name).is_empty() => {
                Err(Reason::BuiltInKind.of(origin.diagnostic(no_crd)))
            }
            (Err(cause), None) if is_misspelt => Err(misspelt(cause)),
            (Err(cause), None) => Err(Reason::UnknownKind.of(origin.diagnostic(cause))),
            _ if let Some(versions) = self.catalogue.versions(name) => {
                let Some(file) = versions.get(name.version) else {
                    return Err(not_served(format!(
                        "the catalogue has {kind} only in {:?}",
                        Vec::from_iter(versions.keys())
                    )));
                };
                let validator =
                    self.catalogue
                        .validator(file, name, self.kubernetes.unwrap_or_default());
                let validator = validator.map_err(|error| {
                    Reason::Unreadable
                        .of(origin.diagnostic(format!("its schema cannot be used: {error}")))
                })?;
                Ok(vec![Schema {
                    validator: Some(Box::new(validator)),
                    built_in: Vec::new(),
                    deprecation: None,
                    needs_no_conversion: false,
                    is_namespaced: true,
                    is_scope_known: false,
                }])
            }
            _ => {
                let lowercase = kind.to_ascii_lowercase();
                let (advice, spelling) = match suggestion(
                    kind,
                    self.layers().flat_map(|layer| layer.kinds_near(name)),
                ) {
                    Suggestion(None) => (
                        suggestion(&lowercase, self.catalogue.kinds_near(name)),
                        &*lowercase,
                    ),
                    advice => (advice, kind),
                };
                match advice.is_one_edit_from(spelling) && !self.left_out.may_have(group, kind) {
                    true => Err(misspelt(format!("{no_crd}{advice}"))),
                    false => {
                        Err(Reason::UnknownKind.of(origin.diagnostic(format!("{no_crd}{advice}"))))
                    }
                }
            }
        }
    }

    fn schema<'d>(&self, definition: &'d Definition, name: KindName) -> Result<Schema<'d>, String> {
        let (crd, kind) = (definition.crd(), definition.served(name.version)?);
        Ok(Schema {
            validator: Some(Box::new(
                kind.usable_validator().map_err(ToString::to_string)?,
            )),
            built_in: match crd.is_built_in() {
                true => self.tables(name),
                false => Vec::new(),
            },
            deprecation: crd
                .version(name.version)
                .and_then(|version| crd.deprecation(version)),
            needs_no_conversion: !crd.is_built_in() && !crd.has_conversion_webhook(),
            is_namespaced: crd.is_namespaced(),
            is_scope_known: true,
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
        let (validator, tables) = match (self.validator.as_deref(), &self.built_in[..]) {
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

/// The CRDs in `inputs`. A glob of `excluded` leaves out files inside an input but no input itself,
/// so that `--exclude crds --crds crds` only keeps the CRDs out of the manifests.
pub(crate) fn given_crds(
    inputs: &[PathBuf],
    excluded: &[Given<String>],
    always_excluded: Vec<Given<String>>,
    report: &mut Report,
) -> Result<Vec<Crd>, Error> {
    if inputs.is_empty() {
        return Ok(Vec::new());
    }
    let is_input = |glob: &Given<String>| {
        Glob::new(glob).is_ok_and(|glob| inputs.iter().any(|input| glob.matches_end(input)))
    };
    let globs = excluded.iter().filter(|glob| !is_input(glob)).cloned();
    let exclusions = Exclusions::new(globs.chain(always_excluded))?;
    source::crds(inputs, &[], &Selection::default(), &exclusions, report)
}
