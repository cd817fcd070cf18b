//! The type of an expression.

use std::fmt;

use super::declared::{Declared, Form};

#[derive(Clone, PartialEq)]
pub(super) enum Ty<'d> {
    /// It is known only when the rule runs.
    Dyn,
    /// It is still to be inferred.
    Variable(usize),
    /// Such as `int`, or `list` with the type of its items.
    Named(&'static str, Vec<Self>),
    Object(Nominal<'d>),
}

/// Each object of a schema is a type of its own, whatever its fields are.
#[derive(Clone, Copy)]
pub(super) struct Nominal<'d>(pub &'d Declared);

impl PartialEq for Nominal<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<'d> Ty<'d> {
    pub fn plain(name: &'static str) -> Self {
        Self::Named(name, Vec::new())
    }

    pub fn of(declared: &'d Declared) -> Self {
        match &declared.form {
            Form::Scalar(name) => Self::plain(name),
            Form::IntOrString => Self::Dyn,
            Form::List(items) => Self::of(items).within("list"),
            Form::Map(values) => Self::Named("map", vec![Self::plain("string"), Self::of(values)]),
            Form::Object(_) => Self::Object(Nominal(declared)),
        }
    }

    /// Such as a `list` or an `optional` of this type.
    pub fn within(self, name: &'static str) -> Self {
        Self::Named(name, vec![self])
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Dyn | Self::Variable(_) => "dyn",
            Self::Named(name, _) => name,
            Self::Object(_) => "object",
        }
    }

    pub fn parameters(&self) -> &[Self] {
        match self {
            Self::Named(_, parameters) => parameters,
            _ => &[],
        }
    }

    /// What an optional holds.
    pub fn present(&self) -> Option<&Self> {
        self.parameters()
            .first()
            .filter(|_| self.name() == "optional")
    }

    /// Whether `null` is one of its values.
    pub fn is_nullable(&self) -> bool {
        let never = [
            "bool", "bytes", "double", "int", "list", "map", "string", "type", "uint",
        ];
        !never.contains(&self.name())
    }

    /// Whether all its values have one size.
    pub fn is_scalar(&self) -> bool {
        let scalars = ["bool", "double", "duration", "int", "timestamp", "uint"];
        self.present()
            .map_or(scalars.contains(&self.name()), Self::is_scalar)
    }
}

impl fmt::Display for Ty<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        match self.parameters() {
            [] => Ok(()),
            parameters => write!(f, "<{}>", listed(parameters)),
        }
    }
}

pub(super) fn listed(types: &[Ty]) -> String {
    Vec::from_iter(types.iter().map(Ty::to_string)).join(", ")
}
