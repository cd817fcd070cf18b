//! Which groups, kinds and versions of the input to take.

use super::Given;
use crate::Diagnostic;

/// An empty list takes everything.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub groups: Vec<Given<String>>,
    pub kinds: Vec<Given<String>>,
    pub versions: Vec<Given<String>>,
}

fn takes(list: &[Given<String>], name: &str) -> bool {
    list.is_empty() || list.iter().any(|given| given.value == name)
}

impl Selection {
    pub fn takes_kind(&self, group: &str, kind: &str) -> bool {
        takes(&self.groups, group) && takes(&self.kinds, kind)
    }

    pub fn takes_version(&self, version: &str) -> bool {
        takes(&self.versions, version)
    }

    /// An error for each name that leads to no type. `taken` has the group, kind and version of each.
    pub fn unmatched(&self, taken: &[[&str; 3]]) -> Vec<Diagnostic> {
        let lists = [
            ("group", &self.groups),
            ("kind", &self.kinds),
            ("served version", &self.versions),
        ];
        let is_joint = lists.iter().filter(|(_, list)| !list.is_empty()).count() > 1;
        let among = if is_joint {
            " among those that the other filters take"
        } else {
            ""
        };
        let mut errors = Vec::new();
        for (column, (noun, list)) in lists.into_iter().enumerate() {
            for given in list
                .iter()
                .filter(|given| !taken.iter().any(|row| row[column] == given.value))
            {
                errors.push(given.diagnostic(format!(
                    "the input has no {noun} {:?}{among}; correct or remove the filter",
                    given.value
                )));
            }
        }
        errors
    }
}
