//! Reads `crd2rs.toml`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_derive::Deserialize;
use toml::Spanned;

use super::lock::LockFile;
use super::required_version::check_version;
use super::run::Terraform;
use super::{
    Face, Given, IgnoredFinding, PackageSettings, Runtime, Selection, Settings, Source, TypeRule,
    Validation,
};
use crate::sorting;
use crate::text::Text;
use crate::{Diagnostic, Error};

/// What the commands look for in the current folder.
#[cfg(feature = "cli")]
pub(crate) const FILE: &str = "crd2rs.toml";

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Pin {
    required_version: Spanned<String>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Config {
    /// It is checked before the rest is read.
    required_version: Option<String>,
    inputs: Vec<PathBuf>,
    #[serde(rename = "source")]
    sources: Vec<Spanned<Source>>,
    exclude: Vec<Spanned<String>>,
    out: Option<PathBuf>,
    lock: Option<PathBuf>,
    #[serde(rename = "crate")]
    crate_name: Option<String>,
    with: Vec<Spanned<String>>,
    runtime: Option<PathBuf>,
    groups: Vec<Spanned<String>>,
    kinds: Vec<Spanned<String>>,
    versions: Vec<Spanned<String>>,
    docs: Option<bool>,
    setters: Option<bool>,
    builders: Option<bool>,
    reuse: Option<bool>,
    conversions: Option<bool>,
    int32: Option<bool>,
    rust: Option<bool>,
    k8s_openapi: Option<Spanned<String>>,
    kubernetes: Option<Spanned<String>>,
    oldest_kubernetes: Option<Spanned<String>>,
    derive: Vec<Spanned<String>>,
    attributes: Vec<Spanned<String>>,
    #[serde(rename = "type")]
    rules: Vec<Spanned<TypeRule>>,
    terraform: TerraformTable,
    validate: Validate,
    package: toml::Table,
    dependencies: toml::Table,
    dev_dependencies: toml::Table,
    features: toml::Table,
    lints: toml::Table,
    reexports: Vec<Spanned<String>>,
    standalone_kubernetes: Option<Spanned<String>>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct TerraformTable {
    kubernetes: Option<Spanned<String>>,
    strict: Option<bool>,
    resources: bool,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Validate {
    crds: Vec<PathBuf>,
    kubernetes: Option<Spanned<String>>,
    from_cluster: bool,
    strict: bool,
    old: Vec<PathBuf>,
    render: bool,
    base: Option<String>,
    ignore: Vec<Spanned<IgnoredFinding>>,
    exclude: Vec<Spanned<String>>,
    skip: Vec<String>,
    placeholders: bool,
    list_unchecked: bool,
    format: Option<Spanned<String>>,
}

pub(crate) fn read(file: &Path) -> Result<Settings, Error> {
    if journal_of(file).exists() {
        let cause = "an `add`, `update` or `remove` of a source has not ended; if it was stopped, \
                     run that command again, which first undoes its half";
        return Err(Diagnostic::in_file(file, cause).into());
    }
    parse(file, &Text::read(file)?)
}

/// The file that is there while a source of these settings is being changed.
pub(crate) fn journal_of(file: &Path) -> PathBuf {
    file.with_file_name(format!(
        ".{}.journal",
        file.file_name().unwrap_or_default().display()
    ))
}

/// The file that `--config` names, or else the current folder's if it has one.
#[cfg(feature = "cli")]
pub(crate) fn named_or_default(named: Option<&Path>) -> Result<Settings, Error> {
    let file = named.or(Some(Path::new(FILE)).filter(|file| file.exists()));
    file.map_or_else(|| Ok(Settings::default()), read)
}

pub(crate) fn parse(file: &Path, source: &Text) -> Result<Settings, Error> {
    // First, since a project for a newer crd2rs may have keys that this one does not know.
    if let Ok(Pin { required_version }) = toml::from_str(&source.text) {
        check_version(&given(source, required_version))?;
    }
    let config: Config = toml::from_str(&source.text).map_err(|error| {
        let (place, message) = (error.span().unwrap_or_default(), error.message());
        let key = source.text.get(place.clone()).unwrap_or_default();
        // TOML gives a key that is added at the end of the file to the last table.
        let is_misplaced = message.starts_with("unknown field") && is_top_level(key);
        given(source, Spanned::new(place, ())).diagnostic(match is_misplaced {
            true => {
                format!("`{key}` is not a key of this table; move it above the file's first table")
            }
            false => message.to_owned(),
        })
    })?;
    let one = |text: Spanned<String>| given(source, text);
    let all = |list: Vec<Spanned<String>>| list.into_iter().map(one);
    let face = |name: Given<String>| {
        name.value
            .parse::<Face>()
            .map_err(|error| name.diagnostic(error))
    };
    let for_all_types = |list, add: fn(TypeRule, String) -> TypeRule| {
        all(list).map(move |Given { value, place }| Given {
            value: add(TypeRule::all(), value),
            place,
        })
    };
    let rules = for_all_types(config.derive, TypeRule::derive)
        .chain(for_all_types(config.attributes, TypeRule::attribute))
        .chain(config.rules.into_iter().map(|rule| given(source, rule)));

    let base = file.parent().unwrap_or(Path::new(""));
    let input = |path: PathBuf| {
        if path == Path::new("-") {
            path
        } else {
            base.join(path)
        }
    };
    let defaults = Settings::default();
    Ok(Settings {
        config: Some(file.to_owned()),
        lock: Some(LockFile {
            path: base.join(config.lock.unwrap_or(LockFile::NAME.into())),
            is_demanded: false,
        }),
        locked: false,
        inputs: config.inputs.into_iter().map(input).collect(),
        sources: checked(config.sources.into_iter().map(|one| given(source, one)))?,
        exclude: all(config.exclude).collect(),
        texts: Vec::new(),
        out: config.out.map(|out| base.join(out)),
        crate_name: config.crate_name,
        faces: sorting::ordered(all(config.with).map(face).collect::<Result<Vec<_>, _>>()?),
        runtime: config.runtime.map(|location| Runtime::new(location, base)),
        selection: Selection {
            groups: all(config.groups).collect(),
            kinds: all(config.kinds).collect(),
            versions: all(config.versions).collect(),
        },
        docs: config.docs.unwrap_or(defaults.docs),
        setters: config.setters.unwrap_or(defaults.setters),
        builders: config.builders.unwrap_or(defaults.builders),
        reuse: config.reuse.unwrap_or(defaults.reuse),
        conversions: config.conversions.unwrap_or(defaults.conversions),
        int32: config.int32.unwrap_or(defaults.int32),
        rust: config.rust,
        k8s_openapi: config.k8s_openapi.map(one),
        kubernetes: config.kubernetes.map(one),
        oldest_kubernetes: config.oldest_kubernetes.map(one),
        terraform: Terraform {
            kubernetes: config.terraform.kubernetes.map(one),
            strict: config.terraform.strict,
            resources: config.terraform.resources,
        },
        validate: Validation {
            crds: config.validate.crds.into_iter().map(input).collect(),
            kubernetes: config.validate.kubernetes.map(one),
            from_cluster: config.validate.from_cluster,
            strict: config.validate.strict,
            old: config.validate.old.into_iter().map(input).collect(),
            exclude: all(config.validate.exclude).collect(),
            skip: config.validate.skip,
            render: config.validate.render,
            base: config.validate.base,
            ignore: config
                .validate
                .ignore
                .into_iter()
                .map(|one| given(source, one))
                .collect(),
            placeholders: config.validate.placeholders,
            list_unchecked: config.validate.list_unchecked,
            format: config.validate.format.map(one),
        },
        rules: rules.collect(),
        package: PackageSettings {
            package: config.package,
            dependencies: config.dependencies,
            dev_dependencies: config.dev_dependencies,
            features: config.features,
            lints: config.lints,
            reexports: all(config.reexports).collect(),
            standalone_kubernetes: config.standalone_kubernetes.map(one),
        },
    })
}

fn is_top_level(key: &str) -> bool {
    let error = toml::from_str::<Config>(&format!("{key} = 0")).err();
    error.is_some_and(|error| error.message().starts_with("invalid type"))
}

fn checked(sources: impl Iterator<Item = Given<Source>>) -> Result<Vec<Given<Source>>, Error> {
    let mut names = HashSet::new();
    let check = |source: Given<Source>| {
        source
            .value
            .check()
            .map_err(|cause| source.diagnostic(cause))?;
        // Some file systems take two spellings for one folder.
        if !names.insert(source.value.name.to_ascii_lowercase()) {
            return Err(source.refusal(format!(
                "another source is called {:?} too; rename one",
                source.value.name
            )));
        }
        Ok(source)
    };
    sources.map(check).collect()
}

fn given<T>(source: &Text, setting: Spanned<T>) -> Given<T> {
    let before = source.text.bytes().take(setting.span().start);
    let line = before.filter(|byte| *byte == b'\n').count() as u64 + 1;
    Given {
        value: setting.into_inner(),
        place: Some((source.name.display().to_string(), line)),
    }
}
