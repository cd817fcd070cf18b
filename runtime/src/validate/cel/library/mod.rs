//! The functions that the API server gives to rules, one module for each of its libraries.

mod bounds;
mod conversions;
mod duration;
mod formats;
mod lists;
mod network;
mod operators;
mod optionals;
mod patterns;
mod printf;
mod quantity;
mod strings;
mod time;
mod url;
mod versions;

pub(super) use conversions::to_text;
pub(super) use lists::sort_by_key;
pub(super) use patterns::compile as compile_pattern;

use super::fault::Fault;
use super::value::{Outcome, Val};

/// A method's receiver is the first argument.
type Call = for<'a> fn(&str, &[Val<'a>]) -> Outcome<'a>;

const LIBRARIES: &[(&[&str], Call)] = &[
    (operators::NAMES, operators::call),
    (conversions::NAMES, conversions::call),
    (optionals::NAMES, optionals::call),
    (strings::NAMES, strings::call),
    (patterns::NAMES, patterns::call),
    (lists::NAMES, lists::call),
    (time::NAMES, time::call),
    (duration::NAMES, duration::call),
    (url::NAMES, url::call),
    (network::NAMES, network::call),
    (quantity::NAMES, quantity::call),
    (versions::NAMES, versions::call),
    (formats::NAMES, formats::call),
];

/// The minor version of Kubernetes that brought a function or a macro, unless every known one has it.
pub(super) fn came_in(name: &str) -> Option<u32> {
    match name {
        "isSemver" | "semver" => Some(33),
        "distinct" | "flatten" | "lists.range" | "reverse" | "slice" | "sort" | "sortBy" => {
            Some(34)
        }
        "includes" => Some(37),
        _ => None,
    }
}

/// A name, and each library that has overloads of it.
pub(super) struct Function {
    pub(super) name: &'static str,
    libraries: Vec<Call>,
}

pub(super) fn find(name: &str) -> Option<Function> {
    let (names, libraries): (Vec<&str>, _) = (LIBRARIES.iter())
        .filter_map(|(names, call)| Some((*names.iter().find(|known| **known == name)?, *call)))
        .unzip();
    let name = names.first()?;
    Some(Function { name, libraries })
}

impl Function {
    pub(super) fn takes_pattern(&self) -> bool {
        patterns::NAMES.contains(&self.name)
    }

    pub(super) fn call<'a>(&self, arguments: &[Val<'a>]) -> Outcome<'a> {
        (self.libraries.iter().map(|call| call(self.name, arguments)))
            .find(|outcome| !matches!(outcome, Err(Fault::NoOverload)))
            .unwrap_or(Err(Fault::NoOverload))
    }
}
