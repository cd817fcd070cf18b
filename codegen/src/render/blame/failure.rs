//! Puts what Kustomize says of a failed build at the file that it is about.

use crd2rs_schema::Segment;

use super::fragment::{Fragment, Fragments};
use crate::Diagnostic;
use crate::render::builder::TOP;
use crate::render::kustomization::documents;
use crate::render::repository::Repository;
use crate::render::stage::Role;
use crate::render::unit::{Place, Unit};

/// With one of these, a message may quote a Secret's values.
const SIGNS_OF_A_SECRET: [&str; 5] = [
    "kind: Secret",
    "\"kind\":\"Secret\"",
    "SecretGenerator",
    "stringData",
    "literal source",
];

pub(super) fn of_kustomize(
    unit: &Unit,
    said: &str,
    repository: &Repository,
    fragments: &Fragments,
) -> Diagnostic {
    let parts = || {
        unit.stage
            .parts
            .iter()
            .filter(|part| part.role != Role::Other)
    };
    if let Some(error) = parts().find_map(|part| documents(&part.file, repository).err()) {
        return error;
    }
    let is_quoted = |patch: &&Fragment| match &patch.pointer {
        Some(_) => patch.value["path"].as_str().is_some_and(|path| {
            said.split([' ', '"'])
                .any(|word| word.trim_end_matches([':', ',']) == path)
        }),
        None => {
            said.contains("patch")
                && said.contains(&format!("{}.v", patch.kind))
                && said.contains(&format!("/{}.", patch.name))
        }
    };
    let of_patch = fragments
        .patches
        .iter()
        .find(is_quoted)
        .map(|patch| patch.place(&[Segment::Field("path".to_owned())]));
    // The innermost file is the last that it names.
    let mention = |file: &std::path::Path| {
        said.rfind(&format!("{TOP}/{}", unit.stage.inside(file).display()))
            .or_else(|| said.rfind(&format!("{}'", file.file_name()?.display())))
    };
    let named = parts()
        .filter_map(|part| Some((mention(&part.file)?, &part.file)))
        .max();
    let unknown_field = said
        .split_once("unknown field \"")
        .and_then(|(_, rest)| rest.split('"').next());
    let of_field = unknown_field.and_then(|field| {
        let kustomizations = parts().filter(|part| part.role == Role::Kustomization);
        let mut all =
            kustomizations.flat_map(|part| documents(&part.file, repository).unwrap_or_default());
        let holder = all.find(|document| document.value.get(field).is_some())?;
        Some(Place::of(&holder.origin.keys(&[field])))
    });
    let place = of_patch
        .or(of_field)
        .or(named.map(|(_, file)| Place::whole(&repository.shown(file))));
    // Its warnings come first, and each folder on the way adds words of its own.
    let cause = said.split_once("rror: ").map_or(said, |(_, cause)| cause);
    let cause = cause
        .rsplit_once("accumulating resources: ")
        .map_or(cause, |(_, innermost)| innermost);
    let cause = match SIGNS_OF_A_SECRET.iter().any(|sign| said.contains(sign)) {
        true => "what it says may quote a Secret, so build it yourself to see that".to_owned(),
        false => cause.replace(TOP, &repository.shown(&unit.stage.top).to_string_lossy()),
    };
    place
        .unwrap_or(unit.place.clone())
        .diagnostic(format!("Kustomize cannot build this: {cause}"))
}
