//! Recognizes a list of conditions.

use super::arena::{Arena, Shape, Type};
use super::k8s_in_use;
use crate::target::{self, Target};

/// The index of the member `conditions`, if its items have what the helpers go by.
pub(super) fn find(shape: &Shape, arena: &Arena, target: &Target) -> Option<usize> {
    let index = shape
        .members()
        .iter()
        .position(|member| member.wire == "conditions")?;
    let Type::List(item) = shape.members()[index].ty.non_null() else {
        return None;
    };
    let field = |wire: &str| match &**item {
        Type::K8s(path) => target
            .shape(path)
            .lasting_field(wire, &target.versions)
            .map(k8s_in_use::ty),
        Type::Local(id) => {
            let mut members = arena.node(*id).shape.members().iter();
            members
                .find(|member| member.wire == wire)
                .map(|member| member.ty.clone())
        }
        _ => None,
    };
    let is_text = |ty: Type| match ty.non_null() {
        Type::Local(id) => !arena.node(*id).shape.is_struct(),
        ty => *ty == Type::String,
    };
    let is_time = |ty: Type| match ty.non_null() {
        Type::K8s(path) => target::type_name(path) == "Time",
        ty => matches!(ty, Type::String | Type::Timestamp),
    };
    let is_condition = ["type", "status"]
        .iter()
        .all(|wire| field(wire).is_some_and(is_text))
        && field("lastTransitionTime").is_none_or(is_time);
    is_condition.then_some(index)
}
