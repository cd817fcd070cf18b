//! The Kubernetes versions that a run's output is for.

use super::table::{TABLE, Versions};
use crate::Error;
use crate::settings::Settings;

pub(crate) fn kubernetes(settings: &Settings) -> Result<Versions, Error> {
    let (first, last) = TABLE.versions.clone().into_inner();
    let Some(given) = &settings.oldest_kubernetes else {
        return Ok(first..=last);
    };
    let minor = (given.value.trim_start_matches('v').strip_prefix("1."))
        .and_then(|minor| minor.parse().ok())
        .filter(|minor| TABLE.versions.contains(minor));
    if let Some(minor) = minor {
        return Ok(minor..=last);
    }
    let (version, release) = (&given.value, TABLE.release);
    let cause = format!(
        "the oldest Kubernetes cannot be {version:?}: k8s-openapi {release} has 1.{first} to 1.{last}"
    );
    Err(match given.place {
        Some(_) => given.diagnostic(cause).into(),
        None => Error::usage(cause),
    })
}
