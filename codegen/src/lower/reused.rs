//! Collects the k8s-openapi types that the output depends on.

use super::fields::{self, Draft};
use crate::k8s::{self, Shape, TABLE, Versions};
use crate::model::{Docs, Extras, Group, Kind, Presence, Reused, Struct, Type};
use crate::settings::Settings;

pub(super) fn by(groups: &[Group], kubernetes: &Versions, settings: &Settings) -> Vec<Reused> {
    let structs = groups.iter().flat_map(Group::kinds).flat_map(Kind::structs);
    let used = structs
        .flat_map(Struct::all_fields)
        .filter_map(|field| match field.ty.leaf() {
            Type::K8s(path) => Some(&TABLE.shapes[path]),
            _ => None,
        });
    let used = used.chain([&TABLE.shapes[k8s::OBJECT_META]]);
    let all = TABLE.reachable(used.collect(), kubernetes).into_iter();
    all.map(|shape| Reused {
        shape,
        lasting: lasting(shape, kubernetes, settings),
    })
    .collect()
}

fn lasting(shape: &'static Shape, kubernetes: &Versions, settings: &Settings) -> Option<Struct> {
    let always_there = kubernetes
        .clone()
        .all(|minor| shape.versions.contains(&minor));
    if shape.form != k8s::Form::Struct || !always_there {
        return None;
    }
    let draft = |field: &'static k8s::Field| {
        let required = field.presence == k8s::Presence::Required;
        Some(Draft {
            wire: field.wire,
            ty: ty(shape.lasting_field(field.wire, kubernetes)?),
            presence: if required {
                Presence::Required
            } else {
                Presence::Optional
            },
            default: None,
            docs: Docs::summary(format!("The `{}` field.", field.wire)),
        })
    };
    let oldest = shape.fields_in(*kubernetes.start());
    let (fields, rest) = fields::name(oldest.filter_map(draft).collect(), None, settings.setters);
    let docs = Docs::summary(format!("Kubernetes' `{}`.", shape.name()));
    Some(Struct {
        name: shape.name().to_owned(),
        docs,
        fields,
        rest,
        is_lenient: true,
        extras: Extras::default(),
    })
}

pub(super) fn ty<L>(k8s: &k8s::Type) -> Type<L> {
    match k8s {
        k8s::Type::Bool => Type::Bool,
        k8s::Type::I32 => Type::I32,
        k8s::Type::I64 => Type::I64,
        k8s::Type::F64 => Type::F64,
        k8s::Type::String => Type::String,
        k8s::Type::List(item) => Type::List(Box::new(ty(item))),
        k8s::Type::Map(entry) => Type::Map(Box::new(ty(entry))),
        k8s::Type::Named(path) => Type::K8s(path),
    }
}
