//! `crd2rs add` and `crd2rs update`. The tests that need git or helm run in `cargo xtask e2e sources`.

mod copies;
mod credentials;
mod git;
mod helm;
mod keeping;
pub mod server;
mod web;

use std::process::Command;

use crate::folder::{Folder, crd};

const PASSWORD: &str = "hunter2";

/// The CRD in each of two releases.
fn release(maximum: u32) -> String {
    crd(
        "Widget",
        &format!("size: {{type: integer, maximum: {maximum}}}"),
    )
}

/// Updates the source `widgets` from the release with 5 to that with 3.
fn update(project: &Folder, command: &str) {
    project.succeed("gen --out out");
    let run = project.succeed(command);
    assert!(
        run.out.contains("`maximum` goes from 5 to 3"),
        "{}",
        run.out
    );
}

/// Checks that the project generates from its copy alone.
fn generates_the_second_release(project: &Folder) {
    assert_eq!(project.tree("crds").len(), 1);
    project.succeed("gen --out out");
    project.succeed("gen --out out --check --locked");
    let expected = Folder::new();
    expected
        .put("in.yaml", release(3))
        .succeed("gen in.yaml --out out");
    assert_eq!(project.tree("out"), expected.tree("out"));
}

/// Runs git or helm, to make an origin. Gives its standard output.
pub fn tool(folder: &Folder, command: &str) -> String {
    let (program, arguments) = command.split_once(' ').unwrap();
    let mut tool = Command::new(program);
    tool.args(arguments.split(' ')).current_dir(folder.path(""));
    let output = tool
        .env("GIT_CONFIG_GLOBAL", folder.path("none"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}
