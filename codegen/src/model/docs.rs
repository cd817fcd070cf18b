//! What a CRD says of a type or a field.

/// A CRD's words, as plain text.
#[derive(Clone)]
pub(crate) struct Description {
    /// Set where the text does not hold for every use of a shared type.
    pub only_at: Option<String>,
    pub text: String,
}

pub(crate) type Docs = Vec<Description>;

/// The start of a value that is too long for a line of a doc.
pub(crate) fn shortened(text: &str) -> String {
    const LONGEST: usize = 100;
    let cut = text.chars().nth(LONGEST).map_or("", |_| "...");
    format!("{text:.LONGEST$}{cut}")
}
