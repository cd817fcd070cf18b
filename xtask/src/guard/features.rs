//! Builds each feature of each published crate alone, with cargo-hack.

use anyhow::Result;

use crate::scratch::Profile;
use crate::tools::Tool;
use crate::workspace;

const HACK: Tool = Tool {
    name: "cargo-hack",
    version: "0.6.46",
    profile: Profile::Dev,
};

pub fn run() -> Result<()> {
    let mut hack = workspace::command(HACK.install()?, workspace::root());
    hack.args(["hack", "clippy", "--workspace", "--ignore-private"]);
    hack.args(["--each-feature", "--exclude-all-features"]);
    hack.args(["--", "-D", "warnings"]);
    workspace::show(workspace::without_a_program(&mut hack))
}
