//! The builder, and the run that it starts: read, lower, emit.

use std::path::{Path, PathBuf};

use crd2rs_schema::Visible;

use crate::emit::{self, Gating};
use crate::output::{Files, Generated, LockUpdate, Output, Package};
use crate::parallel;
use crate::report::Report;
use crate::settings::lock::LockFile;
use crate::settings::{Exclusions, Given, Runtime, Settings, config};
use crate::source::Crd;
use crate::target::{self, Target};
use crate::text::Text;
use crate::{Error, Face, TypeRule, lower, source};

/// The settings of one run.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Generator {
    pub(crate) settings: Settings,
}

impl Generator {
    /// A generator with no input and the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// A generator with the settings in a `crd2rs.toml`, whose paths start from its own folder. Its
    /// lock is the `crd2rs.lock` there.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not TOML, or has an unknown key or a value of the wrong type.
    pub fn from_config(file: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self {
            settings: config::read(file.as_ref())?,
        })
    }

    /// Adds a YAML or JSON file, a folder to search for them, or `-` for standard input. It may
    /// hold CRDs, OpenAPI documents, Crossplane's XRDs or Gatekeeper's ConstraintTemplates.
    pub fn input(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.inputs.push(path.into());
        self
    }

    /// Adds YAML or JSON that is already in memory. Messages call it `name`.
    pub fn input_text(mut self, name: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.settings.texts.push(Text {
            name: name.into(),
            text: text.into(),
        });
        self
    }

    /// Leaves out each input file or folder whose path ends as the glob says, such as
    /// `*-preview.yaml` or `crds/experimental`.
    pub fn exclude(mut self, glob: impl Into<String>) -> Self {
        self.settings.exclude.push(Given::new(glob.into()));
        self
    }

    /// The folder for a module tree or, with [`crate_name`](Self::crate_name), for a crate.
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.out = Some(folder.into());
        self
    }

    /// Makes a whole crate with this name, in which each API group and each face is a feature.
    pub fn crate_name(mut self, name: impl Into<String>) -> Self {
        self.settings.crate_name = Some(name.into());
        self
    }

    /// The lock, which keeps every name with its field when a CRD changes.
    pub fn lock(mut self, file: impl Into<PathBuf>) -> Self {
        self.settings.lock = Some(LockFile {
            path: file.into(),
            is_demanded: true,
        });
        self
    }

    /// Whether a lock that is missing or out of date is an error. Off by default.
    pub fn locked(mut self, on: bool) -> Self {
        self.settings.locked = on;
        self
    }

    /// Adds a face.
    pub fn with(mut self, face: Face) -> Self {
        self.settings.faces.insert(face);
        self
    }

    /// Where a crate with faces gets `crd2rs-runtime`: that crate's folder, or a git URL.
    pub fn runtime(mut self, location: impl Into<PathBuf>) -> Self {
        self.settings.runtime = Some(Runtime::new(location.into(), Path::new("")));
        self
    }

    /// Takes only this API group, and others that are named so.
    pub fn group(mut self, group: impl Into<String>) -> Self {
        self.settings
            .selection
            .groups
            .push(Given::new(group.into()));
        self
    }

    /// Takes only this kind, and others that are named so.
    pub fn kind(mut self, kind: impl Into<String>) -> Self {
        self.settings.selection.kinds.push(Given::new(kind.into()));
        self
    }

    /// Takes only this version, and others that are named so. `crd()` still has them all.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.settings
            .selection
            .versions
            .push(Given::new(version.into()));
        self
    }

    /// Renames, replaces or adds to the types that the rule chooses.
    pub fn rule(mut self, rule: TypeRule) -> Self {
        self.settings.rules.push(Given::new(rule));
        self
    }

    /// Adds a derive to every type whose fields allow it.
    pub fn derive(self, path: impl Into<String>) -> Self {
        self.rule(TypeRule::all().derive(path))
    }

    /// Adds an attribute to every type.
    pub fn attribute(self, attribute: impl Into<String>) -> Self {
        self.rule(TypeRule::all().attribute(attribute))
    }

    /// Whether descriptions become doc comments. On by default.
    pub fn docs(mut self, on: bool) -> Self {
        self.settings.docs = on;
        self
    }

    /// Whether structs get `with_x` setters. On by default.
    pub fn setters(mut self, on: bool) -> Self {
        self.settings.setters = on;
        self
    }

    /// Whether a struct can be built by the names of its required fields, from a struct in the
    /// module `required`. Off by default, because it makes builds slower.
    pub fn builders(mut self, on: bool) -> Self {
        self.settings.builders = on;
        self
    }

    /// Whether Kubernetes' own types are taken from k8s-openapi. On by default.
    pub fn reuse(mut self, on: bool) -> Self {
        self.settings.reuse = on;
        self
    }

    /// Whether a generated struct that resembles one of k8s-openapi's types converts to and from
    /// it. On by default.
    pub fn conversions(mut self, on: bool) -> Self {
        self.settings.conversions = on;
        self
    }

    /// Whether `format: int32` gives an `i32`. Off by default, because an API server may hold a
    /// larger number there, which would then be a read error.
    pub fn int32(mut self, on: bool) -> Self {
        self.settings.int32 = on;
        self
    }

    /// The release of k8s-openapi that the project uses, from `0.25` on. The default is `0.29`.
    pub fn k8s_openapi(mut self, release: impl Into<String>) -> Self {
        self.settings.k8s_openapi = Some(Given::new(release.into()));
        self
    }

    /// The one Kubernetes that the program builds for, such as `1.34`. Every type that fits it is
    /// reused. It cannot be set beside [`oldest_kubernetes`](Self::oldest_kubernetes).
    pub fn kubernetes(mut self, version: impl Into<String>) -> Self {
        self.settings.kubernetes = Some(Given::new(version.into()));
        self
    }

    /// The oldest Kubernetes to support, such as `1.35`. A later one lets more types be reused.
    pub fn oldest_kubernetes(mut self, version: impl Into<String>) -> Self {
        self.settings.oldest_kubernetes = Some(Given::new(version.into()));
        self
    }

    /// Whether the crate's Terraform provider catches misspelt keys, at the price of telling
    /// Terraform nothing about what is inside `spec`. Off by default.
    pub fn terraform_strict(mut self, on: bool) -> Self {
        self.settings.terraform.strict = Some(on);
        self
    }

    /// Whether the crate's Terraform provider has managed resources too, for which it compiles a
    /// Kubernetes client. Off by default.
    pub fn terraform_resources(mut self, on: bool) -> Self {
        self.settings.terraform.resources = on;
        self
    }

    /// Generates the code in memory: a crate, a module tree, or one module if there is no
    /// [`out`](Self::out).
    ///
    /// # Errors
    ///
    /// With every problem in the inputs, and every setting that is wrong or matches nothing.
    pub fn generate(&self) -> Result<Generated, Error> {
        self.generate_in_stages(&|_| {})
    }

    pub(crate) fn generate_in_stages(&self, announce: &dyn Fn(String)) -> Result<Generated, Error> {
        let settings = &self.settings;
        self.check_inputs()?;
        let target = Target::new(settings)?;
        let mut report = Report::default();
        let package = Package::new(settings, &target, &mut report)?;
        // In a file, `strict` may be meant for `crd2rs provider`.
        let is_strict = settings.terraform.strict == Some(true) && settings.config.is_none();
        if (is_strict || settings.terraform.resources)
            && !(package.is_some() && settings.faces.contains(&Face::Terraform))
        {
            return Err(Error::usage(
                "only a provider can be strict or have resources: set `--crate` and `--with terraform`",
            ));
        }
        if settings.locked && settings.lock.is_none() {
            return Err(Error::usage(
                "`--locked` needs a lock: set `--lock`, or use a crd2rs.toml",
            ));
        }
        announce("reading".to_owned());
        let before = settings.lock.as_ref().map(LockFile::read).transpose()?;
        (report.warnings).extend(target::in_use::warning(settings, target.table));
        let copies = source::copies::verify(settings, before.as_ref().and_then(Option::as_ref))?;
        let crds = self.read(&mut report)?;
        announce(format!("making the types of {} kinds", crds.len()));
        let empty = Default::default();
        let known = before.as_ref().map(|lock| lock.as_ref().unwrap_or(&empty));
        let (model, mut entries) = lower::model(&crds, settings, known, &mut report)?;
        entries.sources = copies;
        if let Some(known) = known.filter(|_| settings.locked) {
            entries
                .terraform
                .retain(|kind, _| known.terraform.contains_key(kind));
        }
        let lock = (settings.lock.clone().zip(before)).map(|(file, before)| LockUpdate {
            file,
            before,
            entries,
        });
        if let Some(lock) = lock.as_ref().filter(|_| settings.locked) {
            lock.refuse_change()?;
        }

        let gating = if package.is_some() {
            Gating::Features
        } else {
            Gating::None
        };
        announce(format!(
            "making the code of {} kind versions",
            model.kinds().count()
        ));
        // Freeing the schemas takes long enough to be worth a thread.
        let ((), root) = parallel::join(|| drop(crds), || emit::generate(&model, gating));
        let output = match (package, &settings.out) {
            (Some(package), _) => Output::Files(package.files(root, &model, settings)),
            (None, Some(folder)) => {
                Output::Files(Files::new(folder, root.into_files("", "mod.rs")))
            }
            (None, None) => Output::Module(Files::single_text(root.into_source())),
        };
        Ok(Generated::new(output, lock, &model, report.into_warnings()))
    }

    /// The CRDs, and the model that a run would emit. The lock is only read.
    #[cfg(feature = "cli")]
    pub(crate) fn model(
        &self,
        report: &mut Report,
    ) -> Result<(Vec<Crd>, crate::model::Model), Error> {
        self.check_inputs()?;
        let lock = self
            .settings
            .lock
            .as_ref()
            .map(LockFile::read)
            .transpose()?;
        let lock = lock.flatten().unwrap_or_default();
        let crds = self.read(report)?;
        let (model, _) = lower::model(&crds, &self.settings, Some(&lock), report)?;
        Ok((crds, model))
    }

    fn check_inputs(&self) -> Result<(), Error> {
        self.settings.has_inputs().then_some(()).ok_or_else(|| {
            Error::usage(
                "no input: name a file or folder that holds CRDs, or run this where your crd2rs.toml is",
            )
        })
    }

    fn read(&self, report: &mut Report) -> Result<Vec<Crd>, Error> {
        let settings = &self.settings;
        let exclusions = Exclusions::new(settings.exclude.clone())?;
        let crds = source::crds(
            &settings.all_inputs(),
            &settings.texts,
            &settings.selection,
            &exclusions,
            report,
        )?;
        report.warnings.extend(exclusions.unused());
        Ok(crds)
    }

    /// For a build script: writes one module as `file_name` in `OUT_DIR`, and tells Cargo which
    /// files to watch and what to warn of. It ignores the settings of a tree or a crate, and only
    /// reads the lock.
    ///
    /// # Errors
    ///
    /// As [`generate`](Self::generate), and outside a build script.
    pub fn build(&self, file_name: impl AsRef<Path>) -> Result<(), Error> {
        let folder = std::env::var_os("OUT_DIR").ok_or_else(|| {
            Error::usage(
                "OUT_DIR is not set: `build` is for build scripts; elsewhere, call `generate`",
            )
        })?;
        // Cargo would run the script again at every build for a file that is missing.
        let lock = self
            .settings
            .lock
            .iter()
            .map(|lock| &lock.path)
            .filter(|path| path.exists());
        for path in self
            .settings
            .all_inputs()
            .iter()
            .chain(&self.settings.config)
            .chain(lock)
        {
            println!("cargo::rerun-if-changed={}", Visible(path.display()));
        }
        let settings = Settings {
            out: None,
            crate_name: None,
            terraform: Default::default(),
            package: Default::default(),
            ..self.settings.clone()
        };
        let generated = Self { settings }.generate()?;
        for warning in generated.warnings() {
            println!("cargo::warning={warning}");
        }
        let source = generated.source().unwrap_or_default();
        Files::single(&Path::new(&folder).join(file_name), source).write()
    }
}
