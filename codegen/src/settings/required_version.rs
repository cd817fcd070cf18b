//! `required-version`, with which a team pins its crd2rs.

use semver::{Version, VersionReq};

use super::given::Given;
use crate::Diagnostic;

pub(super) fn check_version(required: &Given<String>) -> Result<(), Diagnostic> {
    let (text, own) = (&required.value, env!("CARGO_PKG_VERSION"));
    let requirement = VersionReq::parse(text).map_err(|error| {
        required.diagnostic(format!(
            "{text:?} is not a version requirement such as \"0.2\" or \"=0.2.0\": {error}"
        ))
    })?;
    match Version::parse(own).is_ok_and(|own| requirement.matches(&own)) {
        true => Ok(()),
        false => Err(required.diagnostic(format!(
            "this project needs crd2rs {text}, and this is {own}; install that version"
        ))),
    }
}
