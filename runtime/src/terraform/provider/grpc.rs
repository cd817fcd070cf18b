//! Routes gRPC calls by their path.

use std::sync::Arc;

use hyper::body::Incoming;
use hyper::{Request, Response};
use tokio::sync::Notify;
use tonic::Status;
use tonic::body::Body;

use super::calls;
use super::messages::Refusal;
use super::served::Provider;
use crate::grpc::unary;

pub(super) async fn route(
    provider: Arc<Provider>,
    shutdown: &Notify,
    request: Request<Incoming>,
) -> Response<Body> {
    let path = request.uri().path().to_owned();
    let nothing = |(): ()| ();
    let method = path.strip_prefix("/tfplugin6.Provider/").unwrap_or(&path);
    #[cfg(feature = "terraform-resources")]
    let request = match route_to_resources(&provider, method, request).await {
        Ok(response) => return response,
        Err(request) => request,
    };
    match method {
        "GetMetadata" => unary(request, move |(): ()| calls::metadata(&provider)).await,
        "GetProviderSchema" => unary(request, move |(): ()| calls::schema(&provider)).await,
        "ValidateDataResourceConfig" => {
            unary(request, move |call| calls::validate(&provider, &call)).await
        }
        "ReadDataSource" => unary(request, move |call| calls::read(&provider, &call)).await,
        // Data sources have no settings or functions, and none runs long enough to stop.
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

/// Gives the request back if it is not for them.
#[cfg(feature = "terraform-resources")]
async fn route_to_resources(
    provider: &Arc<Provider>,
    method: &str,
    request: Request<Incoming>,
) -> Result<Response<Body>, Request<Incoming>> {
    use prost::Message;

    use super::resources::Resources;

    async fn call<In: Message + Default + 'static, Out: Message + Default + 'static>(
        (provider, request): (Arc<Provider>, Request<Incoming>),
        answer: fn(Resources, In) -> Out,
    ) -> Response<Body> {
        unary(request, move |call| {
            provider
                .managed()
                .map(|all| answer(all, call))
                .unwrap_or_default()
        })
        .await
    }

    let Some(resources) = provider.managed() else {
        return Err(request);
    };
    let asked = (provider.clone(), request);
    Ok(match method {
        "ConfigureProvider" => call(asked, |all, call| all.configure(&call)).await,
        "ValidateResourceConfig" => call(asked, |all, call| all.validate(&call)).await,
        "UpgradeResourceState" => call(asked, |all, call| all.upgrade(&call)).await,
        "MoveResourceState" => call(asked, |all, call| all.take_over(call)).await,
        "ImportResourceState" => call(asked, |all, call| all.import(call)).await,
        "ReadResource" => call(asked, |all, call| all.read(call)).await,
        "PlanResourceChange" => call(asked, |all, call| all.plan(call)).await,
        "ApplyResourceChange" => call(asked, |all, call| all.apply(call)).await,
        "StopProvider" => call(asked, |all, (): ()| all.cluster.stop()).await,
        "/plugin.GRPCController/Shutdown" => {
            resources.cluster.journal.close();
            return Err(asked.1);
        }
        _ => return Err(asked.1),
    })
}
