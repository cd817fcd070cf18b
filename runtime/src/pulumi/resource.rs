//! Registering a resource, and referring to it afterwards.

use std::{collections::BTreeMap, fmt, sync::Arc};

use super::{
    Context, Error, Output, OutputState, ResourceOptions, monitor::Registration, node::Node,
    place::Place, property::Property, tasks::Promise,
};

/// Anything that a program has registered or read. Generated code implements it.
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

/// A resource of any type.
#[derive(Clone)]
pub struct Handle {
    label: Arc<str>,
    state: Promise<Arc<State>>,
}

/// A resource as the monitor returned it.
pub(super) struct State {
    /// How errors name the resource.
    pub label: String,
    pub urn: String,
    pub id: Property,
    pub properties: Property,
    /// In a preview, a top-level field that is missing may still appear in the update.
    pub incomplete: bool,
}

/// A resource as the program declared it.
pub(super) struct Declaration {
    pub type_token: String,
    pub name: String,
    /// Fields that the type itself sets.
    pub constants: Vec<(&'static str, &'static str)>,
    pub read_id: Option<Node>,
    pub inputs: Node,
    pub options: ResourceOptions,
}

impl Handle {
    pub(super) fn register(ctx: &Context, declaration: Declaration) -> Self {
        let label = format!("{} {:?}", declaration.type_token, declaration.name);
        let monitor = ctx.monitor();
        let incomplete = ctx.is_preview() && declaration.read_id.is_none();
        Self {
            label: label.as_str().into(),
            state: ctx.tasks().spawn(Box::pin(async move {
                let response = async { monitor.register(declaration.resolve().await?).await };
                let mut response = response.await.map_err(|error| error.within(&label))?;
                response.properties.restore_integers();
                Ok(Arc::new(State {
                    label,
                    urn: response.urn,
                    id: response.id,
                    properties: response.properties,
                    incomplete,
                }))
            })),
        }
    }

    pub(super) fn place(&self) -> Place {
        Place::root(self.state.clone())
    }

    fn output(&self, select: fn(&State) -> Property) -> Output<String> {
        let state = self.state.clone();
        Output::compute(async move {
            let state = state.await?;
            let property = select(&state);
            let value = property.to_json().as_str().map(str::to_owned);
            Ok(OutputState {
                value,
                secret: property.has_secret(),
                dependencies: [state.urn.clone()].into(),
            })
        })
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}

impl Declaration {
    async fn resolve(self) -> Result<Registration, Error> {
        if self.name.is_empty() {
            return Err(Error::new("a resource needs a name"));
        }
        let (inputs, mut property_dependencies) = self.inputs.resolve_by_field("").await?;
        property_dependencies.retain(|_, urns| !urns.is_empty());
        let mut dependencies = inputs.dependencies;
        let inputs = with_constants(inputs.value, &self.constants)?;
        inputs.check_integers()?;

        let mut read_id = None;
        if let Some(id) = self.read_id {
            let id = id.resolve("").await?;
            dependencies.extend(id.dependencies);
            read_id = Some(
                id.value
                    .ok_or_else(|| Error::new("the ID to read is unset"))?,
            );
        }

        let ResourceOptions {
            parent,
            depends_on,
            provider,
            lifecycle,
        } = self.options;
        for resource in depends_on {
            dependencies.insert(resource.state.await?.urn.clone());
        }
        let parent = state_of(parent).await?.map(|parent| parent.urn.clone());
        let provider = state_of(provider)
            .await?
            .map(|provider| (provider.urn.clone(), provider.id.clone()));
        Ok(Registration {
            type_token: self.type_token,
            name: self.name,
            read_id,
            inputs,
            parent,
            provider,
            dependencies,
            property_dependencies,
            options: lifecycle,
        })
    }
}

async fn state_of(resource: Option<Handle>) -> Result<Option<Arc<State>>, Error> {
    match resource {
        Some(resource) => resource.state.await.map(Some),
        None => Ok(None),
    }
}

/// The protocol wants an object at the top, so a secret or an unknown there moves one level down.
fn with_constants(inputs: Option<Property>, constants: &[(&str, &str)]) -> Result<Property, Error> {
    let mut fields = match inputs {
        None => BTreeMap::new(),
        Some(unknown) if unknown.reveal().0 == &Property::Unknown => {
            if constants.is_empty() {
                return Err(Error::new(
                    "the names of the settings must be known in a preview",
                ));
            }
            // Every Kubernetes object has this field, so it stands for the others.
            [("metadata".to_owned(), unknown)].into()
        }
        Some(object) => object
            .into_fields()
            .ok_or_else(|| Error::new("the inputs are not an object"))?,
    };
    for &(key, text) in constants {
        let constant = Property::String(text.to_owned());
        if fields
            .insert(key.to_owned(), constant.clone())
            .is_some_and(|given| given.reveal().0 != &constant)
        {
            return Err(Error::new(format_args!("/{key}: must be {text:?}")));
        }
    }
    Ok(Property::Object(fields))
}
