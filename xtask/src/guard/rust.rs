//! Compiles plain types and patches with the oldest Rust that it supports, in both editions.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use crd2rs::Generator;

use crate::skipped::Skipped;
use crate::workspace::{self, write_if_changed};

const VERSION: &str = "1.85";
/// Names the folder of that Rust's `cargo` and `rustc`.
const VARIABLE: &str = "CRD2RS_OLDEST_RUST";
/// These releases of k8s-openapi do not compile with it themselves.
const TOO_NEW: [&str; 1] = ["0.29"];
const EDITIONS: [&str; 2] = ["2021", "2024"];

/// One k8s-openapi with each library of times.
pub fn sample() -> Result<Skipped> {
    run(&["0.25", "0.28"].map(str::to_owned))
}

pub fn run(releases: &[String]) -> Result<Skipped> {
    let Some(bin) = std::env::var_os(VARIABLE).map(PathBuf::from) else {
        return Ok(Skipped::one(
            format!("Rust {VERSION}"),
            format!("{VARIABLE} is not set"),
        ));
    };
    let [cargo, rustc] = ["cargo", "rustc"].map(|name| bin.join(format!("{name}{EXE_SUFFIX}")));
    let found = workspace::output(workspace::command(&rustc, &bin).arg("--version"))?;
    ensure!(
        found.starts_with(&format!("rustc {VERSION}.")),
        "{VARIABLE} has {found}"
    );
    let dir = workspace::root().join("target/oldest-rust");
    let manifest = toml::toml! { workspace = { members = ["2021", "2024"], resolver = "3" } };
    write_if_changed(&dir.join("Cargo.toml"), &manifest.to_string())?;
    for release in releases {
        for edition in EDITIONS {
            generate(&dir, release, edition)?;
        }
        let mut check = workspace::command(&cargo, &dir);
        check.args(["check", "--quiet", "--features=patch,k8s-openapi/latest"]);
        check.env("RUSTC", &rustc).env("RUSTFLAGS", "-D warnings");
        check.env("CARGO_TARGET_DIR", dir.join("target"));
        if TOO_NEW.contains(&release.as_str()) {
            let said = String::from_utf8(check.output()?.stderr)?;
            ensure!(
                said.contains("could not compile `k8s-openapi`"),
                "k8s-openapi {release} is not too new:\n{said}"
            );
            println!("k8s-openapi {release}: it needs a newer Rust itself");
            continue;
        }
        workspace::show(&mut check).with_context(|| format!("k8s-openapi {release}"))?;
        println!("k8s-openapi {release}: ok with {}", found.trim());
    }
    Ok(Skipped::nothing())
}

fn generate(dir: &Path, release: &str, edition: &str) -> Result<()> {
    let inputs = [
        "crds",
        "tests/fixtures/awkward",
        "tests/fixtures/loose",
        "tests/fixtures/pumps",
        "tests/fixtures/published",
        "tests/fixtures/small",
    ];
    let inputs = Vec::from(inputs.map(|input| format!("../../{input}")));
    let name = format!("edition-{edition}");
    let settings = toml::toml! {
        inputs = inputs
        out = edition
        crate = name
        k8s-openapi = release
        with = ["patch"]
        builders = true
        derive = ["schemars::JsonSchema"]
        package = { edition = edition, rust-version = VERSION }
        type = [{ kind = "Kettle", path = "spec.litres", replace = "f32" }]
    };
    let file = dir.join("crd2rs.toml");
    write_if_changed(&file, &settings.to_string())?;
    Ok(Generator::from_config(file)?.generate()?.write()?)
}
