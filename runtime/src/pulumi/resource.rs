//! What every resource has.

use super::{Output, handle::Handle, property::Property};

/// Anything that a program has registered or read. Only crd2rs and generated code implement it.
pub trait Resource {
    /// The name by which Pulumi knows the resource. It is known in a preview too.
    fn urn(&self) -> Output<String> {
        self.handle()
            .output(|state| Property::String(state.urn.clone()))
    }

    /// The provider's ID: `namespace/name`, or `name` alone. It is unknown until the object exists.
    fn id(&self) -> Output<String> {
        self.handle().output(|state| state.id.clone())
    }

    #[doc(hidden)]
    fn handle(&self) -> &Handle;
}
