//! How a long job tells its caller what it does, without knowing of a terminal.

use std::fmt::Display;

pub(crate) trait Progress {
    /// Says what the job is doing now. The text is shown only until the next call.
    fn doing(&self, activity: &str);

    /// Says something that is to stay. Nothing else is shown until the next [`doing`](Self::doing).
    fn note(&self, line: &dyn Display);

    /// Says something that is to stay, while the current activity goes on.
    fn warn(&self, warning: &dyn Display);
}
