//! A Kubernetes object as a Pulumi resource.

use std::{fmt, marker::PhantomData};

use serde::de::DeserializeOwned;

use super::Lifted;
use crate::pulumi::{
    Context, Input, Output, Resource, ResourceOptions,
    declaration::{Declaration, Role},
    handle::Handle,
    kubernetes::{Generated, ResourceType},
};

/// The inside of a generated resource.
pub struct Registered<K> {
    handle: Handle,
    kind: PhantomData<fn() -> K>,
}

impl<K: k8s_openapi::Resource> Registered<K> {
    /// Registers an object that the program manages. With the feature `validate`, it is first
    /// checked against the CRD of a generated kind.
    pub fn register(
        ctx: &Context,
        name: &str,
        generated: Option<Generated>,
        args: Input<K>,
        options: ResourceOptions,
    ) -> Self {
        Self::declare(
            ctx,
            name,
            Role::Managed(ResourceType::of::<K>(generated)),
            args,
            options,
        )
    }

    /// Reads an object that exists already.
    pub fn read(
        ctx: &Context,
        name: &str,
        id: Input<String>,
        state: Input<K>,
        options: ResourceOptions,
    ) -> Self {
        Self::declare(
            ctx,
            name,
            Role::Read(ResourceType::of::<K>(None), id.node),
            state,
            options,
        )
    }

    fn declare(
        ctx: &Context,
        name: &str,
        role: Role,
        inputs: Input<K>,
        options: ResourceOptions,
    ) -> Self {
        let declaration = Declaration {
            type_token: ResourceType::of::<K>(None).type_token(),
            name: name.to_owned(),
            role,
            inputs: inputs.node,
            options,
        };
        Self {
            handle: declaration.register(ctx),
            kind: PhantomData,
        }
    }
}

impl<K> Registered<K> {
    /// See [`Resource::urn`].
    pub fn urn(&self) -> Output<String> {
        Resource::urn(self)
    }

    /// See [`Resource::id`].
    pub fn id(&self) -> Output<String> {
        Resource::id(self)
    }

    /// The top-level field with this wire name.
    pub fn field<L: Lifted>(&self, name: &str) -> L {
        L::lift(self.handle.place().field(name))
    }

    /// Every top-level field but `apiVersion`, `kind`, `metadata` and the declared ones.
    pub fn rest<L: Lifted>(&self, declared: &[&str]) -> L {
        L::lift(
            self.handle
                .place()
                .rest(&[declared, &["apiVersion", "kind", "metadata"]].concat()),
        )
    }

    /// The whole object.
    pub fn whole(&self) -> Output<K>
    where
        K: DeserializeOwned,
    {
        Output::stored(self.handle.place(), |json| {
            serde_json::from_value(json.unwrap_or_default())
        })
    }
}

impl<K> Resource for Registered<K> {
    fn handle(&self) -> &Handle {
        &self.handle
    }
}

impl<K> Clone for Registered<K> {
    fn clone(&self) -> Self {
        Self {
            handle: self.handle.clone(),
            kind: PhantomData,
        }
    }
}

impl<K> fmt::Debug for Registered<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.handle.fmt(f)
    }
}
