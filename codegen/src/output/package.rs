//! A whole crate: its manifest, its root, and the hand-written files in it.

use std::fs;
use std::path::{Path, PathBuf};

use super::library::{self, Extensions};
use super::standalone::Standalone;
use super::write::Files;
use super::{manifest, provider};
use crate::emit::Module;
use crate::model::Model;
use crate::paths::normalized;
use crate::report::Report;
use crate::settings::{Runtime, Settings};
use crate::target::Target;
use crate::url::Url;
use crate::{Diagnostic, Error, Face, lower, sorting};

pub(crate) struct Package {
    name: String,
    folder: PathBuf,
    /// The dependency's source, as `Cargo.toml` spells it.
    runtime: Option<toml::Table>,
    /// The dependency on the runtime as `provider/` spells it, if the crate has the Terraform face.
    provider_runtime: Option<toml::Table>,
    extensions: Extensions,
    reexports: String,
    standalone: Standalone,
}

impl Package {
    /// `None` if the settings ask for no crate.
    pub fn new(
        settings: &Settings,
        target: &Target,
        report: &mut Report,
    ) -> Result<Option<Self>, Error> {
        let own = &settings.package;
        let Some(name) = settings.crate_name.clone() else {
            return match own.any_given() {
                Some(key) => Err(Error::usage(format!("{key} is for a crate: set `--crate`"))),
                None => Ok(None),
            };
        };
        if own.package.contains_key("name") {
            return Err(Error::usage(
                "`[package]` cannot have a `name`: set `--crate`",
            ));
        }
        let folder = settings
            .out
            .clone()
            .ok_or_else(|| Error::usage("a crate needs a folder: set `--out`"))?;
        if !lower::is_identifier(&name.replace('-', "_")) {
            return Err(Error::usage(format!(
                "{name:?} is not a crate name: use letters, digits, `-` and `_`, and no Rust keyword"
            )));
        }
        let runtime = match &settings.runtime {
            _ if !settings.faces.iter().any(|face| face.needs_runtime()) => None,
            Some(runtime) => Some(dependency(runtime, &folder)?),
            None => {
                return Err(Error::usage(
                    "a crate with faces needs `--runtime`: the folder of crd2rs-runtime, or the URL of its repository",
                ));
            }
        };
        if let Some(Runtime::Git(url)) = &settings.runtime
            && runtime.is_some()
            && without_secrets(url)? != *url
        {
            let message = "the password or token in the runtime's URL is not written to Cargo.toml; give it to a credential helper of git";
            report.warnings.push(Diagnostic::new(message));
        }
        let for_provider = settings
            .runtime
            .as_ref()
            .filter(|_| settings.faces.contains(&Face::Terraform));
        let provider_runtime = for_provider
            .map(|runtime| dependency(runtime, &folder.join("provider")))
            .transpose()?;
        let extensions = extensions(&folder.join("src/ext"))?;
        Ok(Some(Self {
            name,
            folder,
            runtime,
            provider_runtime,
            extensions,
            reexports: library::reexports(&own.reexports)?,
            standalone: Standalone::new(settings, target)?,
        }))
    }

    pub fn files(self, root: Module, model: &Model, settings: &Settings) -> Files {
        let mut files = library::generate(root, &self.extensions, &self.reexports);
        files.push((
            "Cargo.toml".to_owned(),
            manifest::generate(&self.name, model, settings, self.runtime, self.standalone),
        ));
        files.extend(self.standalone.cargo_config());
        if let Some(runtime) = self.provider_runtime {
            files.extend(provider::generate(
                &self.name,
                model,
                settings,
                runtime,
                self.standalone,
            ));
        }
        Files::new(&self.folder, files)
    }
}

fn dependency(runtime: &Runtime, crate_folder: &Path) -> Result<toml::Table, Diagnostic> {
    let (key, location) = match runtime {
        Runtime::Git(url) => ("git", without_secrets(url)?),
        Runtime::Folder { path, relative } => {
            let problem = |cause: &dyn std::fmt::Display| Diagnostic::in_file(path, cause);
            let manifest = fs::read_to_string(path.join("Cargo.toml")).unwrap_or_default();
            let manifest: toml::Table = manifest.parse().unwrap_or_default();
            let name = manifest
                .get("package")
                .and_then(|package| package.get("name")?.as_str());
            if name != Some("crd2rs-runtime") {
                return Err(problem(
                    &"is not the folder of the crate crd2rs-runtime, nor a URL; give the folder `runtime` of a checkout of crd2rs",
                ));
            }
            let absolute = |path| normalized(path).map_err(|error| problem(&error));
            let mut location = absolute(path)?;
            if *relative {
                location =
                    pathdiff::diff_paths(&location, absolute(crate_folder)?).unwrap_or(location);
            }
            let location = location
                .to_str()
                .ok_or_else(|| problem(&"is not UTF-8, which Cargo needs; rename it"))?;
            ("path", location.replace(std::path::MAIN_SEPARATOR, "/"))
        }
    };
    Ok(sorting::ordered([
        (key.to_owned(), toml::Value::from(location)),
        ("version".to_owned(), env!("CARGO_PKG_VERSION").into()),
    ]))
}

/// Users commit the manifest that has it.
fn without_secrets(url: &str) -> Result<String, Diagnostic> {
    let mut url = Url::split(url).map_err(Diagnostic::new)?;
    url.replace_tokens(|_, _| String::new());
    Ok(url.to_string())
}

fn extensions(folder: &Path) -> Result<Extensions, Diagnostic> {
    if !folder.is_dir() {
        return Ok(Extensions::Modules(Vec::new()));
    }
    if folder.join("mod.rs").is_file() {
        return Ok(Extensions::Declared);
    }
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| Diagnostic::in_file(folder, error))? {
        let path = entry
            .map_err(|error| Diagnostic::in_file(folder, error))?
            .path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_module = path.extension().is_some_and(|extension| extension == "rs")
            || path.join("mod.rs").is_file();
        if !is_module || name.starts_with('.') {
            continue;
        }
        if !lower::is_identifier(&name) {
            return Err(Diagnostic::in_file(
                &path,
                "cannot be a module: its name is not a Rust identifier; rename it",
            ));
        }
        names.push(name.into_owned());
    }
    sorting::by(&mut names, Ord::cmp);
    Ok(Extensions::Modules(names))
}
