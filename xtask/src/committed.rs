//! Writes or checks the generated files that are committed.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use crd2rs::Generator;

use crate::{shapes, workspace};

/// `cargo xtask gen`
pub fn generated_crate(check: bool, lock: Option<PathBuf>, locked: bool) -> Result<()> {
    let generator = Generator::from_config(workspace::root().join("crd2rs.toml"))?.locked(locked);
    let generated = lock
        .into_iter()
        .fold(generator, Generator::lock)
        .generate()?;
    for warning in generated.warnings() {
        eprintln!("warning: {warning}");
    }
    if check {
        let differences = generated.check()?;
        for difference in &differences {
            eprintln!("{difference}");
        }
        ensure!(
            differences.is_empty(),
            "the generated crate is out of date: run `cargo xtask gen`"
        );
    } else {
        for warning in generated.save()? {
            eprintln!("warning: {warning}");
        }
    }
    println!("{}", generated.summary());
    Ok(())
}

/// `cargo xtask shapes`
pub fn shapes_table(check: bool, add: &[String]) -> Result<()> {
    let (path, table) = (shapes::path(), shapes::table(add)?);
    if check {
        ensure!(
            workspace::holds(&path, &table),
            "{} is out of date: run `cargo xtask shapes`",
            shapes::FILE
        );
        return Ok(());
    }
    workspace::write_if_changed(&path, &table)
}
