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

/// The same cost, give or take the difference between two builds of one crate.
const OFF_AGAINST_PLAIN: f64 = 1.1;

/// The two builds that should cost the same take turns this often.
const ROUNDS: usize = 2;

struct Costs {
    plain: Usage,
    off: Usage,
    /// In the order of `Face::ALL`.
    on: Vec<Usage>,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let projects = bench.options.projects()?;
    let mut columns = Vec::from(["CPU s, no faces", "CPU s, faces off", "ratio"].map(String::from));
    for face in Face::ALL {
        let name = face.name();
        columns.extend([format!("CPU s added, {name}"), format!("peak MB, {name}")]);
    }
    let table = Table::start("Faces in a debug build", "project", &columns);
    let mut total = Costs {
        plain: Usage::default(),
        off: Usage::default(),
        on: vec![Usage::default(); Face::ALL.len()],
    };
    for project in &projects {
        let costs = measure(&bench.builder, project).with_context(|| project.name.clone())?;
        table.row(&project.name, &costs.cells());
        total.add(costs);
    }
    table.row("**total**", &total.cells());
    bench.targets.at_most(
        "build CPU with the faces off as a multiple of that without faces",
        total.off.cpu_seconds / total.plain.cpu_seconds,
        OFF_AGAINST_PLAIN,
    );
    Ok(())
}

fn measure(builder: &Builder, project: &Project) -> Result<Costs> {
    let without = ours::write(&builder.scratch, project, &[])?;
    let with = ours::write(&builder.scratch, project, Face::ALL)?;
    let [plain, off] = [&without, &with].map(|written| Build {
        runtime: true,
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
    for &face in Face::ALL {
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
