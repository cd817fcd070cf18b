//! Starts `pulumi` and serves as its language host, so that a program needs no language plugin.

use std::{
    convert::Infallible, env, ffi::OsString, io, net::Ipv4Addr, path::PathBuf, process::Command,
};

use hyper::{Request, Response, body::Incoming, server::conn::http2, service::service_fn};
use hyper_util::rt::{TokioExecutor, TokioIo};
use tokio::net::TcpListener;
use tonic::{Status, body::Body};

use super::{environment::Environment, messages::RunResponse};
use crate::{grpc::unary, pulumi::Error};

/// Tells the engine that the failure is already in its log.
pub(super) const LOGGED_FAILURE: i32 = 32;

/// The commands that may run the program, with their other names. Only they take `--client`.
const OPERATIONS: [&str; 8] = [
    "up", "update", "preview", "pre", "refresh", "destroy", "down", "dn",
];

/// Gives `pulumi` this process's arguments, and returns its exit status.
pub(super) fn run_pulumi() -> Result<i32, Error> {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    if !args
        .first()
        .is_some_and(|first| OPERATIONS.iter().any(|operation| first == operation))
    {
        return Err(Error::new(
            "this is a Pulumi program: give it `preview`, `up`, `refresh` or `destroy`, and then any of Pulumi's flags",
        ));
    }
    // On a thread of its own, since the caller's may already run Tokio.
    std::thread::spawn(|| {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let status = runtime.block_on(serve(args));
        runtime.shutdown_background();
        status
    })
    .join()
    .map_err(Error::from_panic)?
    .map_err(|error| Error::new(error).within("cannot run `pulumi`"))
}

async fn serve(args: Vec<OsString>) -> io::Result<i32> {
    // Taken now, because a rebuild during the run would unlink it.
    let program = env::current_exe()?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let mut pulumi = Command::new("pulumi");
    pulumi
        .args(args)
        .arg(format!("--client={}", listener.local_addr()?));
    // Ctrl-C reaches the whole process group, and `pulumi` needs the terminal while it stops.
    tokio::spawn(async { while tokio::signal::ctrl_c().await.is_ok() {} });
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let program = program.clone();
            let service = service_fn(move |request| route(program.clone(), request));
            tokio::spawn(
                http2::Builder::new(TokioExecutor::new())
                    .serve_connection(TokioIo::new(stream), service),
            );
        }
    });
    let status = tokio::task::spawn_blocking(move || pulumi.status()).await??;
    Ok(status.code().unwrap_or(1))
}

async fn route(program: PathBuf, request: Request<Incoming>) -> Result<Response<Body>, Infallible> {
    Ok(
        match request
            .uri()
            .path()
            .strip_prefix("/pulumirpc.LanguageRuntime/")
        {
            Some("Run") => unary(request, |environment| start(program, &environment)).await,
            // The engine finds the provider by itself, when the first resource needs it.
            Some("GetPluginInfo" | "GetRequiredPackages" | "GetRequiredPlugins") => {
                unary(request, |(): ()| ()).await
            }
            _ => Status::unimplemented(request.uri().path()).into_http(),
        },
    )
}

fn start(program: PathBuf, environment: &Environment) -> RunResponse {
    let mut command = Command::new(program);
    if !environment.folder.is_empty() {
        command.current_dir(&environment.folder);
    }
    let error = match command.envs(environment.variables()).status() {
        Ok(status) if status.success() => return RunResponse::default(),
        Ok(status) if status.code() == Some(LOGGED_FAILURE) => {
            return RunResponse {
                error: String::new(),
                bail: true,
            };
        }
        Ok(status) => format!("the program ended with {status}"),
        Err(error) => format!("cannot start the program: {error}"),
    };
    RunResponse { error, bail: false }
}
