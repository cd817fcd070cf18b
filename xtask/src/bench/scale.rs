//! One call over a large folder of CRDs, and how the cost grows with the input.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use regex::Regex;

use super::ours::{self, Run};
use super::shared::Bench;
use super::table::{Table, ratio};
use crate::binary::Binary;
use crate::project;
use crate::workspace::write_if_changed;

const RUNS: usize = 3;
const FACTOR: usize = 10;

const SECONDS_ALLOWED: f64 = 10.0;
const MEGABYTES_ALLOWED: f64 = 1000.0;
/// About [`FACTOR`].
const TIME_GROWTH_ALLOWED: f64 = 12.0;

const COLUMNS: [&str; 6] = ["files", "input MB", "kinds", "wall s", "CPU s", "peak MB"];

pub fn run(bench: &mut Bench) -> Result<()> {
    let Some(catalogue) = &bench.options.catalogue else {
        bench
            .targets
            .not_judged("scale", "no --catalogue was given");
        return Ok(());
    };
    let catalogue = fs_err::canonicalize(catalogue)?;
    let (tenth, copies) = (tempfile::tempdir()?, tempfile::tempdir()?);
    write_inputs(&catalogue, tenth.path(), copies.path())?;
    let program = Binary::of_this_checkout()?;

    let cores = std::thread::available_parallelism()?;
    let table = Table::start(&format!("One call, on {cores} cores"), "input", &COLUMNS);
    let measure = |name: &str, dir: &Path| -> Result<Run> {
        let mut run = ours::generate(&program, bench.meter, dir)?;
        for _ in 1..RUNS {
            run.usage = run
                .usage
                .best(ours::generate(&program, bench.meter, dir)?.usage);
        }
        table.row(name, &cells(&project::document_files(dir)?, run)?);
        Ok(run)
    };
    let whole = measure("whole", &catalogue)?.usage;
    let small = measure("a tenth", tenth.path())?;
    let large = measure("ten copies of that", copies.path())?;
    ensure!(
        large.kinds == small.kinds * FACTOR,
        "the copies must have {FACTOR} times the kinds"
    );
    let growth = [
        ratio(large.usage.wall_seconds, small.usage.wall_seconds),
        ratio(large.usage.cpu_seconds, small.usage.cpu_seconds),
        ratio(large.usage.peak_megabytes, small.usage.peak_megabytes),
    ];
    table.row("**growth**", &[<[String; 3]>::default(), growth].concat());

    let targets = &mut bench.targets;
    targets.at_most(
        "seconds for the whole catalogue",
        whole.wall_seconds,
        SECONDS_ALLOWED,
    );
    targets.at_most(
        "MB for the whole catalogue",
        whole.peak_megabytes,
        MEGABYTES_ALLOWED,
    );
    let time = large.usage.cpu_seconds / small.usage.cpu_seconds;
    targets.at_most(
        "growth of CPU time for ten times the input",
        time,
        TIME_GROWTH_ALLOWED,
    );
    let memory = large.usage.peak_megabytes / small.usage.peak_megabytes;
    targets.at_most(
        "growth of memory for ten times the input",
        memory,
        FACTOR as f64,
    );
    Ok(())
}

fn cells(files: &[PathBuf], run: Run) -> Result<[String; 6]> {
    let sizes = files.iter().map(|file| Ok(fs_err::metadata(file)?.len()));
    Ok([
        files.len().to_string(),
        format!("{:.1}", sizes.sum::<Result<u64>>()? as f64 / 1e6),
        run.kinds.to_string(),
        format!("{:.2}", run.usage.wall_seconds),
        format!("{:.2}", run.usage.cpu_seconds),
        format!("{:.0}", run.usage.peak_megabytes),
    ])
}

/// Writes every tenth file that has a CRD to `tenth`, and ten copies of each to `copies`.
fn write_inputs(catalogue: &Path, tenth: &Path, copies: &Path) -> Result<()> {
    let files = project::document_files(catalogue)?;
    let mut written = 0;
    for file in files.iter().step_by(FACTOR) {
        let Some(groups) = groups_in(file)? else {
            continue;
        };
        let text = fs_err::read_to_string(file)?;
        let name =
            Path::new(&written.to_string()).with_extension(file.extension().unwrap_or_default());
        write_if_changed(&tenth.join(&name), &text)?;
        for copy in 0..FACTOR {
            // Editing the text keeps the YAML as costly to read as it was.
            let renamed = groups.replace_all(&text, format!("copy{copy}.$0"));
            write_if_changed(&copies.join(copy.to_string()).join(&name), &renamed)?;
        }
        written += 1;
    }
    ensure!(
        written > 0,
        "{}: no CRD in any tenth file",
        catalogue.display()
    );
    Ok(())
}

/// Matches the API groups of the file's CRDs, if it has any.
fn groups_in(file: &Path) -> Result<Option<Regex>> {
    let documents = project::documents(file)?;
    let mut groups: Vec<_> = (documents.iter())
        .filter(|(_, document)| document["kind"] == "CustomResourceDefinition")
        .filter_map(|(_, crd)| Some(regex::escape(crd["spec"]["group"].as_str()?)))
        .collect();
    // The first alternative that fits is taken, and one group can be the start of another.
    groups.sort_by_key(|group| Reverse(group.len()));
    let pattern = (!groups.is_empty()).then(|| Regex::new(&groups.join("|")));
    Ok(pattern.transpose()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tenth_file_is_copied_into_groups_of_its_own() {
        let [catalogue, tenth, copies] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let crd = |group: &str| {
            format!(
                "kind: CustomResourceDefinition\nmetadata: {{name: as.{group}}}\nspec: {{group: {group}}}\n"
            )
        };
        for number in 10..30 {
            let file = catalogue.path().join(format!("{number}.yaml"));
            write_if_changed(&file, &crd(&format!("g{number}.example"))).unwrap();
        }
        write_inputs(catalogue.path(), tenth.path(), copies.path()).unwrap();

        let texts = |dir: &Path| -> Vec<String> {
            let files = project::document_files(dir).unwrap();
            files
                .iter()
                .map(|file| fs_err::read_to_string(file).unwrap())
                .collect()
        };
        assert_eq!(
            texts(tenth.path()),
            [crd("g10.example"), crd("g20.example")]
        );
        let expected =
            (0..10).flat_map(|copy| [10, 20].map(|n| crd(&format!("copy{copy}.g{n}.example"))));
        assert_eq!(texts(copies.path()), expected.collect::<Vec<_>>());
    }
}
