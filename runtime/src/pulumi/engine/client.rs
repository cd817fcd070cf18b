//! The monitor of a real run: gRPC calls to the engine.

use std::{error::Error as _, sync::Arc};

use futures::future::BoxFuture;
use hyper::http::uri::PathAndQuery;
use prost::Message;
use tonic::{
    Code, Request, Status,
    client::Grpc,
    transport::{Channel, Endpoint},
};
use tonic_prost::ProstCodec;

use super::environment::Environment;
use super::messages::{LogRequest, Outputs, RegisterResponse};
use super::{requests, responses, values};
use crate::grpc::MAX_MESSAGE_BYTES;
use crate::pulumi::{
    Error, Severity,
    monitor::{Monitor, Registration, Response},
    property::Property,
};

const REGISTER: &str = "/pulumirpc.ResourceMonitor/RegisterResource";
const READ: &str = "/pulumirpc.ResourceMonitor/ReadResource";
const REGISTER_OUTPUTS: &str = "/pulumirpc.ResourceMonitor/RegisterResourceOutputs";
const SHUT_DOWN: &str = "/pulumirpc.ResourceMonitor/SignalAndWaitForShutdown";
const LOG: &str = "/pulumirpc.Engine/Log";

pub(super) struct Client {
    monitor: Channel,
    engine: Option<Channel>,
    stack_urn: String,
}

impl Client {
    /// Connects, and registers the stack.
    pub async fn start(environment: &Environment) -> Result<Arc<dyn Monitor>, Error> {
        let monitor = channel(&environment.monitor)?;
        let engine = environment.engine().map(channel).transpose()?;
        let request = requests::stack(&environment.project, &environment.stack);
        let stack: RegisterResponse =
            call(&monitor, REGISTER, request).await.map_err(|status| {
                describe(&status)
                    .within(format_args!("the Pulumi engine at {}", environment.monitor))
            })?;
        Ok(Arc::new(Self {
            monitor,
            engine,
            stack_urn: stack.urn,
        }))
    }

    async fn read(&self, resource: Registration, id: Property) -> Result<Response, Error> {
        let request = requests::read(resource, &id, &self.stack_urn);
        let response = call(&self.monitor, READ, request).await;
        responses::read(response.map_err(failure)?, id)
    }

    async fn manage(&self, resource: Registration) -> Result<Response, Error> {
        let request = requests::register(resource, &self.stack_urn);
        let response = call(&self.monitor, REGISTER, request).await;
        responses::registered(response.map_err(failure)?)
    }
}

impl Monitor for Client {
    fn register(&self, mut resource: Registration) -> BoxFuture<'_, Result<Response, Error>> {
        match resource.read_id.take() {
            Some(id) => Box::pin(self.read(resource, id)),
            None => Box::pin(self.manage(resource)),
        }
    }

    fn complete(&self, urn: String, outputs: Property) -> BoxFuture<'_, Result<(), Error>> {
        let request = Outputs {
            urn,
            values: Some(values::encode(outputs)),
        };
        Box::pin(async {
            call(&self.monitor, REGISTER_OUTPUTS, request)
                .await
                .map_err(failure)
        })
    }

    fn log<'a>(&'a self, severity: Severity, message: &'a str) -> BoxFuture<'a, Result<(), Error>> {
        let (number, name) = match severity {
            Severity::Debug => (0, "debug"),
            Severity::Info => (1, "info"),
            Severity::Warning => (2, "warning"),
            Severity::Error => (3, "error"),
        };
        Box::pin(async move {
            match &self.engine {
                Some(engine) => {
                    let request = LogRequest {
                        severity: number,
                        message: message.to_owned(),
                    };
                    return call(engine, LOG, request).await.map_err(failure);
                }
                None if severity == Severity::Debug => {}
                None => eprintln!("{name}: {message}"),
            }
            Ok(())
        })
    }

    fn finish(&self, exports: Property) -> BoxFuture<'_, Result<(), Error>> {
        Box::pin(async {
            self.complete(self.stack_urn.clone(), exports).await?;
            match call(&self.monitor, SHUT_DOWN, ()).await {
                // Older engines lack the call.
                Err(status) if status.code() == Code::Unimplemented => Ok(()),
                outcome => outcome.map_err(failure),
            }
        })
    }
}

fn channel(address: &str) -> Result<Channel, Error> {
    let endpoint = Endpoint::from_shared(format!("http://{address}"));
    Ok(endpoint
        .map_err(|error| Error::new(error).within(address))?
        .connect_lazy())
}

async fn call<In, Out>(channel: &Channel, method: &'static str, request: In) -> Result<Out, Status>
where
    In: Message + 'static,
    Out: Message + Default + 'static,
{
    let mut grpc = Grpc::new(channel.clone()).max_decoding_message_size(MAX_MESSAGE_BYTES);
    grpc.ready()
        .await
        .map_err(|error| Status::from_error(error.into()))?;
    let response = grpc.unary(
        Request::new(request),
        PathAndQuery::from_static(method),
        ProstCodec::default(),
    );
    Ok(response.await?.into_inner())
}

/// For a call after the first. An engine that is stopping or has hung up has said why.
fn failure(status: Status) -> Error {
    match status.source().is_some() || status.code() == Code::Unavailable {
        true => describe(&status).reported(),
        false => describe(&status),
    }
}

fn describe(status: &Status) -> Error {
    status
        .source()
        .map_or_else(|| Error::new(status.message()), Error::with_causes)
}
