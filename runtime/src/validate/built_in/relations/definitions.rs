//! CustomResourceDefinitions, apart from their schemas, and APIServices.

use crd2rs_schema::CrdView;

use super::{rules, structural};
use crate::validate::built_in::cursor::At;
use crate::validate::message::quoted;

const APPROVAL: &str = "api-approved.kubernetes.io";

/// The object's name has to be `first.second`.
fn check_name(object: At, first: At, second: At) {
    let name = object.at("metadata.name");
    if let (Some(found), Some(first), Some(second)) =
        (name.text(), first.text(), second.text_or(""))
        && found != format!("{first}.{second}")
    {
        name.invalid(("must be ", quoted(format_args!("\"{first}.{second}\""))));
    }
}

pub(super) fn api_service(at: At) {
    check_name(at, at.at("spec.version"), at.at("spec.group"));
}

pub(super) fn crd(at: At) {
    let (spec, group) = (at.get("spec"), at.at("spec.group"));
    check_name(at, spec.at("names.plural"), group);
    group.check(|group| (!group.contains('.')).then_some("must be a domain with at least one dot"));
    let is_protected = |group: &str| {
        [".k8s.io", ".kubernetes.io"]
            .iter()
            .any(|end| format!(".{group}").ends_with(end))
    };
    if group.text().is_some_and(is_protected) {
        at.at("metadata.annotations")
            .get(APPROVAL)
            .require("for a group that ends in k8s.io or kubernetes.io");
    }
    spec.get("preserveUnknownFields")
        .forbid("to true; use x-kubernetes-preserve-unknown-fields in the schema");
    let list_kind = spec.at("names.listKind");
    if list_kind.is_set() && list_kind.value == spec.at("names.kind").value {
        list_kind.invalid("must differ from `kind`");
    }
    let versions = spec.get("versions");
    let flags = Vec::from_iter(versions.items().map(|version| version.get("storage")));
    if versions.is_set()
        && !flags.iter().any(|flag| flag.is_unknown())
        && flags.iter().filter(|flag| flag.is_set()).count() != 1
    {
        versions.invalid("must have exactly one version with `storage: true`");
    }
    let webhook = spec.at("conversion.webhook");
    match spec.at("conversion.strategy").text_or("None") {
        Some("Webhook") => ["clientConfig", "conversionReviewVersions"]
            .into_iter()
            .for_each(|field| webhook.get(field).require("when `strategy` is Webhook")),
        Some(_) => ["clientConfig", "conversionReviewVersions"]
            .into_iter()
            .for_each(|field| webhook.get(field).forbid("unless `strategy` is Webhook")),
        None => {}
    }
}

pub(super) fn version(at: At) {
    if at.get("deprecated").is_empty() {
        at.get("deprecationWarning")
            .forbid("unless `deprecated` is true");
    }
    for column in at.get("additionalPrinterColumns").items() {
        column
            .get("jsonPath")
            .check(|path| (!path.starts_with('.')).then_some("must start with '.'"));
    }
    let scale = at.at("subresources.scale");
    scale
        .get("specReplicasPath")
        .check(|path| (!path.starts_with(".spec.")).then_some("must be under .spec"));
    scale
        .get("statusReplicasPath")
        .check(|path| (!path.starts_with(".status.")).then_some("must be under .status"));
    structural::check_root(
        at.at("schema.openAPIV3Schema"),
        at.at("subresources.status").is_set(),
    );
    let schema = at.at("schema.openAPIV3Schema");
    let stored = at
        .get("name")
        .text()
        .and_then(|name| CrdView::new(at.old_root()).version(name));
    rules::check_root(
        schema,
        stored.is_some_and(|stored| stored.schema().value() == schema.value),
    );
}
