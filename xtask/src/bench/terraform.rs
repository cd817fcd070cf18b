//! A first plan of 100 resources, with the binary as the provider of every project's CRDs and of the built-in kinds.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use crd2rs_schema::Schema;
use serde_json::json;

use super::meter::Usage;
use super::shared::Bench;
use super::table::Table;
use crate::binary::Binary;
use crate::e2e::terraform::cli::{CLIS, Workspace};
use crate::e2e::terraform::configuration;
use crate::programs;
use crate::project::{KindId, Origin};

const RESOURCES: usize = 100;
const RUNS: usize = 3;
const SECONDS_ALLOWED: f64 = 2.0;
const MEGABYTES_ALLOWED: f64 = 500.0;

pub fn run(bench: &mut Bench) -> Result<()> {
    programs::require(CLIS)?;
    let (mut files, mut kinds, mut blocks) = (Vec::new(), BTreeMap::new(), Vec::new());
    for project in bench.options.projects()? {
        let (schemas, definitions) = (project.schemas()?, project.definitions()?);
        // Two releases of one project cannot be served together.
        if schemas.keys().any(|kind| kinds.contains_key(kind)) {
            continue;
        }
        for (crd, served) in definitions {
            kinds.extend(
                served
                    .into_iter()
                    .map(|kind| (kind, crd2rs_schema::CrdView::new(&crd).is_namespaced())),
            );
        }
        files.push(std::path::absolute(project.crds())?);
        let mut of_kind = BTreeMap::new();
        for mut sample in project
            .samples(&schemas)?
            .into_iter()
            .filter(|sample| sample.origin == Origin::Example)
        {
            let (kind, object) = (KindId::of(&sample.object), &mut sample.object);
            let name = object["metadata"]["name"].as_str().unwrap_or("example");
            object["metadata"] =
                json!({"name": name, "namespace": kinds[&kind].then_some("default")});
            let block = configuration::block(object, Schema::new(&schemas[&kind]));
            let rank = of_kind
                .entry(kind)
                .and_modify(|rank| *rank += 1)
                .or_insert(0);
            blocks.push((*rank, configuration::resource_type(object), block));
        }
    }
    // As many different kinds as there are, since each one's schema has to be prepared.
    blocks.sort_by_key(|(rank, ..)| *rank);
    blocks.truncate(RESOURCES);
    let mut resources = json!({});
    for (index, (_, ty, block)) in blocks.iter().enumerate() {
        resources[ty][format!("n{index}")] = block.clone();
    }

    let program = Binary::of_this_checkout()?.command();
    let title = format!(
        "Planning {} resources over {} kinds and the built-in ones",
        blocks.len(),
        kinds.len()
    );
    let table = Table::start(&title, "CLI", &["wall s", "CPU s", "peak MB"]);
    for cli in CLIS {
        let workspace = Workspace::empty(cli)?;
        workspace.write(
            "crd2rs.toml",
            format!("inputs = {}\nterraform.kubernetes = '1.34'", json!(files)),
        )?;
        workspace.write("main.tf.json", json!({"resource": resources}).to_string())?;
        workspace.install(Path::new(program.get_program()))?;
        let usage = Usage::best_of(RUNS, || {
            let (output, usage) = bench.meter.run(&workspace.command(&["plan"]))?;
            let is_whole = String::from_utf8_lossy(&output.stdout)
                .contains(&format!("Plan: {} to add", blocks.len()));
            ensure!(is_whole, "{}", String::from_utf8_lossy(&output.stderr));
            Ok(usage)
        })?;
        let figures = [usage.wall_seconds, usage.cpu_seconds, usage.peak_megabytes];
        table.row(cli.name, &figures.map(|figure| format!("{figure:.1}")));
        bench.targets.at_most(
            &format!("seconds for a plan by {}", cli.name),
            usage.wall_seconds,
            SECONDS_ALLOWED,
        );
        bench.targets.at_most(
            &format!("MB for a plan by {}", cli.name),
            usage.peak_megabytes,
            MEGABYTES_ALLOWED,
        );
    }
    Ok(())
}
