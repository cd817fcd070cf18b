//! Lowers the kinds of one API group, which share their types.

use crd2rs_schema::version::rank;
use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};

use super::arena::Arena;
use super::context::{Context, Findings};
use super::items::{self, Homes};
use super::place::Subject;
use super::{depth, derives, exports, ident, shapes};
use crate::model::{Definition, Group, Version};
use crate::source::{Crd, Provenance};

pub(super) fn lower(crds: &[&Crd], context: &Context) -> (Group, Findings) {
    let mut findings = Findings::default();
    let selection = &context.settings.selection;
    let mut subjects: Vec<_> = crds
        .iter()
        .flat_map(|crd| Subject::all(crd, selection))
        .collect();
    // A shared type is defined by the first kind that uses it, so the preferred version leads.
    subjects.sort_by_key(|subject| (rank(subject.version.name()), subject.crd.kind()));

    let mut arena = Arena::default();
    let roots: Vec<_> = subjects
        .iter()
        .map(|subject| shapes::root(*subject, &mut arena, context, &mut findings))
        .collect();
    depth::check(&subjects, &roots, &arena, &mut findings.report);
    derives::settle(&mut arena, context, &mut findings);

    let mut homes = Homes::default();
    let mut versions: Vec<Version> = Vec::new();
    for (subject, root) in subjects.into_iter().zip(roots) {
        let name = subject.version.name();
        let kind = items::kind(
            subject,
            root,
            &arena,
            &mut homes,
            context,
            &mut findings.report,
        );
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
        exports::settle(version, crds, &context.settings.faces, &mut findings.report);
    }

    let name = crds[0].group().to_owned();
    // Only `crd()` and the faces read them.
    let is_read =
        |crd: &&&Crd| crd.provenance == Provenance::Crd || !context.settings.faces.is_empty();
    let definitions = crds
        .iter()
        .filter(is_read)
        .map(|crd| definition(crd))
        .collect();
    (
        Group {
            module: ident::module(&name),
            name,
            versions,
            definitions,
        },
        findings,
    )
}

fn definition(crd: &Crd) -> Definition {
    // Schemas are deep, so a wider indent would leave little of a line.
    let mut json = Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(b" "));
    (crd.definition().serialize(&mut json)).expect("a value can be written to memory");
    Definition {
        module: ident::kind_module(crd.kind()),
        json: String::from_utf8(json.into_inner()).expect("JSON is UTF-8"),
    }
}
