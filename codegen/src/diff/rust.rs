//! What an upgrade does to programs that use the generated types.

use std::collections::{HashMap, HashSet};

use crd2rs_schema::{FieldPath, Segment};

use super::finding::Level::{Breaking, Notice};
use super::finding::{Finding, Level, listed, quoted};
use super::splits::{self, Use};
use crate::lower;
use crate::model::{Enum, Field, Group, Item, Kind, Model, Presence, Struct, Type};
use crate::report::Report;
use crate::settings::lock::{KindEntry, Lock};
use crate::settings::{Selection, Settings};
use crate::source::Crd;

pub(super) fn compare(
    old: &[Crd],
    new: &[Crd],
    settings: &Settings,
    selection: &Selection,
    lock: Option<&Lock>,
) -> Vec<Finding> {
    let lower =
        |crds, lock: &Lock| lower::model(crds, settings, Some(lock), &mut Report::default());
    let mut known = lock.cloned().unwrap_or_default();
    // Without old types there is no program to break.
    let Ok((before, old_entries)) = lower(old, &known) else {
        return Vec::new();
    };
    known.update(&old_entries, &Lock::default());
    let (with_lock, without) = rayon::join(
        || lower(new, &known),
        || lock.is_none().then(|| lower(new, &Lock::default())),
    );
    let (after, new_entries) = match with_lock {
        Ok(lowered) => lowered,
        Err(error) => {
            return vec![Finding::new(
                [""; 3],
                Breaking,
                "rust-not-generated",
                error.to_string(),
            )];
        }
    };
    let unlocked = without.and_then(Result::ok).map(|(_, entries)| entries);

    let (mut findings, mut uses, successors) = (Vec::new(), Vec::new(), kinds(&after));
    for (key, (old_group, old_kind)) in kinds(&before) {
        let Some((new_group, new_kind)) = successors.get(&key) else {
            continue;
        };
        let mut walk = Walk {
            groups: [old_group, new_group],
            kind: new_kind,
            path: FieldPath::default(),
            same: HashSet::new(),
            findings: Vec::new(),
            uses: Vec::new(),
        };
        walk.structs([
            (&old_kind.items, &old_kind.root),
            (&new_kind.items, &new_kind.root),
        ]);
        let is_taken = |name: &&&str| !new_kind.metadata_setters.contains(name);
        for name in old_kind.metadata_setters.iter().filter(is_taken) {
            let message = format!("`{name}` now sets a field of that name, and not the metadata");
            walk.add(Breaking, "rust-method-removed", message);
        }
        let [from, to] = [&old_entries, &new_entries].map(|lock| lock.kinds[&key].needed_minor);
        if let Some(minor) = to.filter(|_| to > from) {
            let message = format!(
                "the reused types now need Kubernetes 1.{minor}; `oldest-kubernetes` prevents this, and generates them instead"
            );
            walk.add(Notice, "rust-oldest-kubernetes-raised", message);
        }
        if let Some(first_run) = unlocked.as_ref().and_then(|lock| lock.kinds.get(&key)) {
            walk.without_a_lock(&old_entries.kinds[&key], first_run);
        }
        findings.extend(walk.findings);
        uses.extend(walk.uses);
    }
    findings.extend(splits::find(uses, selection));
    findings
}

/// The model's kinds, by their keys in the lock.
fn kinds(model: &Model) -> HashMap<String, (&Group, &Kind)> {
    let all = model
        .groups
        .iter()
        .flat_map(|group| group.kinds().map(move |kind| (group, kind)));
    all.map(|(group, kind)| {
        (
            format!("{}/{}/{}", group.name, kind.version, kind.name),
            (group, kind),
        )
    })
    .collect()
}

/// Something, with the items of the module in which its names count.
type Scoped<'a, T> = (&'a [Item], &'a T);

struct Walk<'a> {
    groups: [&'a Group; 2],
    kind: &'a Kind,
    path: FieldPath,
    /// The pairs of structs in which nothing broke.
    same: HashSet<[*const Struct; 2]>,
    findings: Vec<Finding>,
    uses: Vec<Use<'a>>,
}

impl<'a> Walk<'a> {
    fn add(&mut self, level: Level, change: &'static str, message: String) {
        let Kind {
            group,
            name,
            version,
            ..
        } = self.kind;
        let finding = Finding::new([group, name, version], level, change, message);
        self.findings.push(Finding {
            path: self.path.to_string(),
            ..finding
        });
    }

    fn within(&mut self, step: Segment, visit: impl FnOnce(&mut Self)) {
        self.path.push(step);
        visit(self);
        self.path.pop();
    }

    fn structs(&mut self, [(old_module, old), (new_module, new)]: [Scoped<'a, Struct>; 2]) {
        // Taken for granted meanwhile, since a struct may hold itself.
        let pair = [old, new].map(std::ptr::from_ref);
        if !self.same.insert(pair) {
            return;
        }
        let count = self.findings.len();
        let mut successors: HashMap<_, _> = new
            .fields
            .iter()
            .map(|field| (&field.wire, field))
            .collect();
        for field in &old.fields {
            let successor = successors.remove(&field.wire);
            self.within(Segment::Field(field.wire.clone()), |walk| match successor {
                Some(successor) => walk.fields([(old_module, field), (new_module, successor)]),
                None => walk.add(
                    Breaking,
                    "rust-field-removed",
                    format!("the field `{}` and its setter are gone", field.ident),
                ),
            });
        }
        for field in new.fields.iter().filter(|field| {
            field.presence == Presence::Required && successors.contains_key(&field.wire)
        }) {
            let message = format!("`new` takes the new field `{}`", field.ident);
            self.within(Segment::Field(field.wire.clone()), |walk| {
                walk.add(Breaking, "rust-field-required", message)
            });
        }
        let kept = HashSet::<_>::from_iter(helpers(new));
        let gone = listed(helpers(old).filter(|name| !kept.contains(name)).map(quoted));
        if !gone.is_empty() {
            self.add(
                Breaking,
                "rust-method-removed",
                format!("the struct no longer has {gone}"),
            );
        }
        match (&old.rest, &new.rest) {
            (Some(from), Some(to)) => self.types([(old_module, &from.ty), (new_module, &to.ty)]),
            (Some(from), None) => self.add(
                Breaking,
                "rust-field-removed",
                format!("the field `{}` is gone", from.ident),
            ),
            (None, _) => {}
        }
        if self.findings.len() > count {
            self.same.remove(&pair);
        }
    }

    fn fields(&mut self, [(old_module, old), (new_module, new)]: [Scoped<'a, Field>; 2]) {
        let name = &old.ident;
        match [old, new].map(|field| field.presence == Presence::Required) {
            [false, true] => self.add(
                Breaking,
                "rust-field-required",
                format!("`{name}` is no longer an `Option`, and `new` takes it"),
            ),
            [true, false] => self.add(
                Breaking,
                "rust-field-optional",
                format!("`{name}` is now an `Option`, and `new` no longer takes it"),
            ),
            _ => {}
        }
        if let (Some(default), None) = (&old.default, &new.default) {
            self.add(
                Breaking,
                "rust-method-removed",
                format!("`{}` is gone", default.method),
            );
        }
        self.types([(old_module, &old.ty), (new_module, &new.ty)]);
    }

    fn types(&mut self, [(old_module, old), (new_module, new)]: [Scoped<'a, Type>; 2]) {
        let inner = |old: &'a Type, new: &'a Type| [(old_module, old), (new_module, new)];
        match (old, new) {
            (Type::List(old), Type::List(new)) => {
                return self.within(Segment::Items, |walk| walk.types(inner(old, new)));
            }
            (Type::Map(old), Type::Map(new)) => {
                return self.within(Segment::Values, |walk| walk.types(inner(old, new)));
            }
            (Type::Nullable(old), Type::Nullable(new)) | (Type::Boxed(old), Type::Boxed(new)) => {
                return self.types(inner(old, new));
            }
            (Type::Local(old), Type::Local(new)) => {
                let definitions = (
                    self.groups[0].definition(old_module, &old.name),
                    self.groups[1].definition(new_module, &new.name),
                );
                if let (Some((_, old)), Some((_, new))) = definitions {
                    self.uses.push(Use {
                        kind: self.kind,
                        path: self.path.clone(),
                        types: [old, new],
                    });
                }
                match definitions {
                    (Some((from, Item::Struct(old))), Some((to, Item::Struct(new)))) => {
                        return self.structs([(from, old), (to, new)]);
                    }
                    (Some((_, Item::Enum(old))), Some((_, Item::Enum(new)))) => {
                        return self.enums(old, new);
                    }
                    _ => {}
                }
            }
            _ if old == new => return,
            _ => {}
        }
        self.add(
            Breaking,
            "rust-type-changed",
            format!(
                "the type goes from `{}` to `{}`",
                old.spelling(&|_| None),
                new.spelling(&|_| None)
            ),
        );
    }

    fn enums(&mut self, old: &Enum, new: &Enum) {
        let kept: HashSet<_> = new.variants.iter().map(|variant| &variant.wire).collect();
        let gone = listed(
            old.variants
                .iter()
                .filter(|variant| !kept.contains(&variant.wire))
                .map(|variant| quoted(&variant.ident)),
        );
        if !gone.is_empty() {
            self.add(
                Breaking,
                "rust-variant-removed",
                format!("the enum no longer has {gone}"),
            );
        }
    }

    /// What only a lock prevents. The entries are those of two first runs.
    fn without_a_lock(&mut self, old: &KindEntry, new: &KindEntry) {
        let generated: HashSet<_> = new.types.values().flatten().collect();
        let mut add = |field: &String, change, what: String| {
            self.path = FieldPath::parse(field);
            self.add(Notice, change, format!("without a crd2rs.lock, {what}"));
        };
        for (name, fields) in &old.types {
            let field = &fields[0];
            if new.reused.contains_key(field) {
                add(
                    field,
                    "rust-reuse-changed",
                    format!("`{name}` gives way to k8s-openapi's type"),
                );
            } else if generated.contains(field)
                && !new
                    .types
                    .get(name)
                    .is_some_and(|fields| fields.contains(field))
            {
                add(
                    field,
                    "rust-name-moved",
                    format!("`{name}` is no longer the name of this type"),
                );
            }
        }
        for (field, path) in old
            .reused
            .iter()
            .filter(|(field, _)| generated.contains(field))
        {
            add(
                field,
                "rust-reuse-changed",
                format!("k8s-openapi's `{path}` gives way to a generated type"),
            );
        }
    }
}

/// The methods that a struct has for its choices and its conditions.
fn helpers(item: &Struct) -> impl Iterator<Item = &str> {
    let of_choices = item.choices.iter().flat_map(|choice| {
        let choosers = choice.alternatives.iter().map(|one| &*one.chooser);
        [&*choice.name].into_iter().chain(choosers)
    });
    of_choices.chain(item.conditions.map(|_| "set_condition"))
}
