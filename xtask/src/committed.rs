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
    let written = if check { Ok(()) } else { generated.write() };
    for warning in generated.warnings() {
        eprintln!("warning: {warning}");
    }
    written?;
    if check {
        let differences = generated.check()?;
        for difference in &differences {
            eprintln!("{difference}");
        }
        ensure!(
            differences.is_empty(),
            "the generated crate is out of date: run `cargo xtask gen`"
        );
    }
    println!("{}", generated.summary());
    Ok(())
}

/// `cargo xtask shapes`
pub fn shapes_table(check: bool, add: &[String]) -> Result<()> {
    let settle = |file: &str, table: String| {
        let path = workspace::root().join(file);
        if !check {
            return workspace::write_if_changed(&path, &table);
        }
        ensure!(
            workspace::holds(&path, &table),
            "{file} is out of date: run `cargo xtask shapes`"
        );
        Ok(())
    };
    let mut cache = shapes::Cache::default();
    settle(shapes::FILE, shapes::table(add, &mut cache)?)?;
    let newest = shapes::releases()?.pop().unwrap_or_default();
    settle(
        shapes::built_in::FILE,
        shapes::built_in::table(&newest, &mut cache)?,
    )
}
