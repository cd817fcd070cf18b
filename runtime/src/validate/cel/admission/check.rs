//! CEL's type check.

use crd2rs_schema::spelling::{near, suggestion};

use super::declared::{Declared, Form};
use super::signatures::{self, VARIABLES};
use super::term::{Call, Element, Fold, Kind, SO_FAR, Selection, Term};
use super::ty::{Nominal, Ty, listed};
use super::unify::{Bindings, more_general};
use crate::validate::Kubernetes;
use crate::validate::cel::library::came_in;
use crate::validate::cel::program::TYPES;
use crate::validate::cel::syntax::Failure;
use crate::validate::cel::syntax::Literal;

pub(super) struct Checker<'a> {
    this: &'a Declared,
    is_old_self_optional: bool,
    kubernetes: Kubernetes,
    /// From the outermost.
    locals: Vec<(&'a str, Ty<'a>)>,
    bindings: Bindings<'a>,
    pub uses_old_self: bool,
}

impl<'a> Checker<'a> {
    pub fn new(this: &'a Declared, is_old_self_optional: bool, kubernetes: Kubernetes) -> Self {
        Self {
            this,
            is_old_self_optional,
            kubernetes,
            locals: Vec::new(),
            bindings: Bindings::default(),
            uses_old_self: false,
        }
    }

    /// Gives each term its type, and each call its overloads.
    pub fn check_whole(&mut self, whole: &mut Term<'a>) -> Result<(), Failure> {
        let outcome = self.check(whole).and_then(|_| {
            whole.walk(&mut |term| {
                term.ty = self.bindings.settled(&term.ty);
                Ok(true)
            })
        });
        match self.bindings.is_exhausted() {
            true => Err(Failure::Unsupported("its types are too large".to_owned())),
            false => outcome.map_err(Failure::Refused),
        }
    }

    fn check(&mut self, term: &mut Term<'a>) -> Result<Ty<'a>, String> {
        let ty = match &mut term.kind {
            Kind::Literal(value) => Ty::plain(type_name(value)),
            Kind::Name(name) => self.name(name)?,
            Kind::Select(owner, field, how) => self.select(owner, field, *how)?,
            Kind::Call(call) => self.call(call)?,
            Kind::List(items) => {
                let types = items
                    .iter_mut()
                    .map(|item| self.element(item))
                    .collect::<Result<_, _>>()?;
                self.joined(types).within("list")
            }
            Kind::Map(entries) => {
                let entry =
                    |(key, value): &mut (Term<'a>, _)| Ok((self.check(key)?, self.element(value)?));
                let (keys, values) = entries
                    .iter_mut()
                    .map(entry)
                    .collect::<Result<_, String>>()?;
                Ty::Named("map", vec![self.joined(keys), self.joined(values)])
            }
            Kind::Fold(fold) => self.fold(fold)?,
            Kind::Bind(name, parts) => {
                let [value, body] = &mut **parts;
                let value = self.check(value)?;
                self.locals.push((name, value));
                let ty = self.check(body)?;
                self.locals.pop();
                self.bindings.resolved(&ty)
            }
        };
        // Only to count the copy, so that a type which keeps doubling ends the check.
        self.bindings.resolved(&ty);
        term.ty = ty.clone();
        (!self.bindings.is_exhausted())
            .then_some(ty)
            .ok_or_else(String::new)
    }

    fn name(&mut self, name: &str) -> Result<Ty<'a>, String> {
        if let Some((_, ty)) = self.locals.iter().rfind(|(local, _)| *local == name) {
            return Ok(ty.clone());
        }
        self.uses_old_self |= name == "oldSelf";
        match (name, TYPES.iter().find(|known| **known == name)) {
            ("oldSelf", _) if self.is_old_self_optional => Ok(Ty::of(self.this).within("optional")),
            ("self" | "oldSelf", _) => Ok(Ty::of(self.this)),
            (_, Some(name)) => Ok(Ty::plain(name).within("type")),
            (_, None) => {
                let known = self
                    .locals
                    .iter()
                    .map(|(local, _)| *local)
                    .chain(["self", "oldSelf"]);
                Err(format!("unknown name `{name}`{}", suggestion(name, known)))
            }
        }
    }

    fn select(
        &mut self,
        owner: &mut Term<'a>,
        field: &str,
        how: Selection,
    ) -> Result<Ty<'a>, String> {
        let outer = self.check(owner)?;
        let outer = self.bindings.resolved(&outer);
        let ty = match outer.present().unwrap_or(&outer) {
            Ty::Named("map", parameters) => parameters[1].clone(),
            Ty::Object(Nominal(object)) => Ty::of(
                object
                    .selected(field)
                    .ok_or_else(|| missing(object, field))?,
            ),
            unknown @ (Ty::Dyn | Ty::Variable(_)) => self.made_dynamic(unknown),
            other => {
                return Err(format!(
                    "it reads the field {field:?} of {other}, which has none"
                ));
            }
        };
        Ok(match how {
            Selection::Test => Ty::plain("bool"),
            Selection::Plain if outer.present().is_none() => ty,
            _ => ty.within("optional"),
        })
    }

    fn made_dynamic(&mut self, unknown: &Ty<'a>) -> Ty<'a> {
        self.bindings.fit_one(&Ty::Dyn, unknown);
        Ty::Dyn
    }

    fn call(&mut self, call: &mut Call<'a>) -> Result<Ty<'a>, String> {
        // The receiver comes last.
        let (receiver, arguments) = call.operands.split_at_mut(usize::from(call.is_method));
        for operand in arguments.iter_mut().chain(receiver) {
            self.check(operand)?;
        }
        let given = Vec::from_iter(call.operands.iter().map(|operand| operand.ty.clone()));
        self.check_version(&call.name)?;
        let mut result = None;
        for overload in signatures::overloads(&call.name, call.is_method) {
            let first = self.bindings.reserve(VARIABLES);
            let wanted = Vec::from_iter(overload.operands.iter().map(|ty| renumbered(ty, first)));
            if self.bindings.fit(&given, &wanted) {
                call.overloads.push(overload);
                let own = self.bindings.resolved(&renumbered(&overload.result, first));
                result = Some(if result.is_none_or(|other| other == own) {
                    own
                } else {
                    Ty::Dyn
                });
            }
        }
        result.ok_or_else(|| {
            no_overload(
                call,
                &Vec::from_iter(given.iter().map(|ty| self.bindings.settled(ty))),
            )
        })
    }

    fn check_version(&self, name: &str) -> Result<(), String> {
        let name = if name == "@sort_by" { "sortBy" } else { name };
        match came_in(name).filter(|minor| !self.kubernetes.offers_what_came_in(*minor)) {
            Some(minor) => Err(format!(
                "it uses `{name}`, which a new CRD has from Kubernetes 1.{} on",
                minor + 1
            )),
            None => Ok(()),
        }
    }

    fn element(&mut self, element: &mut Element<'a>) -> Result<Ty<'a>, String> {
        let ty = self.check(&mut element.value)?;
        match ty.present() {
            Some(present) if element.is_optional => Ok(present.clone()),
            None if element.is_optional && ty != Ty::Dyn => {
                Err(format!("`?` needs an optional, and not {ty}"))
            }
            _ => Ok(ty),
        }
    }

    /// The type of a literal's elements.
    fn joined(&mut self, types: Vec<Ty<'a>>) -> Ty<'a> {
        let join = |a, b| {
            if self.bindings.fit_one(&a, &b) {
                more_general(a, b)
            } else {
                Ty::Dyn
            }
        };
        types
            .into_iter()
            .reduce(join)
            .unwrap_or_else(|| self.bindings.fresh())
    }

    fn fold(&mut self, fold: &mut Fold<'a>) -> Result<Ty<'a>, String> {
        let (range, so_far) = (self.check(&mut fold.range)?, self.check(&mut fold.start)?);
        let variables = match self.bindings.resolved(&range) {
            Ty::Named("list", item) if fold.variables.len() == 1 => item,
            Ty::Named("list", item) => [vec![Ty::plain("int")], item].concat(),
            Ty::Named("map", key_and_value) => key_and_value,
            unknown @ (Ty::Dyn | Ty::Variable(_)) => vec![self.made_dynamic(&unknown); 2],
            other => {
                return Err(format!(
                    "it loops over {other}, which is no list and no map"
                ));
            }
        };
        let outer = self.locals.len();
        self.locals.push((SO_FAR, so_far.clone()));
        self.locals
            .extend(fold.variables.iter().copied().zip(variables));
        self.check(&mut fold.condition)?;
        let step = self.check(&mut fold.step)?;
        if !self.bindings.fit_one(&so_far, &step) {
            return Err(format!(
                "a loop's step gives {step}, and must give {so_far}"
            ));
        }
        self.locals.truncate(outer + 1);
        let result = self.check(&mut fold.result)?;
        self.locals.pop();
        Ok(self.bindings.resolved(&result))
    }
}

fn type_name(literal: &Literal) -> &'static str {
    match literal {
        Literal::Null => "null",
        Literal::Bool(_) => "bool",
        Literal::Int(_) => "int",
        Literal::Uint(_) => "uint",
        Literal::Double(_) => "double",
        Literal::Text(_) => "string",
        Literal::Bytes(_) => "bytes",
    }
}

/// A signature's type, with variables of its own from `first` on.
fn renumbered<'a>(ty: &Ty<'a>, first: usize) -> Ty<'a> {
    match ty {
        Ty::Variable(variable) => Ty::Variable(first + variable),
        Ty::Named(name, parameters) => Ty::Named(
            name,
            parameters.iter().map(|ty| renumbered(ty, first)).collect(),
        ),
        _ => ty.clone(),
    }
}

fn missing(object: &Declared, field: &str) -> String {
    let known = match &object.form {
        Form::Object(fields) => Some(near(field, fields)),
        _ => None,
    };
    let hint = suggestion(field, known.into_iter().flatten());
    format!("it reads the field {field:?}, which the schema does not have or gives no type{hint}")
}

fn no_overload(call: &Call, given: &[Ty]) -> String {
    let name = call.name.trim_matches(['_', '@']).replace('_', "");
    if signatures::overloads(&call.name, call.is_method).is_empty() {
        return match (
            signatures::overloads(&call.name, !call.is_method),
            call.is_method,
        ) {
            ([], _) => format!(
                "unknown function `{name}`{}",
                suggestion(&name, signatures::names())
            ),
            (_, true) => format!("`{name}` is no method; write `{name}(value)`"),
            (_, false) => format!("`{name}` is a method; write `value.{name}(...)`"),
        };
    }
    let hint = match given {
        [a, b] if a.to_string() == b.to_string() && a != b => {
            "; objects at two places of a schema have different types"
        }
        [_, null] if null.name() == "null" => "; `has(self.field)` says whether a field is set",
        _ => "",
    };
    format!("`{name}` does not take ({}){hint}", listed(given))
}
