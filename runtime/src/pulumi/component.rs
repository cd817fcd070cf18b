//! A resource that only groups others.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{
    Context, Input, Resource, ResourceOptions,
    declaration::{Declaration, Role},
    handle::Handle,
    node::Node,
};

/// Groups the resources that have it as their [`parent`](ResourceOptions::parent).
#[derive(Clone, Debug)]
pub struct Component {
    ctx: Context,
    handle: Handle,
}

impl Component {
    /// Registers a component. Its type is yours to choose, in the form `package:module:Type`.
    pub fn new(ctx: &Context, type_token: &str, name: &str, options: ResourceOptions) -> Self {
        let declaration = Declaration {
            type_token: type_token.to_owned(),
            name: name.to_owned(),
            role: Role::Component,
            inputs: Node::default(),
            options,
        };
        Self {
            ctx: ctx.clone(),
            handle: declaration.register(ctx),
        }
    }

    /// Stores values with the component, and shows it as complete. Call it at most once.
    pub fn register_outputs(&self, outputs: impl Into<Input<BTreeMap<String, Value>>>) {
        let (monitor, state, outputs) =
            (self.ctx.monitor(), self.handle.state(), outputs.into().node);
        let _unread = self.ctx.tasks().spawn(Box::pin(async move {
            let state = state.await?;
            let outputs = outputs
                .into_outputs()
                .await
                .map_err(|error| error.within(&state.label))?;
            monitor.complete(state.urn.clone(), outputs).await
        }));
    }
}

impl Resource for Component {
    fn handle(&self) -> &Handle {
        &self.handle
    }
}
