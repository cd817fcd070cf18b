//! Finds a built-in kind, and answers for it.

use std::fmt;

use crd2rs_schema::spelling::suggestion;
use crd2rs_schema::{Place, Visible, version};
use serde_json::Value;

use super::cursor::Run;
use super::decode::Decoder;
use super::table::{KindRow, TABLE};
use super::{applying, fields, prepare, service_type, updates, walk};
use crate::validate::hiding::SecretKeys;
use crate::validate::report::Report;
use crate::validate::{Invalid, Kubernetes, Reason, Request, Warnings, metadata};

/// Kinds that went before the oldest known version, with what took their place.
const RETIRED: [(&str, &str); 1] = [("PodSecurityPolicy", "Pod Security Admission")];

/// One version of one of Kubernetes' own kinds.
///
/// ```
/// use crd2rs_runtime::validate::{BuiltInKind, Kubernetes, Request};
/// use serde_json::json;
///
/// let services = BuiltInKind::find("v1", "Service", Kubernetes::default())?.unwrap();
/// let service = json!({"metadata": {"name": "a"}, "spec": {"ports": [{"port": 70000}]}});
/// let invalid = services.answer(Request::new(service)).unwrap_err();
/// assert_eq!(invalid.to_string(), "spec.ports[0].port: must be from 1 to 65535, not 70000");
/// # Ok::<(), crd2rs_runtime::validate::NotServed>(())
/// ```
#[derive(Clone, Copy)]
pub struct BuiltInKind {
    pub(super) kind: &'static KindRow,
    pub(super) kubernetes: Kubernetes,
}

/// A built-in kind or API version that a version of Kubernetes does not have. It displays as a
/// sentence that names what to use instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotServed {
    message: String,
    is_misspelt: bool,
}

impl NotServed {
    /// Whether the kind is one edit away from a kind of its group.
    pub fn is_misspelt(&self) -> bool {
        self.is_misspelt
    }
}

impl fmt::Display for NotServed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Visible(&self.message).fmt(f)
    }
}

impl std::error::Error for NotServed {}

impl BuiltInKind {
    /// Gives `None` for a kind that could be a CRD's.
    ///
    /// # Errors
    ///
    /// If the group is Kubernetes' own, but this version of Kubernetes does not serve the kind in
    /// that API version.
    pub fn find(
        api_version: &str,
        name: &str,
        kubernetes: Kubernetes,
    ) -> Result<Option<Self>, NotServed> {
        let served = || {
            TABLE
                .kinds
                .iter()
                .filter(|kind| kind.versions.contains(&kubernetes))
        };
        let namesakes = || served().filter(|kind| kind.name == name);
        if let Some(kind) = namesakes().find(|kind| kind.api_version == api_version) {
            return Ok(Some(Self { kind, kubernetes }));
        }
        let (group, _) = crd2rs_schema::version::split(api_version);
        let is_own = api_version == "v1"
            || (!group.is_empty() && TABLE.kinds.iter().any(|kind| kind.group() == group));
        let successor =
            namesakes().min_by_key(|kind| (kind.group() != group, version::rank(kind.version())));
        let retired = RETIRED.iter().find(|(retired, _)| *retired == name);
        // A CRD's group has a dot.
        let may_be_custom = !is_own && api_version.contains('.');
        let mut is_misspelt = false;
        let advice = match (successor, retired) {
            _ if may_be_custom => return Ok(None),
            (Some(successor), _) => format!("; use {}", successor.api_version),
            (_, Some((_, instead))) => format!("; use {instead}"),
            _ if !is_own => return Ok(None),
            _ => {
                let later = TABLE
                    .kinds
                    .iter()
                    .filter(|kind| kind.name == name)
                    .map(|kind| *kind.versions.start());
                let siblings = served()
                    .filter(|kind| kind.group() == group)
                    .map(|kind| kind.name);
                match later.filter(|since| *since > kubernetes).min() {
                    Some(since) => format!("; the kind came in {since}"),
                    None => {
                        let meant = suggestion(name, siblings);
                        is_misspelt = meant.is_one_edit_from(name);
                        meant.to_string()
                    }
                }
            }
        };
        let message =
            format!("Kubernetes {kubernetes} does not serve {name} in {api_version}{advice}");
        Err(NotServed {
            message,
            is_misspelt,
        })
    }

    /// Whether its objects live in a namespace.
    pub fn is_namespaced(&self) -> bool {
        self.kind.is_namespaced
    }

    /// Answers as the API server does under strict field validation, as far as that is the same on
    /// every cluster. No message shows a value from a Secret.
    ///
    /// # Errors
    ///
    /// With the reasons for which the server would refuse the request.
    pub fn answer(&self, request: Request) -> Result<Warnings, Invalid> {
        let is_applied = request.manner.is_applied;
        let (mut object, mut old) = request.read();
        let mut report = Report::default();
        let of_apply =
            is_applied.then(|| applying::faults(self.kind.type_name, &object, self.kubernetes));
        let secret_keys = SecretKeys::of(self.kind.name, &object);
        self.decode(&mut object, &mut report);
        if let Some(old) = &mut old {
            self.decode(old, &mut Report::trial());
            if self.kind.type_name == "core.v1.Service" {
                service_type::drop_leftovers(&mut object, old);
            }
        }
        if let Some(name_rule) = fields::name_rule(self.kind.type_name, self.kubernetes) {
            metadata::check_root(
                &object,
                old.as_ref(),
                self.kind.is_namespaced,
                name_rule,
                &mut report,
            );
        }
        if self.kind.version().contains(['a', 'b']) {
            let path = crate::validate::Path::at(&Place::Field(&Place::Root, "apiVersion"));
            report.warn(
                path,
                Reason::NotChecked,
                "an alpha or beta API is served only where the cluster turns it on",
            );
        }
        let run = Run::new(&object, old.as_ref(), self.kubernetes, report);
        walk::check(self.kind.type_name, run.root());
        if let Some(old) = &old {
            updates::check(run.root(), old);
        }
        let mut report = run.report.take();
        report.warn_of_apply(of_apply);
        if let Some(keys) = secret_keys {
            keys.hide_in(&mut report);
        }
        report.verdict()
    }

    fn decode(&self, object: &mut Value, report: &mut Report) {
        let kubernetes = self.kubernetes;
        Decoder { kubernetes, report }.value(self.kind.type_name, object, &Place::Root);
        if let Value::Object(fields) = object {
            fields.insert("kind".to_owned(), self.kind.name.into());
        }
        prepare::apply(self.kind.name, object);
        metadata::generate_name(object);
    }
}

impl fmt::Debug for BuiltInKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} in Kubernetes {}",
            self.kind.api_version, self.kind.name, self.kubernetes
        )
    }
}
