//! The fields and values that a node's rules and alternatives speak of.

use std::collections::BTreeSet;

use crd2rs_schema::Schema;
use serde_json::Value;

#[derive(Default)]
pub(super) struct Hints {
    /// Names of fields, at any depth.
    pub words: BTreeSet<String>,
    pub texts: BTreeSet<String>,
    pub numbers: BTreeSet<i64>,
}

impl Hints {
    pub fn of(schemas: &[Schema]) -> Self {
        let mut hints = Self::default();
        for schema in schemas {
            schema
                .rules()
                .iter()
                .filter_map(|rule| rule["rule"].as_str())
                .for_each(|rule| hints.add_rule(rule));
            branches(*schema).for_each(|branch| hints.add_branch(branch));
        }
        hints
    }

    /// A hint only has to be likely, so this knows no more of CEL than its quotes.
    fn add_rule(&mut self, rule: &str) {
        for (index, part) in rule.split(['\'', '"']).enumerate() {
            if index % 2 == 1 {
                self.texts.insert(part.to_owned());
            }
            for word in part.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
                self.numbers.extend(word.parse::<i64>());
                self.words.insert(
                    word.replace("__dash__", "-")
                        .replace("__dot__", ".")
                        .trim_matches('_')
                        .to_owned(),
                );
            }
        }
    }

    fn add_branch(&mut self, branch: Schema) {
        self.words.extend(
            branch
                .required()
                .chain(branch.properties().map(|(name, _)| name))
                .map(str::to_owned),
        );
        self.texts.extend(
            branch
                .allowed()
                .iter()
                .filter_map(Value::as_str)
                .map(str::to_owned),
        );
        let bounds = [branch.minimum(), branch.maximum()]
            .into_iter()
            .flatten()
            .map(|bound| bound.limit as i64);
        let sizes = [
            branch.length(),
            branch.item_count(),
            branch.property_count(),
        ];
        self.numbers.extend(
            bounds.chain(
                sizes
                    .into_iter()
                    .flat_map(|size| [size.min, size.max])
                    .flatten(),
            ),
        );
        let inner = branch
            .properties()
            .map(|(_, field)| field)
            .chain(branch.items());
        inner
            .chain(branches(branch))
            .for_each(|inner| self.add_branch(inner));
    }
}

fn branches(schema: Schema) -> impl Iterator<Item = Schema> {
    schema
        .all_of()
        .chain(schema.any_of())
        .chain(schema.one_of())
        .chain(schema.forbidden())
}
