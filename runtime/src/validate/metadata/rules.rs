//! The rules for the values in `metadata`. Wrong types were reported while decoding, and are
//! passed over here.

use crd2rs_schema::names::{self, Fault};
use crd2rs_schema::{Place, Segment};
use serde_json::Value;

use crate::validate::message::{aside, excerpt};
use crate::validate::report::Report;
use crate::validate::{Path, Reason, placeholder};

const MAX_ANNOTATION_BYTES: usize = 256 * 1024;
const STANDARD_FINALIZERS: [&str; 3] = ["orphan", "foregroundDeletion", "kubernetes"];

/// The grammars of a kind's `name` and `generateName`.
#[derive(Clone, Copy)]
pub(in crate::validate) struct NameRule(pub fn(&str) -> Fault, pub fn(&str) -> Fault);

impl NameRule {
    pub const SUBDOMAIN: Self = Self(names::subdomain, names::subdomain_prefix);
    pub const PATH_SEGMENT: Self = Self(names::path_segment, names::path_segment_prefix);
}

/// Stands in for the server's random suffix, since patterns and rules see the whole name.
pub(in crate::validate) fn generate_name(object: &mut Value) {
    const MAX_PREFIX_BYTES: usize = 58;
    if let Some(Value::Object(metadata)) = object.get_mut("metadata")
        && !metadata.contains_key("name")
        && let Some(prefix) = metadata.get("generateName")
    {
        let name = match prefix.as_str() {
            Some(prefix) => format!(
                "{}xxxxx",
                &prefix[..prefix.floor_char_boundary(MAX_PREFIX_BYTES)]
            )
            .into(),
            None if placeholder::is_one(prefix) => prefix.clone(),
            None => return,
        };
        metadata.insert("name".to_owned(), name);
    }
}

pub(in crate::validate) fn check_root(
    object: &Value,
    old: Option<&Value>,
    is_namespaced: bool,
    NameRule(name, prefix): NameRule,
    report: &mut Report,
) {
    let place = &Place::Field(&Place::Root, "metadata");
    let mut metadata = Metadata {
        value: &object["metadata"],
        place,
        report,
    };
    if metadata.value["name"].is_null() && !placeholder::is_one(metadata.value) {
        let message = "is required, unless generateName is set";
        metadata
            .report
            .error(&Place::Field(place, "name"), Reason::Required, message);
    }
    let old = old.map(|old| &old["metadata"]);
    if let Some(old) = old {
        metadata.check_change(old, is_namespaced);
        metadata.check_name("generateName", names::path_segment_prefix);
    } else {
        metadata.check_name("name", name);
        metadata.check_name("generateName", prefix);
    }
    // The server clears the namespace of a cluster-scoped object.
    if is_namespaced {
        metadata.check_name("namespace", names::dns_label);
    }
    metadata.check_collections();
    metadata.warn_of_bare_finalizers(old);
}

pub(super) struct Metadata<'a> {
    pub(super) value: &'a Value,
    pub(super) place: &'a Place<'a>,
    pub(super) report: &'a mut Report,
}

impl<'a> Metadata<'a> {
    pub(super) fn check_name(&mut self, field: &str, grammar: fn(&str) -> Fault) {
        if let Some(name) = self.value[field].as_str() {
            check_text(
                name,
                grammar,
                || Path::at(self.place).field(field),
                self.report,
            );
        }
    }

    pub(super) fn check_collections(&mut self) {
        self.check_labels();
        self.check_annotations();
        self.check_owners();
        self.check_finalizers();
    }

    fn check_labels(&mut self) {
        for (key, value) in self.value["labels"].as_object().into_iter().flatten() {
            let path = || {
                Path::at(self.place)
                    .field("labels")
                    .unspelled(Segment::Key(key.clone()))
            };
            check_text(key, names::qualified, path, self.report);
            check_text(text(value), names::label_value, path, self.report);
        }
    }

    fn check_annotations(&mut self) {
        let place = Place::Field(self.place, "annotations");
        let mut bytes = 0;
        for (key, value) in self.value["annotations"].as_object().into_iter().flatten() {
            let path = || Path::at(&place).unspelled(Segment::Key(key.clone()));
            check_text(
                key,
                |key| names::qualified(&names::lowercase(key)),
                path,
                self.report,
            );
            bytes += key.len() + text(value).len();
        }
        if bytes > MAX_ANNOTATION_BYTES {
            let (limit, found) = (
                format_args!("must have at most {MAX_ANNOTATION_BYTES} bytes in all"),
                format_args!(", not {bytes}"),
            );
            self.report
                .error(&place, Reason::TooLong, (limit, aside(found)));
        }
    }

    fn check_owners(&mut self) {
        // At the root, the server drops an exact repeat before it validates.
        let is_root = matches!(self.place, Place::Field(Place::Root, _));
        let mut controller = None;
        for (index, owner) in self.list("ownerReferences").iter().enumerate() {
            let path = || {
                Path::at(self.place)
                    .field("ownerReferences")
                    .unspelled(Segment::Index(index))
            };
            let api_version = text(&owner["apiVersion"]);
            let (_, version) = crd2rs_schema::version::split(api_version);
            if placeholder::is_within(owner) {
                continue;
            }
            if version.is_empty() || version.contains('/') {
                self.report.error_at(
                    || path().field("apiVersion"),
                    Reason::Invalid,
                    "must name a version",
                );
            }
            for field in ["kind", "name", "uid"]
                .into_iter()
                .filter(|field| owner[field].is_null())
            {
                self.report
                    .error_at(|| path().field(field), Reason::Invalid, "must not be empty");
            }
            if matches!(api_version, "v1" | "/v1") && owner["kind"] == "Event" {
                self.report
                    .error_at(path, Reason::Invalid, "an Event cannot be an owner");
            }
            if owner["controller"] == true
                && let Some(other) = controller.replace(owner)
                && (other != owner || !is_root)
            {
                self.report.error_at(
                    path,
                    Reason::Invalid,
                    "only one owner can be the controller",
                );
            }
        }
    }

    fn check_finalizers(&mut self) {
        let finalizers = self.list("finalizers");
        for (index, finalizer) in finalizers.iter().enumerate() {
            if let Some(name) = finalizer.as_str() {
                check_text(
                    name,
                    names::qualified,
                    || finalizer_path(self.place, index),
                    self.report,
                );
            }
        }
        let has = |name| finalizers.iter().any(|finalizer| finalizer == name);
        if has("orphan") && has("foregroundDeletion") {
            let message = "may not have both \"orphan\" and \"foregroundDeletion\"";
            self.report.error(
                &Place::Field(self.place, "finalizers"),
                Reason::Invalid,
                message,
            );
        }
    }

    fn warn_of_bare_finalizers(&mut self, old: Option<&Value>) {
        for (index, name) in self.new_finalizers(old.unwrap_or(&Value::Null)) {
            if !name.contains('/') && !STANDARD_FINALIZERS.contains(&name) {
                let message = (
                    excerpt(name),
                    " should have a prefix such as 'example.com/'",
                );
                self.report
                    .warn(finalizer_path(self.place, index), Reason::Invalid, message);
            }
        }
    }

    /// A field that either side leaves out is one that the client or the server fills in.
    fn check_change(&mut self, old: &Value, is_namespaced: bool) {
        let namespace = is_namespaced.then_some("namespace");
        for field in ["name", "uid"].into_iter().chain(namespace) {
            if let (Some(old), Some(new)) = (old.get(field), self.value.get(field))
                && old != new
                && ![old, new].into_iter().any(placeholder::is_one)
            {
                let message = ("cannot change from ", excerpt(old), " to ", excerpt(new));
                self.report
                    .error(&Place::Field(self.place, field), Reason::Invalid, message);
            }
        }
        if old["deletionTimestamp"].is_null() {
            for field in ["deletionTimestamp", "deletionGracePeriodSeconds"] {
                if old[field].is_null() && !self.value[field].is_null() {
                    self.report.error(
                        &Place::Field(self.place, field),
                        Reason::Invalid,
                        "is set only by a delete",
                    );
                }
            }
        } else {
            for (index, name) in self.new_finalizers(old) {
                let message = (
                    excerpt(name),
                    " cannot be added while the object is being deleted",
                );
                self.report.error_at(
                    || finalizer_path(self.place, index),
                    Reason::Forbidden,
                    message,
                );
            }
        }
    }

    fn new_finalizers(&self, old: &Value) -> Vec<(usize, &'a str)> {
        let is_old = |name| {
            old["finalizers"]
                .as_array()
                .is_some_and(|old| old.contains(name))
        };
        let finalizers = self.list("finalizers").iter().enumerate();
        finalizers
            .filter(|(_, name)| !is_old(name))
            .filter_map(|(index, name)| Some((index, name.as_str()?)))
            .collect()
    }

    pub(super) fn list(&self, field: &str) -> &'a [Value] {
        self.value[field].as_array().map_or(&[], Vec::as_slice)
    }
}

pub(super) fn check_text(
    text: &str,
    grammar: fn(&str) -> Fault,
    path: impl FnOnce() -> Path,
    report: &mut Report,
) {
    if let Some(fault) = grammar(text) {
        report.error_at(path, Reason::Invalid, (excerpt(text), " ", fault));
    }
}

fn finalizer_path(metadata: &Place, index: usize) -> Path {
    Path::at(metadata)
        .field("finalizers")
        .unspelled(Segment::Index(index))
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
