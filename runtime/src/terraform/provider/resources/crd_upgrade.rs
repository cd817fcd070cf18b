//! What a plan says of a CRD that is about to be installed or changed.

use crd2rs_schema::CrdView;
use serde_json::Value;

use super::private::Private;
use super::resource::Call;
use crate::deploy::Object;
use crate::terraform::provider::built_in;
use crate::terraform::provider::messages::Diagnostic;

const LINES: usize = 50;

/// Fails if no server would install `crd`.
pub(super) fn check(crd: &Object) -> Result<(), Diagnostic> {
    let faults = Vec::from_iter(
        built_in::errors(&crd.body, &[], None, None)
            .iter()
            .map(ToString::to_string),
    );
    if faults.is_empty() {
        Ok(())
    } else {
        Err(refusal(crd, listed(&faults)))
    }
}

fn refusal(crd: &Object, detail: String) -> Diagnostic {
    Diagnostic::error(&format!("{} cannot be installed", crd.id), detail)
}

/// Fails if the server would refuse the upgrade. It asks only if the plan has refreshed the CRD.
pub(super) fn check_upgrade(call: &Call, crd: &Object, prior: &Private) -> Result<(), Diagnostic> {
    let Some(live) = call.cluster.refreshed(prior) else {
        return Ok(());
    };
    let stored = live["status"]["storedVersions"]
        .as_array()
        .into_iter()
        .flatten();
    if let Some(dropped) = stored
        .filter_map(Value::as_str)
        .find(|name| CrdView::new(&crd.body).version(name).is_none())
    {
        return Err(refusal(
            crd,
            format!(
                "It drops the stored version {dropped}. First install a release that has both versions, write each object again, \
             and take {dropped} out of the CRD's `status.storedVersions`."
            ),
        ));
    }
    if let Some(Err(cause)) = call.cluster.rehearse(crd, prior)? {
        return Err(refusal(crd, cause));
    }
    let lines = call
        .breaks
        .map(|breaks| breaks(&live, &crd.body))
        .filter(|lines| !lines.is_empty());
    call.warn(lines.map(|lines| {
        Diagnostic::warning(
            &format!("The upgrade of {} has breaking changes", crd.id),
            listed(&lines),
        )
    }));
    Ok(())
}

fn listed(lines: &[String]) -> String {
    match lines.split_at_checked(LINES) {
        Some((shown, more @ [_, ..])) => format!("{}\nand {} more", shown.join("\n"), more.len()),
        _ => lines.join("\n"),
    }
}
