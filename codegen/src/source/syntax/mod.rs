//! Text to values, as kubectl reads it.

mod builder;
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
mod yaml_1_2;

pub(super) use self::builder::{Parsed, Span};
pub(super) use self::kubectl::document_at;
pub(super) use self::outline::Outline;
pub(super) use self::problem::Problem;
pub(super) use self::remark::{Oddity, Remark};
use self::tree::Tree;

/// Which YAML a file may hold.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    /// Only what kubectl reads, since kubectl is to apply the file.
    Kubectl,
    /// That, or else YAML 1.2.
    Any,
}

/// Each document in `text` that is not empty.
pub(super) fn documents<T: Tree>(text: &str, dialect: Dialect) -> Result<Vec<Parsed<T>>, Problem> {
    let as_kubectl = kubectl::documents(text);
    let is_final = match &as_kubectl {
        Ok(documents) => !documents.iter().any(Parsed::has_ignored_text),
        Err(problem) => problem.is_limit,
    };
    if is_final || dialect == Dialect::Kubectl {
        return as_kubectl;
    }
    // Dropped first, so that the two readings never take memory together.
    let problem = as_kubectl.err();
    match (yaml_1_2::documents(text), problem) {
        (Ok(documents), _) => Ok(documents),
        (Err(_), None) => kubectl::documents(text),
        // The parser that came further stopped at the real mistake.
        (Err(second), Some(first)) if first.line > second.line => Err(first),
        (Err(second), Some(_)) => Err(second),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::limits;

    #[test]
    fn a_list_weighs_at_least_the_memory_that_it_takes() {
        let count = 1000;
        let text = format!("[{}]", vec!["[1]"; count].join(","));
        let documents = documents::<serde_json::Value>(&text, Dialect::Any)
            .ok()
            .unwrap();
        let lists = documents[0].root.as_array().unwrap();
        let inner = lists.iter().map(|list| list.as_array().unwrap().capacity());
        let slots = lists.capacity() + inner.sum::<usize>();
        assert!(slots * size_of::<serde_json::Value>() <= limits::weight(&documents[0].root));
    }
}
