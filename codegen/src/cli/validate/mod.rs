//! `crd2rs validate`

mod options;
mod reports;
mod sides;
mod tally;

use std::process::ExitCode;

use self::options::Filters;
pub(super) use self::options::Options;
use self::reports::Writer;
use self::sides::{Apart, Sides};
use self::tally::Tally;
use super::spinner::Spinner;
use super::terminal::{note, print};
use crate::checker::{self, Catalogue, Checker, LeftOut, Old, Reason, Repeats, Schemas};
use crate::manifests::Contents;
use crate::progress::Progress;
use crate::report::Report;
use crate::settings::Exclusions;
use crate::{Error, cluster};

/// The report is printed in pieces of about this many bytes.
const PIECE: usize = 64 << 10;

pub(super) fn run(mut options: Options) -> Result<ExitCode, Error> {
    let Filters {
        of_all,
        of_crds,
        partial_copies,
        copies,
        ignored,
    } = options.complete()?;
    let spinner = Spinner::new("reading");
    let exclusions = Exclusions::new(of_all.clone())?;
    let mut report = Report::default();
    let catalogue = Catalogue::among(&mut options.crds);
    let filtered = options
        .crds
        .iter()
        .chain(&options.manifests)
        .filter(|_| !of_all.is_empty() || !of_crds.is_empty());
    let left_out = LeftOut::new(filtered.cloned().collect(), partial_copies);
    let crds = checker::given_crds(&options.crds, &of_all, of_crds, &mut report)?;
    report
        .into_warnings()
        .iter()
        .for_each(|warning| spinner.warn(warning));
    let cluster = options
        .from_cluster
        .then(|| cluster::kinds_and_version(&spinner));
    let (clusters, version) = cluster.transpose()?.unzip();
    let kubernetes = options.kubernetes.or(version.flatten());
    let apart = Apart {
        catalogues: &catalogue.folders,
        copies: &copies,
    };
    let sides = Sides::read(&options, &exclusions, apart, kubernetes, &spinner)?;
    let schemas = Schemas::new(crds, kubernetes)
        .and_those_rendered(sides.new_rendering.as_ref())
        .and_those_among(&sides.new)
        .and_clusters(clusters)
        .and_catalogue(catalogue)
        .apart_from(left_out);
    let tally = Tally::new(&options);
    let checker = Checker {
        old: Old::read(
            &sides.old,
            &sides.new,
            sides.base.as_ref(),
            &schemas,
            &spinner,
        )?,
        ignored,
        schemas,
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
        &sides,
        &checker,
        tally,
        Writer::new(options.format.unwrap_or_default()),
        spinner,
    );
    // Freeing every schema would take a tenth of a short run.
    std::mem::forget(checker);
    Ok(status)
}

fn check(
    sides: &Sides,
    checker: &Checker,
    mut tally: Tally,
    mut writer: Writer,
    spinner: Spinner,
) -> ExitCode {
    let (mut repeats, mut is_printed) = (Repeats::new(&sides.new, checker.is_strict), true);
    let mut rendered = Vec::new();
    if let Some(new) = &sides.new_rendering {
        rendered = checker::rendered_verdicts(checker, new, sides.old_rendering.as_ref());
        tally.elsewhere = new.elsewhere();
    }
    let mut take = |mut contents| {
        if let Contents::Documents(verdicts) = &mut contents {
            repeats.mark(verdicts);
        }
        tally.count(&contents);
        match contents {
            Contents::Documents(mut verdicts) => {
                // An object whose errors are all reported for another is only counted.
                verdicts.retain(|verdict| !verdict.shares_an_error || !verdict.errors.is_empty());
                writer.file(&verdicts);
            }
            Contents::Other(..) => {}
            Contents::Unreadable(error) => {
                spinner.aside(|| note(format_args!("error: {error}")));
                writer.unreadable(error);
            }
        }
        spinner.doing(&format!("checked {} documents", tally.documents()));
        if writer.text.len() > PIECE {
            let text = std::mem::take(&mut writer.text);
            is_printed = is_printed && spinner.aside(|| print(text)) == ExitCode::SUCCESS;
        }
    };
    let (has_schema, judge) = (
        |document: &_| checker.has_schema(document),
        |index, document| checker.verdict(index, document),
    );
    let is_empty = rendered.iter().all(Vec::is_empty);
    // A fault comes first, since other errors may follow from it.
    rendered.sort_by_key(|verdicts| {
        !verdicts
            .iter()
            .flat_map(|verdict| &verdict.errors)
            .any(|error| error.reason == Reason::NotRendered)
    });
    rendered
        .into_iter()
        .map(Contents::Documents)
        .for_each(&mut take);
    match is_empty {
        true => sides.new.each_of_some(has_schema, judge, &mut take),
        false => sides.new.each(has_schema, judge, &mut take),
    }
    drop(spinner);
    is_printed = is_printed && print(writer.finish(&tally)) == ExitCode::SUCCESS;
    for error in checker
        .schemas
        .unusable()
        .iter()
        .filter(|_| tally.has_unknown_kind())
    {
        note(format_args!(
            "warning: {error}; this definition is not used for the other manifests"
        ));
    }
    tally
        .notes()
        .for_each(|text| note(format_args!("note: {text}")));
    ExitCode::from(u8::from(tally.has_failed() || !is_printed))
}
