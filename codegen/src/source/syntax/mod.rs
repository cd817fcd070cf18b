//! Text to values, as kubectl reads it.

mod builder;
#[cfg(any(test, fuzzing))]
mod comparison;
mod everyday;
mod go_yaml;
mod json;
mod kubectl;
mod libyaml;
mod outline;
mod problem;
mod remark;
mod scalar;
mod tree;

pub(super) use self::builder::{Parsed, Span};
#[cfg(fuzzing)]
pub use self::comparison::readers_agree;
pub(super) use self::kubectl::{document_at, documents};
pub(super) use self::outline::Outline;
pub(super) use self::problem::Problem;
pub(crate) use self::remark::Oddity;
pub(super) use self::remark::Remark;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::limits;

    #[test]
    fn a_list_weighs_at_least_the_memory_that_it_takes() {
        let count = 1000;
        let text = format!("[{}]", vec!["[1]"; count].join(","));
        let documents = documents::<serde_json::Value>(&text).ok().unwrap();
        let lists = documents[0].root.as_array().unwrap();
        let inner = lists.iter().map(|list| list.as_array().unwrap().capacity());
        let slots = lists.capacity() + inner.sum::<usize>();
        assert!(slots * size_of::<serde_json::Value>() <= limits::weight(&documents[0].root));
    }
}
