//! What is known of the types that are being inferred.

use std::cell::Cell;

use super::ty::Ty;

/// A short rule can build a type that doubles at each step.
const MAX_STEPS: usize = 2_000_000;

#[derive(Default)]
pub(super) struct Bindings<'d> {
    values: Vec<Option<Ty<'d>>>,
    /// What each variable was before the current attempt changed it.
    undo: Vec<(usize, Option<Ty<'d>>)>,
    steps: Cell<usize>,
}

impl<'d> Bindings<'d> {
    /// Makes this many variables, and gives the number of the first.
    pub fn reserve(&mut self, count: usize) -> usize {
        self.values.resize(self.values.len() + count, None);
        self.values.len() - count
    }

    pub fn fresh(&mut self) -> Ty<'d> {
        Ty::Variable(self.reserve(1))
    }

    /// From then on, no answer means anything.
    pub fn is_exhausted(&self) -> bool {
        self.steps.get() > MAX_STEPS
    }

    fn step(&self) -> bool {
        self.steps.set(self.steps.get() + 1);
        !self.is_exhausted()
    }

    /// Whether each type fits its partner. Nothing is learnt unless all do.
    pub fn fit(&mut self, given: &[Ty<'d>], wanted: &[Ty<'d>]) -> bool {
        self.undo.clear();
        let fits = self.all_fit(given, wanted);
        while !fits && let Some((variable, earlier)) = self.undo.pop() {
            self.values[variable] = earlier;
        }
        fits
    }

    pub fn fit_one(&mut self, given: &Ty<'d>, wanted: &Ty<'d>) -> bool {
        self.fit(std::slice::from_ref(given), std::slice::from_ref(wanted))
    }

    fn all_fit(&mut self, given: &[Ty<'d>], wanted: &[Ty<'d>]) -> bool {
        given.len() == wanted.len() && given.iter().zip(wanted).all(|(a, b)| self.fits(a, b))
    }

    fn fits(&mut self, a: &Ty<'d>, b: &Ty<'d>) -> bool {
        if !self.step() {
            return false;
        }
        for (one, other) in [(b, a), (a, b)] {
            if let Ty::Variable(variable) = one
                && let Some(answer) = self.bind(*variable, other)
            {
                return answer;
            }
        }
        match (a, b) {
            (Ty::Variable(_), _) => false,
            (Ty::Dyn, _) | (_, Ty::Dyn) => true,
            (Ty::Named("null", _), other) | (other, Ty::Named("null", _)) => other.is_nullable(),
            (Ty::Named("type", _), Ty::Named("type", _)) => true,
            (Ty::Named(x, left), Ty::Named(y, right)) => x == y && self.all_fit(left, right),
            _ => a == b,
        }
    }

    /// `None` if the variable is free, but would have to hold itself.
    fn bind(&mut self, variable: usize, ty: &Ty<'d>) -> Option<bool> {
        let value = match self.values[variable].clone() {
            _ if *ty == Ty::Variable(variable) => return Some(true),
            Some(known) if known == *ty => return Some(true),
            Some(known) if !self.fits(ty, &known) => return Some(false),
            Some(known) => more_general(ty.clone(), known),
            None if self.occurs(variable, ty) => return None,
            None => ty.clone(),
        };
        if !self.occurs(variable, &value) {
            self.undo
                .push((variable, self.values[variable].replace(value)));
        }
        Some(true)
    }

    fn occurs(&self, variable: usize, ty: &Ty) -> bool {
        match ty {
            _ if !self.step() => true,
            Ty::Variable(other) if *other == variable => true,
            Ty::Variable(other) => self.values[*other]
                .as_ref()
                .is_some_and(|ty| self.occurs(variable, ty)),
            _ => ty.parameters().iter().any(|ty| self.occurs(variable, ty)),
        }
    }

    /// The type with all that is known of its variables.
    pub fn resolved(&self, ty: &Ty<'d>) -> Ty<'d> {
        self.substitute(ty, Ty::Variable)
    }

    /// The type with `dyn` for each variable that is still free.
    pub fn settled(&self, ty: &Ty<'d>) -> Ty<'d> {
        self.substitute(ty, |_| Ty::Dyn)
    }

    fn substitute(&self, ty: &Ty<'d>, free: fn(usize) -> Ty<'d>) -> Ty<'d> {
        match ty {
            _ if !self.step() => Ty::Dyn,
            Ty::Variable(variable) => match &self.values[*variable] {
                Some(value) => self.substitute(value, free),
                None => free(*variable),
            },
            Ty::Named(name, parameters) => Ty::Named(
                name,
                parameters
                    .iter()
                    .map(|ty| self.substitute(ty, free))
                    .collect(),
            ),
            Ty::Dyn | Ty::Object(_) => ty.clone(),
        }
    }
}

/// Of two types that fit each other, the one that says less.
pub(super) fn more_general<'d>(a: Ty<'d>, b: Ty<'d>) -> Ty<'d> {
    if says_no_more(&a, &b) { a } else { b }
}

fn says_no_more(a: &Ty, b: &Ty) -> bool {
    match (a, b) {
        (Ty::Dyn | Ty::Variable(_), _) | (Ty::Named("type", _), Ty::Named("type", _)) => true,
        (Ty::Named(x, left), Ty::Named(y, right)) => {
            x == y && left.iter().zip(right).all(|(a, b)| says_no_more(a, b))
        }
        _ => a == b,
    }
}
