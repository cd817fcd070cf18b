//! What a CRD says of a type or a field.

/// A CRD's words, as plain text.
#[derive(Clone)]
pub(crate) struct Description {
    /// Set where the text does not hold for every use of a shared type.
    pub only_at: Option<String>,
    pub text: String,
}

pub(crate) type Docs = Vec<Description>;
