//! From a resource as the program declared it to the monitor's answer.

use std::sync::{Arc, Mutex};

use super::{
    Alias, Context, Error, ResourceOptions,
    context::Identity,
    handle::{Family, Handle},
    kubernetes::{self, ResourceType},
    monitor::{Registration, Response},
    node::{Node, top_level},
    property::Property,
    state::State,
};

pub(super) struct Declaration {
    pub type_token: String,
    pub name: String,
    pub role: Role,
    pub inputs: Node,
    pub options: ResourceOptions,
}

pub(super) enum Role {
    Managed(ResourceType),
    /// An object that exists, with the ID by which it is read.
    Read(ResourceType, Node),
    Provider,
    Component,
}

impl Declaration {
    pub fn register(mut self, ctx: &Context) -> Handle {
        let label = format!("{} {:?}", self.type_token, self.name);
        ctx.declared().insert(self.identity(&self.type_token));
        let options = &mut self.options;
        let parent = options.parent.clone();
        if let Some(Handle { family, .. }) = &parent {
            options.provider = options.provider.take().or_else(|| family.provider.clone());
            options.lifecycle.protect = options.lifecycle.protect.or(family.protect);
        }
        options.depends_on = options
            .depends_on
            .iter()
            .flat_map(Handle::members)
            .collect();
        let family = Arc::new(Family {
            provider: options.provider.clone(),
            protect: options.lifecycle.protect,
            children: matches!(self.role, Role::Component).then(Mutex::default),
        });
        let handle = Handle {
            label: label.as_str().into(),
            family,
            state: ctx.tasks().spawn(Box::pin({
                let ctx = ctx.clone();
                async move {
                    let state = self.submit(&ctx, &label).await;
                    state.map(Arc::new).map_err(|error| error.within(&label))
                }
            })),
        };
        if let Some(mut siblings) = parent.as_ref().and_then(Handle::children) {
            siblings.push(handle.clone());
        }
        handle
    }

    fn identity(&self, type_token: &str) -> Identity {
        Identity {
            type_token: type_token.to_owned(),
            name: self.name.clone(),
        }
    }

    /// Lets a resource move to another version of its kind, and keep its object.
    fn add_version_aliases(&self, ctx: &Context, aliases: &mut Vec<Alias>) {
        let Role::Managed(kind) = &self.role else {
            return;
        };
        // The engine refuses an alias that is the name of another resource.
        let is_taken = |token: String| ctx.declared().contains(&self.identity(&token));
        if !kind.other_type_tokens().any(is_taken) {
            let others = kind.other_type_tokens().map(Alias::Type);
            aliases.extend(Vec::from_iter(
                others.filter(|alias| !aliases.contains(alias)),
            ));
        }
    }

    async fn submit(self, ctx: &Context, label: &str) -> Result<State, Error> {
        let mut request = self.resolve().await?;
        self.add_version_aliases(ctx, &mut request.options.aliases);
        #[cfg(feature = "validate")]
        if let Role::Managed(ResourceType {
            generated: Some(kind),
            ..
        }) = self.role
        {
            for warning in super::check::against(
                kind.definition,
                &self.name,
                &request.inputs,
                self.inputs.is_one_value(),
                ctx.config(),
            )? {
                ctx.log(super::Severity::Warning, format_args!("{label}: {warning}"));
            }
        }
        let inputs = request.inputs.clone();
        let Response {
            urn,
            id,
            mut properties,
        } = ctx.monitor().register(request).await?;
        let is_planned = ctx.is_preview() && !matches!(self.role, Role::Read(..));
        if let Property::Object(fields) = &mut properties {
            if matches!(self.role, Role::Managed(_) | Role::Read(..)) {
                kubernetes::restore(fields, id.has_unknown());
            }
            // Some fields are only ever written, such as a Secret's `stringData`.
            for (key, input) in inputs
                .into_fields()
                .into_iter()
                .flatten()
                .filter(|_| !is_planned)
            {
                fields.entry(key).or_insert(input);
            }
        }
        properties.restore_integers();
        Ok(State {
            label: label.to_owned(),
            urn,
            id,
            properties,
            incomplete: is_planned,
        })
    }

    async fn resolve(&self) -> Result<Registration, Error> {
        if self.name.is_empty() {
            return Err(Error::new("a resource needs a name"));
        }
        let (inputs, mut property_dependencies) = self.inputs.resolve_by_field("").await?;
        property_dependencies.retain(|_, urns| !urns.is_empty());
        let mut dependencies = inputs.dependencies;
        let (mut read_id, mut secret_outputs) = (None, &[][..]);
        let fields = match &self.role {
            Role::Managed(kind) => {
                secret_outputs = kind.secret_fields();
                kind.with_type(kind.fields(inputs.value)?)?
            }
            Role::Read(kind, id) => {
                secret_outputs = kind.secret_fields();
                let id = id.resolve("").await?;
                dependencies.extend(id.dependencies);
                read_id = Some(
                    id.value
                        .ok_or_else(|| Error::new("the ID to read is unset"))?,
                );
                kind.fields(inputs.value)?
            }
            Role::Provider | Role::Component => top_level(inputs.value)?,
        };
        let inputs = Property::Object(fields);
        inputs.check_integers()?;

        let ResourceOptions {
            parent,
            depends_on,
            provider,
            lifecycle,
        } = &self.options;
        for resource in depends_on {
            dependencies.insert(resource.state().await?.urn.clone());
        }
        let parent = match parent {
            Some(parent) => Some(parent.state().await?.urn.clone()),
            None => None,
        };
        let provider = match provider
            .as_ref()
            .filter(|_| !matches!(self.role, Role::Provider))
        {
            Some(provider) => Some(provider.state().await?),
            None => None,
        };
        Ok(Registration {
            type_token: self.type_token.clone(),
            name: self.name.clone(),
            is_component: matches!(self.role, Role::Component),
            read_id,
            inputs,
            parent,
            provider: provider.map(|provider| (provider.urn.clone(), provider.id.clone())),
            dependencies,
            property_dependencies,
            secret_outputs: secret_outputs.iter().map(|&name| name.to_owned()).collect(),
            options: lifecycle.clone(),
        })
    }
}
