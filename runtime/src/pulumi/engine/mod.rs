//! Runs a program under the Pulumi engine.

mod client;
mod environment;
mod host;
mod messages;
mod requests;
mod responses;
mod values;

use std::process::exit;

use self::{client::Client, environment::Environment};
use super::{Context, Error, ProgramResult, program};

/// Runs the program, waits for all that it starts, and ends the process.
///
/// Started by Pulumi, it connects to the engine. An error or a panic fails the update with its
/// message. Started by hand, as in `cargo run -- up`, it runs `pulumi` with the same arguments and
/// has it start this executable again, which needs no language plugin.
///
/// ```no_run
/// use crd2rs_runtime::pulumi::{self, Object, ResourceOptions};
/// use k8s_openapi::api::core::v1::Namespace;
///
/// pulumi::run(|ctx| {
///     let namespace = Object::new(ctx, "shop", Namespace::default(), ResourceOptions::new());
///     ctx.export("namespace", namespace.name());
///     Ok(())
/// })
/// ```
pub fn run(program: impl FnOnce(&Context) -> ProgramResult + Send) -> ! {
    // It never returns, because a failure that ended with status 0 would have the engine delete
    // every resource that the program did not get to.
    exit(match status(program) {
        Ok(status) => status,
        Err(error) if error.is_reported() => host::LOGGED_FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            1
        }
    })
}

fn status(program: impl FnOnce(&Context) -> ProgramResult + Send) -> Result<i32, Error> {
    let Some(environment) = Environment::read()? else {
        return host::run_pulumi();
    };
    program::run(environment.stack(), Client::start(&environment), program)?;
    Ok(0)
}
