//! From a rule's text to its syntax tree, by the grammar and the limits of the API server.

mod grammar;
mod mistake;
mod quoted;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

pub(super) use grammar::MAX_DEPTH;
pub(super) use tree::{Call, Entry, Literal, Tree, operators};

const MAX_CHARACTERS: usize = 100_000;

/// Enough for a debug build to drop the deepest tree of [`MAX_CHARACTERS`]. Only the part in use takes memory.
const STACK_BYTES: usize = 64 << 20;

/// Why an expression is of no use.
pub(in crate::validate) enum Failure {
    /// The server refuses it too.
    Refused(String),
    /// The server may take it.
    Unsupported(String),
}

impl Failure {
    pub(super) fn into_cause(self) -> String {
        let (Self::Refused(cause) | Self::Unsupported(cause)) = self;
        cause
    }
}

/// Gives the tree to `read` on a thread of its own, because the caller's stack may be too small.
pub(super) fn with_tree<T: Send>(
    source: &str,
    read: impl FnOnce(&Tree) -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread =
            builder.spawn_scoped(scope, || read(&parse(source).map_err(Failure::Refused)?));
        let thread = thread.map_err(|error| Failure::Unsupported(error.to_string()))?;
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn parse(source: &str) -> Result<Tree<'_>, String> {
    if source.chars().nth(MAX_CHARACTERS).is_some() {
        return Err(format!("it has over {MAX_CHARACTERS} characters"));
    }
    grammar::tree(source).map_err(|mistake| mistake.message(source))
}
