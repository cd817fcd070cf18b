//! Reads `crd2rs.toml`.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::read::Source;
use crate::settings::{Runtime, Settings};
use crate::{Diagnostic, Error};

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Config {
    inputs: Vec<PathBuf>,
    out: Option<PathBuf>,
    #[serde(rename = "crate")]
    crate_name: Option<String>,
    with: Vec<Spanned<String>>,
    runtime: Option<PathBuf>,
    package: toml::Table,
    dependencies: toml::Table,
}

pub(crate) fn read(file: &Path) -> Result<Settings, Error> {
    let text = Source::read(file)?.text;
    let at = |offset: usize, message: &dyn std::fmt::Display| {
        let line = text.as_bytes()[..offset]
            .iter()
            .filter(|byte| **byte == b'\n')
            .count()
            + 1;
        Diagnostic {
            line: Some(line as u64),
            ..Diagnostic::in_file(file, message)
        }
    };
    let config: Config = toml::from_str(&text)
        .map_err(|error| at(error.span().unwrap_or_default().start, &error.message()))?;

    let base = file.parent().unwrap_or(Path::new(""));
    let face = |name: &Spanned<String>| {
        name.get_ref()
            .parse()
            .map_err(|error| at(name.span().start, &error))
    };
    Ok(Settings {
        config: Some(file.to_owned()),
        inputs: config
            .inputs
            .iter()
            .map(|input| {
                if input == "-" {
                    input.clone()
                } else {
                    base.join(input)
                }
            })
            .collect(),
        out: config.out.map(|out| base.join(out)),
        crate_name: config.crate_name,
        faces: config.with.iter().map(face).collect::<Result<_, _>>()?,
        runtime: config.runtime.map(|location| Runtime::new(location, base)),
        package: config.package,
        dependencies: config.dependencies,
        ..Settings::default()
    })
}
