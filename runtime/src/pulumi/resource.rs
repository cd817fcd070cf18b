//! Refers to a resource from the moment that it is declared.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{
    Context, Output, OutputState,
    declaration::{Declaration, Role},
    place::Place,
    property::Property,
    tasks::Promise,
};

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

/// A resource of any type.
#[derive(Clone)]
pub struct Handle {
    label: Arc<str>,
    family: Arc<Family>,
    state: Promise<Arc<State>>,
}

/// What a resource hands down to its children.
struct Family {
    provider: Option<Handle>,
    protect: Option<bool>,
    /// Only a component keeps track of them.
    children: Option<Mutex<Vec<Handle>>>,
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

impl Handle {
    pub(super) fn register(ctx: &Context, mut declaration: Declaration) -> Self {
        let label = format!("{} {:?}", declaration.type_token, declaration.name);
        let options = &mut declaration.options;
        let parent = options.parent.clone();
        if let Some(Self { family, .. }) = &parent {
            options.provider = options.provider.take().or_else(|| family.provider.clone());
            options.lifecycle.protect = options.lifecycle.protect.or(family.protect);
        }
        options.depends_on = options.depends_on.iter().flat_map(Self::members).collect();
        let family = Arc::new(Family {
            provider: options.provider.clone(),
            protect: options.lifecycle.protect,
            children: matches!(declaration.role, Role::Component).then(Mutex::default),
        });
        let handle = Self {
            label: label.as_str().into(),
            family,
            state: ctx.tasks().spawn(Box::pin({
                let ctx = ctx.clone();
                async move {
                    let state = declaration.submit(&ctx, &label).await;
                    state.map(Arc::new).map_err(|error| error.within(&label))
                }
            })),
        };
        if let Some(mut siblings) = parent.as_ref().and_then(Self::children) {
            siblings.push(handle.clone());
        }
        handle
    }

    fn children(&self) -> Option<MutexGuard<'_, Vec<Self>>> {
        let children = self.family.children.as_ref()?;
        Some(children.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// What depending on this resource means: a component stands for its children so far.
    fn members(&self) -> Vec<Self> {
        match self.children() {
            Some(children) => children.iter().flat_map(Self::members).collect(),
            None => vec![self.clone()],
        }
    }

    pub(super) fn state(&self) -> Promise<Arc<State>> {
        self.state.clone()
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
