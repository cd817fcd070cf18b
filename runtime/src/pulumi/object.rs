//! A resource for a kind that has no generated wrapper.

use std::fmt;

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Context, Input, Output, Resource, ResourceOptions,
    glue::{Lifted, Registered},
    handle::Handle,
    pointer,
};

/// Any k8s-openapi object as a resource, such as a `Namespace` or a generated kind's `crd()`.
///
/// ```
/// # use crd2rs_runtime::pulumi::{Input, Object, ResourceOptions, testing::MemoryMonitor};
/// use k8s_openapi::api::core::v1::{ConfigMap, Namespace};
///
/// # let recording = MemoryMonitor::new().update(|ctx| {
/// let namespace = Object::new(ctx, "shop", Namespace::default(), ResourceOptions::new());
/// let settings = Input::from(ConfigMap::default()).with_value_at("/metadata/namespace", namespace.name());
/// let settings = Object::new(ctx, "settings", settings, ResourceOptions::new());
/// ctx.export("where", settings.value_at::<String>("/metadata/namespace"));
/// # Ok(())
/// # })?;
/// # assert_eq!(recording.exports.to_json()["where"], "shop-auto");
/// # Ok::<(), crd2rs_runtime::pulumi::Error>(())
/// ```
pub struct Object<K>(Registered<K>);

impl<K: k8s_openapi::Resource> Object<K> {
    /// Declares the object. `name` is the resource's name in the stack.
    pub fn new(
        ctx: &Context,
        name: &str,
        object: impl Into<Input<K>>,
        options: ResourceOptions,
    ) -> Self {
        Self(Registered::register(
            ctx,
            name,
            None,
            object.into(),
            options,
        ))
    }

    /// Reads an existing object. `id` is its `namespace/name`, or its name if it has no namespace.
    pub fn get(
        ctx: &Context,
        name: &str,
        id: impl Into<Input<String>>,
        options: ResourceOptions,
    ) -> Self {
        Self(Registered::read(
            ctx,
            name,
            id.into(),
            Input::default(),
            options,
        ))
    }

    /// The object's `metadata.name`, which Pulumi chooses if the program did not.
    pub fn name(&self) -> Output<String> {
        self.value_at("/metadata/name")
            .map(Option::unwrap_or_default)
    }

    /// The value at a JSON Pointer, such as `/spec/ports/0/port`, or `None` if there is none.
    pub fn value_at<T>(&self, pointer: &str) -> Output<Option<T>>
    where
        T: Serialize + DeserializeOwned + Clone + Send + Sync + 'static,
    {
        match pointer::keys(pointer) {
            Ok(keys) => Lifted::lift(
                keys.iter()
                    .fold(self.handle().place(), |place, key| place.field_or_item(key)),
            ),
            Err(error) => Output::compute(async { Err(error) }),
        }
    }

    /// The whole object. A preview knows it only if it is read with [`get`](Self::get).
    pub fn output(&self) -> Output<K>
    where
        K: DeserializeOwned,
    {
        self.0.whole()
    }
}

impl<K> Resource for Object<K> {
    fn handle(&self) -> &Handle {
        self.0.handle()
    }
}

impl<K> Clone for Object<K> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<K> fmt::Debug for Object<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
