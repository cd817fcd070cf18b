//! The CRDs of a Helm chart, from its `crds/` and its templates, as `helm template` renders them.

use std::path::Path;

use super::chart::Chart;
use super::download::Download;
use super::location::Location;
use crate::program;
use crate::progress::Progress;
use crate::settings::Source;
use crate::source::document;
use crate::text::Text;
use crate::{Diagnostic, Error};

const SET_HINT: &str =
    "if the chart needs a value, give it with `--set KEY=VALUE` or `--values FILE`";

pub(super) fn download(
    chart: &Location,
    repository: Option<&Location>,
    source: &Source,
    base: &Path,
    kubernetes: Option<&str>,
    progress: &dyn Progress,
) -> Result<Download, Error> {
    progress.doing("getting the chart");
    let scratch = program::private_folder().map_err(|cause| chart.error(cause))?;
    let fetcher = Chart {
        location: chart,
        repository,
        version: &source.version,
        base,
        scratch: scratch.path(),
    };
    let path = fetcher.path(progress)?.display().to_string();
    let description = fetcher
        .helm(["show", "chart", "--", &path])
        .map_err(|failure| fetcher.error(&failure))?;
    check_version(chart, &description, &source.version)?;

    progress.doing("rendering the chart");
    // With a fixed namespace, the copy does not depend on the user's kubeconfig.
    let mut arguments =
        Vec::from(["template", "--include-crds", "--namespace=default"].map(str::to_owned));
    arguments.extend(kubernetes.map(|version| format!("--kube-version={version}")));
    arguments.extend(source.values.iter().map(|file| format!("--values={file}")));
    arguments.extend(source.set.iter().map(|value| format!("--set={value}")));
    arguments.extend(["--".to_owned(), path]);
    let rendered = fetcher.helm(&arguments).map_err(|failure| {
        let mut error = fetcher.error(&failure);
        if ["execution error", "values don't meet"]
            .iter()
            .any(|words| error.message.contains(words))
        {
            error.message += &format!("; {SET_HINT}");
        }
        error
    })?;
    let name = format!("helm template {}", chart.shown);
    Ok(Download {
        texts: vec![Text::decode(Path::new(&name), &rendered)?],
        commit: None,
        if_empty: chart.error(format!(
            "the chart renders no CustomResourceDefinition; {SET_HINT}"
        )),
    })
}

/// Helm ignores `--version` for a folder, a URL and a digest, and takes `1.2` for a range.
fn check_version(chart: &Location, description: &[u8], wanted: &str) -> Result<(), Diagnostic> {
    let documents = document::split(Text::decode(Path::new(&chart.shown), description)?)?;
    let found = documents
        .first()
        .and_then(|chart| chart.value["version"].as_str());
    match found.unwrap_or_default() {
        found if found.trim_start_matches('v') == wanted.trim_start_matches('v') => Ok(()),
        found => Err(chart.error(format!("the chart has the version {found}, not {wanted}; ask for {found}, or get the other chart"))),
    }
}
