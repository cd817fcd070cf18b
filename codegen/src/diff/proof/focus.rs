//! The nodes on which a new rule or alternative is tried.

use std::collections::BTreeSet;

use crd2rs_schema::Schema;
use serde_json::{Map, Value};

use super::hints::Hints;

pub(super) struct Addition {
    pub old: Value,
    /// The new node without the keyword.
    pub base: Value,
    /// The new node with only this addition under the keyword.
    pub changed: Value,
}

impl Addition {
    /// The nodes keep only the fields that can matter, so that a rule for each field of a wide object
    /// does not cost the square of their number. An example is confirmed by the whole CRDs.
    pub fn new([old, new]: [Schema; 2], keyword: &str, value: &Value) -> Self {
        let addition = Value::from_iter([(keyword, value.clone())]);
        let mut names = Hints::of(&[Schema::new(&addition)]).words;
        let is_about_fields = names.iter().any(|name| old.property(name).is_some());
        let counts_fields = [old, new]
            .iter()
            .any(|node| node.property_count() != Default::default());
        names.extend(Hints::of(&[old]).words);
        names.extend(old.required().chain(new.required()).map(str::to_owned));
        let names = (is_about_fields && !counts_fields).then_some(&names);

        let base = narrowed(new, names, Some(keyword));
        let mut changed = base.clone();
        changed.insert(keyword.to_owned(), value.clone());
        Self {
            old: narrowed(old, names, None).into(),
            base: base.into(),
            changed: changed.into(),
        }
    }
}

fn narrowed(
    node: Schema,
    names: Option<&BTreeSet<String>>,
    without: Option<&str>,
) -> Map<String, Value> {
    let keywords = node.value().as_object().into_iter().flatten();
    let keywords = keywords.filter(|(keyword, _)| Some(keyword.as_str()) != without);
    let copy = |(keyword, value): (&String, &Value)| match names.filter(|_| keyword == "properties")
    {
        Some(names) => (
            keyword.clone(),
            names
                .iter()
                .filter_map(|name| Some((name.clone(), value.get(name)?.clone())))
                .collect(),
        ),
        None => (keyword.clone(), value.clone()),
    };
    keywords.map(copy).collect()
}
