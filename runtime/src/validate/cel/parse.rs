//! From a rule's text to its syntax tree.

use cel::common::ast::{self, IdedExpr};

/// The server's limit.
pub(super) const MAX_DEPTH: u16 = 250;

/// Enough for the parser at [`MAX_DEPTH`] in a debug build. Only the part in use takes memory.
const STACK_BYTES: usize = 128 << 20;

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

/// Gives the tree to `read` on a thread of its own, for the stack and so that a panic in the parser
/// is only an error.
pub(super) fn with_tree<T: Send>(
    source: &str,
    read: impl FnOnce(&IdedExpr) -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, || read(&tree(source)?));
        let outcome = thread
            .map_err(|error| Failure::Unsupported(error.to_string()))?
            .join();
        outcome.unwrap_or_else(|_| Err(Failure::Unsupported("the parser failed".to_owned())))
    })
}

fn tree(source: &str) -> Result<IdedExpr, Failure> {
    // This environment has no macros, so they arrive as plain calls.
    let parser = cel::Env::default().parser().max_recursion_depth(MAX_DEPTH);
    parser.parse(source).map_err(|errors| {
        let first = errors.errors.first();
        Failure::Refused(first.map_or_else(|| errors.to_string(), |error| error.msg.clone()))
    })
}

/// The text of a name such as `google.protobuf.Duration`.
pub(super) fn dotted_name(tree: &IdedExpr) -> Option<String> {
    match &tree.expr {
        ast::Expr::Ident(name) => Some(name.clone()),
        ast::Expr::Select(select) => Some(format!(
            "{}.{}",
            dotted_name(&select.operand)?,
            select.field
        )),
        _ => None,
    }
}
