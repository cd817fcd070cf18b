//! Runs one program.

use std::rc::Rc;

use super::budget::Budget;
use super::expr::{Access, Expr, Item};
use super::fault::Fault;
use super::library::{self, Function};
use super::syntax::Literal;
use super::value::{List, Outcome, Val};
use crate::validate::message::quoted;

pub(super) struct Evaluation<'a> {
    this: Outcome<'a>,
    old: Option<Outcome<'a>>,
    pub(super) locals: Vec<Val<'a>>,
    pub(super) budget: &'a mut Budget,
    /// Whether it read a value whose type the server's checker could not know.
    pub(super) saw_dynamic: bool,
}

impl<'a> Evaluation<'a> {
    pub(super) fn new(this: Outcome<'a>, old: Option<Outcome<'a>>, budget: &'a mut Budget) -> Self {
        budget.start_rule();
        Self {
            this,
            old,
            locals: Vec::new(),
            budget,
            saw_dynamic: false,
        }
    }

    pub(super) fn value(&mut self, expr: &'a Expr) -> Outcome<'a> {
        self.budget.work(1)?;
        match expr {
            Expr::Literal(value) => Ok(literal(value)),
            Expr::Type(name) => Ok(Val::Type(name)),
            Expr::Pattern(pattern) => Ok(Val::Pattern(pattern)),
            Expr::This => self.this.clone(),
            Expr::Old => self
                .old
                .clone()
                .unwrap_or_else(|| Err(Fault::error("no such attribute(s): oldSelf"))),
            Expr::Local(slot) => {
                self.budget.copy(&self.locals[*slot])?;
                Ok(self.locals[*slot].clone())
            }
            Expr::List(items) => self.list(items),
            Expr::Map(entries) => self.map(entries),
            Expr::Member(operands, access) => self.member(operands, *access),
            Expr::Logic(operands, decisive) => self.logic(operands, *decisive),
            Expr::Conditional(operands) => self.conditional(operands),
            Expr::Fallback { operands, unwraps } => self.fallback(operands, *unwraps),
            Expr::Loop(comprehension) => comprehension.run(self),
            Expr::Call(function, operands) => self.call(function, operands),
        }
    }

    pub(super) fn test(&mut self, expr: &'a Expr) -> Result<bool, Fault> {
        self.value(expr)?.as_bool()
    }

    fn item(&mut self, item: &'a Item) -> Result<Option<Val<'a>>, Fault> {
        match (self.value(&item.value)?, item.is_optional) {
            (value, false) => Ok(Some(value)),
            (Val::Optional(value), true) => Ok(value.map(Rc::unwrap_or_clone)),
            (_, true) => Err(Fault::NoOverload),
        }
    }

    fn list(&mut self, items: &'a [Item]) -> Outcome<'a> {
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.extend(self.item(item)?);
        }
        Ok(Val::list(values))
    }

    fn map(&mut self, entries: &'a [(Expr, Item)]) -> Outcome<'a> {
        let mut map: Vec<(Val, Val)> = Vec::with_capacity(entries.len());
        for (key, item) in entries {
            let key = self.value(key)?;
            self.budget.visit(&key)?;
            self.budget.work(map.len())?;
            map.retain(|(other, _)| !other.equals(&key));
            map.extend(self.item(item)?.map(|value| (key, value)));
        }
        Ok(Val::Map(Rc::new(map)))
    }

    fn member(&mut self, [container, key]: &'a [Expr; 2], access: Access) -> Outcome<'a> {
        let container = self.value(container)?;
        let key = self.value(key)?;
        self.budget.visit(&key)?;
        if let Val::Map(entries) = &container {
            self.budget.work(entries.len())?;
        }
        self.select(&container, &key, access)
    }

    fn select(&mut self, container: &Val<'a>, key: &Val<'a>, access: Access) -> Outcome<'a> {
        let found = match (container, key) {
            // Once a step is optional, so is each one after it.
            (Val::Optional(inner), _) => {
                let access = if access == Access::Test {
                    access
                } else {
                    Access::Optional
                };
                return self.select(inner.as_deref().unwrap_or(&Val::Null), key, access);
            }
            (Val::Object(object), Val::Str(key)) => match object.find(key) {
                Some(_) if access == Access::Test => return Ok(Val::Bool(true)),
                Some((json, shape)) => {
                    self.saw_dynamic |= shape.is_dynamic;
                    Some(Val::read(json, shape)?)
                }
                None => None,
            },
            _ => container.find(key)?,
        };
        match access {
            Access::Test => Ok(Val::Bool(found.is_some())),
            Access::Optional => Ok(Val::optional(found)),
            Access::Required => found.ok_or_else(|| {
                let key = library::to_text(key).unwrap_or_default();
                Fault::about(match container {
                    Val::List(_) => ("index out of bounds: ", quoted(key)),
                    // An object's field is named in the rule, and a map's key may be a value.
                    Val::Object(_) => ("no such key: ", quoted(key).about_key()),
                    _ => ("no such key: ", quoted(key)),
                })
            }),
        }
    }

    fn logic(&mut self, operands: &'a [Expr; 2], decisive: bool) -> Outcome<'a> {
        decide(operands.iter().map(|operand| self.test(operand)), decisive)
    }

    fn conditional(&mut self, [condition, then, otherwise]: &'a [Expr; 3]) -> Outcome<'a> {
        let branch = if self.test(condition)? {
            then
        } else {
            otherwise
        };
        self.value(branch)
    }

    fn fallback(&mut self, [first, second]: &'a [Expr; 2], unwraps: bool) -> Outcome<'a> {
        match self.value(first)? {
            Val::Optional(None) => self.value(second),
            Val::Optional(Some(value)) if unwraps => Ok(Rc::unwrap_or_clone(value)),
            // The server passes on a value that is not optional, such as a message's `oldSelf`.
            value => Ok(value),
        }
    }

    fn call(&mut self, function: &Function, operands: &'a [Expr]) -> Outcome<'a> {
        let mut values = Vec::with_capacity(operands.len());
        for operand in operands {
            values.push(self.value(operand)?);
        }
        let has_literal = matches!(operands.last(), Some(Expr::List(_)));
        self.budget.call(function.name, &values, has_literal)?;
        let result = function.call(&values)?;
        // What it built takes memory.
        match &result {
            Val::List(List::Built(items, _)) => self.budget.work(items.len())?,
            other => self.budget.copy(other)?,
        }
        Ok(result)
    }
}

/// Stops at the first `decisive` value, which absorbs the errors before it.
pub(super) fn decide<'a>(
    tests: impl Iterator<Item = Result<bool, Fault>>,
    decisive: bool,
) -> Outcome<'a> {
    let mut pending: Option<Fault> = None;
    for test in tests {
        match (test, pending.take()) {
            (Ok(value), _) if value == decisive => return Ok(Val::Bool(decisive)),
            (Ok(_), earlier) => pending = earlier,
            (Err(limit @ (Fault::TooCostly | Fault::TooSlow)), _) => return Err(limit),
            (Err(fault), Some(earlier)) => pending = Some(earlier.merge(fault)),
            (Err(fault), None) => pending = Some(fault),
        }
    }
    pending.map_or(Ok(Val::Bool(!decisive)), Err)
}

fn literal(literal: &Literal) -> Val<'_> {
    match literal {
        Literal::Null => Val::Null,
        Literal::Bool(value) => Val::Bool(*value),
        Literal::Int(value) => Val::Int(*value),
        Literal::Uint(value) => Val::Uint(*value),
        Literal::Double(value) => Val::Double(*value),
        Literal::Text(value) => Val::Str(value[..].into()),
        Literal::Bytes(value) => Val::Bytes(value[..].into()),
    }
}
