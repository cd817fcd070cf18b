//! The syntax tree of an expression. An operator is a call, and a macro is still a plain call.

#[derive(Clone, Debug, PartialEq)]
pub(in crate::validate::cel) enum Literal {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    Text(String),
    Bytes(Vec<u8>),
}

#[derive(Debug, PartialEq)]
pub(in crate::validate::cel) enum Tree<'a> {
    Literal(Literal),
    Name(&'a str),
    /// `a.b`
    Select(Box<Self>, &'a str),
    /// `a.?b`
    OptionalSelect(Box<Self>, &'a str),
    Call(Call<'a>),
    List(Vec<Entry<'a>>),
    Map(Vec<(Self, Entry<'a>)>),
    /// A message of Protocol Buffers, such as `a.B{c: 1}`.
    Message,
}

#[derive(Debug, PartialEq)]
pub(in crate::validate::cel) struct Call<'a> {
    pub name: &'a str,
    pub receiver: Option<Box<Tree<'a>>>,
    pub arguments: Vec<Tree<'a>>,
}

/// An item of a list, or a value of a map.
#[derive(Debug, PartialEq)]
pub(in crate::validate::cel) struct Entry<'a> {
    pub value: Tree<'a>,
    pub is_optional: bool,
}

/// The functions that operators stand for, where code other than the library names them.
pub(in crate::validate::cel) mod operators {
    pub const ADD: &str = "_+_";
    pub const CONDITIONAL: &str = "_?_:_";
    pub const EQUALS: &str = "_==_";
    pub const INDEX: &str = "_[_]";
    pub const LOGICAL_AND: &str = "_&&_";
    pub const LOGICAL_NOT: &str = "!_";
    pub const LOGICAL_OR: &str = "_||_";
    pub const NEGATE: &str = "-_";
    pub const OPTIONAL_INDEX: &str = "_[?_]";
}

impl<'a> Tree<'a> {
    pub(super) fn function(name: &'a str, arguments: Vec<Self>) -> Self {
        Self::Call(Call {
            name,
            receiver: None,
            arguments,
        })
    }

    /// The text of a name such as `google.protobuf.Duration`.
    pub fn dotted_name(&self) -> Option<String> {
        match self {
            Self::Name(name) => Some((*name).to_owned()),
            Self::Select(owner, field) => Some(owner.dotted_name()? + "." + field),
            _ => None,
        }
    }

    /// Whether it has at most `levels` of the nodes that the server counts against its limit.
    pub(super) fn fits_in(&self, levels: u16) -> bool {
        use operators::{LOGICAL_AND, LOGICAL_NOT, LOGICAL_OR, NEGATE};
        match self {
            Self::Literal(_) | Self::Name(_) | Self::Message => true,
            Self::Select(owner, _) | Self::OptionalSelect(owner, _) => {
                levels > 0 && owner.fits_in(levels - 1)
            }
            Self::List(items) => items.iter().all(|item| item.value.fits_in(levels)),
            Self::Map(entries) => entries
                .iter()
                .all(|(key, entry)| key.fits_in(levels) && entry.value.fits_in(levels)),
            Self::Call(Call {
                name,
                receiver,
                arguments,
            }) => {
                let is_operator = name.contains(|c: char| c != '_' && !c.is_ascii_alphanumeric());
                let is_free = matches!(*name, LOGICAL_AND | LOGICAL_NOT | LOGICAL_OR | NEGATE);
                let counts = receiver.is_some() || (is_operator && !is_free);
                levels.checked_sub(counts.into()).is_some_and(|left| {
                    receiver
                        .as_deref()
                        .into_iter()
                        .chain(arguments)
                        .all(|operand| operand.fits_in(left))
                })
            }
        }
    }
}
