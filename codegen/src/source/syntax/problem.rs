//! Why a text cannot be read.

pub(in crate::source) struct Problem {
    pub line: u64,
    pub cause: String,
    /// Whether the text is past a limit, so that it need not be tried as YAML after JSON.
    pub is_limit: bool,
}

impl Problem {
    pub(super) fn new(line: u64, cause: impl Into<String>) -> Self {
        Self {
            line,
            cause: cause.into(),
            is_limit: false,
        }
    }

    pub(super) fn limit(line: u64, cause: String) -> Self {
        Self {
            is_limit: true,
            ..Self::new(line, cause)
        }
    }
}
