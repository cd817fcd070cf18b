//! The suite `terraform`: the binary and compiled providers, under Terraform and under OpenTofu.

mod binary;
pub mod cli;
pub mod configuration;
mod credentials;
mod data_sources;
mod examples;
mod fields;
mod lamps;
mod losses;
mod manifests;
mod provider;
mod relay;
mod replacements;
mod resources;
mod sequences;
mod showing;
mod stored;
mod tainted;
mod waits;

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use crd2rs::Generator;

use self::cli::{CLIS, side_by_side};
use self::data_sources::{built_in, diagnostics, five_kinds, fixture, large, released};
pub use self::examples::Spelling;
use self::lamps::Lamps;
use super::cargo::build_command;
use crate::cluster::Cluster;
use crate::inputs;
use crate::programs::{ETCD, KUBE_APISERVER, KUBECTL, Program, TERRAFORM, TOFU};
use crate::project::{self, Project};
use crate::skipped::Skipped;
use crate::workspace;

const PROJECTS: [&str; 3] = ["cert-manager", "gateway-api", "prometheus-operator"];

const SEEDS: Range<u64> = 0..6;

pub const PROGRAMS: &[Program] = &[ETCD, KUBE_APISERVER, KUBECTL, TERRAFORM, TOFU];

pub fn run() -> Result<Skipped> {
    let frozen = Generator::from_config(workspace::frozen().join("crd2rs.toml"))?;
    let frozen = provider::generate(frozen, "frozen")?;
    let shipped = provider::build(&workspace::root().join("generated"), "shipped")?;
    let oven = Generator::new().input(fixture("oven.yaml"));
    let strict = provider::generate(oven.clone().terraform_strict(true), "strict-oven")?;
    let cluster = Cluster::start()?;
    let apps = cluster.kubectl(&["get", "--raw", "/openapi/v3/apis/apps/v1"], "")?;
    let typed = provider::generate(
        oven.input_text("apps.json", apps)
            .kind("Oven")
            .kind("Deployment"),
        "oven",
    )?;
    cluster.kubectl(
        &[
            "create",
            "-f",
            &workspace::root().join("crds").to_string_lossy(),
        ],
        "",
    )?;
    cluster.wait_for_crds()?;
    let crd2rs = build_command(workspace::cargo(workspace::root()))?;
    for cli in CLIS {
        let passed = |what: &str, outcome| passed(cli, what, outcome);
        passed(
            "the manual's first example",
            binary::first_example(cli, &crd2rs, &cluster),
        )?;
        passed(
            "switching to the binary",
            binary::switching(cli, &crd2rs, &frozen),
        )?;
        passed(
            "a release's state",
            stored::without_uids(cli, &crd2rs, &cluster),
        )?;
        passed(
            "a state with UIDs",
            stored::with_uids(cli, &crd2rs, &cluster),
        )?;
        passed(
            "a shared cache of plugins",
            binary::shared_cache(cli, &crd2rs),
        )?;
        passed("five kinds", five_kinds(cli, &shipped, &cluster))?;
        passed("a built-in kind", built_in(cli, &typed, &cluster))?;
        passed("a release's configuration", released(cli, &frozen))?;
        passed("a 5 MiB configuration", large(cli, &shipped))?;
        passed("diagnostics", diagnostics(cli, &typed, "mistakes.tf"))?;
        passed("strict diagnostics", diagnostics(cli, &strict, "strict.tf"))?;
    }
    let clusters = [cluster, Cluster::start()?];
    // The CLIs take turns, and `cargo xtask release scenarios` runs both on each.
    side_by_side(|cli| {
        scenarios(cli, &crd2rs, &clusters, |number| {
            CLIS[number % CLIS.len()] == cli
        })
    })?;
    sequences::run(&crd2rs, &clusters, SEEDS)?;
    let [cluster, _] = clusters;
    let corpus = match inputs::corpus_if_reachable("real projects' examples under Terraform")? {
        Ok(corpus) => corpus,
        Err(skipped) => return Ok(skipped),
    };
    let projects = project::find(&PROJECTS.map(|name| corpus.join(name)))?;
    // The CLIs take turns, and `cargo xtask release terraform` runs both on every project.
    let spellings = [Spelling::Typed, Spelling::Manifest, Spelling::Manifest];
    for ((project, cli), spelling) in projects.iter().zip(CLIS.iter().cycle()).zip(spellings) {
        let count = examples::check(project, &[*cli], spelling, &crd2rs, &cluster)
            .with_context(|| project.name.clone())?;
        ensure!(count > 0, "{} has no accepted example", project.name);
    }
    Ok(Skipped::nothing())
}

/// Every accepted example of the projects, under each CLI.
pub fn run_examples(projects: &[Project], spelling: Spelling) -> Result<()> {
    crate::programs::require(PROGRAMS.iter().copied())?;
    let (program, cluster) = (
        crate::binary::Binary::of_this_checkout()?.command(),
        Cluster::start()?,
    );
    let (mut count, mut failures) = (0, Vec::new());
    for project in projects {
        match examples::check(
            project,
            &CLIS,
            spelling,
            Path::new(program.get_program()),
            &cluster,
        ) {
            Ok(examples) => count += examples,
            Err(error) => failures.push(format!("{}: {error:#}", project.name)),
        }
    }
    println!("{count} examples were applied, unchanged in a second plan and destroyed");
    ensure!(count > 0 && failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

/// Every accepted example as a typed resource, and a compiled provider with resources.
pub fn run_in_full(projects: &[Project]) -> Result<()> {
    run_examples(projects, Spelling::Typed)?;
    let cluster = Cluster::start()?;
    let generator = Generator::new()
        .input(workspace::root().join("crds"))
        .terraform_resources(true);
    let mirror = provider::generate(generator, "managed")?;
    let config = fs_err::read_to_string(fixture("managed.tf"))?;
    for cli in CLIS {
        let workspace = cli::Workspace::new(cli, &mirror, "main.tf", &config)?;
        fs_err::copy(cluster.kubeconfig(), workspace.path("kubeconfig"))?;
        workspace.apply()?;
        workspace.ensure_empty_plan()?;
        passed(
            cli,
            "a compiled provider's resources",
            workspace.run(&["destroy", "-auto-approve"]).map(drop),
        )?;
    }
    Ok(())
}

/// Random sequences of applies and of what else happens to a cluster.
pub fn run_sequences(seeds: Range<u64>) -> Result<()> {
    crate::programs::require(PROGRAMS.iter().copied())?;
    let crd2rs = build_command(workspace::cargo(workspace::root()))?;
    sequences::run(&crd2rs, &[Cluster::start()?, Cluster::start()?], seeds)
}

/// Each scenario of managed resources, under each CLI.
pub fn run_scenarios() -> Result<()> {
    crate::programs::require(PROGRAMS.iter().copied())?;
    let crd2rs = build_command(workspace::cargo(workspace::root()))?;
    let clusters = [Cluster::start()?, Cluster::start()?];
    side_by_side(|cli| scenarios(cli, &crd2rs, &clusters, |_| true)).map(drop)
}

/// It goes on after a failure, so that one run shows them all.
fn scenarios(
    cli: Program,
    crd2rs: &Path,
    clusters: &[Cluster; 2],
    is_wanted: impl Fn(usize) -> bool,
) -> Result<()> {
    let all = [
        &manifests::SCENARIOS[..],
        &credentials::SCENARIOS,
        &waits::SCENARIOS,
        &replacements::SCENARIOS,
        &resources::SCENARIOS,
        &losses::SCENARIOS,
        &fields::SCENARIOS,
        &showing::SCENARIOS,
        &tainted::SCENARIOS,
    ];
    let mut failures = Vec::new();
    for (number, (what, scenario)) in all
        .concat()
        .into_iter()
        .enumerate()
        .filter(|(number, _)| is_wanted(*number))
    {
        let lamps = Lamps::new(cli, crd2rs, clusters, format!("{}{number}", cli.name))?;
        failures.extend(
            passed(cli, what, scenario(&lamps))
                .map_err(|error| format!("{error:#}"))
                .err(),
        );
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n\n"));
    Ok(())
}

fn passed(cli: Program, what: &str, outcome: Result<()>) -> Result<()> {
    outcome.with_context(|| format!("{}: {what}", cli.name))?;
    println!("{}: {what}: ok", cli.name);
    Ok(())
}
