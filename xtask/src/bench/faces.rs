//! What each face adds to a debug build, switched on and switched off.

use anyhow::{Context, Result};
use crd2rs::Face;

use super::builder::{Build, Builder};
use super::meter::Usage;
use super::ours;
use super::shared::Bench;
use super::table::{Table, ratio};
use crate::project::Project;
use crate::scratch::Profile;

/// A face that is off costs nothing, give or take the difference between two builds of one crate.
const OFF_AGAINST_PLAIN: f64 = 1.1;

const PATCH_AGAINST_PLAIN: f64 = 2.0;

/// The two builds that should cost the same take turns this often.
const ROUNDS: usize = 2;

struct Costs {
    plain: Usage,
    off: Usage,
    /// One for each face that is measured.
    on: Vec<Usage>,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let with_runtime = Vec::from_iter(
        Face::ALL
            .iter()
            .copied()
            .filter(|face| *face != Face::Patch),
    );
    compare(bench, "Faces in a debug build", &with_runtime).map(drop)
}

pub fn run_for_patches(bench: &mut Bench) -> Result<()> {
    let total = compare(bench, "Patch types in a debug build", &[Face::Patch])?;
    bench.targets.at_most(
        "build CPU with the feature `patch` on as a multiple of that without it",
        total.on[0].cpu_seconds / total.plain.cpu_seconds,
        PATCH_AGAINST_PLAIN,
    );
    Ok(())
}

fn compare(bench: &mut Bench, title: &str, faces: &[Face]) -> Result<Costs> {
    let projects = bench.options.projects()?;
    let mut columns = Vec::from(["CPU s, no faces", "CPU s, faces off", "ratio"].map(String::from));
    for face in faces {
        let name = face.name();
        columns.extend([format!("CPU s added, {name}"), format!("peak MB, {name}")]);
    }
    let table = Table::start(title, "project", &columns);
    let mut total = Costs {
        plain: Usage::default(),
        off: Usage::default(),
        on: vec![Usage::default(); faces.len()],
    };
    for project in &projects {
        let costs =
            measure(&bench.builder, project, faces).with_context(|| project.name.clone())?;
        table.row(&project.name, &costs.cells());
        total.add(costs);
    }
    table.row("**total**", &total.cells());
    bench.targets.at_most(
        &format!(
            "build CPU with {} off as a multiple of that without faces",
            Vec::from_iter(faces.iter().map(|face| face.name())).join(", ")
        ),
        total.off.cpu_seconds / total.plain.cpu_seconds,
        OFF_AGAINST_PLAIN,
    );
    Ok(total)
}

fn measure(builder: &Builder, project: &Project, faces: &[Face]) -> Result<Costs> {
    let without = ours::write(&builder.scratch, project, &[])?;
    let with = ours::write(&builder.scratch, project, faces)?;
    let [plain, off] = [&without, &with].map(|written| Build {
        runtime: faces != [Face::Patch],
        ..Build::plain(&written.library, Profile::Dev)
    });
    let mut costs = Costs {
        plain: builder.time(plain)?,
        off: builder.time(off)?,
        on: Vec::new(),
    };
    for _ in 1..ROUNDS {
        costs.plain = costs.plain.best(builder.time(plain)?);
        costs.off = costs.off.best(builder.time(off)?);
    }
    for &face in faces {
        let face = Some(face);
        costs.on.push(builder.time(Build { face, ..off })?);
    }
    builder.clean(plain)?;
    builder.clean(off)?;
    Ok(costs)
}

impl Costs {
    fn add(&mut self, other: Self) {
        self.plain += other.plain;
        self.off += other.off;
        for (total, usage) in self.on.iter_mut().zip(other.on) {
            *total += usage;
        }
    }

    fn cells(&self) -> Vec<String> {
        let (plain, off) = (self.plain.cpu_seconds, self.off.cpu_seconds);
        let mut cells = vec![
            format!("{plain:.1}"),
            format!("{off:.1}"),
            ratio(off, plain),
        ];
        for usage in &self.on {
            cells.push(format!("{:+.1}", usage.cpu_seconds - off));
            cells.push(format!("{:.0}", usage.peak_megabytes));
        }
        cells
    }
}
