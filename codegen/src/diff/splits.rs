//! Finds the types that several fields shared, and no longer do.

use std::collections::HashMap;

use crd2rs_schema::FieldPath;

use super::finding::{Finding, Level};
use crate::model::{Item, Kind};
use crate::settings::{Selection, lock};

/// A field that has a generated type before and after the upgrade.
pub(super) struct Use<'a> {
    pub kind: &'a Kind,
    pub path: FieldPath,
    /// The definitions of its old type and its new one.
    pub types: [&'a Item; 2],
}

/// A finding for each type that parts from the one which changed least, among the kinds that are generated.
pub(super) fn find(mut uses: Vec<Use>, selection: &Selection) -> Vec<Finding> {
    uses.retain(|Use { kind, .. }| {
        selection.takes_kind(&kind.group, &kind.name) && selection.takes_version(&kind.version)
    });
    uses.sort_by_cached_key(|one| {
        (
            one.growth(),
            &one.kind.name,
            &one.kind.version,
            one.path.clone(),
        )
    });
    let (mut heirs, mut findings) = (HashMap::<_, Vec<&Use>>::new(), Vec::new());
    for one in &uses {
        let known = heirs.entry(std::ptr::from_ref(one.types[0])).or_default();
        if known
            .iter()
            .any(|heir| std::ptr::eq(heir.types[1], one.types[1]))
        {
            continue;
        }
        findings.extend(known.first().map(|first| one.parting_from(first)));
        known.push(one);
    }
    findings
}

impl Use<'_> {
    /// How many fields or variants the type gains or loses.
    fn growth(&self) -> usize {
        let [old, new] = self.types.map(|item| match item {
            Item::Struct(item) => item.fields.len(),
            Item::Enum(item) => item.variants.len(),
            Item::Renamed { .. } | Item::Alias { .. } => 0,
        });
        old.abs_diff(new)
    }

    /// The type's name, from the group's module.
    fn name(&self) -> String {
        let Kind {
            version_module,
            module,
            type_names,
            ..
        } = self.kind;
        let field = (self.path.fields()).fold(String::new(), |outer, wire| {
            lock::field_key(&outer, Some(wire))
        });
        let name = type_names
            .get(&field)
            .map_or(self.types[1].name(), String::as_str);
        format!("{version_module}::{module}::{name}")
    }

    fn parting_from(&self, other: &Self) -> Finding {
        let Kind {
            group,
            name,
            version,
            ..
        } = self.kind;
        let message = format!(
            "`{}` is no longer the same type as `{}`",
            self.name(),
            other.name()
        );
        Finding {
            path: self.path.to_string(),
            ..Finding::new(
                [group, name, version],
                Level::Breaking,
                "rust-type-split",
                message,
            )
        }
    }
}
