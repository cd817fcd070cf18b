// The setters that a root has for its metadata.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;

macro_rules! metadata_setters {
    ($ty:ident $metadata:ident { $($name:ident,)* }) => {
        impl $ty {
            $(support::metadata_setters!($name of $metadata);)*
        }
    };
    (with_annotation of $metadata:ident) => {
        /// Sets one annotation, and keeps the others.
        pub fn with_annotation(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
            support::metadata::insert(&mut self.$metadata.annotations, key.into(), value.into());
            self
        }
    };
    (with_finalizer of $metadata:ident) => {
        /// Adds a finalizer, unless the object has it.
        pub fn with_finalizer(mut self, finalizer: impl Into<String>) -> Self {
            support::metadata::add_finalizer(&mut self.$metadata.finalizers, finalizer.into());
            self
        }
    };
    (with_label of $metadata:ident) => {
        /// Sets one label, and keeps the others.
        pub fn with_label(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
            support::metadata::insert(&mut self.$metadata.labels, key.into(), value.into());
            self
        }
    };
    (with_owner_reference of $metadata:ident) => {
        /// Adds an owner, in place of one with the same `uid`.
        #[inline]
        pub fn with_owner_reference(mut self, owner: ::k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference) -> Self {
            support::metadata::add_owner(&mut self.$metadata.owner_references, owner);
            self
        }
    };
}

pub(crate) use metadata_setters;

#[inline]
pub fn insert(map: &mut Option<BTreeMap<String, String>>, key: String, value: String) {
    map.get_or_insert_default().insert(key, value);
}

#[inline]
pub fn add_finalizer(list: &mut Option<Vec<String>>, finalizer: String) {
    let list = list.get_or_insert_default();
    if !list.contains(&finalizer) {
        list.push(finalizer);
    }
}

#[inline]
pub fn add_owner(list: &mut Option<Vec<OwnerReference>>, owner: OwnerReference) {
    let list = list.get_or_insert_default();
    match list.iter().position(|known| known.uid == owner.uid) {
        Some(index) => list[index] = owner,
        None => list.push(owner),
    }
}
