//! Generates code from the fixtures, as a user's build script would.

use crd2rs::{Error, Face, Generator};

/// `cargo xtask e2e` names a module here that it has generated from a live server.
const BUILT_IN: &str = "CRD2RS_E2E_BUILT_IN";

fn main() -> Result<(), Error> {
    println!("cargo::rerun-if-env-changed={BUILT_IN}");
    println!("cargo::rustc-check-cfg=cfg(built_in)");
    if std::env::var_os(BUILT_IN).is_some() {
        println!("cargo::rustc-cfg=built_in");
    }
    for name in [
        "awkward",
        "loose",
        "nested",
        "published",
        "readings",
        "small",
    ] {
        let generator = Generator::new().input(format!("tests/fixtures/{name}"));
        Face::ALL
            .iter()
            .copied()
            .fold(generator, Generator::with)
            .build(format!("{name}.rs"))?;
    }
    Generator::new()
        .input("examples/controller/crd.yaml")
        .with(Face::Patch)
        .build("crds.rs")?;
    Generator::new()
        .input("examples/webhooks/crd.yaml")
        .with(Face::Patch)
        .with(Face::Validate)
        .build("caches.rs")?;
    Generator::new()
        .input("tests/fixtures/pumps")
        .with(Face::Patch)
        .builders(true)
        .derive("schemars::JsonSchema")
        .build("pumps.rs")?;
    Generator::new()
        .input("tests/fixtures/wide")
        .build("wide.rs")?;
    Generator::new()
        .input("examples/installer/openapi.yaml")
        .build("kinds.rs")?;
    Generator::from_config("tests/frozen/crd2rs.toml")?.build("frozen.rs")?;
    Generator::from_config("tests/frozen/f63771c/crd2rs.toml")?.build("harbour.rs")?;
    Generator::from_config("crd2rs.toml")?
        .lock("tests/frozen/f63771c/shipped.lock")
        .build("shipped-locked.rs")?;
    Generator::new()
        .input("tests/fixtures/awkward")
        .lock("tests/frozen/f63771c/awkward.lock")
        .build("awkward-locked.rs")?;
    Generator::from_config("tests/frozen/second/crd2rs.toml")?.build("stoves.rs")?;
    Generator::from_config("tests/frozen/third/crd2rs.toml")?.build("fans.rs")?;
    Generator::from_config("tests/fixtures/steered.toml")?.build("steered.rs")
}
