//! Type-checks the code for macOS and Windows. Nothing is linked or run.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::Result;

use crate::skipped::Skipped;
use crate::workspace::{self, write_if_changed};

const TARGETS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];
/// Names the folder of a `rustc` that has the standard library of each of [`TARGETS`].
const VARIABLE: &str = "CRD2RS_CROSS_RUST";

/// Some dependencies build C, for which this machine lacks those systems' headers. A check never reads
/// the library, so an empty one does.
const NO_COMPILER: &str =
    r#"for argument; do case $argument in *.a | *.lib) : > "${argument#-out:}" ;; esac; done"#;

/// The command and the runtime.
pub fn product() -> Result<Skipped> {
    run(&["--package=crd2rs", "--package=crd2rs-runtime"])
}

/// The tests, the examples and the tasks too, which takes twice as long.
pub fn in_full() -> Result<Skipped> {
    run(&["--workspace", "--all-targets"])
}

fn run(scope: &[&str]) -> Result<Skipped> {
    let Some(bin) = std::env::var_os(VARIABLE).map(PathBuf::from) else {
        return Ok(Skipped::one(
            "macOS and Windows",
            format!("{VARIABLE} is not set"),
        ));
    };
    let (root, folder) = (workspace::root(), workspace::root().join("target/systems"));
    let mut check = workspace::cargo(root);
    check
        .args([
            "check",
            "--quiet",
            "--keep-going",
            "--locked",
            "--all-features",
        ])
        .args(scope);
    check
        .env("RUSTC", bin.join(format!("rustc{EXE_SUFFIX}")))
        .env("RUSTFLAGS", "-D warnings");
    check.arg("--target-dir").arg(&folder);
    let stand_in = folder.join("no-compiler.sh");
    write_if_changed(&stand_in, NO_COMPILER)?;
    for target in TARGETS {
        check.args(["--target", target]);
        for tool in ["CC", "CXX", "AR"] {
            check.env(
                format!("{tool}_{target}"),
                format!("sh {}", stand_in.display()),
            );
        }
    }
    workspace::show(&mut check)?;
    Ok(Skipped::nothing())
}
