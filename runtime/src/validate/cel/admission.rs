//! Whether the server would take an expression in a new CRD. Of its type check, only the names of
//! fields are repeated here.

use cel::common::ast::LiteralValue;
use crd2rs_schema::Schema;

use super::expr::Expr;
use super::program::Program;
use super::shape::{Kind, Shape};
use super::value::unescape;
use crate::validate::Kubernetes;
use crate::validate::misspelt::{near, suggestion};

/// What the expressions on one node can see.
pub(in crate::validate) struct Scope(Shape);

impl Scope {
    pub fn new(schema: Schema, is_root: bool) -> Self {
        Self(Shape::new(schema, is_root, &mut |_| None))
    }

    /// Says whether it uses `oldSelf`, where that is known.
    pub fn admit(&self, source: &str, kubernetes: Kubernetes) -> Result<Option<bool>, String> {
        let program = match Program::compile(source) {
            Ok(program) => program,
            Err(failure) if failure.is_certain => {
                return Err(format!("does not compile: {}", failure.cause));
            }
            Err(_) => return Ok(None),
        };
        if let Some((minor, name)) = program.newest_function
            && !kubernetes.offers_what_came_in(minor)
        {
            return Err(format!(
                "uses `{name}`, which a new CRD has from Kubernetes 1.{} on",
                minor + 1
            ));
        }
        self.shape_of(&program.root, &mut Vec::new())?;
        Ok(Some(program.uses_old_self))
    }

    /// That of a part of the object. The error names a field that the schema lacks.
    fn shape_of<'a>(
        &'a self,
        expr: &Expr,
        locals: &mut Vec<Option<&'a Shape>>,
    ) -> Result<Option<&'a Shape>, String> {
        let operands: Vec<&Expr> = match expr {
            Expr::This | Expr::Old => return Ok(Some(&self.0)),
            Expr::Local(slot) => return Ok(locals[*slot]),
            Expr::Member(operands, _) => {
                self.shape_of(&operands[1], locals)?;
                return self
                    .shape_of(&operands[0], locals)?
                    .map_or(Ok(None), |owner| member(owner, &operands[1]));
            }
            Expr::Loop(each) => {
                let (range, outer) = (self.shape_of(&each.range, locals)?, locals.len());
                let item =
                    range.filter(|range| range.kind == Kind::Array && !each.form.is_on_optional());
                locals.extend(each.has_two_variables.then_some(None));
                locals.push(item.and_then(|list| list.element.as_deref()));
                for step in each.filter.iter().chain([&each.body]) {
                    self.shape_of(step, locals)?;
                }
                locals.truncate(outer);
                return Ok(None);
            }
            Expr::Logic(operands, _) | Expr::Fallback { operands, .. } => operands.iter().collect(),
            Expr::Conditional(operands) => operands.iter().collect(),
            Expr::Call(_, operands) => operands.iter().collect(),
            Expr::List(items) => items.iter().map(|item| &item.value).collect(),
            Expr::Literal(_) | Expr::Map(_) | Expr::Pattern(_) | Expr::Type(_) => Vec::new(),
        };
        for operand in operands {
            self.shape_of(operand, locals)?;
        }
        Ok(None)
    }
}

fn member<'a>(owner: &'a Shape, key: &Expr) -> Result<Option<&'a Shape>, String> {
    match key {
        _ if !owner.has_fields() => Ok(owner.element.as_deref()),
        Expr::Literal(LiteralValue::String(key)) if owner.kind == Kind::Object => {
            let name = unescape(key.inner());
            owner.member(&name).map(Some).ok_or_else(|| {
                let hint = suggestion(&name, near(&name, &owner.properties));
                format!("reads the field {name:?}, which the schema does not have{hint}")
            })
        }
        _ => Ok(None),
    }
}
