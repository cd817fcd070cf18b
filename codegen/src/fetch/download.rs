//! What an origin gives.

use crate::Diagnostic;
use crate::text::Text;

pub(super) struct Download {
    pub texts: Vec<Text>,
    pub commit: Option<String>,
    /// The error, should the texts define no kind.
    pub if_empty: Diagnostic,
}
