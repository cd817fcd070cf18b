//! Runs a program to its end against a monitor.

use std::{
    collections::HashSet,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    thread,
};

use super::{Context, Error, Severity, context::Stack, monitor::Monitor, tasks::Tasks};

/// Properties are walked recursively, and a CRD is one of them.
const STACK_BYTES: usize = 32 << 20;

/// What a program returns. `?` works on any error.
pub type ProgramResult = Result<(), Box<dyn std::error::Error>>;

/// The error has all that went wrong, and counts as reported if the monitor has logged it.
pub(super) fn run(
    stack: Stack,
    connect: impl Future<Output = Result<Arc<dyn Monitor>, Error>> + Send,
    program: impl FnOnce(&Context) -> ProgramResult + Send,
) -> Result<(), Error> {
    let run = || {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(Error::new)?;
        let monitor = runtime.block_on(connect)?;
        let ctx = Context::new(stack, monitor, Tasks::new(runtime.handle().clone()));
        runtime.block_on(async {
            match drive(&ctx, program).await {
                Ok(()) => Ok(()),
                Err(errors) => Err(report(&*ctx.monitor(), errors).await),
            }
        })
    };
    // Tokio refuses to block a thread that already runs it, as the caller's may.
    thread::scope(|scope| {
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .name("pulumi".into());
        thread
            .spawn_scoped(scope, run)
            .map_err(Error::new)?
            .join()
            .map_err(Error::from_panic)?
    })
}

async fn drive(
    ctx: &Context,
    program: impl FnOnce(&Context) -> ProgramResult,
) -> Result<(), Vec<Error>> {
    let mut errors = match catch_unwind(AssertUnwindSafe(|| ctx.tasks().enter(|| program(ctx)))) {
        Ok(Ok(())) => Vec::new(),
        Ok(Err(error)) => vec![Error::with_causes(&*error)],
        Err(payload) => vec![Error::from_panic(payload)],
    };
    // Also after a failure: what the engine has started must reach the stack's state.
    errors.extend(ctx.tasks().join().await);
    if !errors.is_empty() {
        // Finishing would have the engine delete every resource that was not registered.
        return Err(errors);
    }
    let exports = ctx.take_exports().into_outputs().await;
    let exports = exports.map_err(|error| vec![error.within("stack exports")])?;
    ctx.monitor()
        .finish(exports)
        .await
        .map_err(|error| vec![error])
}

async fn report(monitor: &dyn Monitor, mut errors: Vec<Error>) -> Error {
    let mut seen = HashSet::new();
    errors.retain(|error| seen.insert(error.to_string()));
    let messages: Vec<_> = errors.iter().map(Error::to_string).collect();
    let whole = Error::new(messages.join("\n"));
    for error in errors.iter().filter(|error| !error.is_reported()) {
        if monitor
            .log(Severity::Error, &error.to_string())
            .await
            .is_err()
        {
            return whole;
        }
    }
    whole.reported()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use futures::future::{self, BoxFuture};
    use tokio::{sync::Barrier, time::timeout};

    use super::*;
    use crate::pulumi::{
        Config, Provider, ResourceOptions,
        monitor::{Registration, Response},
        property::Property,
    };

    /// Answers nobody until everybody has asked.
    struct Rendezvous(Barrier);

    impl Monitor for Rendezvous {
        fn register(&self, request: Registration) -> BoxFuture<'_, Result<Response, Error>> {
            Box::pin(async {
                // The limit only turns a deadlock into a failure.
                timeout(Duration::from_secs(60), self.0.wait())
                    .await
                    .map_err(Error::new)?;
                Ok(Response {
                    urn: request.name,
                    id: Property::Unknown,
                    properties: request.inputs,
                })
            })
        }

        fn complete(&self, _: String, _: Property) -> BoxFuture<'_, Result<(), Error>> {
            Box::pin(future::ok(()))
        }

        fn log<'a>(&'a self, _: Severity, _: &'a str) -> BoxFuture<'a, Result<(), Error>> {
            Box::pin(future::ok(()))
        }

        fn finish(&self, _: Property) -> BoxFuture<'_, Result<(), Error>> {
            Box::pin(future::ok(()))
        }
    }

    #[test]
    fn independent_registrations_are_in_flight_together() {
        let stack = Stack {
            project: "p".into(),
            name: "s".into(),
            preview: true,
            config: Config::new("p"),
        };
        let monitor: Arc<dyn Monitor> = Arc::new(Rendezvous(Barrier::new(3)));
        let outcome = run(stack, future::ok(monitor), |ctx| {
            for name in ["a", "b", "c"] {
                Provider::new(ctx, name, [("context", name)], ResourceOptions::new());
            }
            Ok(())
        });
        assert!(outcome.is_ok(), "{outcome:?}");
    }
}
