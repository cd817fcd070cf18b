//! Validates manifests, with no cluster and no compiling.

mod attribution;
mod catalogue;
mod definitions;
mod forgiven;
mod identity;
mod ignoring;
mod json_schema;
mod left_out;
mod old;
mod pairing;
mod problem;
mod rendered;
mod repeats;
mod schemas;
mod unknowns;
mod verdict;

use std::collections::HashSet;

use crd2rs_runtime::validate::Reason::UnknownField;
use crd2rs_runtime::validate::{Request, Violation};
use serde_json::Value;

pub(crate) use self::catalogue::Catalogue;
use self::identity::{Identity, KindName};
pub(crate) use self::ignoring::Ignored;
pub(crate) use self::left_out::LeftOut;
pub(crate) use self::old::Old;
pub(crate) use self::problem::{Problem, Reason};
pub(crate) use self::rendered::verdicts as rendered_verdicts;
pub(crate) use self::repeats::Repeats;
use self::schemas::Schema;
pub(crate) use self::schemas::{Schemas, given_crds};
use self::verdict::Answer;
pub(crate) use self::verdict::Verdict;
use crate::manifests::is_local_config;
use crate::source::Origin;
use crate::source::document::Document;

#[derive(Default)]
pub(crate) struct Checker<'a> {
    pub schemas: Schemas<'a>,
    pub old: Old,
    pub skipped_kinds: Vec<String>,
    pub ignored: Ignored,
    pub is_strict: bool,
    pub has_placeholders: bool,
}

/// It gives the object that a rendered one replaces.
type Predecessor<'a> = &'a dyn Fn(&Identity) -> Option<Value>;

impl Checker<'_> {
    pub fn has_schema(&self, Document { value, origin, .. }: &Document) -> bool {
        let Ok(name) = KindName::of(value, origin) else {
            return false;
        };
        match self
            .schemas
            .find(name, origin)
            .map_err(|problem| problem.reason)
        {
            Ok(_) | Err(Reason::BuiltInKind) => true,
            // A kubeconfig, for one, is a `Config` of `v1`.
            Err(Reason::NotServed) => !name.group.is_empty() || value.get("spec").is_some(),
            Err(_) => false,
        }
    }

    pub fn verdict(&self, index: usize, document: Document) -> Verdict {
        let origin = document.origin.clone();
        let mut verdict = self.unsilenced(index, document, None);
        self.ignored.silence(&mut verdict);
        for error in verdict.errors.iter_mut().filter(|_| !self.has_placeholders) {
            if matches!(error.reason, Reason::Validator(reason) if reason != UnknownField)
                && error
                    .diagnostic
                    .line
                    .is_some_and(|line| origin.has_variable_on(line))
            {
                error
                    .diagnostic
                    .message
                    .push_str("; if another tool fills in the variable, pass `--placeholders`");
            }
        }
        verdict
    }

    /// `rendered` is there for a document that no file has as it is.
    fn unsilenced(
        &self,
        index: usize,
        mut document: Document,
        rendered: Option<Predecessor>,
    ) -> Verdict {
        let mut verdict = Verdict::new(index, &mut document, self.is_strict);
        let Document { value, origin, .. } = document;
        // Two objects that ran together are neither of them.
        if verdict
            .errors
            .iter()
            .any(|error| error.reason == Reason::MisleadingYaml)
        {
            return verdict;
        }
        let Err(mut problem) = self.check(value, &origin, rendered, &mut verdict) else {
            return verdict;
        };
        let is_skipped = match problem.reason {
            Reason::UnknownKind => !self.is_strict,
            Reason::LeftOut => {
                verdict.errors.clear();
                verdict.warnings.clear();
                true
            }
            reason => reason == Reason::BuiltInKind || reason == Reason::NOT_CHECKED,
        };
        if !is_skipped {
            verdict.errors.push(problem);
        } else if verdict.is_valid() {
            problem.diagnostic.message.insert_str(0, "skipped: ");
            verdict.skipped = Some(problem);
        }
        verdict
    }

    /// Fails with the reason why the object has no schema.
    fn check(
        &self,
        mut object: Value,
        origin: &Origin,
        rendered: Option<Predecessor>,
        verdict: &mut Verdict,
    ) -> Result<(), Problem> {
        let is_unknown = match self.has_placeholders {
            true => unknowns::is_unknown_or_placeholder,
            false => unknowns::is_unknown,
        };
        let name = KindName::of(&object, origin)?;
        verdict.kind = (name.api_version.to_owned(), name.kind.to_owned());
        if let Some(named) = self.skipped_kinds.iter().find(|kind| name.is_called(kind)) {
            return Err(
                Reason::LeftOut.of(origin.diagnostic(format!("the kind {named} is left out")))
            );
        }
        if rendered.is_none() && is_local_config(&object) {
            return Err(Reason::LeftOut
                .of(origin.diagnostic("Kustomize reads this object, and never sends it")));
        }
        if is_unknown(name.api_version) || is_unknown(name.kind) {
            verdict.title.clear();
            return Err(Reason::NOT_CHECKED
                .of(origin.diagnostic("its kind is encrypted or is a placeholder")));
        }
        let schemas = self.schemas.find(name, origin);
        let identity = Identity::of(
            &object,
            name,
            schemas.as_ref().map_or(true, |all| all[0].is_namespaced),
        );
        let old = identity.as_ref().and_then(|identity| match rendered {
            Some(predecessor) => predecessor(identity).map(Some),
            None => self.old.replaced_by(identity, &verdict.file),
        });
        verdict.identity = identity.map(|identity| (identity, origin.clone()));
        let schemas = schemas?;
        let mut old = old.and_then(|old| comparable(old, &object, &schemas, origin, verdict));
        verdict.is_update = old.is_some();
        for object in [&mut object].into_iter().chain(&mut old) {
            unknowns::remove_sops_additions(object);
            if self.has_placeholders || rendered.is_some() {
                unknowns::hide_unknown_keys(object, is_unknown);
            }
        }

        let mut best: Option<(&Schema, Answer)> = None;
        for (schema, object) in schemas
            .iter()
            .zip(std::iter::repeat_n(object, schemas.len()))
        {
            let answer = answer(schema, object, old.as_ref(), is_unknown);
            let is_accepted = answer.errors.is_empty();
            best = best
                .into_iter()
                .chain([(schema, answer)])
                .min_by_key(|(_, answer)| answer.errors.len());
            if is_accepted {
                break;
            }
        }
        if let Some((schema, answer)) = best {
            let deprecation =
                |text| Reason::Deprecated.of(origin.keys(&["apiVersion"]).diagnostic(text));
            verdict
                .warnings
                .extend(schema.deprecation.clone().map(deprecation));
            verdict.add(answer, origin, self.is_strict);
        }
        Ok(())
    }
}

fn answer(
    schema: &Schema,
    object: Value,
    old: Option<&Value>,
    is_unknown: fn(&str) -> bool,
) -> Answer {
    let create = |object| Request::new(object).with_placeholders(is_unknown);
    let Some(old) = old else {
        return schema.answer(create(object).for_apply());
    };
    let mut answer = schema.answer(create(object.clone()).for_apply().replacing(old.clone()));
    let of_create = answer
        .errors
        .is_empty()
        .then(|| schema.answer(create(object.clone())).errors);
    if let Some(errors) = of_create.filter(|errors| !errors.is_empty()) {
        answer.forgiven = forgiven::inherited(
            errors,
            &object,
            old,
            &schema.answer(create(old.clone())).errors,
        );
        // The server itself warns of a rule that it forgives.
        let said = HashSet::<&Violation>::from_iter(&answer.forgiven);
        answer.warnings.retain(|warning| !said.contains(warning));
    }
    answer
}

/// The old object in the new one's version, unless only the server could convert it or it is not known.
fn comparable(
    old: Option<Value>,
    object: &Value,
    schemas: &[Schema],
    origin: &Origin,
    verdict: &mut Verdict,
) -> Option<Value> {
    let (key, cause) = match old {
        Some(mut old)
            if old["apiVersion"] == object["apiVersion"]
                || schemas.iter().all(|schema| schema.needs_no_conversion) =>
        {
            old["apiVersion"] = object["apiVersion"].clone();
            // One of the two may spell out `default`.
            old["metadata"]["namespace"] = object["metadata"]["namespace"].clone();
            return Some(old);
        }
        Some(old) => (
            "apiVersion",
            format!(
                "only the server can convert the old one from {}",
                old["apiVersion"]
            ),
        ),
        None => (
            "metadata",
            "the paths do not tell which old file it comes from".to_owned(),
        ),
    };
    let message = format!("it is checked as a new object, because {cause}");
    verdict
        .warnings
        .push(Reason::NOT_CHECKED.of(origin.keys(&[key]).diagnostic(message)));
    None
}
