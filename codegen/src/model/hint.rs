//! What a kind's schema says of the identity of its objects, so that unknown fields find their holder.

/// It holds for each object whose place ends with `place`, as `support/unknown/hint.rs` spells that.
pub(crate) struct Hint {
    pub place: String,
    pub role: Role,
    pub words: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// The words are the keys of a list, each followed by its default.
    Keys,
    /// The words are the branches of a union.
    Union,
}
