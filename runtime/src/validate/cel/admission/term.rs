//! An expression with its macros written out, which is what the server checks and prices.

use super::signatures::Overload;
use super::ty::Ty;
use crate::validate::cel::syntax::Literal;

pub(super) struct Term<'a> {
    pub kind: Kind<'a>,
    /// It is `dyn` until the term is checked.
    pub ty: Ty<'a>,
}

pub(super) enum Kind<'a> {
    Literal(Literal),
    Name(&'a str),
    Select(Box<Term<'a>>, &'a str, Selection),
    Call(Call<'a>),
    List(Vec<Element<'a>>),
    Map(Vec<(Term<'a>, Element<'a>)>),
    Fold(Box<Fold<'a>>),
    /// Gives a name to the first term, for use in the second.
    Bind(&'a str, Box<[Term<'a>; 2]>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Selection {
    Plain,
    /// `a.?b`
    Optional,
    /// `has(a.b)`
    Test,
}

pub(super) struct Call<'a> {
    pub name: String,
    /// Whether the first operand is the receiver.
    pub is_method: bool,
    pub operands: Vec<Term<'a>>,
    /// Those that fit. With `dyn` operands there may be several.
    pub overloads: Vec<&'static Overload>,
}

/// An item of a list, or a value of a map.
pub(super) struct Element<'a> {
    pub value: Term<'a>,
    pub is_optional: bool,
}

/// A loop. [`SO_FAR`] begins as `start`, and becomes `step` while `condition` holds.
pub(super) struct Fold<'a> {
    pub range: Term<'a>,
    pub variables: Vec<&'a str>,
    pub start: Term<'a>,
    pub condition: Term<'a>,
    pub step: Term<'a>,
    pub result: Term<'a>,
}

/// What a loop has gathered. No rule can spell this name.
pub(super) const SO_FAR: &str = "@so_far";

impl<'a> From<Kind<'a>> for Term<'a> {
    fn from(kind: Kind<'a>) -> Self {
        Self { kind, ty: Ty::Dyn }
    }
}

impl<'a> Term<'a> {
    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Literal(Literal::Text(text)) => Some(text),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<i64> {
        match &self.kind {
            Kind::Literal(Literal::Int(value)) => Some(*value),
            _ => None,
        }
    }

    /// Calls `visit` for this term and each one inside it, unless it says to stay out of that.
    pub fn walk<E>(
        &mut self,
        visit: &mut impl FnMut(&mut Self) -> Result<bool, E>,
    ) -> Result<(), E> {
        if !visit(self)? {
            return Ok(());
        }
        let parts: Vec<&mut Self> = match &mut self.kind {
            Kind::Literal(_) | Kind::Name(_) => Vec::new(),
            Kind::Select(owner, ..) => vec![owner],
            Kind::Call(call) => call.operands.iter_mut().collect(),
            Kind::List(items) => items.iter_mut().map(|item| &mut item.value).collect(),
            Kind::Map(entries) => entries
                .iter_mut()
                .flat_map(|(key, entry)| [key, &mut entry.value])
                .collect(),
            Kind::Fold(fold) => {
                let Fold {
                    range,
                    start,
                    condition,
                    step,
                    result,
                    ..
                } = &mut **fold;
                vec![range, start, condition, step, result]
            }
            Kind::Bind(_, parts) => parts.iter_mut().collect(),
        };
        parts.into_iter().try_for_each(|part| part.walk(visit))
    }
}
