//! The macros that bind variables: `all`, `map`, `transformMap` and the rest.

use std::rc::Rc;

use super::evaluate::{Evaluation, decide};
use super::expr::{Form, Loop};
use super::fault::Fault;
use super::index::Index;
use super::library;
use super::value::{Outcome, Val};
use crate::validate::message::quoted;

/// The first variable's value, and the second's if there is one.
type Binding<'a> = (Val<'a>, Option<Val<'a>>);

impl Loop {
    pub(super) fn run<'a>(&'a self, evaluation: &mut Evaluation<'a>) -> Outcome<'a> {
        let bindings = self.bindings(evaluation.value(&self.range)?)?;
        evaluation.budget.work(bindings.len())?;
        if matches!(self.form, Form::All | Form::Exists) {
            let tests = bindings.iter().map(|binding| {
                let value = self.step(evaluation, binding)?;
                value.ok_or(Fault::NoOverload)?.as_bool()
            });
            return decide(tests, self.form == Form::Exists);
        }
        let mut results = Vec::with_capacity(bindings.len());
        for binding in bindings {
            let value = self.step(evaluation, &binding)?;
            if let (Form::MapEntries | Form::SortBy, Some(compared)) = (self.form, &value) {
                evaluation.budget.visit(compared)?;
            }
            results.extend(value.map(|value| (binding.0, value)));
        }
        self.gather(results)
    }

    fn bindings<'a>(&self, range: Val<'a>) -> Result<Vec<Binding<'a>>, Fault> {
        match range {
            Val::Optional(value) => Ok(Vec::from_iter(
                value.map(|value| (Rc::unwrap_or_clone(value), None)),
            )),
            Val::List(list) if !self.has_two_variables => {
                list.iter().map(|item| Ok((item?, None))).collect()
            }
            _ => {
                let bind = |(key, value)| (key, self.has_two_variables.then_some(value));
                Ok(range.entries()?.into_iter().map(bind).collect())
            }
        }
    }

    /// The body's value, unless the filter skips it.
    fn step<'a>(
        &'a self,
        evaluation: &mut Evaluation<'a>,
        (first, second): &Binding<'a>,
    ) -> Result<Option<Val<'a>>, Fault> {
        // Each turn costs the server at least this.
        evaluation.budget.charge(1)?;
        let outer = evaluation.locals.len();
        evaluation.locals.push(first.clone());
        evaluation.locals.extend(second.clone());
        let is_kept = self
            .filter
            .as_ref()
            .map_or(Ok(true), |filter| evaluation.test(filter));
        let value =
            is_kept.and_then(|is_kept| is_kept.then(|| evaluation.value(&self.body)).transpose());
        evaluation.locals.truncate(outer);
        value
    }

    /// `results` pairs the first variable with the body's value.
    fn gather<'a>(&self, mut results: Vec<(Val<'a>, Val<'a>)>) -> Outcome<'a> {
        Ok(match self.form {
            Form::All | Form::Exists => return Err(Fault::NoOverload),
            Form::ExistsOne => Val::Bool(passing(results)?.len() == 1),
            Form::Filter => Val::list(passing(results)?),
            Form::List => Val::list(results.into_iter().map(|(_, value)| value)),
            Form::Map => Val::Map(Rc::new(results)),
            Form::MapEntries => merge(results)?,
            Form::SortBy => library::sort_by_key(results)?,
            Form::OptionalMap => Val::optional(results.pop().map(|(_, value)| value)),
            Form::OptionalFlatMap => results
                .pop()
                .map_or(Val::Optional(None), |(_, value)| value),
        })
    }
}

fn passing<'a>(results: Vec<(Val<'a>, Val<'a>)>) -> Result<Vec<Val<'a>>, Fault> {
    let mut items = Vec::new();
    for (item, test) in results {
        items.extend(test.as_bool()?.then_some(item));
    }
    Ok(items)
}

fn merge<'a>(results: Vec<(Val<'a>, Val<'a>)>) -> Outcome<'a> {
    let mut merged: Vec<(Val, Val)> = Vec::new();
    let mut keys = Index::default();
    for (_, map) in results {
        for (key, value) in map.entries()? {
            if keys.find(&key, |at| &merged[at].0).is_some() {
                let key = library::to_text(&key)?;
                return Err(Fault::about((
                    "insert failed: key ",
                    quoted(key),
                    " already exists",
                )));
            }
            keys.add(&key, merged.len());
            merged.push((key, value));
        }
    }
    Ok(Val::Map(Rc::new(merged)))
}
