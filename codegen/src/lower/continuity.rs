//! Keeps each field of a kind k8s-openapi's type, or a generated one, as the lock has it.

use std::collections::{BTreeMap, HashSet};

use crd2rs_schema::Schema;

use super::context::Context;
use super::place::{Place, Subject};
use super::reuse;
use crate::report::Report;
use crate::settings::lock::KindEntry;
use crate::target::{Shape, TABLE};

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
    /// What this run finds.
    pub entry: KindEntry,
}

impl<'a> Continuity<'a> {
    pub fn new(subject: Subject, context: &'a Context<'a>) -> Self {
        let settings = context.settings;
        let entry = KindEntry {
            reuse: (!settings.reuse).then_some(false),
            oldest_minor: (settings.oldest_kubernetes.as_ref())
                .map(|_| *context.kubernetes.start()),
            ..KindEntry::default()
        };
        let old = context.entry(subject);
        // A setting that now lets more be reused wins over the lock.
        let oldest = |entry: &KindEntry| entry.oldest_minor.unwrap_or(*TABLE.versions.start());
        let binding = old.filter(|old| old.reuse == entry.reuse && oldest(old) >= oldest(&entry));
        let claims = binding.iter().flat_map(|old| old.types.values());
        Self {
            context,
            old,
            generated: claims.flatten().map(String::as_str).collect(),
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
        let listed = |table: fn(&KindEntry) -> &BTreeMap<String, String>| {
            TABLE.shapes.get(&**table(self.old?).get(field)?)
        };
        let (locked, outgrown) = (
            listed(|old| &old.reused).or(inherited),
            listed(|old| &old.outgrown),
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
                        self.keep(&TABLE.shapes[path], schema, place, report)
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
        self.entry.oldest_minor.is_none() && self.context.kubernetes != TABLE.versions
    }

    fn keep(
        &mut self,
        shape: &'static Shape,
        schema: Schema,
        place: &Place,
        report: &mut Report,
    ) -> Choice {
        let (first, last) = TABLE.versions.clone().into_inner();
        let mut candidates = self
            .entry
            .oldest_minor
            .map_or(first..=last, |minor| minor..=minor);
        let name = shape.name();
        let Some(minor) =
            candidates.find(|minor| reuse::holds_object(shape, schema, &(*minor..=last)))
        else {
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
