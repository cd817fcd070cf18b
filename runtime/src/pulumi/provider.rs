//! An explicit Kubernetes provider.

use std::collections::BTreeMap;

use super::{
    Context, Input, Resource, ResourceOptions,
    declaration::{Declaration, Role},
    handle::Handle,
};

pub(super) const TYPE_TOKEN: &str = "pulumi:providers:kubernetes";

/// A Kubernetes provider with settings of its own, for [`ResourceOptions::provider`].
#[derive(Clone, Debug)]
pub struct Provider(Handle);

impl Provider {
    /// Registers a provider. The settings have the provider's own names, such as `kubeconfig`,
    /// `context` and `namespace`.
    pub fn new(
        ctx: &Context,
        name: &str,
        settings: impl Into<Input<BTreeMap<String, String>>>,
        options: ResourceOptions,
    ) -> Self {
        let declaration = Declaration {
            type_token: TYPE_TOKEN.to_owned(),
            name: name.to_owned(),
            role: Role::Provider,
            inputs: settings.into().node,
            options,
        };
        Self(declaration.register(ctx))
    }
}

impl Resource for Provider {
    fn handle(&self) -> &Handle {
        &self.0
    }
}

impl ResourceOptions {
    /// Uses this provider instead of the stack's default one.
    pub fn provider(mut self, provider: &Provider) -> Self {
        self.provider = Some(provider.handle().clone());
        self
    }
}
