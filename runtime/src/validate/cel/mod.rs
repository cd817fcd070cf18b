//! The CEL rules of `x-kubernetes-validations`.
//!
//! No crate evaluates as the server does: its values take their types and their equality from the
//! schema, and its functions follow Go's standard library.

#[cfg(feature = "built-in")]
pub(super) mod admission;
mod budget;
mod compare;
mod evaluate;
mod expr;
mod fault;
mod index;
mod library;
mod loops;
mod program;
pub(super) mod rule;
mod shape;
pub(super) mod syntax;
mod template;
mod time;
mod url;
mod value;
mod walk;

use crd2rs_schema::Schema;
use serde_json::Value;

use super::{Kubernetes, Violation};
use budget::Budget;
use rule::{Programs, Rule};
use shape::Shape;

/// A schema's rules. Each distinct expression is compiled once, when it first applies.
pub(super) struct Rules {
    root: Shape,
    rules: Vec<Rule>,
}

impl Rules {
    /// With `is_resource`, the rules of the root also see `apiVersion`, `kind` and the name.
    pub(super) fn new(root_schema: Schema, is_resource: bool, kubernetes: Kubernetes) -> Self {
        let (mut rules, mut programs) = (
            Vec::new(),
            Programs {
                kubernetes,
                ..Programs::default()
            },
        );
        let root = Shape::new(root_schema, is_resource, &mut |rule| {
            rules.push(Rule::new(rule, &mut programs)?);
            Some(rules.len() - 1)
        });
        Self { root, rules }
    }

    /// Both objects must have their defaults.
    pub(super) fn check(
        &self,
        object: &Value,
        old: Option<&Value>,
        errors: &mut Vec<Violation>,
        warnings: &mut Vec<Violation>,
    ) {
        let rules = &self.rules;
        walk::Walk {
            rules,
            errors,
            warnings,
            budget: Budget::default(),
        }
        .root(&self.root, object, old);
    }
}
