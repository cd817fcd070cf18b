//! Errors and warnings.

use std::fmt;
use std::path::Path;

use crd2rs_schema::Visible;

use crate::sorting;

/// One problem, with the place where it was found.
///
/// It displays as one line, with an escape for each control character.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    pub(crate) file: Option<String>,
    pub(crate) line: Option<u64>,
    pub(crate) path: Option<String>,
    pub(crate) message: String,
}

impl Diagnostic {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            file: None,
            line: None,
            path: None,
            message: message.to_string(),
        }
    }

    pub(crate) fn in_file(file: &Path, message: impl fmt::Display) -> Self {
        Self {
            file: Some(file.display().to_string()),
            ..Self::new(message)
        }
    }

    /// The file that the problem is in, if it is in one.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line in that file, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The path of the value inside its document, such as `spec.versions[0].name`.
    pub fn path(&self) -> Option<&str> {
        self.path.as_deref()
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_ref().map(Visible), self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        if let Some(path) = self.path.as_ref().map(Visible) {
            write!(f, "{path}: ")?;
        }
        Visible(&self.message).fmt(f)
    }
}

/// Everything that stopped a run, one problem to a line.
#[derive(Clone)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    usage: bool,
}

impl Error {
    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self {
            diagnostics: vec![Diagnostic::new(message)],
            usage: true,
        }
    }

    /// Fails if there is anything to report.
    pub(crate) fn unless_empty(mut diagnostics: Vec<Diagnostic>) -> Result<(), Self> {
        sorting::by(&mut diagnostics, Ord::cmp);
        diagnostics.dedup();
        if diagnostics.is_empty() {
            Ok(())
        } else {
            Err(Self {
                diagnostics,
                usage: false,
            })
        }
    }

    /// The problems, ordered by file and line.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether the settings are incomplete or contradict each other, whatever the input holds.
    pub fn is_usage(&self) -> bool {
        self.usage
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostics: vec![diagnostic],
            usage: false,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

// A build script's `main` prints the error that it returns with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
