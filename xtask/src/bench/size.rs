//! The bytes that a user commits, beside the last release.

use anyhow::Result;

use super::ours;
use super::shared::Bench;
use super::table::{Table, ratio};
use crate::binary::Binary;
use crate::released;
use crate::scratch::Profile;

const SHARE_ALLOWED: f64 = 0.5;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (release, binaries) = (
        released::COMMIT,
        [
            Binary::of_the_release(Profile::Release)?,
            Binary::of_this_checkout()?,
        ],
    );
    let table = Table::start(
        "The generated crate, MB",
        "project",
        &[release, "now", "ratio"],
    );
    let row = |name: &str, [old, new]: [f64; 2]| {
        table.row(
            name,
            &[format!("{old:.2}"), format!("{new:.2}"), ratio(new, old)],
        )
    };
    let mut total = [0.0; 2];
    for project in bench.options.projects()? {
        let megabytes = |binary| {
            ours::generate(binary, bench.meter, &project.crds()).map(|run| run.bytes as f64 / 1e6)
        };
        let sizes = [megabytes(&binaries[0])?, megabytes(&binaries[1])?];
        row(&project.name, sizes);
        total = [total[0] + sizes[0], total[1] + sizes[1]];
    }
    row("**total**", total);
    let what = format!("bytes of the output as a share of {release}'s");
    match bench.options.is_whole_corpus() {
        true => bench
            .targets
            .at_most(&what, total[1] / total[0], SHARE_ALLOWED),
        false => bench.targets.not_judged(
            &what,
            "the target is for the whole corpus, so run without DIR",
        ),
    }
    Ok(())
}
