//! Label and node selectors.

use crate::validate::built_in::cursor::At;
use crate::validate::message::{excerpt, quoted};
use crate::validate::placeholder;

pub(super) fn requirement(at: At) {
    let values = at.get("values");
    match at.get("operator").text() {
        Some("In" | "NotIn" | "Gt" | "Lt") => values.require("with this operator"),
        Some("Exists" | "DoesNotExist") => values.forbid("with this operator"),
        _ => {}
    }
}

/// `wanted` is a map of labels that `labels` must have.
pub(super) fn match_labels(wanted: At, labels: At) {
    for (key, value) in wanted.entries() {
        let found = &labels.value[key];
        if found != value.value
            && !value.is_unknown()
            && !labels.is_unknown()
            && !placeholder::is_one(found)
        {
            labels.invalid((
                ("must have ", quoted(key).about_key()),
                ": ",
                excerpt(value.value),
                ", since the selector asks for it",
            ));
        }
    }
}

pub(super) fn match_template(selector: At, labels: At) {
    let (wanted, requirements) = (
        selector.get("matchLabels"),
        selector.get("matchExpressions"),
    );
    if selector.is_set()
        && !wanted.is_unknown()
        && wanted.entries().next().is_none()
        && requirements.is_empty()
    {
        selector.invalid("must ask for at least one label");
    }
    match_labels(wanted, labels);
    for requirement in requirements
        .items()
        .filter(|one| !one.holds_unknown() && !labels.holds_unknown())
    {
        let found = &labels.value[requirement.get("key").text().unwrap_or_default()];
        let is_listed = requirement
            .get("values")
            .items()
            .any(|value| value.value == found);
        let is_met = match requirement.get("operator").text() {
            Some("In") => is_listed,
            Some("NotIn") => !is_listed,
            Some("Exists") => !found.is_null(),
            Some("DoesNotExist") => found.is_null(),
            _ => true,
        };
        if !is_met {
            requirement.invalid("is not met by the template's labels");
        }
    }
}
