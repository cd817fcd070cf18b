//! RBAC and admission webhooks.

use crd2rs_schema::names;

use crate::validate::built_in::cursor::At;

pub(super) fn rule(at: At) {
    let urls = at.get("nonResourceURLs");
    if urls.is_empty() {
        at.get("apiGroups")
            .require("for resources; the core group is \"\"");
        at.get("resources")
            .require("unless `nonResourceURLs` is set");
    } else if at.kind() == "Role" {
        urls.forbid("in a Role; use a ClusterRole");
    } else if urls.is_set() {
        for field in ["apiGroups", "resourceNames", "resources"] {
            at.get(field).forbid("beside `nonResourceURLs`");
        }
    }
}

pub(super) fn subject(at: At) {
    match at.get("kind").text() {
        Some("ServiceAccount") => {
            at.get("name").check(names::subdomain);
            at.get("apiGroup").forbid("for a ServiceAccount");
            if at.kind() == "ClusterRoleBinding" {
                at.get("namespace").require("for a ServiceAccount");
            }
        }
        Some(_) => at.get("apiGroup").one_of(&["rbac.authorization.k8s.io"]),
        None => {}
    }
}

pub(super) fn webhook(at: At) {
    let versions = at.get("admissionReviewVersions");
    if versions.is_set()
        && !versions
            .items()
            .any(|one| one.is_unknown() || one.is("v1") || one.is("v1beta1"))
    {
        versions.invalid("must have v1 or v1beta1");
    }
    at.at("clientConfig.url").check(|url| {
        (!url.to_ascii_lowercase().starts_with("https://")).then_some("must start with https://")
    });
}

pub(super) fn webhook_rule(at: At) {
    for list in ["apiGroups", "apiVersions", "operations"].map(|field| at.get(field)) {
        if list.items().any(|item| item.is("*")) && list.items().nth(1).is_some() {
            list.invalid("may have nothing beside \"*\"");
        }
    }
    for field in ["apiVersions", "operations", "resources"] {
        at.get(field).items().for_each(|item| item.require(""));
    }
}
