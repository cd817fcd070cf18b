//! The result of a run, before anything is written.

use std::fmt;
use std::sync::OnceLock;

use super::lock::LockUpdate;
use super::transaction::Transaction;
use super::write::{Difference, Files};
use crate::model::{Item, Model};
use crate::{Diagnostic, Error};

/// Generated code, in memory.
#[must_use]
pub struct Generated {
    output: Output,
    lock: Option<LockUpdate>,
    warnings: Vec<Diagnostic>,
    /// `warnings` and that of a lock which could not be written, since `write` cannot return it.
    warnings_after_writing: OnceLock<Vec<Diagnostic>>,
    kinds: Vec<GeneratedKind>,
    summary: Summary,
}

pub(crate) enum Output {
    Module(String),
    Files(Files),
}

/// One served version of a kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GeneratedKind {
    /// Such as `cert-manager.io/v1`.
    pub api_version: String,
    /// Such as `Certificate`.
    pub kind: String,
    /// Its type, from the root of the output: `cert_manager_io::v1::Certificate`.
    pub path: String,
}

/// How much was generated, counting plain types only.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The served versions of all kinds.
    pub kind_versions: usize,
    /// The structs, each counted once however many names it has.
    pub structs: usize,
    /// The enums, counted likewise.
    pub enums: usize,
    /// For the benchmark. It is not part of the public API.
    #[doc(hidden)]
    pub longest_name: String,
}

impl Generated {
    pub(crate) fn new(
        output: Output,
        lock: Option<LockUpdate>,
        model: &Model,
        warnings: Vec<Diagnostic>,
    ) -> Self {
        let (mut kinds, mut summary) = (Vec::new(), Summary::default());
        for kind in model.kinds() {
            kinds.push(GeneratedKind {
                api_version: kind.api_version.clone(),
                kind: kind.name.clone(),
                path: kind.path(),
            });
            summary.kind_versions += 1;
        }
        summary.structs = model.structs().count();
        summary.enums = model
            .items()
            .filter(|item| matches!(item, Item::Enum(_)))
            .count();
        for name in model
            .items()
            .map(Item::name)
            .chain(model.kinds().map(|kind| &*kind.root.name))
        {
            if name.len() > summary.longest_name.len() {
                summary.longest_name = name.to_owned();
            }
        }
        Self {
            output,
            lock,
            warnings,
            warnings_after_writing: OnceLock::new(),
            kinds,
            summary,
        }
    }

    /// What was odd in the input, but did not stop the run. After [`write`](Self::write), the last
    /// one may be about a lock that could not be written.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.warnings_after_writing.get().unwrap_or(&self.warnings)
    }

    /// The kinds that got a type.
    pub fn kinds(&self) -> &[GeneratedKind] {
        &self.kinds
    }

    /// How much was generated.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The one self-contained module, if no output folder was set.
    pub fn source(&self) -> Option<&str> {
        match &self.output {
            Output::Module(source) => Some(source),
            Output::Files(_) => None,
        }
    }

    /// Brings the output folder and the lock up to date, both or neither.
    ///
    /// A file that already has the right text is not touched, and one that an earlier run wrote
    /// and this one does not is removed. Any other file is left alone: if it is in the way, that is
    /// an error and nothing is written. So is having no [`out`](crate::Generator::out).
    /// A lock that cannot be written is an error if [`lock`](crate::Generator::lock) named it,
    /// and otherwise joins the [`warnings`](Self::warnings).
    pub fn write(&self) -> Result<(), Error> {
        self.files()?;
        let late = self.save_if(|_| true)?;
        if !late.is_empty() {
            self.warnings_after_writing
                .get_or_init(|| [&*self.warnings, &late].concat());
        }
        Ok(())
    }

    /// Hands the one module to `deliver`, and writes the lock only if that succeeds. It gives the
    /// warning about a lock that could not be written.
    pub(crate) fn save_if(
        &self,
        deliver: impl FnOnce(&str) -> bool,
    ) -> Result<Vec<Diagnostic>, Error> {
        let mut warnings = Vec::new();
        let mut stage = |transaction: &mut Transaction| {
            self.lock
                .as_ref()
                .map(|lock| lock.stage(transaction, &mut warnings))
                .transpose()
        };
        match &self.output {
            Output::Files(files) => files.write_with(stage)?,
            Output::Module(source) => {
                let mut transaction = Transaction::default();
                let _turn = stage(&mut transaction)?;
                match deliver(source) {
                    true => transaction.commit()?,
                    false => drop(transaction),
                }
            }
        }
        Ok(warnings)
    }

    /// What [`write`](Self::write) would do, with the same errors. A lock that is missing is no
    /// difference.
    pub fn check(&self) -> Result<Vec<Difference>, Error> {
        let mut differences = self.files()?.differences()?;
        let stale = self.lock.iter().filter(|lock| lock.is_stale());
        differences.extend(stale.map(|lock| Difference::Changed(lock.file.path.clone())));
        Ok(differences)
    }

    fn files(&self) -> Result<&Files, Error> {
        match &self.output {
            Output::Files(files) => Ok(files),
            Output::Module(_) => Err(Error::usage(
                "there is no folder to write or check: set `--out`",
            )),
        }
    }
}

impl fmt::Debug for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generated")
            .field("summary", &self.summary)
            .finish_non_exhaustive()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.kind_versions, "kind version"),
            (self.structs, "struct"),
            (self.enums, "enum"),
        ];
        let counts = counts
            .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        f.write_str(&counts.join(", "))
    }
}
