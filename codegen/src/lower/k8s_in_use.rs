//! Collects the k8s-openapi types that the output depends on.

use std::collections::{BTreeSet, HashMap};

use super::fields::{self, Draft};
use super::{face_names, imports};
use crate::model::{Docs, Extras, Group, Holding, Presence, Reused, Struct, Type};
use crate::settings::Settings;
use crate::target::{self, Shape, Target, Versions};

pub(super) fn by(groups: &[Group], target: &Target, settings: &Settings) -> Vec<Reused> {
    let structs = groups.iter().flat_map(Group::structs);
    let used = imports::held(structs).chain([target::OBJECT_META]);
    let used = used.map(|path| target.shape(path));
    let all = target.reachable(used.collect()).into_iter();
    let mut reused: Vec<_> = all
        .map(|shape| Reused {
            shape,
            module: module(shape.path),
            lasting: lasting(shape, &target.versions, settings),
        })
        .collect();
    note_holdings(&mut reused, groups);
    reused
}

fn note_holdings(reused: &mut [Reused], groups: &[Group]) {
    let mut holdings = HashMap::<_, BTreeSet<_>>::new();
    let holders = groups
        .iter()
        .flat_map(Group::structs)
        .chain(reused.iter().flat_map(|one| &one.lasting));
    for field in holders.flat_map(|item| &item.fields) {
        if let (holding, Type::K8s(path)) = Holding::of(&field.ty) {
            holdings.entry(*path).or_default().insert(holding);
        }
    }
    for Reused { shape, lasting, .. } in reused {
        if let Some(item) = lasting {
            item.holdings = holdings.remove(shape.path).unwrap_or_default();
        }
    }
}

/// `core_v1` for `api::core::v1::Toleration`.
fn module(path: &str) -> String {
    let segments: Vec<_> = path.split("::").collect();
    segments[segments.len().saturating_sub(3)..segments.len() - 1].join("_")
}

fn lasting(shape: &'static Shape, kubernetes: &Versions, settings: &Settings) -> Option<Struct> {
    if shape.form != target::Form::Struct || !shape.lasts(kubernetes) {
        return None;
    }
    let draft = |field: &'static target::Field| {
        let required = field.presence == target::Presence::Required;
        Some(Draft {
            wire: field.wire,
            ty: ty(shape.lasting_field(field.wire, kubernetes)?),
            presence: if required {
                Presence::Required
            } else {
                Presence::Optional
            },
            default: None,
            docs: Docs::new(),
        })
    };
    let oldest = shape.fields_in(*kubernetes.start());
    let (fields, rest) = fields::name(
        oldest.filter_map(draft).collect(),
        None,
        &Default::default(),
        settings,
    );
    Some(Struct {
        name: shape.name().to_owned(),
        wrappers: face_names::wrappers(shape.name()),
        path: String::new(),
        docs: Docs::new(),
        fields,
        rest,
        is_lenient: true,
        conversions: Vec::new(),
        conditions: None,
        choices: Vec::new(),
        has_builder: false,
        holdings: BTreeSet::new(),
        extras: Extras::default(),
    })
}

pub(crate) fn ty<L>(k8s: &target::Type) -> Type<L> {
    match k8s {
        target::Type::Bool => Type::Bool,
        target::Type::I32 => Type::I32,
        target::Type::I64 => Type::I64,
        target::Type::F64 => Type::F64,
        target::Type::String => Type::String,
        target::Type::List(item) => Type::List(Box::new(ty(item))),
        target::Type::Map(entry) => Type::Map(Box::new(ty(entry))),
        target::Type::Named(path) => Type::K8s(path),
    }
}
