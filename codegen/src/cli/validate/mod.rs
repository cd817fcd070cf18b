//! `crd2rs validate`

mod options;
mod reports;
mod tally;

use std::fmt::Display;
use std::process::ExitCode;

use crd2rs_runtime::validate::Kubernetes;
use indicatif::ProgressBar;

use self::options::Globs;
pub(super) use self::options::Options;
use self::reports::Writer;
use self::tally::Tally;
use super::checker::{Checker, Old, Schemas};
use super::manifests::{Contents, Manifests};
use super::terminal::{note, print};
use super::{cluster, progress};
use crate::report::Report;
use crate::settings::{Exclusions, Given, Glob, Selection};
use crate::source::{self, Crd};
use crate::text::Text;
use crate::{Diagnostic, Error};

/// The report is printed in pieces of about this many bytes.
const PIECE: usize = 64 << 10;

pub(super) fn run(mut options: Options) -> Result<ExitCode, Error> {
    let Globs { of_all, of_crds } = options.complete()?;
    let spinner = progress::spinner().with_message("reading");
    let exclusions = Exclusions::new(of_all.clone())?;
    let mut report = Report::default();
    let crds = match options.crds.is_empty() {
        true => Vec::new(),
        false => {
            // `--exclude crds --crds crds` keeps the CRDs out of the manifests, and no more.
            let is_input = |glob: &Given<String>| {
                Glob::new(glob)
                    .is_ok_and(|glob| options.crds.iter().any(|input| glob.matches_end(input)))
            };
            let exclusions = Exclusions::new(
                of_all
                    .into_iter()
                    .filter(|glob| !is_input(glob))
                    .chain(of_crds),
            )?;
            source::crds(
                &options.crds,
                &[],
                &Selection::default(),
                &exclusions,
                &mut report,
            )?
        }
    };
    report.warnings.sort();
    report.warnings.dedup();
    for warning in report.warnings {
        warn(&spinner, warning);
    }
    let (clusters, version) = options
        .from_cluster
        .then(|| ask_cluster(&spinner))
        .transpose()?
        .unzip();
    let manifests = Manifests::find(&options.manifests, &exclusions);
    let checker = Checker {
        schemas: Schemas::new(crds)
            .and_those_among(&manifests)
            .and_clusters(clusters)
            .for_kubernetes(options.kubernetes.or(version.flatten())),
        old: Old::read(&Manifests::find(&options.old, &exclusions), |warning| {
            warn(&spinner, warning)
        })?,
        skipped_kinds: options.skip,
        is_strict: options.strict,
        has_placeholders: options.placeholders,
    };
    if checker.schemas.is_empty() && checker.schemas.unusable().is_empty() {
        return Err(Error::usage(
            "there is nothing to check the manifests against; give `--crds`, `--kubernetes` or `--from-cluster`",
        ));
    }
    let status = check(
        &manifests,
        &checker,
        !options.old.is_empty(),
        Writer::new(options.format.unwrap_or_default()),
        spinner,
    );
    // Freeing every schema would take a tenth of a short run.
    std::mem::forget(checker);
    Ok(status)
}

fn warn(spinner: &ProgressBar, warning: impl Display) {
    spinner.suspend(|| note(format_args!("warning: {warning}")));
}

fn ask_cluster(spinner: &ProgressBar) -> Result<(Vec<Crd>, Option<Kubernetes>), Error> {
    spinner.set_message("asking the cluster");
    let warn = |warning| warn(spinner, warning);
    let (version, fetched) = cluster::fetch_with_version(&warn).map_err(Diagnostic::new)?;
    let texts: Vec<_> = fetched
        .into_iter()
        .map(|(name, text)| Text {
            name: name.into(),
            text,
        })
        .collect();
    let crds = source::crds(
        &[],
        &texts,
        &Selection::default(),
        &Exclusions::default(),
        &mut Report::default(),
    )?;
    let version = version.parse().map_err(|cause| {
        warn(format!(
            "{cause}, so the answers may differ from the cluster's"
        ))
    });
    Ok((crds, version.ok()))
}

fn check(
    manifests: &Manifests,
    checker: &Checker,
    has_old: bool,
    mut writer: Writer,
    spinner: ProgressBar,
) -> ExitCode {
    let (mut tally, mut is_printed) = (Tally::default(), true);
    manifests.each_of_some(
        |document| checker.has_schema(document),
        |index, document| checker.verdict(index, document),
        |contents| {
            tally.count(&contents);
            match contents {
                Contents::Documents(verdicts) => writer.file(&verdicts),
                Contents::Other(_) => {}
                Contents::Unreadable(error) => {
                    spinner.suspend(|| note(format_args!("error: {error}")));
                    writer.unreadable(error);
                }
            }
            if !spinner.is_hidden() {
                spinner.set_message(format!("checked {} documents", tally.documents()));
            }
            if writer.text.len() > PIECE {
                let text = std::mem::take(&mut writer.text);
                is_printed = is_printed && spinner.suspend(|| print(text)) == ExitCode::SUCCESS;
            }
        },
    );
    drop(spinner);
    is_printed = is_printed && print(writer.finish(&tally)) == ExitCode::SUCCESS;
    for error in checker
        .schemas
        .unusable()
        .iter()
        .filter(|_| tally.has_unknown_kind)
    {
        note(format_args!(
            "warning: {error}; this definition is not used for the other manifests"
        ));
    }
    tally
        .notes(has_old)
        .for_each(|text| note(format_args!("note: {text}")));
    ExitCode::from(u8::from(tally.has_failed() || !is_printed))
}
