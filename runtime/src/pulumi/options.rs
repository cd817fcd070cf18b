//! How the engine treats a resource.

use std::time::Duration;

use super::{
    Resource,
    handle::Handle,
    lifecycle::{Alias, RecordedOptions},
};

/// Pulumi's resource options. Each setter has the name of its option.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ResourceOptions {
    pub(super) parent: Option<Handle>,
    pub(super) depends_on: Vec<Handle>,
    pub(super) provider: Option<Handle>,
    pub(super) lifecycle: RecordedOptions,
}

impl ResourceOptions {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the resource a child of `parent` instead of the stack. It inherits `provider`,
    /// `protect` and `retain_on_delete`, unless it sets them.
    pub fn parent(mut self, parent: &(impl Resource + ?Sized)) -> Self {
        self.parent = Some(parent.handle().clone());
        self
    }

    /// Adds a resource that must exist first, though no input comes from it. A component stands for
    /// the children that it has when the dependent resource is declared.
    pub fn depends_on(mut self, resource: &(impl Resource + ?Sized)) -> Self {
        self.depends_on.push(resource.handle().clone());
        self
    }

    /// Whether the engine refuses to delete the resource.
    pub fn protect(mut self, protect: bool) -> Self {
        self.lifecycle.protect = Some(protect);
        self
    }

    /// Adds property paths, such as `spec.replicas`, whose changes cause no update.
    pub fn ignore_changes(mut self, paths: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.lifecycle
            .ignore_changes
            .extend(paths.into_iter().map(Into::into));
        self
    }

    /// Whether a replacement deletes the old object before it creates the new one.
    pub fn delete_before_replace(mut self, delete_first: bool) -> Self {
        self.lifecycle.delete_before_replace = Some(delete_first);
        self
    }

    /// Whether deleting the resource leaves the object in the cluster.
    pub fn retain_on_delete(mut self, retain: bool) -> Self {
        self.lifecycle.retain_on_delete = Some(retain);
        self
    }

    /// Adopts the existing object with this ID, `namespace/name` or `name`, instead of creating one.
    pub fn import(mut self, id: impl Into<String>) -> Self {
        self.lifecycle.import = Some(id.into());
        self
    }

    /// Adds former identities of the resource.
    pub fn aliases(mut self, aliases: impl IntoIterator<Item = Alias>) -> Self {
        self.lifecycle.aliases.extend(aliases);
        self
    }

    /// How long the provider may take to create the object.
    pub fn create_timeout(mut self, timeout: Duration) -> Self {
        self.lifecycle.create_timeout = Some(timeout);
        self
    }

    /// How long the provider may take to update the object.
    pub fn update_timeout(mut self, timeout: Duration) -> Self {
        self.lifecycle.update_timeout = Some(timeout);
        self
    }

    /// How long the provider may take to delete the object.
    pub fn delete_timeout(mut self, timeout: Duration) -> Self {
        self.lifecycle.delete_timeout = Some(timeout);
        self
    }

    /// The version of the Kubernetes provider to use.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.lifecycle.version = Some(version.into());
        self
    }
}
