//! The steps of a create or an update, in the API server's order.

use std::fmt;

use crd2rs_schema::{CrdView, Place, Schema, VersionView};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::cel::Rules;
use super::hiding::SecretKeys;
use super::kind::KindRules;
use super::message::{Message, Wording, quoted};
use super::node::Node;
use super::ratchet::Previous;
use super::report::{Report, type_of};
use super::{
    Error, Invalid, Kubernetes, Manner, Path, Reason, Request, Violation, Warnings, applying,
    defaults, lists, metadata, status, unknown, values,
};

/// The most that the API server takes in one request, and so more than it can store.
const MAX_DEFAULT_BYTES: u64 = 3 << 20;

/// One version of a CRD, prepared for checking any number of objects, from any number of threads.
///
/// Patterns and CEL rules are compiled when an object first needs them, and then kept.
pub struct Validator {
    /// A bare schema has none.
    kind: Option<KindRules>,
    root: Box<Node>,
    /// The storage version's schema, if that is another one and no webhook converts to it.
    storage_root: Option<Box<Node>>,
    rules: Option<Rules>,
    /// Why the CRD cannot be used, for a caller that has no other way to report that.
    fault: Option<Error>,
}

impl Validator {
    /// Prepares `version` of an `apiextensions.k8s.io/v1` CRD. A version without a schema allows
    /// any fields.
    ///
    /// # Errors
    ///
    /// If the CRD has no such version, lacks its group or kind, or has a malformed schema.
    pub fn new(crd: &Value, version: &str) -> Result<Self, Error> {
        Self::for_kubernetes(crd, version, Kubernetes::default())
    }

    /// Prepares `version` of a CRD with the formats and CEL libraries of this version of Kubernetes.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn for_kubernetes(
        crd: &Value,
        version: &str,
        kubernetes: Kubernetes,
    ) -> Result<Self, Error> {
        let crd = CrdView::new(crd);
        let missing = |place| Error::new(place, "is missing, or is not a string");
        if !crd.has_group() {
            return Err(missing("spec.group"));
        }
        if crd.kind().is_empty() {
            return Err(missing("spec.names.kind"));
        }
        let mut versions = crd.versions().enumerate();
        let (index, entry) = (versions.clone())
            .find(|(_, entry)| entry.name() == version)
            .ok_or_else(|| Error::new("spec.versions", format!("has no version {version:?}")))?;
        let root = version_root(index, entry, kubernetes)?;
        let storage_root = versions
            .find(|(_, entry)| entry.is_storage())
            .filter(|(other, _)| *other != index && !crd.has_conversion_webhook())
            .map(|(index, entry)| version_root(index, entry, kubernetes))
            .transpose()?;
        let kind = Some(KindRules::new(crd, entry));
        Ok(Self {
            storage_root,
            ..Self::of(kind, root, entry.schema(), kubernetes)
        })
    }

    /// Prepares one node of a schema, for values that are no whole objects. Give them to
    /// [`answer`](Self::answer). As in a field, a null passes, and gets the node's default.
    ///
    /// # Errors
    ///
    /// If the schema is malformed.
    pub fn for_schema(schema: &Value) -> Result<Self, Error> {
        Self::bare(None, schema)
    }

    /// A validator of the same kind that has `schema` for its root, and no subresource.
    ///
    /// # Errors
    ///
    /// If the schema is malformed.
    #[doc(hidden)]
    pub fn with_schema(&self, schema: &Value) -> Result<Self, Error> {
        Self::bare(self.kind.as_ref().map(KindRules::plain), schema)
    }

    fn bare(kind: Option<KindRules>, schema: &Value) -> Result<Self, Error> {
        let (schema, kubernetes) = (Schema::new(schema), Kubernetes::default());
        let root = Node::new(schema, &Place::Field(&Place::Root, "schema"), kubernetes)?;
        Ok(Self::of(kind, root, schema, kubernetes))
    }

    fn of(
        kind: Option<KindRules>,
        root: Box<Node>,
        schema: Schema,
        kubernetes: Kubernetes,
    ) -> Self {
        Self {
            rules: (root.has_rules).then(|| Rules::new(schema, kind.is_some(), kubernetes)),
            kind,
            root,
            storage_root: None,
            fault: None,
        }
    }

    pub(crate) fn refusing(fault: Error) -> Self {
        Self {
            fault: Some(fault),
            ..Self::of(
                None,
                Box::default(),
                Schema::anything(),
                Kubernetes::default(),
            )
        }
    }

    pub(crate) fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// Answers as the API server does to a create with strict field validation.
    ///
    /// # Errors
    ///
    /// With every reason for which the server would refuse the object.
    pub fn validate(&self, object: &impl Serialize) -> Result<Warnings, Invalid> {
        self.answer_for(object, None::<&()>, Manner::default())
    }

    /// Answers as the API server does when `object` replaces `old`: transition rules apply, the
    /// name may not change, and most faults in unchanged values are forgiven.
    ///
    /// # Errors
    ///
    /// With every reason for which the server would refuse the update.
    pub fn validate_update(
        &self,
        object: &impl Serialize,
        old: &impl Serialize,
    ) -> Result<Warnings, Invalid> {
        self.answer_for(object, Some(old), Manner::default())
    }

    pub(crate) fn answer_for(
        &self,
        object: &impl Serialize,
        old: Option<&impl Serialize>,
        manner: Manner,
    ) -> Result<Warnings, Invalid> {
        let old = old
            .map(|old| to_object(old, "the old object"))
            .transpose()?;
        let mut request = Request::new(to_object(object, "the object")?);
        request.manner = manner;
        self.answer(old.into_iter().fold(request, Request::replacing))
    }

    /// Answers a create or an update, whose objects need no copying and may hold placeholders.
    ///
    /// # Errors
    ///
    /// With every reason for which the server would refuse it.
    pub fn answer(&self, request: Request) -> Result<Warnings, Invalid> {
        let manner = request.manner;
        let (object, mut old) = request.read();
        if let Some(old) = &mut old {
            self.check_defaults(old)?;
            self.decode(old, &mut Report::trial());
        }
        self.check(object, old.as_ref(), manner)
    }

    /// Drops nulls from fields that are not nullable, and fills in the schema's defaults.
    ///
    /// Like the server's answer, the result has the storage version's defaults too, unless a
    /// webhook converts between the versions.
    ///
    /// Nothing else changes: unknown fields and `status` stay, and the object need not be valid.
    /// If the defaults would add over 3 MiB, the object stays as it is, and fails to validate.
    pub fn apply_defaults(&self, object: &mut Value) {
        if self.check_defaults(object).is_err() {
            return;
        }
        defaults::apply(&self.root, object);
        if let Some(storage_root) = &self.storage_root {
            defaults::apply_stored(&self.root, storage_root, object);
        }
    }

    pub(crate) fn with_defaults<T: Serialize + DeserializeOwned>(
        &self,
        object: &T,
    ) -> Result<T, Invalid> {
        self.check_usable()?;
        let mut object = to_object(object, "the object")?;
        self.check_defaults(&object)?;
        self.apply_defaults(&mut object);
        serde_json::from_value(object).map_err(|error| {
            refusal(
                Reason::TypeInvalid,
                ("a default does not fit its field's type: ", quoted(error)),
            )
        })
    }

    fn check_usable(&self) -> Result<(), Invalid> {
        match &self.fault {
            Some(fault) => Err(refusal(Reason::Invalid, fault.to_string())),
            None => Ok(()),
        }
    }

    fn check_defaults(&self, object: &Value) -> Result<(), Invalid> {
        let mut roots = [&self.root].into_iter().chain(&self.storage_root);
        if roots.any(|root| root.bytes_of_defaults(object) > MAX_DEFAULT_BYTES) {
            let limit = MAX_DEFAULT_BYTES >> 20;
            let message = format!(
                "the schema's defaults add more than {limit} MiB, which the API server cannot store"
            );
            return Err(refusal(Reason::TooLong, message));
        }
        Ok(())
    }

    fn check(
        &self,
        mut object: Value,
        old: Option<&Value>,
        manner: Manner,
    ) -> Result<Warnings, Invalid> {
        self.check_usable()?;
        let has_subresource = self
            .kind
            .as_ref()
            .is_some_and(|kind| kind.has_status_subresource);
        if manner.is_for_status && !has_subresource {
            return Err(refusal(
                Reason::Invalid,
                "this version has no status subresource",
            ));
        }
        let mut report = Report::default();
        let secret_keys = (self.kind.as_ref()).and_then(|kind| SecretKeys::of(&kind.name, &object));
        if let Some(kind) = &self.kind {
            kind.check_identity(&object, &mut report);
        }
        if report.error_count() > 0 {
            return report.verdict();
        }
        self.check_defaults(&object)?;
        let is_applied = manner.is_applied && self.kind.is_some();
        let of_apply = is_applied.then(|| {
            applying::faults(
                &self.root,
                &object,
                has_subresource && !manner.is_for_status,
            )
        });
        self.decode(&mut object, &mut report);
        if manner.may_be_newer {
            report.forgive_unknown_fields();
        }
        if manner.is_for_status {
            self.check_status(&status::written_onto(object, old), old, &mut report);
        } else if !object.is_null() || self.root.nullable {
            if let Some(kind) = &self.kind {
                kind.keep_stored_status(&mut object, old);
            }
            self.check_decoded(&object, old, &mut report);
        }
        report.warn_of_apply(of_apply);
        if let Some(keys) = secret_keys {
            keys.hide_in(&mut report);
        }
        report.verdict()
    }

    fn check_decoded(&self, object: &Value, old: Option<&Value>, report: &mut Report) {
        let decoding_errors = report.error_count();
        if let Some(kind) = &self.kind {
            kind.check_metadata(object, old, report);
        }
        let previous = old.map(|old| Previous::new(&self.root, old));
        values::check(&self.root, object, previous, &Place::Root, report);
        if let Some(kind) = &self.kind {
            kind.check_scale(object, report);
        }
        let checks_lists = self.checks_lists(old);
        visit(
            &self.root,
            object,
            &Place::Root,
            &mut |node, value, place| {
                if node.is_embedded_resource {
                    metadata::check_embedded(value, place, report);
                }
                if checks_lists {
                    lists::check(node, value, place, report);
                }
            },
        );
        self.check_rules(object, old, decoding_errors, report);
    }

    /// Without `old`, the rest of `object` stands for what is stored, whose faults are forgiven.
    fn check_status(&self, object: &Value, old: Option<&Value>, report: &mut Report) {
        let mut own = Report::default();
        if let (Some(node), Some(value)) = (self.root.child("status"), object.get("status")) {
            let previous = old.and_then(|old| Previous::new(&self.root, old).field("status"));
            let place = &Place::Field(&Place::Root, "status");
            values::check(node, value, previous, place, &mut own);
            if self.checks_lists(old) {
                visit(node, value, place, &mut |node, value, place| {
                    lists::check(node, value, place, &mut own)
                });
            }
        }
        if let Some(kind) = &self.kind {
            kind.check_scale(object, &mut own);
            own.errors.retain(status::is_concerned);
        }
        self.check_rules(object, old, 0, &mut own);
        let counts = |violation: &Violation| old.is_some() || status::is_concerned(violation);
        report.errors.extend(own.errors.into_iter().filter(counts));
        report
            .warnings
            .extend(own.warnings.into_iter().filter(counts));
    }

    /// One repeated item in the stored object turns the check off for every list.
    fn checks_lists(&self, old: Option<&Value>) -> bool {
        old.is_none_or(|old| {
            let mut trial = Report::trial();
            visit(&self.root, old, &Place::Root, &mut |node, value, place| {
                lists::check(node, value, place, &mut trial)
            });
            trial.error_count() == 0
        })
    }

    /// The first `decoding_errors` of the report stop no rule.
    fn check_rules(
        &self,
        object: &Value,
        old: Option<&Value>,
        decoding_errors: usize,
        report: &mut Report,
    ) {
        if let Some(rules) = &self.rules {
            if report.errors.iter().skip(decoding_errors).any(blocks_rules) {
                let message = "the CEL rules were not checked; they run once the errors are fixed";
                report.warn(Path::default(), Reason::NotChecked, message);
            } else {
                rules.check(object, old, &mut report.errors, &mut report.warnings);
            }
        }
    }

    /// What the server does to an object before it validates.
    fn decode(&self, object: &mut Value, report: &mut Report) {
        match &self.kind {
            Some(kind) => kind.prune(&self.root, object, report),
            None => unknown::prune_value(&self.root, object, &Place::Root, report),
        }
        defaults::apply(&self.root, object);
        if self.kind.is_some() {
            metadata::generate_name(object);
        }
    }
}

impl fmt::Debug for Validator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Validator");
        if let Some(kind) = &self.kind {
            fields
                .field("api_version", &kind.api_version)
                .field("kind", &kind.name);
        }
        fields.finish_non_exhaustive()
    }
}

fn version_root(
    index: usize,
    version: VersionView,
    kubernetes: Kubernetes,
) -> Result<Box<Node>, Error> {
    let place = format!("spec.versions[{index}].schema.openAPIV3Schema");
    match version.schema() {
        schema if schema.value().is_null() => Ok(Box::default()),
        schema => Node::new(schema, &Place::Field(&Place::Root, &place), kubernetes),
    }
}

fn to_object(object: &impl Serialize, what: &str) -> Result<Value, Invalid> {
    let message = match serde_json::to_value(object) {
        Ok(object) if object.is_object() => return Ok(object),
        Ok(other) => format!("{what} must be a JSON object, not {}", type_of(&other)),
        Err(error) => format!("{what} cannot be written as JSON: {error}"),
    };
    Err(refusal(Reason::TypeInvalid, message))
}

fn refusal(reason: Reason, message: impl Wording) -> Invalid {
    Invalid {
        errors: vec![Violation::new(
            Path::default(),
            reason,
            Message::new(message),
        )],
        warnings: Vec::new(),
    }
}

/// Rules rely on types, required fields and size limits, so the server runs none after such an error.
fn blocks_rules(error: &Violation) -> bool {
    use Reason::{NotSupported, Required, TooLong, TooMany, TypeInvalid};
    matches!(
        error.reason(),
        NotSupported | Required | TooLong | TooMany | TypeInvalid
    )
}

/// Visits each object and list that has a schema. These checks spell the entry of a map as `[key]`.
fn visit(node: &Node, value: &Value, place: &Place, check: &mut impl FnMut(&Node, &Value, &Place)) {
    check(node, value, place);
    match (value, &node.items) {
        (Value::Object(fields), _) => {
            for (key, value) in fields
                .iter()
                .filter(|(_, value)| value.is_object() || value.is_array())
            {
                if let Some(child) = node.properties.get(key) {
                    visit(child, value, &Place::Field(place, key), check);
                } else if let Some(child) = node.child(key) {
                    visit(child, value, &Place::Key(place, key), check);
                }
            }
        }
        (Value::Array(items), Some(child)) => {
            for (index, item) in items.iter().enumerate() {
                visit(child, item, &Place::Index(place, index), check);
            }
        }
        _ => {}
    }
}
