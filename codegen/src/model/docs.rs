//! What is said of a type or a field.

#[derive(Clone, Default)]
pub(crate) struct Docs {
    /// The generator's own words, in Markdown.
    pub summary: Option<String>,
    pub descriptions: Vec<Description>,
}

impl Docs {
    pub fn summary(text: impl Into<String>) -> Self {
        Self {
            summary: Some(text.into()),
            descriptions: Vec::new(),
        }
    }
}

/// A CRD's words, as plain text.
#[derive(Clone)]
pub(crate) struct Description {
    /// Set where the text does not hold for every use of a shared type.
    pub only_at: Option<String>,
    pub text: String,
}
