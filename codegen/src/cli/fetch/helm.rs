//! The CRDs of a Helm chart, from its `crds/` and its templates, as `helm template` renders them.

use std::path::Path;
use std::process::Command;

use super::download::Download;
use super::location::Location;
use super::program::{self, Failure};
use crate::cli::progress;
use crate::settings::Source;
use crate::source::{Dialect, document};
use crate::text::Text;
use crate::{Diagnostic, Error};
use crd2rs_schema::names::is_loopback;

const SET_HINT: &str = "if the chart needs a value, give it with `--set KEY=VALUE`";

pub(super) fn download(
    chart: &Location,
    repository: Option<&Location>,
    source: &Source,
    base: &Path,
) -> Result<Download, Error> {
    let _spinner = progress::spinner().with_message("rendering the chart");
    let error = |failure: Failure| {
        let said = chart.hiding_password(failure.text());
        let said = repository
            .iter()
            .fold(said, |said, repository| repository.hiding_password(&said));
        match said.contains("execution error") || said.contains("values don't meet") {
            true => chart.error(format!("{said}; {SET_HINT}")),
            false => chart.error(said),
        }
    };
    // Helm would take a folder with the chart's name for the chart in the repository.
    let elsewhere = repository.map(|_| tempfile::tempdir()).transpose();
    let elsewhere = elsewhere.map_err(|error| chart.error(program::no_temporary_folder(error)))?;
    let helm = |arguments: &[String]| {
        let mut helm = Command::new("helm");
        helm.current_dir(elsewhere.as_ref().map_or(base, |folder| folder.path()));
        program::output(helm.args(arguments).args(["--", &chart.typed]))
    };
    if repository.is_none() && base.join(&chart.typed).exists() {
        let description = helm(&["show", "chart"].map(str::to_owned)).map_err(error)?;
        check_version(chart, &description, &source.version)?;
    }

    // With a fixed namespace, the copy does not depend on the user's kubeconfig.
    let mut arguments =
        Vec::from(["template", "--include-crds", "--namespace=default"].map(str::to_owned));
    arguments.push(format!("--version={}", source.version));
    arguments.extend(repository.map(|repository| format!("--repo={}", repository.typed)));
    arguments.extend(source.set.iter().map(|value| format!("--set={value}")));
    let rendered = helm(&arguments).or_else(|failure| match failure {
        // As container tools do, take a registry on this machine without TLS.
        Failure::Refused(said)
            if is_local_registry(chart) && said.contains("HTTP response to HTTPS") =>
        {
            arguments.push("--plain-http".to_owned());
            helm(&arguments)
        }
        failure => Err(failure),
    });
    let name = format!("helm template {}", chart.shown);
    Ok(Download {
        texts: vec![Text::decode(Path::new(&name), &rendered.map_err(error)?)?],
        commit: None,
        if_empty: chart.error(format!(
            "the chart renders no CustomResourceDefinition; {SET_HINT}"
        )),
    })
}

/// Helm ignores `--version` for a chart on disk.
fn check_version(chart: &Location, description: &[u8], wanted: &str) -> Result<(), Diagnostic> {
    let documents = document::split(
        Text::decode(Path::new(&chart.shown), description)?,
        Dialect::Any,
    )?;
    let found = documents
        .first()
        .and_then(|chart| chart.value["version"].as_str());
    match found.unwrap_or_default() {
        found if found.trim_start_matches('v') == wanted.trim_start_matches('v') => Ok(()),
        found => Err(chart.error(format!("the chart has the version {found}, not {wanted}; ask for {found}, or get the other chart"))),
    }
}

fn is_local_registry(chart: &Location) -> bool {
    let url = chart.shown.parse::<ureq::http::Uri>();
    url.is_ok_and(|url| url.scheme_str() == Some("oci") && url.host().is_some_and(is_loopback))
}
