//! The steps of a create or an update, in the API server's order.

use std::fmt;

use crd2rs_schema::version::api_version;
use crd2rs_schema::{Place, Schema, keyword};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::cel::Rules;
use super::metadata::NameRule;
use super::node::Node;
use super::ratchet::Previous;
use super::report::{Report, excerpt, type_of};
use super::scale::Scale;
use super::{
    Error, Invalid, Kubernetes, Path, Reason, Request, Violation, Warnings, defaults, lists,
    metadata, unknown, values,
};

/// The most that the API server takes in one request, and so more than it can store.
const MAX_DEFAULT_BYTES: u64 = 3 << 20;

/// One version of a CRD, prepared for checking any number of objects, from any number of threads.
///
/// Patterns and CEL rules are compiled when an object first needs them, and then kept.
pub struct Validator {
    api_version: String,
    kind: String,
    is_namespaced: bool,
    name_rule: NameRule,
    keeps_unknown_fields: bool,
    has_status_subresource: bool,
    scale: Scale,
    root: Box<Node>,
    /// The storage version's schema, if that is another one and no webhook converts to it.
    storage_root: Option<Box<Node>>,
    rules: Option<Rules>,
    /// Set only for generated code, which has no other way to report a CRD that cannot be used.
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

    /// The same, with the formats and CEL libraries of another version of Kubernetes than 1.34.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn for_kubernetes(
        crd: &Value,
        version: &str,
        kubernetes: Kubernetes,
    ) -> Result<Self, Error> {
        let spec = &crd["spec"];
        let missing = |place| Error::new(place, "is missing, or is not a string");
        let group = spec["group"]
            .as_str()
            .ok_or_else(|| missing("spec.group"))?;
        let kind = spec["names"]["kind"]
            .as_str()
            .ok_or_else(|| missing("spec.names.kind"))?;
        let mut versions = spec["versions"]
            .as_array()
            .into_iter()
            .flatten()
            .enumerate();
        let (index, entry) = versions
            .clone()
            .find(|(_, entry)| entry["name"] == version)
            .ok_or_else(|| Error::new("spec.versions", format!("has no version {version:?}")))?;

        let schema = &entry["schema"]["openAPIV3Schema"];
        let root = version_root(index, entry, kubernetes)?;
        let storage_root = versions
            .find(|(_, entry)| entry["storage"] == true)
            .filter(|(other, _)| *other != index && spec["conversion"]["strategy"] != "Webhook")
            .map(|(index, entry)| version_root(index, entry, kubernetes))
            .transpose()?;
        Ok(Self {
            api_version: api_version(group, version),
            kind: kind.to_owned(),
            is_namespaced: spec["scope"] != "Cluster",
            // Each built-in kind has a rule that is not published: a ClusterRole may be `system:admin`.
            name_rule: if crd[keyword::BUILT_IN] == true {
                NameRule::PATH_SEGMENT
            } else {
                NameRule::SUBDOMAIN
            },
            keeps_unknown_fields: schema.is_null() || spec["preserveUnknownFields"] == true,
            has_status_subresource: entry["subresources"]["status"].is_object(),
            scale: Scale::new(&entry["subresources"]["scale"]),
            rules: root
                .has_rules
                .then(|| Rules::new(Schema::new(schema), kubernetes)),
            root,
            storage_root,
            fault: None,
        })
    }

    pub(crate) fn refusing(fault: Error) -> Self {
        Self {
            api_version: String::new(),
            kind: String::new(),
            is_namespaced: false,
            name_rule: NameRule::SUBDOMAIN,
            keeps_unknown_fields: true,
            has_status_subresource: false,
            scale: Scale::new(&Value::Null),
            root: Box::default(),
            storage_root: None,
            rules: None,
            fault: Some(fault),
        }
    }

    /// Answers as the API server does to a create with strict field validation.
    ///
    /// # Errors
    ///
    /// With every reason for which the server would refuse the object.
    pub fn validate(&self, object: &impl Serialize) -> Result<Warnings, Invalid> {
        self.answer(Request::new(to_object(object, "the object")?))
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
        let old = to_object(old, "the old object")?;
        self.answer(Request::new(to_object(object, "the object")?).replacing(old))
    }

    /// Answers a create or an update, whose objects need no copying and may hold placeholders.
    ///
    /// # Errors
    ///
    /// With every reason for which the server would refuse it.
    pub fn answer(&self, request: Request) -> Result<Warnings, Invalid> {
        let (object, mut old) = request.read();
        if let Some(old) = &mut old {
            self.check_defaults(old)?;
            self.decode(old, &mut Report::trial());
        }
        self.check(object, old.as_ref())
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
                format!("a default does not fit its field's type: {error}"),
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

    fn check(&self, mut object: Value, old: Option<&Value>) -> Result<Warnings, Invalid> {
        self.check_usable()?;
        let mut report = Report::default();
        self.check_identity(&object, &mut report);
        if report.error_count() > 0 {
            return report.verdict();
        }
        self.check_defaults(&object)?;
        self.decode(&mut object, &mut report);
        let decoding_errors = report.error_count();
        self.keep_stored_status(&mut object, old);

        metadata::check_root(
            &object,
            old,
            self.is_namespaced,
            self.name_rule,
            &mut report,
        );
        let previous = old.map(|old| Previous::new(&self.root, old));
        values::check(&self.root, &object, previous, &Place::Root, &mut report);
        self.scale.check(&object, &mut report);
        // One repeated item in the stored object turns the check off for every list.
        let checks_lists = old.is_none_or(|old| {
            let mut trial = Report::trial();
            visit(&self.root, old, &Place::Root, &mut |node, value, place| {
                lists::check(node, value, place, &mut trial)
            });
            trial.error_count() == 0
        });
        visit(
            &self.root,
            &object,
            &Place::Root,
            &mut |node, value, place| {
                if node.is_embedded_resource {
                    metadata::check_embedded(value, place, &mut report);
                }
                if checks_lists {
                    lists::check(node, value, place, &mut report);
                }
            },
        );

        if let Some(rules) = &self.rules {
            if report.errors.iter().skip(decoding_errors).any(blocks_rules) {
                let message = "the CEL rules were not checked; they run once the errors are fixed";
                report.warn(Path::default(), Reason::NotChecked, message);
            } else {
                rules.check(&object, old, &mut report.errors, &mut report.warnings);
            }
        }
        report.verdict()
    }

    /// Against another kind's schema, further errors would only mislead.
    fn check_identity(&self, object: &Value, report: &mut Report) {
        for (name, expected) in [("apiVersion", &self.api_version), ("kind", &self.kind)] {
            let place = Place::Field(&Place::Root, name);
            match &object[name] {
                found if found == expected => {}
                Value::Null => report.error(
                    &place,
                    Reason::Required,
                    format_args!("is required, and must be {expected:?}"),
                ),
                found => report.error(
                    &place,
                    Reason::Invalid,
                    format_args!("must be {expected:?}, not {}", excerpt(found)),
                ),
            }
        }
    }

    /// What the server does to an object before it validates.
    fn decode(&self, object: &mut Value, report: &mut Report) {
        unknown::prune_root(&self.root, object, self.keeps_unknown_fields, report);
        defaults::apply(&self.root, object);
        metadata::generate_name(object);
    }

    fn keep_stored_status(&self, object: &mut Value, old: Option<&Value>) {
        if self.has_status_subresource
            && let Value::Object(fields) = object
        {
            match old.and_then(|old| old.get("status")) {
                Some(status) => fields.insert("status".to_owned(), status.clone()),
                None => fields.remove("status"),
            };
        }
    }
}

impl fmt::Debug for Validator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Validator")
            .field("api_version", &self.api_version)
            .field("kind", &self.kind)
            .finish_non_exhaustive()
    }
}

fn version_root(index: usize, version: &Value, kubernetes: Kubernetes) -> Result<Box<Node>, Error> {
    let place = format!("spec.versions[{index}].schema.openAPIV3Schema");
    match &version["schema"]["openAPIV3Schema"] {
        Value::Null => Ok(Box::default()),
        schema => Node::new(
            Schema::new(schema),
            &Place::Field(&Place::Root, &place),
            kubernetes,
        ),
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

fn refusal(reason: Reason, message: String) -> Invalid {
    Invalid {
        errors: vec![Violation::new(Path::default(), reason, message)],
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
