//! The suite `terraform`: the binary and compiled providers, under Terraform and under OpenTofu.

mod binary;
pub mod cli;
pub mod configuration;
mod data_sources;
mod examples;
mod lamps;
mod provider;
mod relay;
mod resources;

use std::path::Path;
use std::thread;

use anyhow::{Context, Result, ensure};
use crd2rs::Generator;

use self::cli::CLIS;
use self::data_sources::{built_in, diagnostics, five_kinds, fixture, large, released};
use self::lamps::Lamps;
use super::cargo::build_command;
use super::cluster::Cluster;
use super::programs::{ETCD, KUBE_APISERVER, KUBECTL, Program, TERRAFORM, TOFU};
use crate::corpus::{self, DEFAULT_CORPUS};
use crate::guard::frozen;
use crate::project::{self, Project};
use crate::skipped::Skipped;
use crate::workspace;

const PROJECTS: [&str; 3] = ["cert-manager", "gateway-api", "prometheus-operator"];

pub const PROGRAMS: &[Program] = &[ETCD, KUBE_APISERVER, KUBECTL, TERRAFORM, TOFU];

pub fn run() -> Result<Skipped> {
    let frozen = provider::build(&frozen::folder().join("output"), "frozen")?;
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
            binary::stored_state(cli, &crd2rs, &cluster),
        )?;
        passed("five kinds", five_kinds(cli, &shipped, &cluster))?;
        passed("a built-in kind", built_in(cli, &typed, &cluster))?;
        passed("a release's provider", released(cli, &frozen))?;
        passed("a 5 MiB configuration", large(cli, &shipped))?;
        passed("diagnostics", diagnostics(cli, &typed, "mistakes.tf"))?;
        passed("strict diagnostics", diagnostics(cli, &strict, "strict.tf"))?;
    }
    // Side by side, since most of their time is waiting.
    thread::scope(|scope| {
        let runs = CLIS.map(|cli| {
            let (crd2rs, cluster) = (&crd2rs, &cluster);
            scope.spawn(move || scenarios(cli, crd2rs, cluster))
        });
        runs.into_iter()
            .try_for_each(|run| run.join().expect("a scenario does not panic"))
    })?;
    let Some(corpus) = corpus::default_folder() else {
        let why = format!("there is no {DEFAULT_CORPUS}");
        return Ok(Skipped::one("real projects' examples under Terraform", why));
    };
    let projects = project::find(&PROJECTS.map(|name| corpus.join(name)))?;
    // The CLIs take turns, and `cargo xtask release terraform` runs both on every project.
    for (project, cli) in projects.iter().zip(CLIS.iter().cycle()) {
        let count = examples::check(project, &[*cli], &crd2rs, &cluster)
            .with_context(|| project.name.clone())?;
        ensure!(count > 0, "{} has no accepted example", project.name);
    }
    Ok(Skipped::nothing())
}

/// Every accepted example of the projects, and a compiled provider with resources.
pub fn run_in_full(projects: &[Project]) -> Result<()> {
    super::programs::require(PROGRAMS.iter().copied())?;
    let (program, cluster) = (
        crate::program::Program::of_this_checkout()?.command(),
        Cluster::start()?,
    );
    let (mut count, mut failures) = (0, Vec::new());
    for project in projects {
        match examples::check(project, &CLIS, Path::new(program.get_program()), &cluster) {
            Ok(examples) => count += examples,
            Err(error) => failures.push(format!("{}: {error:#}", project.name)),
        }
    }
    println!(
        "{count} examples were rendered alike, applied, unchanged in a second plan and destroyed"
    );
    ensure!(count > 0 && failures.is_empty(), "{}", failures.join("\n"));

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

fn scenarios(cli: Program, crd2rs: &Path, cluster: &Cluster) -> Result<()> {
    for (number, (what, scenario)) in resources::SCENARIOS.into_iter().enumerate() {
        let lamps = Lamps::new(cli, crd2rs, cluster, format!("{}{number}", cli.name))?;
        passed(cli, what, scenario(&lamps))?;
    }
    Ok(())
}

fn passed(cli: Program, what: &str, outcome: Result<()>) -> Result<()> {
    outcome.with_context(|| format!("{}: {what}", cli.name))?;
    println!("{}: {what}: ok", cli.name);
    Ok(())
}
