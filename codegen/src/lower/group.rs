//! Lowers the kinds of one API group, which share their types.

use crd2rs_schema::version::rank;
use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};

use super::arena::Arena;
use super::attributes::attributes;
use super::context::{Context, Findings};
use super::items::{self, Homes};
use super::names::{KindNames, SharedNames};
use super::place::Subject;
use super::types::Types;
use super::{depth, derive_spread, exports, hints, ident, near_misses, record, shapes};
use crate::Face;
use crate::model::{Definition, Group, Shared, Version};
use crate::source::{Crd, Provenance};
use crate::{parallel, sorting};

pub(super) fn lower(crds: &[&Crd], context: &Context) -> (Group, Findings) {
    // Only `crd()`, `JsonSchema` and the faces read them.
    let reads_all = !context.settings.faces.is_empty() || context.wants_json_schema();
    let read = Vec::from_iter(
        crds.iter()
            .filter(|crd| crd.provenance == Provenance::Crd || reads_all),
    );
    let ((versions, shared, findings), definitions) = parallel::join(
        || types(crds, context),
        || parallel::map(&read, |crd| definition(crd)),
    );
    let name = crds[0].group().to_owned();
    let group = Group {
        module: ident::module(&name),
        name,
        versions,
        shared,
        definitions,
    };
    (group, findings)
}

fn types(crds: &[&Crd], context: &Context) -> (Vec<Version>, Option<Shared>, Findings) {
    let mut findings = Findings::default();
    let selection = &context.settings.selection;
    let mut subjects: Vec<_> = crds
        .iter()
        .flat_map(|crd| Subject::all(crd, selection))
        .collect();
    // A type that only one kind uses is defined in its first version that does, so the preferred one leads.
    sorting::by_key(&mut subjects, |subject| {
        (rank(subject.version.name()), subject.crd.kind())
    });

    let mut arena = Arena::default();
    let root = |subject: &_| shapes::root(*subject, &mut arena, context, &mut findings);
    let hints = |subject: &Subject| hints::of(subject.version.schema(), &context.unions);
    let (roots, hints) = parallel::join(
        || Vec::from_iter(subjects.iter().map(root)),
        || parallel::map(&subjects, hints),
    );
    depth::check(
        &subjects,
        &roots,
        &arena,
        &context.target,
        &mut findings.report,
    );
    derive_spread::settle(&mut arena, context, &mut findings);

    let report = &mut findings.report;
    let kinds = subjects.into_iter().zip(roots);
    let kinds = Vec::from_iter(
        kinds.map(|(subject, root)| KindNames::new(subject, root, &arena, context, report)),
    );
    let locked = context
        .lock
        .and_then(|lock| lock.shared.get(crds[0].group()));
    let shared = SharedNames::new(&kinds, locked, &arena, context, report);
    let types = Types {
        arena: &arena,
        context,
        locked_members: record::locked_members(&kinds, context),
        conversions: near_misses::find(&kinds, &arena, context),
    };
    if let Some(old) = context.lock {
        record::names(&kinds, &shared, &types, old, &mut findings.lock);
    }

    let mut homes = Homes::default();
    let shared = items::shared(&shared, &kinds, &types, &mut homes);
    let mut versions: Vec<Version> = Vec::new();
    for (names, hints) in kinds.iter().zip(hints) {
        let (name, mut kind) = (
            names.subject.version.name(),
            items::kind(names, hints, &types, &mut homes),
        );
        if let Some(lock) = context
            .lock
            .filter(|_| context.settings.faces.contains(&Face::Terraform))
        {
            let key = names.subject.lock_key();
            let found = attributes(names.subject.version.schema(), lock.terraform.get(&key));
            kind.terraform.kept = found.kept;
            findings.lock.terraform.insert(key, found.entry);
        }
        match versions.last_mut().filter(|version| version.name == name) {
            Some(version) => version.kinds.push(kind),
            None => versions.push(Version {
                name: name.into(),
                module: ident::module(name),
                kinds: vec![kind],
            }),
        }
    }
    for version in &mut versions {
        exports::settle(version, crds, context, &mut findings);
    }
    (versions, shared, findings)
}

fn definition(crd: &Crd) -> Definition {
    let mut json = Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(b""));
    (crd.borrowed_definition().serialize(&mut json)).expect("a value can be written to memory");
    Definition {
        module: ident::kind_module(crd.kind()),
        json: String::from_utf8(json.into_inner()).expect("JSON is UTF-8"),
    }
}
