//! The plugin process: the handshake on standard output, and connections on loopback.

use std::convert::Infallible;
use std::error::Error;
use std::io::Write;
use std::net::Ipv4Addr;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use hyper::server::conn::http2;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio_rustls::TlsAcceptor;

use super::served::Provider;
use super::{grpc, tls};

const COOKIE: (&str, &str) = (
    "TF_PLUGIN_MAGIC_COOKIE",
    "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
);
/// Schemas and values are walked recursively, and may be a thousand levels deep.
const STACK_BYTES: usize = 32 << 20;
/// Lets the answer to `Shutdown` go out before the process ends.
const GRACE: Duration = Duration::from_millis(20);
const HEARTBEAT: Duration = Duration::from_millis(100);

impl Provider {
    /// Answers the CLI that started this process, until it says to stop. Call it from `main`.
    #[must_use]
    pub fn serve(self) -> ExitCode {
        let Err(error) = run(self) else {
            return ExitCode::SUCCESS;
        };
        let _ = writeln!(io::stderr(), "{error}");
        ExitCode::FAILURE
    }
}

fn run(provider: Provider) -> Result<(), Box<dyn Error>> {
    if !env::var(COOKIE.0).is_ok_and(|value| value == COOKIE.1) {
        return Err("This is a Terraform provider. Terraform or OpenTofu starts it; it does nothing by itself.".into());
    }
    let versions = env::var("PLUGIN_PROTOCOL_VERSIONS").unwrap_or_default();
    if !versions.split(',').any(|version| version == "6") {
        return Err("This provider needs plugin protocol 6, so Terraform 1.0 or later.".into());
    }
    let client = env::var("PLUGIN_CLIENT_CERT")
        .map_err(|_| "This provider serves only over mutual TLS: unset TF_DISABLE_PLUGIN_TLS.")?;
    let (acceptor, certificate) = tls::acceptor(&client)?;

    let runtime = tokio::runtime::Builder::new_current_thread()
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    let provider = Arc::new(provider);
    // The CLI waits for the process to end, and freeing the schemas would only delay that.
    std::mem::forget(provider.clone());
    let served = runtime.block_on(listen(provider, acceptor, &certificate));
    runtime.shutdown_background();
    Ok(served?)
}

async fn listen(
    provider: Arc<Provider>,
    acceptor: TlsAcceptor,
    certificate: &[u8],
) -> io::Result<()> {
    // Ctrl-C reaches the whole process group, and the CLI still needs answers while it stops.
    tokio::spawn(async { while tokio::signal::ctrl_c().await.is_ok() {} });
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let (address, certificate) = (
        listener.local_addr()?,
        BASE64_STANDARD_NO_PAD.encode(certificate),
    );
    writeln!(io::stdout(), "1|6|tcp|{address}|grpc|{certificate}")?;

    let shutdown = Arc::new(Notify::new());
    notify_when_orphaned(shutdown.clone());
    loop {
        tokio::select! {
            accepted = listener.accept() => {
                tokio::spawn(serve(accepted?.0, acceptor.clone(), provider.clone(), shutdown.clone()));
            }
            () = shutdown.notified() => break,
        }
    }
    tokio::time::sleep(GRACE).await;
    Ok(())
}

/// A connection that fails concerns only its client, which reports it.
async fn serve(
    stream: TcpStream,
    acceptor: TlsAcceptor,
    provider: Arc<Provider>,
    shutdown: Arc<Notify>,
) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let stream = TokioIo::new(acceptor.accept(stream).await.ok()?);
    let service = service_fn(|request| {
        let (provider, shutdown) = (provider.clone(), shutdown.clone());
        async move { Ok::<_, Infallible>(grpc::route(provider, &shutdown, request).await) }
    });
    http2::Builder::new(TokioExecutor::new())
        .serve_connection(stream, service)
        .await
        .ok()
}

/// A CLI that is killed never sends `Shutdown`. It reads and drops whatever follows the handshake,
/// so on every system a write fails once it has gone.
fn notify_when_orphaned(shutdown: Arc<Notify>) {
    std::thread::spawn(move || {
        while writeln!(io::stdout()).is_ok() {
            std::thread::sleep(HEARTBEAT);
        }
        shutdown.notify_one();
    });
}
