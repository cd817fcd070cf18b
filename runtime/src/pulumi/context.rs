//! A running program's link to its stack.

use std::{
    collections::HashSet,
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{
    Config, Error, IntoJson,
    monitor::{Monitor, Severity},
    node::{Entry, Node},
    tasks::{Promise, Tasks},
};

/// The running program. A clone is cheap, and can move into a closure.
#[derive(Clone)]
pub struct Context(Arc<Program>);

struct Program {
    stack: Stack,
    monitor: Arc<dyn Monitor>,
    tasks: Tasks,
    exports: Mutex<Vec<Entry>>,
    last_log: Mutex<Option<Promise<()>>>,
    declared: Mutex<HashSet<Identity>>,
}

/// What a URN is made of, apart from the types of the parents.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Identity {
    pub type_token: String,
    pub name: String,
}

/// What the engine tells a program before it starts.
#[derive(Clone, Debug)]
pub(super) struct Stack {
    pub project: String,
    pub name: String,
    pub preview: bool,
    pub config: Config,
}

impl Context {
    pub(super) fn new(stack: Stack, monitor: Arc<dyn Monitor>, tasks: Tasks) -> Self {
        Self(Arc::new(Program {
            stack,
            monitor,
            tasks,
            exports: Mutex::default(),
            last_log: Mutex::default(),
            declared: Mutex::default(),
        }))
    }

    pub(super) fn declared(&self) -> MutexGuard<'_, HashSet<Identity>> {
        self.0
            .declared
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// The project's name.
    pub fn project(&self) -> &str {
        &self.0.stack.project
    }

    /// The stack's name.
    pub fn stack(&self) -> &str {
        &self.0.stack.name
    }

    /// Whether this is a preview, in which nothing changes and outputs may be unknown.
    pub fn is_preview(&self) -> bool {
        self.0.stack.preview
    }

    /// The stack's configuration.
    pub fn config(&self) -> &Config {
        &self.0.stack.config
    }

    /// Shows a message in Pulumi's display. Messages keep their order.
    pub fn log(&self, severity: Severity, message: impl fmt::Display) {
        let (monitor, message) = (self.monitor(), message.to_string());
        let mut last = self
            .0
            .last_log
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let previous = last.take();
        *last = Some(self.tasks().spawn(Box::pin(async move {
            if let Some(previous) = previous {
                // Its error fails the program by itself.
                let _ = previous.await;
            }
            monitor.log(severity, &message).await?;
            match severity {
                Severity::Error => Err(Error::new(message).reported()),
                _ => Ok(()),
            }
        })));
    }

    /// Makes a value an output of the stack. Exporting two values under one name fails the program.
    pub fn export(&self, name: &str, value: impl IntoJson) {
        let export = (name.to_owned().into(), value.into_json().node);
        self.0
            .exports
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(export);
    }

    pub(super) fn take_exports(&self) -> Node {
        let mut exports = self
            .0
            .exports
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        Node::object(std::mem::take(&mut exports), Node::default())
    }

    pub(super) fn monitor(&self) -> Arc<dyn Monitor> {
        self.0.monitor.clone()
    }

    pub(super) fn tasks(&self) -> &Tasks {
        &self.0.tasks
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Context").field(&self.0.stack).finish()
    }
}
