//! Keeps each field of a kind k8s-openapi's type, or a generated one, as the lock has it.

use std::collections::{BTreeMap, HashSet};

use crd2rs_schema::Schema;

use super::context::Context;
use super::k8s_matcher;
use super::place::{Place, Subject};
use crate::report::Report;
use crate::settings::lock::KindEntry;
use crate::target::Shape;

pub(super) enum Choice {
    Reused(&'static str),
    Generated,
    /// The field has had this type. If it has outgrown it only now, those inside are still locked.
    Outgrown {
        shape: &'static Shape,
        is_new: bool,
    },
}

pub(super) struct Continuity<'a> {
    context: &'a Context<'a>,
    old: Option<&'a KindEntry>,
    /// The fields whose types stay generated.
    generated: HashSet<&'a str>,
    /// How far the oldest Kubernetes may rise, so that a type stays k8s-openapi's.
    ceiling: u32,
    /// What this run finds.
    pub entry: KindEntry,
}

impl<'a> Continuity<'a> {
    pub fn new(subject: Subject, context: &'a Context<'a>) -> Self {
        let (settings, target) = (context.settings, &context.target);
        let (first, last) = target.versions.clone().into_inner();
        let is_pinned = settings.oldest_kubernetes.is_some() || settings.kubernetes.is_some();
        let entry = KindEntry {
            reuse: (!settings.reuse).then_some(false),
            k8s_openapi: (!target.table.is_default()).then(|| target.table.release.to_owned()),
            oldest_minor: is_pinned.then_some(first),
            newest_minor: settings.kubernetes.as_ref().map(|_| last),
            ..KindEntry::default()
        };
        let old = context.entry(subject);
        let range = |entry: &KindEntry| {
            let oldest = entry.oldest_minor.unwrap_or(*target.table.versions.start());
            (
                oldest,
                entry.newest_minor.unwrap_or(*target.table.versions.end()),
            )
        };
        // A setting that now lets more be reused wins over the lock.
        let binding = old.filter(|old| {
            let (before, now) = (range(old), range(&entry));
            (old.reuse, &old.k8s_openapi) == (entry.reuse, &entry.k8s_openapi)
                && before.0 >= now.0
                && before.1 <= now.1
        });
        // So does a target that asks for older versions.
        let retargeted = old.filter(|old| {
            (&old.k8s_openapi, old.oldest_minor) != (&entry.k8s_openapi, entry.oldest_minor)
        });
        let ceiling = match retargeted {
            _ if is_pinned => first,
            Some(old) => (old
                .needed_minor
                .filter(|minor| target.versions.contains(minor)))
            .unwrap_or(first),
            None => last,
        };
        let claims = binding.iter().flat_map(|old| old.types.values());
        Self {
            context,
            old,
            generated: claims.flatten().map(String::as_str).collect(),
            ceiling,
            entry,
        }
    }

    /// For the object at the lock's `field`. `inherited` is the type that it has inside an outgrown one.
    pub fn choose(
        &mut self,
        schema: Schema,
        (place, field): (&Place, &str),
        inherited: Option<&'static Shape>,
        report: &mut Report,
    ) -> Choice {
        let target = &self.context.target;
        let listed = |table: fn(&KindEntry) -> &BTreeMap<String, String>| {
            (target.table.shapes).get(&**table(self.old?).get(field)?)
        };
        let (locked, outgrown) = (
            listed(|old| &old.reused).or(inherited),
            listed(|old| &old.outgrown).filter(|shape| shape.lasts(&target.versions)),
        );
        let choice = match locked {
            Some(shape) => self.keep(shape, schema, place, report),
            None => {
                let name = place.path.fields().next_back().unwrap_or_default();
                let is_free = !self.generated.contains(field);
                match is_free
                    .then(|| self.context.matcher.find(schema, name))
                    .flatten()
                {
                    Some(path) if self.is_raised() => {
                        self.keep(target.shape(path), schema, place, report)
                    }
                    Some(path) => Choice::Reused(path),
                    None => outgrown.map_or(Choice::Generated, |shape| Choice::Outgrown {
                        shape,
                        is_new: false,
                    }),
                }
            }
        };
        match choice {
            Choice::Reused(path) => self.entry.reused.insert(field.to_owned(), path.to_owned()),
            Choice::Outgrown { shape, .. } => self
                .entry
                .outgrown
                .insert(field.to_owned(), shape.path.to_owned()),
            Choice::Generated => None,
        };
        choice
    }

    fn is_raised(&self) -> bool {
        let target = &self.context.target;
        self.entry.oldest_minor.is_none() && target.versions != target.table.versions
    }

    fn keep(
        &mut self,
        shape: &'static Shape,
        schema: Schema,
        place: &Place,
        report: &mut Report,
    ) -> Choice {
        let target = &self.context.target;
        let first = (self.entry.oldest_minor).unwrap_or(*target.table.versions.start());
        let name = shape.name();
        let holds_from =
            |minor: &u32| k8s_matcher::holds_object(shape, schema, &target.starting_at(*minor));
        let Some(minor) = (first..=self.ceiling).find(holds_from) else {
            if !shape.lasts(&target.versions) {
                report.warnings.push(place.origin().diagnostic(format!(
                    "not every Kubernetes of the target has `{name}`, so {place} is now a generated type"
                )));
                return Choice::Generated;
            }
            report.warnings.push(place.origin().diagnostic(format!(
                "k8s-openapi's `{name}` no longer holds {place}, so that is now a generated type, with `From<{name}>`"
            )));
            return Choice::Outgrown {
                shape,
                is_new: true,
            };
        };
        if self.entry.oldest_minor.is_none() && minor > self.entry.needed_minor.unwrap_or(first) {
            self.entry.needed_minor = Some(minor);
            let before = self.old.and_then(|old| old.needed_minor).unwrap_or(first);
            if minor > before {
                report.warnings.push(place.origin().diagnostic(format!(
                    "k8s-openapi's `{name}` holds {place} only from Kubernetes 1.{minor} on, so the output now needs \
                     that version; `oldest-kubernetes = \"1.{before}\"` prevents this, and generates the type instead"
                )));
            }
        }
        Choice::Reused(shape.path)
    }
}
