//! The work that a program has started and must wait for.

use std::{
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, PoisonError},
};

use futures::{
    FutureExt,
    channel::oneshot,
    future::{BoxFuture, Shared},
};
use tokio::{runtime::Handle, task::JoinHandle};

use super::Error;

/// A result that is computed once and read by any number of holders.
pub(super) type Promise<T> = Shared<BoxFuture<'static, Result<T, Error>>>;

type Task = JoinHandle<Result<(), Error>>;

tokio::task_local! {
    /// Lets an output that was made without a `Context` join the program around it.
    static CURRENT: Tasks;
}

#[derive(Clone)]
pub(super) struct Tasks {
    runtime: Handle,
    started: Arc<Mutex<Vec<Task>>>,
}

impl Tasks {
    pub fn new(runtime: Handle) -> Self {
        Self {
            runtime,
            started: Arc::default(),
        }
    }

    pub fn current() -> Option<Self> {
        CURRENT.try_with(Self::clone).ok()
    }

    pub fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        CURRENT.sync_scope(self.clone(), body)
    }

    /// Runs `work` whether or not anyone reads the result. Its error fails the program.
    pub fn spawn<T>(&self, work: BoxFuture<'static, Result<T, Error>>) -> Promise<T>
    where
        T: Clone + Send + 'static,
    {
        // Readers wait on a channel, so a long chain of outputs never nests its polls.
        let (sender, receiver) = oneshot::channel();
        self.track(Box::pin(async move {
            let result = guard(work).await;
            let outcome = result.as_ref().map(drop).map_err(Error::clone);
            let _unread = sender.send(result);
            outcome
        }));
        let ended = |_| Err(Error::new("the program has already ended"));
        receiver
            .map(move |sent| sent.unwrap_or_else(ended))
            .boxed()
            .shared()
    }

    fn track(&self, work: BoxFuture<'static, Result<(), Error>>) {
        let task = self.runtime.spawn(CURRENT.scope(self.clone(), work));
        self.started
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(task);
    }

    /// Waits for every task, also those that tasks start, and returns their errors.
    pub async fn join(&self) -> Vec<Error> {
        let mut errors = Vec::new();
        loop {
            let batch =
                std::mem::take(&mut *self.started.lock().unwrap_or_else(PoisonError::into_inner));
            if batch.is_empty() {
                return errors;
            }
            for task in batch {
                errors.extend(
                    task.await
                        .unwrap_or_else(|lost| Err(Error::new(lost)))
                        .err(),
                );
            }
        }
    }
}

/// Starts `work` in the running program. Outside one, it runs when it is first awaited.
pub(super) fn start<T>(work: BoxFuture<'static, Result<T, Error>>) -> Promise<T>
where
    T: Clone + Send + 'static,
{
    match Tasks::current() {
        Some(tasks) => tasks.spawn(work),
        None => guard(work).boxed().shared(),
    }
}

async fn guard<T>(work: BoxFuture<'static, Result<T, Error>>) -> Result<T, Error> {
    let result = AssertUnwindSafe(work).catch_unwind().await;
    result
        .unwrap_or_else(|payload| Err(Error::from_panic(payload)))
        .map_err(Error::settle)
}
