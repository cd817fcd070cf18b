//! Answers one gRPC call. There are no generated services, so nobody needs `protoc`.

use hyper::body::Incoming;
use hyper::{Request, Response};
use prost::Message;
use tonic::Status;
use tonic::body::Body;
use tonic::codegen::BoxFuture;
use tonic::server::{Grpc, UnaryService};
use tonic_prost::ProstCodec;

/// Pulumi allows itself this much, and Terraform less. tonic's default is 4 MiB.
pub(crate) const MAX_MESSAGE_BYTES: usize = 400 << 20;

pub(crate) async fn unary<In, Out>(
    request: Request<Incoming>,
    answer: impl FnOnce(In) -> Out + Send + 'static,
) -> Response<Body>
where
    In: Message + Default + 'static,
    Out: Message + 'static,
{
    let mut grpc =
        Grpc::new(ProstCodec::<Out, In>::default()).max_decoding_message_size(MAX_MESSAGE_BYTES);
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
