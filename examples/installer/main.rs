//! An installer. `cargo run --example installer` prints its objects as YAML. With `-- deploy` or
//! `-- undeploy`, it acts on the cluster of the current kubeconfig.

use std::error::Error;

use crd2rs_generated::ext::lock::PackageType;
use crd2rs_generated::pkg_crossplane_io::v1alpha1::{ControllerConfig, ControllerConfigSpec};
use crd2rs_generated::pkg_crossplane_io::v1beta1::Lock;
use crd2rs_generated::pkg_crossplane_io::v1beta1::lock::{Dependency, Package};
use crd2rs_runtime::deploy::{Controllers, Deployer, Stop};
use crd2rs_runtime::tolerations::arangodb::{self, Mode, ServerGroup};
use k8s_openapi::api::core::v1::Namespace;
use kinds::core::v1::service::{Port, Protocol, Type};
use kinds::core::v1::{Service, ServiceSpec};
use kube::{Api, Client};

// `build.rs` generates this from the `openapi.yaml` beside this file.
mod kinds {
    include!(concat!(env!("OUT_DIR"), "/kinds.rs"));
}

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let deployer = objects()?;
    let report = match std::env::args().nth(1).as_deref() {
        None => {
            print!("{}", deployer.export()?);
            return Ok(());
        }
        Some("deploy") => {
            let controllers = Controllers::new().with("planner", plan);
            let shutdown = async { tokio::signal::ctrl_c().await.unwrap_or_default() };
            deployer
                .deploy_and_run(&Client::try_default().await?, controllers, shutdown)
                .await
        }
        Some("undeploy") => deployer.undeploy(&Client::try_default().await?).await,
        Some(other) => return Err(format!("{other} is neither `deploy` nor `undeploy`").into()),
    };
    println!("{}", report.into_result()?);
    Ok(())
}

fn objects() -> Result<Deployer> {
    let needs_aws = Dependency::new(">=v0.2.0", "example.com/aws", PackageType::Provider);
    let lock = Lock::new("lock").with_packages(vec![
        Package::new(
            vec![needs_aws],
            "platform",
            "example.com/platform",
            PackageType::Configuration,
            "v1.0.0",
        ),
        Package::new(
            vec![],
            "aws",
            "example.com/aws",
            PackageType::Provider,
            "v0.3.1",
        ),
    ]);

    let tolerations = arangodb::preset(Mode::Cluster, ServerGroup::DbServers);
    let config = ControllerConfig::new("patient")
        .with_spec(ControllerConfigSpec::new().with_tolerations(tolerations));

    let mut namespace = Namespace::default();
    namespace.metadata.name = Some("packages".into());
    let ports = vec![Port::new(443).with_protocol(Protocol::Tcp)];
    let service = Service::new("gateway").in_namespace("packages").with_spec(
        ServiceSpec::new()
            .with_type(Type::ClusterIp)
            .with_ports(ports),
    );

    let mut deployer = Deployer::new("example-installer");
    deployer
        .add(&lock)?
        .add(&config)?
        .add(&service)?
        .add(&namespace)?;
    deployer.add(&Lock::crd())?.add(&ControllerConfig::crd())?;
    Ok(deployer)
}

/// Starts once everything is in place. A controller that runs for longer would await `stop.requested()`.
async fn plan(client: Client, _stop: Stop) -> Result<()> {
    let lock = Api::<Lock>::all(client).get("lock").await?;
    let graph = lock.graph()?;
    if let Some(unmet) = graph.unmet().first() {
        return Err(unmet.to_string().into());
    }
    for package in graph.install_order()? {
        println!("install {} {}", package.source, package.version);
    }
    Ok(())
}
