//! One thing that is wrong with a document, or worth knowing.

use std::fmt;

use crd2rs_runtime::validate::{self, Step, Violation};
use crd2rs_schema::{FieldPath, Segment};

use crate::Diagnostic;
use crate::source::Origin;

pub(crate) struct Problem {
    pub reason: Reason,
    pub diagnostic: Diagnostic,
    /// What rendered the object.
    pub via: Option<Box<str>>,
    /// The steps of the diagnostic's path, where its text cannot be read back.
    steps: Option<Box<FieldPath>>,
}

/// Reports print these names, so each is promised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reason {
    Validator(validate::Reason),
    /// The file is not YAML or JSON.
    Unreadable,
    RepeatedKey,
    /// One file, or one kustomization, defines the object twice.
    RepeatedObject,
    /// The value is invalid, and passes only because the old object has it too.
    OnlyAsUpdate,
    /// kubectl reads the text in a way that its author is unlikely to have meant.
    MisleadingYaml,
    UnknownKind,
    /// The kind is Kubernetes' own, and no version of Kubernetes was named.
    BuiltInKind,
    /// The kind is known, but not in this API version.
    NotServed,
    Deprecated,
    /// `--skip` names the kind, or Kustomize never sends the object.
    LeftOut,
    /// A path is missing, a build fails, or things go in a circle.
    NotRendered,
    /// A Flux Kustomization does not set a variable that has no default.
    UnsetVariable,
    /// A Flux Kustomization names a source or a dependency that seems not to exist.
    UnknownReference,
    /// Flux has no namespace for an object that needs one.
    NoNamespace,
}

impl Reason {
    pub const NOT_CHECKED: Self = Self::Validator(validate::Reason::NotChecked);

    pub fn of(self, diagnostic: Diagnostic) -> Problem {
        Problem {
            reason: self,
            diagnostic,
            via: None,
            steps: None,
        }
    }

    /// Those that a project may silence.
    pub const OF_FINDINGS: [Self; 20] = {
        use validate::Reason::*;
        [
            Self::Validator(Invalid),
            Self::Validator(TypeInvalid),
            Self::Validator(Required),
            Self::Validator(NotSupported),
            Self::Validator(Forbidden),
            Self::Validator(Duplicate),
            Self::Validator(TooLong),
            Self::Validator(TooMany),
            Self::Validator(UnknownField),
            Self::Validator(NotChecked),
            Self::Validator(ServerSideApply),
            Self::RepeatedKey,
            Self::RepeatedObject,
            Self::OnlyAsUpdate,
            Self::MisleadingYaml,
            Self::NotServed,
            Self::Deprecated,
            Self::UnsetVariable,
            Self::UnknownReference,
            Self::NoNamespace,
        ]
    };
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Validator(reason) => write!(f, "{reason:?}"),
            own => write!(f, "{own:?}"),
        }
    }
}

impl Problem {
    pub(super) fn new(violation: &Violation, origin: &Origin) -> Self {
        let steps = violation.path().steps().iter().map(|step| match step {
            Step::Key(key) => Segment::Field(key.clone()),
            Step::Index(index) => Segment::Index(*index),
        });
        let steps: FieldPath = steps.collect();
        let diagnostic = Diagnostic {
            file: Some(origin.file()),
            line: origin.at(steps.segments()).line(),
            path: Some(violation.path().to_string()).filter(|path| !path.is_empty()),
            message: violation.message().to_owned(),
        };
        Self {
            steps: Some(steps.into()),
            ..Reason::Validator(violation.reason()).of(diagnostic)
        }
    }

    pub(super) fn path(&self) -> FieldPath {
        self.steps
            .as_deref()
            .cloned()
            .unwrap_or_else(|| FieldPath::parse(self.diagnostic.path().unwrap_or_default()))
    }

    /// Its path as it is shown, with `[]` for each index.
    pub(super) fn path_of_any_item(&self) -> String {
        let without_index =
            |piece: &str| match piece.trim_start_matches(|c: char| c.is_ascii_digit()) {
                rest if rest.starts_with(']') => rest.to_owned(),
                _ => piece.to_owned(),
            };
        Vec::from_iter(
            self.diagnostic
                .path()
                .unwrap_or_default()
                .split('[')
                .map(without_index),
        )
        .join("[")
    }
}
