//! Reads `kinds.tsv`, which `cargo xtask shapes` writes.
//!
//! A type's row is `name`, and a kind's is `name, apiVersion, scope, plural`. The rows of its fields follow as
//! `(empty), wire name, type`. Each row ends with the first and last minor version in which it holds.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use crate::validate::Kubernetes;

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(Table::read);

pub(super) struct Table {
    /// By names such as `core.v1.Pod`.
    pub structs: HashMap<&'static str, Struct>,
    pub kinds: Vec<KindRow>,
}

/// One version of one kind, as the table has it.
pub(super) struct KindRow {
    pub api_version: &'static str,
    pub name: &'static str,
    pub type_name: &'static str,
    #[cfg_attr(not(feature = "terraform-provider"), expect(dead_code))]
    pub plural: &'static str,
    pub is_namespaced: bool,
    pub versions: RangeInclusive<Kubernetes>,
}

pub(super) struct Struct {
    /// A kind has `apiVersion` and `kind`, also inside another object.
    pub is_kind: bool,
    rows: &'static str,
    /// By wire name, with an entry for each type that the field has had.
    fields: OnceLock<BTreeMap<&'static str, Vec<Field>>>,
}

struct Field {
    /// `string`, `[]i32`, `{}Quantity`, the name of a struct, and so on.
    ty: &'static str,
    versions: RangeInclusive<Kubernetes>,
}

impl Table {
    fn read() -> Self {
        let (mut structs, mut kinds) = (HashMap::new(), Vec::new());
        for section in include_str!("kinds.tsv").split_terminator("\n\n") {
            let (heading, rows) = section.split_once('\n').unwrap_or((section, ""));
            let (columns, versions) = row(heading);
            if let [type_name, api_version, scope, plural] = columns[..] {
                let name = type_name.rsplit('.').next().unwrap_or_default();
                let is_namespaced = scope == "namespace";
                kinds.push(KindRow {
                    api_version,
                    name,
                    type_name,
                    plural,
                    is_namespaced,
                    versions,
                });
            }
            let (is_kind, fields) = (columns.len() > 1, OnceLock::new());
            structs.insert(
                columns[0],
                Struct {
                    is_kind,
                    rows,
                    fields,
                },
            );
        }
        Self { structs, kinds }
    }
}

impl KindRow {
    pub fn group(&self) -> &'static str {
        crd2rs_schema::version::split(self.api_version).0
    }

    pub fn version(&self) -> &'static str {
        crd2rs_schema::version::split(self.api_version).1
    }
}

impl Struct {
    fn fields(&self) -> &BTreeMap<&'static str, Vec<Field>> {
        self.fields.get_or_init(|| {
            let mut fields = BTreeMap::<_, Vec<_>>::new();
            for (columns, versions) in self.rows.lines().map(row) {
                fields.entry(columns[1]).or_default().push(Field {
                    ty: columns[2],
                    versions,
                });
            }
            fields
        })
    }

    /// The field's type.
    pub fn field(&self, wire: &str, kubernetes: Kubernetes) -> Option<&'static str> {
        let mut all = self.fields().get(wire)?.iter();
        all.find(|field| field.versions.contains(&kubernetes))
            .map(|field| field.ty)
    }

    /// The first version that has the field.
    pub fn since(&self, wire: &str) -> Option<Kubernetes> {
        self.fields()
            .get(wire)?
            .iter()
            .map(|field| *field.versions.start())
            .min()
    }

    pub fn names(&self, kubernetes: Kubernetes) -> impl Iterator<Item = &'static str> + Clone {
        let names = self.fields().keys().copied();
        names.filter(move |wire| self.field(wire, kubernetes).is_some())
    }
}

fn row(line: &'static str) -> (Vec<&'static str>, RangeInclusive<Kubernetes>) {
    let mut columns = Vec::from_iter(line.split('\t'));
    let mut minor = || {
        Kubernetes(
            columns
                .pop()
                .and_then(|text| text.parse().ok())
                .expect("a minor version"),
        )
    };
    let (last, first) = (minor(), minor());
    (columns, first..=last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_each_known_version() {
        let pod = TABLE.kinds.iter().find(|kind| kind.name == "Pod").unwrap();
        assert_eq!(pod.versions, Kubernetes::OLDEST..=Kubernetes::NEWEST);
    }
}
