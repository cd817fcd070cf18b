//! Routes gRPC calls by their path.

use std::sync::Arc;

use hyper::body::Incoming;
use hyper::{Request, Response};
use tokio::sync::Notify;
use tonic::Status;
use tonic::body::Body;

use super::messages::Refusal;
use super::{Provider, calls};
use crate::grpc::unary;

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
