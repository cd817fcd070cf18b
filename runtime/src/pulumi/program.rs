//! Runs a program to its end against a monitor.

use std::{
    collections::HashSet,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    thread,
};

use super::{Context, Error, context::Stack, monitor::Monitor, property::Property, tasks::Tasks};

/// What a program returns. `?` works on any error.
pub type ProgramResult = Result<(), Box<dyn std::error::Error>>;

pub(super) fn run(
    stack: Stack,
    monitor: Arc<dyn Monitor>,
    program: impl FnOnce(&Context) -> ProgramResult + Send,
) -> Result<(), Error> {
    let run = || {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(Error::new)?;
        let ctx = Context::new(stack, monitor, Tasks::new(runtime.handle().clone()));
        runtime.block_on(drive(&ctx, program))
    };
    // Tokio refuses to block a thread that already runs it, as the caller's may.
    thread::scope(|scope| scope.spawn(run).join()).map_err(Error::from_panic)?
}

async fn drive(
    ctx: &Context,
    program: impl FnOnce(&Context) -> ProgramResult,
) -> Result<(), Error> {
    let mut errors = match catch_unwind(AssertUnwindSafe(|| ctx.tasks().enter(|| program(ctx)))) {
        Ok(Ok(())) => Vec::new(),
        Ok(Err(error)) => vec![Error::with_causes(&*error)],
        Err(payload) => vec![Error::from_panic(payload)],
    };
    // Also after a failure: what the engine has started must reach the stack's state.
    errors.extend(ctx.tasks().join().await);
    if !errors.is_empty() {
        let mut seen = HashSet::new();
        let messages: Vec<_> = errors
            .iter()
            .map(Error::to_string)
            .filter(|message| seen.insert(message.clone()))
            .collect();
        return Err(Error::new(messages.join("\n")));
    }
    let exports = exports(ctx)
        .await
        .map_err(|error| error.within("stack exports"))?;
    ctx.monitor().finish(exports).await
}

async fn exports(ctx: &Context) -> Result<Property, Error> {
    let exports = ctx
        .take_exports()
        .resolve("")
        .await?
        .value
        .unwrap_or(Property::Null);
    exports.check_integers()?;
    Ok(exports)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use futures::future::{self, BoxFuture};
    use tokio::{sync::Barrier, time::timeout};

    use super::*;
    use crate::pulumi::{
        Provider, ResourceOptions,
        monitor::{Registration, Response},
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
        };
        let outcome = run(stack, Arc::new(Rendezvous(Barrier::new(3))), |ctx| {
            for name in ["a", "b", "c"] {
                Provider::new(ctx, name, [("context", name)], ResourceOptions::new());
            }
            Ok(())
        });
        assert!(outcome.is_ok(), "{outcome:?}");
    }
}
