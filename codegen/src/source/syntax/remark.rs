//! What can be read, but probably does not mean what its author meant.

use crd2rs_schema::FieldPath;

pub(in crate::source) struct Remark {
    /// From the root of the document.
    pub path: FieldPath,
    pub line: u64,
    pub oddity: Oddity,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Oddity {
    /// The key is in its mapping already.
    Repeated { earlier_line: u64 },
    /// The key is not quoted, and is read as other text.
    Respelt { written: String },
    /// A value of `data` or `stringData` starts with a tag, or with an anchor that nothing uses.
    Swallowed,
    /// Text follows the end of the document, with no `---` before it.
    Ignored,
}
