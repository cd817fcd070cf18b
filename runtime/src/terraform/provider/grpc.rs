//! Routes gRPC calls by their path. There is no generated service, so nobody needs `protoc`.

use std::sync::Arc;

use hyper::body::Incoming;
use hyper::{Request, Response};
use prost::Message;
use tokio::sync::Notify;
use tonic::Status;
use tonic::body::Body;
use tonic::codegen::BoxFuture;
use tonic::server::{Grpc, UnaryService};
use tonic_prost::ProstCodec;

use super::messages::Refusal;
use super::{Provider, calls};

/// What the CLIs allow themselves. tonic's default is 4 MiB.
const MAX_REQUEST_BYTES: usize = 256 << 20;

pub(super) async fn route(
    provider: Arc<Provider>,
    shutdown: &Notify,
    request: Request<Incoming>,
) -> Response<Body> {
    let path = request.uri().path().to_owned();
    let nothing = |(): ()| ();
    match path.strip_prefix("/tfplugin6.Provider/").unwrap_or(&path) {
        "GetMetadata" => unary(request, move |(): ()| calls::metadata(&provider)).await,
        "GetProviderSchema" => unary(request, move |(): ()| calls::schema(&provider)).await,
        "ValidateDataResourceConfig" => {
            unary(request, move |call| calls::validate(&provider, &call)).await
        }
        "ReadDataSource" => unary(request, move |call| calls::read(&provider, &call)).await,
        // There are no settings, functions or resources, and nothing runs long enough to stop.
        "ValidateProviderConfig"
        | "ConfigureProvider"
        | "StopProvider"
        | "GetFunctions"
        | "GetResourceIdentitySchemas" => unary(request, nothing).await,
        "/plugin.GRPCController/Shutdown" => {
            let response = unary(request, nothing).await;
            shutdown.notify_one();
            response
        }
        method => match Refusal::of(method) {
            Some(refusal) => unary(request, move |(): ()| refusal).await,
            None => Status::unimplemented(path).into_http(),
        },
    }
}

async fn unary<In, Out>(
    request: Request<Incoming>,
    answer: impl FnOnce(In) -> Out + Send + 'static,
) -> Response<Body>
where
    In: Message + Default + 'static,
    Out: Message + 'static,
{
    let mut grpc =
        Grpc::new(ProstCodec::<Out, In>::default()).max_decoding_message_size(MAX_REQUEST_BYTES);
    grpc.unary(Once(Some(answer)), request).await
}

/// Runs off the connection's thread, so that a long call holds up no other.
struct Once<F>(Option<F>);

impl<In: Send + 'static, Out: Send + 'static, F: FnOnce(In) -> Out + Send + 'static>
    UnaryService<In> for Once<F>
{
    type Response = Out;
    type Future = BoxFuture<tonic::Response<Out>, Status>;

    fn call(&mut self, request: tonic::Request<In>) -> Self::Future {
        let answer = self.0.take();
        Box::pin(async move {
            let answer = answer.ok_or_else(|| Status::internal("a unary call is answered once"))?;
            let response = tokio::task::spawn_blocking(|| answer(request.into_inner())).await;
            response
                .map(tonic::Response::new)
                .map_err(|error| Status::internal(error.to_string()))
        })
    }
}
