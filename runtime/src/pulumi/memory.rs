//! A monitor that stands in for the engine and the cluster in unit tests.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use futures::future::{self, BoxFuture};
use serde::Serialize;
use serde_json::Value;

use super::{
    Config, Context, Error, ProgramResult, Severity,
    context::Stack,
    kubernetes::ResourceType,
    monitor::{Monitor, Registration, Response},
    program,
    property::Property,
    provider,
};

type CreateHook = dyn Fn(&Registration) -> Result<Value, Error> + Send + Sync;

/// Runs a program without an engine or a cluster. Every run starts from an empty stack.
///
/// A new resource's state is its inputs. In a preview its ID, its status and the metadata that a
/// server makes are unknown. An object without `metadata.name` is called `<resource name>-auto`,
/// which a preview does not know either.
#[derive(Clone)]
#[must_use]
pub struct MemoryMonitor {
    project: String,
    stack: String,
    /// Each key with its value, and whether that is secret.
    config: Vec<(String, String, bool)>,
    objects: Vec<(String, Result<Property, Error>)>,
    on_create: Option<Arc<CreateHook>>,
}

/// What a program did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recording {
    /// Every resource that it registered or read, by URN.
    pub resources: BTreeMap<String, Registration>,
    /// The stack's exports, as one object.
    pub exports: Property,
    /// The outputs of each component that registered any, by URN.
    pub component_outputs: BTreeMap<String, Property>,
    /// What it logged, in order.
    pub logs: Vec<(Severity, String)>,
}

impl Recording {
    /// The resource with this name, if there is exactly one.
    pub fn resource(&self, name: &str) -> Option<&Registration> {
        self.resources.get(self.urn(name)?)
    }

    /// The URN of the resource with this name, if there is exactly one.
    pub fn urn(&self, name: &str) -> Option<&str> {
        let mut named = self
            .resources
            .iter()
            .filter(|(_, resource)| resource.name == name);
        let (urn, _) = named.next()?;
        named.next().is_none().then_some(urn)
    }
}

impl MemoryMonitor {
    /// A monitor for the stack `test` of the project `project`, with an empty cluster.
    pub fn new() -> Self {
        Self {
            project: "project".into(),
            stack: "test".into(),
            config: Vec::new(),
            objects: Vec::new(),
            on_create: None,
        }
    }

    /// Sets the names that the program sees, and that URNs hold.
    pub fn with_stack(self, project: impl Into<String>, stack: impl Into<String>) -> Self {
        Self {
            project: project.into(),
            stack: stack.into(),
            ..self
        }
    }

    /// Sets a value of the configuration, as `pulumi config set` does.
    pub fn with_config(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.config.push((key.into(), value.into(), false));
        self
    }

    /// Sets a secret value of the configuration, as `pulumi config set --secret` does.
    pub fn with_secret_config(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.config.push((key.into(), value.into(), true));
        self
    }

    /// Puts an object in the cluster, for `get` and the `import` option. Its ID is
    /// `namespace/name`, or `name` if it has no namespace.
    pub fn with_object<K: k8s_openapi::Resource + Serialize>(mut self, object: &K) -> Self {
        self.objects.push((
            ResourceType::of::<K>(None).type_token(),
            Property::serialize(object),
        ));
        self
    }

    /// Plays the server for each object that an update creates. The hook returns fields to merge
    /// into the state, such as `status`, or an error that refuses the object. Previews skip it.
    pub fn on_create(
        self,
        hook: impl Fn(&Registration) -> Result<Value, Error> + Send + Sync + 'static,
    ) -> Self {
        Self {
            on_create: Some(Arc::new(hook)),
            ..self
        }
    }

    /// Runs the program as `pulumi preview` would, and waits for all that it starts.
    pub fn preview(
        &self,
        program: impl FnOnce(&Context) -> ProgramResult + Send,
    ) -> Result<Recording, Error> {
        self.run(true, program)
    }

    /// Runs the program as `pulumi up` would, and waits for all that it starts.
    pub fn update(
        &self,
        program: impl FnOnce(&Context) -> ProgramResult + Send,
    ) -> Result<Recording, Error> {
        self.run(false, program)
    }

    fn run(
        &self,
        preview: bool,
        program: impl FnOnce(&Context) -> ProgramResult + Send,
    ) -> Result<Recording, Error> {
        let recording = Recording {
            resources: BTreeMap::new(),
            exports: Property::Null,
            component_outputs: BTreeMap::new(),
            logs: Vec::new(),
        };
        let run = Arc::new(Run {
            setup: self.clone(),
            preview,
            recording: Mutex::new(recording),
        });
        let mut config = Config::new(&self.project);
        for (key, value, secret) in &self.config {
            config.set(key, value, *secret);
        }
        let stack = Stack {
            config,
            project: self.project.clone(),
            name: self.stack.clone(),
            preview,
        };
        program::run(stack, future::ok(run.clone() as _), program)?;
        Ok(run.recording().clone())
    }

    fn existing(&self, type_token: &str, id: &Property) -> Result<Property, Error> {
        for (_, object) in self.objects.iter().filter(|(token, _)| token == type_token) {
            let object = object.as_ref().map_err(Error::clone)?;
            if id_of(object).to_json() == id.to_json() {
                return Ok(object.clone());
            }
        }
        Err(Error::new(format_args!("no object has the ID {id:?}")))
    }
}

impl Default for MemoryMonitor {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for MemoryMonitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryMonitor")
            .field("project", &self.project)
            .field("stack", &self.stack)
            .finish_non_exhaustive()
    }
}

struct Run {
    setup: MemoryMonitor,
    preview: bool,
    recording: Mutex<Recording>,
}

impl Monitor for Run {
    fn register(&self, request: Registration) -> BoxFuture<'_, Result<Response, Error>> {
        Box::pin(async move {
            let urn = self.record(&request)?;
            let unknown = request.inputs.unknown_paths();
            if !self.preview && !unknown.is_empty() {
                return Err(
                    Error::new("an update cannot use an unknown value").within(unknown.join(", "))
                );
            }
            let (id, properties) = match &request.read_id {
                Some(id) if self.preview && id.has_unknown() => (id.clone(), Property::Unknown),
                Some(id) => (id.clone(), self.setup.existing(&request.type_token, id)?),
                None => self.create(&request)?,
            };
            Ok(Response {
                urn,
                id,
                properties,
            })
        })
    }

    fn complete(&self, urn: String, outputs: Property) -> BoxFuture<'_, Result<(), Error>> {
        self.recording().component_outputs.insert(urn, outputs);
        Box::pin(async { Ok(()) })
    }

    fn log<'a>(&'a self, severity: Severity, message: &'a str) -> BoxFuture<'a, Result<(), Error>> {
        self.recording().logs.push((severity, message.to_owned()));
        Box::pin(async { Ok(()) })
    }

    fn finish(&self, exports: Property) -> BoxFuture<'_, Result<(), Error>> {
        self.recording().exports = exports;
        Box::pin(async { Ok(()) })
    }
}

impl Run {
    fn recording(&self) -> MutexGuard<'_, Recording> {
        self.recording
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn record(&self, request: &Registration) -> Result<String, Error> {
        let MemoryMonitor { project, stack, .. } = &self.setup;
        let parent_types = request
            .parent
            .as_ref()
            .and_then(|parent| parent.split("::").nth(2));
        let parent_types = parent_types
            .map(|types| format!("{types}$"))
            .unwrap_or_default();
        let urn = format!(
            "urn:pulumi:{stack}::{project}::{parent_types}{}::{}",
            request.type_token, request.name
        );
        match self
            .recording()
            .resources
            .insert(urn.clone(), request.clone())
        {
            Some(_) => Err(Error::new(
                "another resource of this type has the same name",
            )),
            None => Ok(urn),
        }
    }

    /// The ID and the state of a resource that the program manages.
    fn create(&self, request: &Registration) -> Result<(Property, Property), Error> {
        let made = |text: String| {
            if self.preview {
                Property::Unknown
            } else {
                Property::String(text)
            }
        };
        let mut state = request.inputs.clone();
        if request.is_component || request.type_token == provider::TYPE_TOKEN {
            return Ok((made(request.name.clone()), state));
        }
        if let Some(id) = &request.options.import {
            let mut imported = self
                .setup
                .existing(&request.type_token, &Property::String(id.clone()))?;
            merge(&mut imported, state);
            return Ok((id_of(&imported), imported));
        }

        let mut metadata = BTreeMap::new();
        if metadata_field(&state, "name").is_none() {
            metadata.insert("name".to_owned(), made(format!("{}-auto", request.name)));
        }
        merge(
            &mut state,
            Property::Object([("metadata".to_owned(), Property::Object(metadata))].into()),
        );
        if self.preview {
            return Ok((Property::Unknown, state));
        }
        match self
            .setup
            .on_create
            .as_ref()
            .map(|hook| hook(request))
            .transpose()?
        {
            None | Some(Value::Null) => {}
            Some(fields @ Value::Object(_)) => merge(&mut state, fields.into()),
            Some(_) => return Err(Error::new("`on_create` must return an object or null")),
        }
        Ok((id_of(&state), state))
    }
}

/// Merges objects field by field. What was secret stays secret.
fn merge(target: &mut Property, patch: Property) {
    match (target, patch) {
        (Property::Secret(inner), patch) => merge(inner, patch),
        (Property::Unknown, _) => {}
        (target, Property::Secret(patch)) => {
            merge(target, *patch);
            *target = target.clone().secret_if(true);
        }
        (Property::Object(fields), Property::Object(patch)) => {
            for (key, value) in patch {
                merge(fields.entry(key).or_insert(Property::Null), value);
            }
        }
        (target, patch) => *target = patch.secret_if(target.has_secret()),
    }
}

fn metadata_field(object: &Property, key: &str) -> Option<Property> {
    let Property::Object(fields) = object else {
        return None;
    };
    fields.get("metadata")?.clone().into_fields()?.remove(key)
}

fn id_of(object: &Property) -> Property {
    let parts: Vec<_> = ["namespace", "name"]
        .iter()
        .filter_map(|key| metadata_field(object, key))
        .collect();
    let texts: Vec<_> = parts
        .iter()
        .filter_map(|part| part.to_json().as_str().map(str::to_owned))
        .collect();
    Property::String(texts.join("/")).secret_if(parts.iter().any(Property::has_secret))
}
