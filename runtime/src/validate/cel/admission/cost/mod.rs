//! The server's estimate of the most that an expression can cost.

mod calls;
mod extent;
mod trail;

use std::cell::RefCell;
use std::cmp::Reverse;

use crd2rs_schema::FieldPath;

use self::calls::{LIST_COST, Operands};
use self::extent::{Entries, Size, UNKNOWN, sum};
use self::trail::{Step, Trail};
use super::declared::{Bound, Declared};
use super::signatures::Cost;
use super::term::{Call, Element, Fold, Kind, SO_FAR, Selection, Term};
use crate::validate::Kubernetes;
use crate::validate::cel::syntax::Literal;

const MAP_COST: u64 = 30;
/// How many of the largest values are tried as the cause of a high cost.
const SUSPECTS: usize = 16;

pub(super) fn estimate(term: &Term, this: &Declared, kubernetes: Kubernetes) -> u64 {
    Estimator::new(this, &[], kubernetes).value(term).cost
}

/// The bounds that account for much of the cost, the weightiest first.
pub(super) fn levers(
    term: &Term,
    this: &Declared,
    kubernetes: Kubernetes,
) -> Vec<(FieldPath, Bound)> {
    let mut whole = Estimator::new(this, &[], kubernetes);
    whole.value(term);
    let mut suspects = whole.consulted.into_inner();
    suspects.sort_by_key(|node| (Reverse(node.size), std::ptr::from_ref(*node)));
    suspects.dedup_by_key(|node| std::ptr::from_ref(*node));
    suspects.truncate(SUSPECTS);
    // With only one of them as large as it is, so that a sum of large parts hides none.
    let cost_with = |small: &[&Declared]| Estimator::new(this, small, kubernetes).value(term).cost;
    let (least, all) = (cost_with(&suspects), cost_with(&[]));
    let mut levers = Vec::new();
    for (index, node) in suspects.iter().enumerate() {
        let alone = cost_with(&[&suspects[..index], &suspects[index + 1..]].concat());
        let without = cost_with(&[node]);
        if without < all - all / 10 || (alone - least.min(alone) > all / 10 && least < all / 2) {
            let way = this.way_back_from(node).into_iter().flatten().rev();
            levers.extend(node.bound.map(|bound| (without, way.collect(), bound)));
        }
    }
    levers.sort_by(|a: &(_, FieldPath, _), b| (a.0, &a.1).cmp(&(b.0, &b.1)));
    levers
        .into_iter()
        .map(|(_, path, bound)| (path, bound))
        .collect()
}

/// What is known of a term's value.
#[derive(Clone, Default)]
struct Value<'a> {
    cost: u64,
    trail: Trail<'a>,
    /// It counts before the schema's.
    own_size: Option<Size>,
    /// It counts if the schema has none.
    fallback_size: Option<Size>,
    entries: Option<Entries>,
}

struct Estimator<'a> {
    this: &'a Declared,
    /// The nodes that are taken to have the size 1.
    small: &'a [&'a Declared],
    kubernetes: Kubernetes,
    locals: Vec<(&'a str, Value<'a>)>,
    /// The nodes with a bound whose size was asked for.
    consulted: RefCell<Vec<&'a Declared>>,
}

impl<'a> Estimator<'a> {
    fn new(this: &'a Declared, small: &'a [&'a Declared], kubernetes: Kubernetes) -> Self {
        Self {
            this,
            small,
            kubernetes,
            locals: Vec::new(),
            consulted: RefCell::default(),
        }
    }

    fn declared_size(&self, trail: &Trail) -> Option<Size> {
        let node = trail.end(self.this)?;
        self.consulted.borrow_mut().extend(node.bound.map(|_| node));
        let is_small = self.small.iter().any(|other| std::ptr::eq(*other, node));
        Some(Size::up_to(if is_small {
            node.size.min(1)
        } else {
            node.size
        }))
    }

    fn size(&self, value: &Value) -> Option<Size> {
        (value.own_size)
            .or_else(|| self.declared_size(&value.trail))
            .or(value.fallback_size)
    }

    /// A term's value, with the size that it has before any later term can change its trail.
    fn measured(&mut self, term: &'a Term) -> Value<'a> {
        let value = self.value(term);
        Value {
            own_size: self.size(&value),
            ..value
        }
    }

    fn value(&mut self, term: &'a Term) -> Value<'a> {
        let mut value = match &term.kind {
            Kind::Literal(literal) => Value {
                own_size: Some(Size::exactly(length(literal))),
                ..Value::default()
            },
            Kind::Name(name) => match self.locals.iter().rfind(|(local, _)| local == name) {
                Some((_, local)) => Value {
                    cost: 1,
                    ..local.clone()
                },
                None => Value {
                    cost: 1,
                    trail: Trail::default().then(Step::Field(name)),
                    ..Value::default()
                },
            },
            Kind::Select(owner, field, how) => self.select(owner, field, *how),
            Kind::Call(call) => self.call(call, term.ty.is_scalar()),
            Kind::List(items) => self.built(LIST_COST, items.iter().map(|item| (None, item))),
            Kind::Map(entries) => self.built(
                MAP_COST,
                entries.iter().map(|(key, value)| (Some(key), value)),
            ),
            Kind::Fold(fold) => self.fold(fold),
            Kind::Bind(name, parts) => {
                let cost = self.declare(name, &parts[0]);
                let body = self.measured(&parts[1]);
                self.locals.pop();
                // The server has it as a loop over an empty list.
                Value {
                    cost: sum([LIST_COST, cost, body.cost]),
                    trail: Trail::default(),
                    ..body
                }
            }
        };
        if term.ty.is_scalar() {
            value.fallback_size = Some(Size::exactly(1));
        }
        value
    }

    /// Makes the term a local, and gives its cost.
    fn declare(&mut self, name: &'a str, term: &'a Term) -> u64 {
        let value = self.measured(term);
        let cost = value.cost;
        self.locals.push((
            name,
            Value {
                own_size: None,
                fallback_size: value.own_size,
                ..value
            },
        ));
        cost
    }

    fn select(&mut self, owner: &'a Term, field: &'a str, how: Selection) -> Value<'a> {
        let outer = self.value(owner);
        let (own, trail) = match how {
            Selection::Test => (0, Trail::default()),
            Selection::Optional => (1, Trail::default()),
            Selection::Plain => (
                u64::from(matches!(owner.ty.name(), "map" | "object")),
                outer.trail.then(Step::Field(field)),
            ),
        };
        Value {
            cost: sum([outer.cost, own]),
            trail,
            ..Value::default()
        }
    }

    fn built(
        &mut self,
        base: u64,
        elements: impl ExactSizeIterator<Item = (Option<&'a Term<'a>>, &'a Element<'a>)>,
    ) -> Value<'a> {
        let (count, mut cost) = (elements.len() as u64, base);
        let mut sizes = [None, None];
        for (key, element) in elements {
            for (size, term) in sizes.iter_mut().zip([key, Some(&element.value)]) {
                let Some(value) = term.map(|term| self.measured(term)) else {
                    continue;
                };
                let own = value.own_size.unwrap_or(Size::up_to(UNKNOWN));
                (cost, *size) = (
                    sum([cost, value.cost]),
                    Some(size.map_or(own, |others| own.or(others))),
                );
            }
        }
        let is_list = base == LIST_COST;
        let [key, value] = sizes.map(|size| size.unwrap_or(Size::exactly(0)));
        Value {
            cost,
            own_size: Some(Size::exactly(count)),
            entries: Some(Entries {
                is_list,
                key: if is_list { Size::exactly(1) } else { key },
                value,
            }),
            ..Value::default()
        }
    }

    fn call(&mut self, call: &'a Call, is_scalar: bool) -> Value<'a> {
        // The receiver comes last.
        let (receiver, arguments) = call.operands.split_at(usize::from(call.is_method));
        let mut values = Vec::from_iter(
            arguments
                .iter()
                .chain(receiver)
                .map(|operand| self.measured(operand)),
        );
        values.rotate_right(receiver.len());
        let item_size = || {
            let trail = Some(&values[0].trail).filter(|trail| !trail.is_empty());
            let size =
                trail.and_then(|trail| self.declared_size(&trail.copied().then(Step::Element)));
            size.map_or(UNKNOWN, |size| size.most)
        };
        let sizes = Vec::from_iter(values.iter().map(|value| value.own_size));
        let operands = Operands {
            terms: &call.operands,
            sizes: &sizes,
            item_size: &item_size,
        };

        let mut result = Value {
            fallback_size: is_scalar.then_some(Size::exactly(1)),
            ..Value::default()
        };
        for overload in &call.overloads {
            let (cost, size) = calls::price(overload, &operands, self.kubernetes);
            result.cost = result.cost.max(cost);
            result.own_size = result.own_size.into_iter().chain(size).reduce(Size::or);
            match overload.cost {
                Cost::Index => {
                    result.own_size = values[0].entries.map(|entries| entries.value);
                    result.trail = values[0].trail.then(Step::Element);
                }
                Cost::Choice => {
                    result.entries = Entries::of_both(values[1].entries, values[2].entries)
                }
                Cost::Append | Cost::Concatenation => {
                    result.entries = Entries::of_both(values[0].entries, values[1].entries)
                }
                Cost::SameSize => result.entries = values[0].entries,
                _ => {}
            }
            result.own_size = self.size(&result);
        }
        let of_operands = match &values[..] {
            [test, then, otherwise] if call.overloads[0].cost == Cost::Choice => {
                sum([test.cost, then.cost.max(otherwise.cost)])
            }
            all => all.iter().fold(0, |cost, value| sum([cost, value.cost])),
        };
        Value {
            cost: sum([result.cost, of_operands]),
            ..result
        }
    }

    fn fold(&mut self, fold: &'a Fold) -> Value<'a> {
        let (range, outer) = (self.value(&fold.range), self.locals.len());
        let start = self.declare(SO_FAR, &fold.start);
        let is_list = range
            .entries
            .map_or(fold.range.ty.name() == "list", |entries| entries.is_list);
        let key = (
            if is_list {
                Step::Field("@index")
            } else {
                Step::Key
            },
            range.entries.map(|entries| entries.key),
        );
        let element = (Step::Element, range.entries.map(|entries| entries.value));
        let roles = if is_list && fold.variables.len() == 1 {
            [element; 2]
        } else {
            [key, element]
        };
        for (name, (step, fallback_size)) in fold.variables.iter().zip(roles) {
            self.locals.push((
                name,
                Value {
                    trail: range.trail.then(step),
                    fallback_size,
                    ..Value::default()
                },
            ));
        }
        let (condition, step) = (self.value(&fold.condition), self.value(&fold.step));
        self.locals.truncate(outer + 1);
        let result = self.value(&fold.result);
        self.locals.pop();

        let turns = self.size(&range).unwrap_or(Size::up_to(UNKNOWN));
        let of_turns = turns.most.saturating_mul(sum([condition.cost, step.cost]));
        let gathers = !matches!(fold.start.kind, Kind::Literal(_));
        Value {
            cost: sum([range.cost, start, result.cost, of_turns]),
            own_size: Some(if gathers { turns } else { Size::exactly(1) }),
            entries: step.entries.filter(|_| gathers),
            ..Value::default()
        }
    }
}

fn length(literal: &Literal) -> u64 {
    match literal {
        Literal::Text(text) => text.chars().count() as u64,
        Literal::Bytes(bytes) => bytes.len() as u64,
        _ => 1,
    }
}
