//! An expression, with its variables, functions and patterns resolved.

use super::library::Function;
use super::syntax::Literal;
use crate::validate::pattern::Regex;

pub(super) enum Expr {
    Literal(Literal),
    Type(&'static str),
    Pattern(Regex),
    This,
    Old,
    /// A loop's variable, counted from the outermost.
    Local(usize),
    List(Vec<Item>),
    Map(Vec<(Expr, Item)>),
    /// A field, a map's key or a list's index.
    Member(Box<[Expr; 2]>, Access),
    /// `||` and `&&`, with the value that decides.
    Logic(Box<[Expr; 2]>, bool),
    Conditional(Box<[Expr; 3]>),
    /// `or` and `orValue`, which leave the second operand alone if they can.
    Fallback {
        operands: Box<[Expr; 2]>,
        unwraps: bool,
    },
    Loop(Box<Loop>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Required,
    Optional,
    Test,
}

/// An element of a literal. An optional one (`[?x]`) is left out if it is empty.
pub(super) struct Item {
    pub(super) value: Expr,
    pub(super) is_optional: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    All,
    Exists,
    ExistsOne,
    Filter,
    List,
    Map,
    MapEntries,
    SortBy,
    OptionalMap,
    OptionalFlatMap,
}

impl Form {
    /// The macro that a method call stands for, and how many of its arguments are variables.
    pub(super) fn of(name: &str, arguments: usize) -> Option<(Self, usize)> {
        Some(match (name, arguments) {
            ("all", 2 | 3) => (Self::All, arguments - 1),
            ("exists", 2 | 3) => (Self::Exists, arguments - 1),
            ("exists_one" | "existsOne", 2 | 3) => (Self::ExistsOne, arguments - 1),
            ("filter", 2) => (Self::Filter, 1),
            ("map", 2 | 3) => (Self::List, 1),
            ("transformList", 3 | 4) => (Self::List, 2),
            ("transformMap", 3 | 4) => (Self::Map, 2),
            ("transformMapEntry", 3 | 4) => (Self::MapEntries, 2),
            ("sortBy", 2) => (Self::SortBy, 1),
            ("optMap", 2) => (Self::OptionalMap, 1),
            ("optFlatMap", 2) => (Self::OptionalFlatMap, 1),
            _ => return None,
        })
    }
}

pub(super) struct Loop {
    pub(super) form: Form,
    pub(super) range: Expr,
    pub(super) has_two_variables: bool,
    pub(super) filter: Option<Expr>,
    pub(super) body: Expr,
}
