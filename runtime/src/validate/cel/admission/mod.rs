//! Whether the server would take an expression in a new CRD: its types, its literals and its cost.
//!
//! The steps and the figures are those of cel-go and of Kubernetes' own libraries. The oddities are
//! theirs too, because a kinder or a stricter answer would be a wrong one.

mod check;
mod cost;
mod declared;
mod expand;
mod literals;
mod signatures;
mod term;
mod ty;
mod unify;

use crd2rs_schema::FieldPath;

use self::check::Checker;
pub(in crate::validate) use self::declared::{Bound, Declared};
use self::ty::Ty;
use super::syntax::{self, Failure};
use crate::validate::Kubernetes;

/// One text of an entry of `x-kubernetes-validations`.
#[derive(Clone, Copy)]
pub(in crate::validate) struct Expression<'a> {
    pub source: &'a str,
    /// Whether it has to give a string, and not a bool.
    pub is_message: bool,
    pub is_old_self_optional: bool,
    /// From this cost on, the answer says which bounds would lower it.
    pub notable_cost: u64,
}

pub(in crate::validate) struct Admitted {
    pub uses_old_self: bool,
    /// The most that one evaluation may cost, as the server estimates it.
    pub cost: u64,
    /// The bounds that most of the cost depends on, each with the way to it from `self`.
    pub levers: Vec<(FieldPath, Bound)>,
}

/// `this` is what the expression sees as `self`.
pub(in crate::validate) fn admit(
    expression: Expression,
    this: &Declared,
    kubernetes: Kubernetes,
) -> Result<Admitted, Failure> {
    syntax::with_tree(expression.source, |tree| {
        let mut term = expand::term(tree)?;
        let mut checker = Checker::new(this, expression.is_old_self_optional, kubernetes);
        checker.check_whole(&mut term)?;
        let wanted = if expression.is_message {
            "string"
        } else {
            "bool"
        };
        if term.ty != Ty::plain(wanted) {
            return Err(Failure::Refused(format!(
                "it gives {}, and must give {wanted}",
                term.ty
            )));
        }
        literals::check(&mut term).map_err(Failure::Refused)?;
        let cost = cost::estimate(&term, this, kubernetes);
        Ok(Admitted {
            uses_old_self: checker.uses_old_self,
            levers: match cost >= expression.notable_cost {
                true => cost::levers(&term, this, kubernetes),
                false => Vec::new(),
            },
            cost,
        })
    })
}
