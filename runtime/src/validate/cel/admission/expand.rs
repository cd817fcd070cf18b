//! Writes out the macros of a syntax tree.

use cel::common::ast::{self, EntryExpr, IdedExpr, LiteralValue, operators};

use super::signatures;
use super::term::{Call, Element, Fold, Kind, SO_FAR, Selection, Term};
use crate::validate::cel::expr::Form;
use crate::validate::cel::parse::{Failure, MAX_DEPTH, dotted_name};
use crate::validate::cel::program::TYPES;

/// `optMap` repeats its receiver, so a chain of them doubles at each link.
const MAX_TERMS: usize = 200_000;

pub(super) fn term(tree: &IdedExpr) -> Result<Term<'_>, Failure> {
    Expander::default().term(tree)
}

#[derive(Default)]
struct Expander {
    depth: u16,
    terms: usize,
}

impl Expander {
    fn term<'a>(&mut self, tree: &'a IdedExpr) -> Result<Term<'a>, Failure> {
        (self.depth, self.terms) = (self.depth + 1, self.terms + 1);
        if self.depth > MAX_DEPTH || self.terms > MAX_TERMS {
            return Err(Failure::Unsupported("it is too large".to_owned()));
        }
        let term = match &tree.expr {
            ast::Expr::Literal(value) => literal(value.clone()),
            ast::Expr::Ident(name) => named(name),
            ast::Expr::Select(select) => match dotted_name(tree) {
                Some(name) if let Some(known) = TYPES.iter().find(|known| **known == name) => {
                    named(known)
                }
                Some(name) if name.starts_with("google.protobuf.") => return Err(protobuf()),
                _ => self.select(&select.operand, &select.field, Selection::Plain)?,
            },
            ast::Expr::Call(call) => self.call(call)?,
            ast::Expr::List(list) => {
                let items = (list.elements.iter().enumerate())
                    .map(|(at, item)| self.element(item, list.optional_indices.contains(&at)));
                Kind::List(items.collect::<Result<_, _>>()?).into()
            }
            ast::Expr::Map(map) => {
                let entries = map.entries.iter().map(|entry| match &entry.expr {
                    EntryExpr::MapEntry(entry) => Ok((
                        self.term(&entry.key)?,
                        self.element(&entry.value, entry.optional)?,
                    )),
                    EntryExpr::StructField(_) => Err(protobuf()),
                });
                Kind::Map(entries.collect::<Result<_, _>>()?).into()
            }
            _ => return Err(protobuf()),
        };
        self.depth -= 1;
        Ok(term)
    }

    fn terms<'a>(
        &mut self,
        trees: impl IntoIterator<Item = &'a IdedExpr>,
    ) -> Result<Vec<Term<'a>>, Failure> {
        trees.into_iter().map(|tree| self.term(tree)).collect()
    }

    fn element<'a>(
        &mut self,
        tree: &'a IdedExpr,
        is_optional: bool,
    ) -> Result<Element<'a>, Failure> {
        Ok(Element {
            value: self.term(tree)?,
            is_optional,
        })
    }

    fn select<'a>(
        &mut self,
        owner: &'a IdedExpr,
        field: &'a str,
        how: Selection,
    ) -> Result<Term<'a>, Failure> {
        Ok(Kind::Select(Box::new(self.term(owner)?), field, how).into())
    }

    fn call<'a>(&mut self, tree: &'a ast::CallExpr) -> Result<Term<'a>, Failure> {
        let name = tree.func_name.as_str();
        let Some(receiver) = tree.target.as_deref() else {
            return match (name, &tree.args[..]) {
                (
                    "has",
                    [
                        IdedExpr {
                            expr: ast::Expr::Select(select),
                            ..
                        },
                    ],
                ) => self.select(&select.operand, &select.field, Selection::Test),
                ("has", [_]) => Err(Failure::Refused(
                    "`has` needs a field, as in `has(self.a)`".to_owned(),
                )),
                (
                    operators::OPT_SELECT,
                    [
                        owner,
                        IdedExpr {
                            expr: ast::Expr::Literal(LiteralValue::String(field)),
                            ..
                        },
                    ],
                ) => self.select(owner, field.inner(), Selection::Optional),
                _ => Ok(function(name, self.terms(&tree.args)?)),
            };
        };
        if let Some((form, variables)) = Form::of(name, tree.args.len()) {
            let (names, steps) = tree.args.split_at(variables);
            return self.written_out(form, receiver, variable_names(names)?, steps);
        }
        match dotted_name(receiver).map(|namespace| format!("{namespace}.{name}")) {
            Some(name) if !signatures::overloads(&name, false).is_empty() => {
                Ok(function(&name, self.terms(&tree.args)?))
            }
            _ => Ok(method(
                name,
                self.terms([receiver].into_iter().chain(&tree.args))?,
            )),
        }
    }

    /// `steps` are perhaps a filter, and then the body.
    fn written_out<'a>(
        &mut self,
        form: Form,
        receiver: &'a IdedExpr,
        variables: Vec<&'a str>,
        steps: &'a [IdedExpr],
    ) -> Result<Term<'a>, Failure> {
        let (range, first) = (self.term(receiver)?, variables[0]);
        let body = self.term(&steps[steps.len() - 1])?;
        let filter = self.terms(&steps[..steps.len() - 1])?.pop();
        let only_if = |test, step| function(operators::CONDITIONAL, [test, step, named(SO_FAR)]);
        let fold = |range, start, step| Fold {
            range,
            variables,
            start,
            condition: flag(true),
            step: filter
                .into_iter()
                .fold(step, |step, filter| only_if(filter, step)),
            result: named(SO_FAR),
        };
        let with = |operator, operand| function(operator, [named(SO_FAR), operand]);
        let (one, map) = (
            || literal(LiteralValue::Int(1.into())),
            Kind::Map(Vec::new()).into(),
        );
        Ok(match form {
            Form::All => looped(Fold {
                condition: function("@not_false", [named(SO_FAR)]),
                ..fold(range, flag(true), with(operators::LOGICAL_AND, body))
            }),
            Form::Exists => looped(Fold {
                condition: function(
                    "@not_false",
                    [function(operators::LOGICAL_NOT, [named(SO_FAR)])],
                ),
                ..fold(range, flag(false), with(operators::LOGICAL_OR, body))
            }),
            Form::ExistsOne => looped(Fold {
                result: with(operators::EQUALS, one()),
                ..fold(
                    range,
                    literal(LiteralValue::Int(0.into())),
                    only_if(body, with(operators::ADD, one())),
                )
            }),
            Form::Filter => looped(fold(
                range,
                list([]),
                only_if(body, with(operators::ADD, list([named(first)]))),
            )),
            Form::List => looped(fold(range, list([]), with(operators::ADD, list([body])))),
            Form::Map => looped(fold(
                range,
                map,
                function("@insert", [named(SO_FAR), named(first), body]),
            )),
            Form::MapEntries => looped(fold(range, map, with("@insert", body))),
            Form::SortBy => {
                let keys = looped(fold(
                    named("@unsorted"),
                    list([]),
                    with(operators::ADD, list([body])),
                ));
                bind(
                    "@unsorted",
                    range,
                    function("@sort_by", [named("@unsorted"), keys]),
                )
            }
            Form::OptionalMap | Form::OptionalFlatMap => {
                let mut mapped = bind(first, method("value", [self.term(receiver)?]), body);
                if form == Form::OptionalMap {
                    mapped = function("optional.of", [mapped]);
                }
                function(
                    operators::CONDITIONAL,
                    [
                        method("hasValue", [range]),
                        mapped,
                        function("optional.none", []),
                    ],
                )
            }
        })
    }
}

fn variable_names(trees: &[IdedExpr]) -> Result<Vec<&str>, Failure> {
    let names = Vec::from_iter(trees.iter().filter_map(|tree| match &tree.expr {
        ast::Expr::Ident(name) => Some(name.as_str()),
        _ => None,
    }));
    match names[..] {
        _ if names.len() < trees.len() => Err("a loop's variable must be a plain name"),
        [first, second] if first == second => Err("a loop's two variables must differ"),
        _ => Ok(names),
    }
    .map_err(|cause| Failure::Refused(cause.to_owned()))
}

fn protobuf() -> Failure {
    Failure::Unsupported("it uses a message of Protocol Buffers".to_owned())
}

fn literal<'a>(value: LiteralValue) -> Term<'a> {
    Kind::Literal(value).into()
}

fn flag<'a>(value: bool) -> Term<'a> {
    literal(LiteralValue::Boolean(value.into()))
}

fn named(name: &str) -> Term<'_> {
    Kind::Name(name).into()
}

fn list<const N: usize>(items: [Term<'_>; N]) -> Term<'_> {
    Kind::List(
        items
            .map(|value| Element {
                value,
                is_optional: false,
            })
            .into(),
    )
    .into()
}

fn looped(fold: Fold<'_>) -> Term<'_> {
    Kind::Fold(Box::new(fold)).into()
}

fn bind<'a>(name: &'a str, value: Term<'a>, body: Term<'a>) -> Term<'a> {
    Kind::Bind(name, Box::new([value, body])).into()
}

fn function<'a>(name: &str, operands: impl Into<Vec<Term<'a>>>) -> Term<'a> {
    call(name, false, operands.into())
}

fn method<'a>(name: &str, operands: impl Into<Vec<Term<'a>>>) -> Term<'a> {
    call(name, true, operands.into())
}

fn call<'a>(name: &str, is_method: bool, operands: Vec<Term<'a>>) -> Term<'a> {
    Kind::Call(Call {
        name: name.to_owned(),
        is_method,
        operands,
        overloads: Vec::new(),
    })
    .into()
}
