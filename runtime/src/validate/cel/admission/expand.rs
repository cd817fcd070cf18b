//! Writes out the macros of a syntax tree.

use super::signatures;
use super::term::{Call, Element, Fold, Kind, SO_FAR, Selection, Term};
use crate::validate::cel::expr::Form;
use crate::validate::cel::program::TYPES;
use crate::validate::cel::syntax::{self, Entry, Failure, Literal, MAX_DEPTH, Tree, operators};

/// `optMap` repeats its receiver, so a chain of them doubles at each link.
const MAX_TERMS: usize = 200_000;

pub(super) fn term<'a>(tree: &'a Tree) -> Result<Term<'a>, Failure> {
    Expander::default().term(tree)
}

#[derive(Default)]
struct Expander {
    depth: u16,
    terms: usize,
}

impl Expander {
    fn term<'a>(&mut self, tree: &'a Tree) -> Result<Term<'a>, Failure> {
        (self.depth, self.terms) = (self.depth + 1, self.terms + 1);
        if self.depth > MAX_DEPTH || self.terms > MAX_TERMS {
            return Err(Failure::Unsupported("it is too large".to_owned()));
        }
        let term = match tree {
            Tree::Literal(value) => literal(value.clone()),
            Tree::Name(name) => named(name),
            Tree::Select(owner, field) => match tree.dotted_name() {
                Some(name) if let Some(known) = TYPES.iter().find(|known| **known == name) => {
                    named(known)
                }
                Some(name) if name.starts_with("google.protobuf.") => return Err(protobuf()),
                _ => self.select(owner, field, Selection::Plain)?,
            },
            Tree::OptionalSelect(owner, field) => self.select(owner, field, Selection::Optional)?,
            Tree::Call(call) => self.call(call)?,
            Tree::List(items) => Kind::List(
                items
                    .iter()
                    .map(|item| self.element(item))
                    .collect::<Result<_, _>>()?,
            )
            .into(),
            Tree::Map(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, entry)| Ok((self.term(key)?, self.element(entry)?)));
                Kind::Map(entries.collect::<Result<_, _>>()?).into()
            }
            Tree::Message => return Err(protobuf()),
        };
        self.depth -= 1;
        Ok(term)
    }

    fn terms<'a>(
        &mut self,
        trees: impl IntoIterator<Item = &'a Tree<'a>>,
    ) -> Result<Vec<Term<'a>>, Failure> {
        trees.into_iter().map(|tree| self.term(tree)).collect()
    }

    fn element<'a>(&mut self, entry: &'a Entry) -> Result<Element<'a>, Failure> {
        Ok(Element {
            value: self.term(&entry.value)?,
            is_optional: entry.is_optional,
        })
    }

    fn select<'a>(
        &mut self,
        owner: &'a Tree,
        field: &'a str,
        how: Selection,
    ) -> Result<Term<'a>, Failure> {
        Ok(Kind::Select(Box::new(self.term(owner)?), field, how).into())
    }

    fn call<'a>(&mut self, tree: &'a syntax::Call) -> Result<Term<'a>, Failure> {
        let name = tree.name;
        let Some(receiver) = tree.receiver.as_deref() else {
            return match (name, &tree.arguments[..]) {
                ("has", [Tree::Select(owner, field)]) => self.select(owner, field, Selection::Test),
                ("has", [_]) => Err(Failure::Refused(
                    "`has` needs a field, as in `has(self.a)`".to_owned(),
                )),
                _ => Ok(function(name, self.terms(&tree.arguments)?)),
            };
        };
        if let Some((form, variables)) = Form::of(name, tree.arguments.len()) {
            let (names, steps) = tree.arguments.split_at(variables);
            return self.written_out(form, receiver, variable_names(names)?, steps);
        }
        match receiver
            .dotted_name()
            .map(|namespace| format!("{namespace}.{name}"))
        {
            Some(name) if !signatures::overloads(&name, false).is_empty() => {
                Ok(function(&name, self.terms(&tree.arguments)?))
            }
            _ => Ok(method(
                name,
                self.terms([receiver].into_iter().chain(&tree.arguments))?,
            )),
        }
    }

    /// `steps` are perhaps a filter, and then the body.
    fn written_out<'a>(
        &mut self,
        form: Form,
        receiver: &'a Tree,
        variables: Vec<&'a str>,
        steps: &'a [Tree],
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
        let (one, map) = (|| literal(Literal::Int(1)), Kind::Map(Vec::new()).into());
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
                    literal(Literal::Int(0)),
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

fn variable_names<'a>(trees: &'a [Tree]) -> Result<Vec<&'a str>, Failure> {
    let names = Vec::from_iter(trees.iter().filter_map(|tree| match tree {
        Tree::Name(name) => Some(*name),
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

fn literal<'a>(value: Literal) -> Term<'a> {
    Kind::Literal(value).into()
}

fn flag<'a>(value: bool) -> Term<'a> {
    literal(Literal::Bool(value))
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
