//! Where in a file each value stands.

use crd2rs_schema::Segment;

/// The lines of a document's values, without the values.
#[derive(Clone, Default)]
pub(super) struct Outline {
    pub line: u64,
    pub children: Vec<(Segment, Outline)>,
}

impl Outline {
    pub fn at(line: u64) -> Self {
        Self {
            line,
            children: Vec::new(),
        }
    }
}
