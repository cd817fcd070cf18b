//! Validates manifests, with no cluster and no compiling.

mod definitions;
mod identity;
mod old;
mod schemas;
mod secrets;
mod unknowns;
mod verdict;

use crd2rs_runtime::validate::Request;
use serde_json::Value;

use self::identity::KindName;
pub(super) use self::old::Old;
use self::schemas::Schema;
pub(super) use self::schemas::Schemas;
use self::secrets::Secrets;
pub(super) use self::verdict::{Problem, Reason, Verdict};
use crate::source::Origin;
use crate::source::document::Document;

#[derive(Default)]
pub(super) struct Checker<'a> {
    pub schemas: Schemas<'a>,
    pub old: Old,
    pub skipped_kinds: Vec<String>,
    pub is_strict: bool,
    pub has_placeholders: bool,
}

impl Checker<'_> {
    pub fn has_schema(&self, Document { value, origin, .. }: &Document) -> bool {
        match KindName::of(value, origin).and_then(|name| self.schemas.find(name, origin)) {
            Ok(_) => true,
            Err(problem) => problem.reason == Reason::BuiltInKind,
        }
    }

    pub fn verdict(&self, index: usize, mut document: Document) -> Verdict {
        let mut verdict = Verdict::new(index, &mut document, self.is_strict);
        let Document { value, origin, .. } = document;
        if value["kind"] == "Secret" {
            verdict
                .errors
                .iter_mut()
                .chain(&mut verdict.warnings)
                .for_each(secrets::hide_oddity);
        }
        // Kustomize reads such an object, and never sends it.
        let is_local =
            value["metadata"]["annotations"]["config.kubernetes.io/local-config"] == "true";
        // Two objects that ran together are neither of them.
        if verdict
            .errors
            .iter()
            .any(|error| error.reason == Reason::MisleadingYaml)
        {
            return verdict;
        }
        let Err(mut problem) = self.check(value, &origin, &mut verdict) else {
            return verdict;
        };
        let is_skipped = match problem.reason {
            Reason::UnknownKind => !self.is_strict || is_local,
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
        verdict: &mut Verdict,
    ) -> Result<(), Problem> {
        let is_unknown = match self.has_placeholders {
            true => unknowns::is_encrypted_or_placeholder,
            false => unknowns::is_encrypted,
        };
        let name = KindName::of(&object, origin)?;
        if let Some(named) = self.skipped_kinds.iter().find(|kind| name.is_called(kind)) {
            return Err(
                Reason::LeftOut.of(origin.diagnostic(format!("the kind {named} is left out")))
            );
        }
        if is_unknown(name.api_version) || is_unknown(name.kind) {
            verdict.title.clear();
            return Err(Reason::NOT_CHECKED
                .of(origin.diagnostic("its kind is encrypted or is a placeholder")));
        }
        let schemas = self.schemas.find(name, origin)?;
        let old = self
            .old
            .replaced_by(name, &object, &verdict.file, schemas[0].is_namespaced);
        let mut old = old.and_then(|old| in_version(old, name, &schemas, origin, verdict));
        verdict.is_update = old.is_some();
        let secrets = Secrets::of(&object);
        for object in [&mut object].into_iter().chain(&mut old) {
            unknowns::remove_sops_additions(object);
            if self.has_placeholders {
                unknowns::hide_unknown_keys(object);
            }
        }
        let request = old.into_iter().fold(
            Request::new(object).with_placeholders(is_unknown),
            Request::replacing,
        );

        let requests = std::iter::repeat_n(request, schemas.len());
        let answers = schemas
            .iter()
            .zip(requests)
            .map(|(schema, request)| (schema, schema.answer(request)));
        if let Some((schema, answer)) = answers.min_by_key(|(_, answer)| answer.errors.len()) {
            let deprecation =
                |text| Reason::Deprecated.of(origin.keys(&["apiVersion"]).diagnostic(text));
            verdict.warnings.extend(schema.deprecation.map(deprecation));
            verdict.add(answer, |violation| {
                secrets.hide(violation, Problem::new(violation, origin))
            });
        }
        Ok(())
    }
}

/// The old object in the new one's version, unless only the server could convert it.
fn in_version(
    mut old: Value,
    name: KindName,
    schemas: &[Schema],
    origin: &Origin,
    verdict: &mut Verdict,
) -> Option<Value> {
    let version = std::mem::replace(&mut old["apiVersion"], name.api_version.into());
    if version == name.api_version || schemas.iter().all(|schema| schema.needs_no_conversion) {
        return Some(old);
    }
    let message = format!(
        "it is checked as a new object, because only the server can convert the old one from {version}"
    );
    verdict
        .warnings
        .push(Reason::NOT_CHECKED.of(origin.keys(&["apiVersion"]).diagnostic(message)));
    None
}
