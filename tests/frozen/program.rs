//! A program on the first release's library, runtime and generated code.

use std::time::Duration;

use anyhow::Result;
use crd2rs::{Difference, Face, Generator, TypeRule};
use crd2rs_runtime::deploy::{Controllers, Deployer, Outcome};
use crd2rs_runtime::pulumi::testing::{MemoryMonitor, Recording};
use crd2rs_runtime::pulumi::{Component, Object, Output, Provider, ResourceOptions, Severity};
use crd2rs_runtime::tolerations::{self, Stay, arangodb};
use crd2rs_runtime::validate::{Reason, Validator};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use routers::net_example_com::v1::router::{Mode, Upstream};
use routers::net_example_com::v1::{Router, RouterList, RouterSpec};
use routers::support::{IntOrString, Timestamp};
use serde_json::json;

mod routers {
    include!(concat!(env!("OUT_DIR"), "/frozen.rs"));
}

fn router() -> Router {
    let uplink = Upstream::new().with_proxy_url("a").with_proxy_url_2("b");
    let spec = RouterSpec::new("/dev/net".into())
        .with_mode(Mode::Nat)
        .with_port(80)
        .with_uplink(uplink);
    Router::new("edge", spec).in_namespace("net")
}

#[test]
fn the_library() -> Result<()> {
    let from_file = Generator::from_config("tests/frozen/crd2rs.toml")?.generate()?;
    assert!(from_file.check()?.contains(&Difference::Missing(
        "tests/frozen/never-written/Cargo.toml".into()
    )));

    let rename = TypeRule::at("Router", "spec.uplink")
        .in_group("net.example.com")
        .in_version("v1")
        .rename("Upstream");
    let generated = Generator::new()
        .input_text("crd.yaml", include_str!("crd.yaml"))
        .with(Face::Validate)
        .group("net.example.com")
        .kind("Router")
        .version("v1")
        .rule(rename)
        .rule(TypeRule::enums().in_kind("Router").derive("Hash"))
        .derive("Eq")
        .attribute("#[non_exhaustive]")
        .docs(false)
        .setters(false)
        .reuse(false)
        .int32(true)
        .oldest_kubernetes("1.34")
        .generate()?;
    assert_eq!(generated.kinds()[0].path, "net_example_com::v1::Router");
    assert_eq!(
        (generated.summary().kind_versions, generated.warnings()),
        (1, &[][..])
    );
    assert!(
        generated
            .source()
            .is_some_and(|source| source.contains("pub struct Upstream"))
    );

    let error = Generator::new().input("nowhere").generate().unwrap_err();
    assert_eq!(
        (error.is_usage(), error.diagnostics()[0].file()),
        (false, Some("nowhere"))
    );
    Ok(())
}

#[test]
fn types_and_validation() -> Result<()> {
    let mut router = router();
    let spec = json!({"address": "/dev/net", "mode": "nat", "port": 80, "uplink": {"proxyURL": "a", "proxyUrl": "b"}});
    assert_eq!(json!(router)["spec"], spec);
    assert_eq!(
        serde_json::from_value::<RouterList>(json!({"items": [router]}))?.items,
        [router.clone()]
    );
    assert_eq!(
        (router.spec.hops_or_default(), &router.spec.port),
        (8_i32, &Some(IntOrString::Int(80)))
    );
    assert_eq!(
        ("Bridge".parse::<Mode>()?, Mode::Nat.as_str()),
        (Mode::Bridge, "nat")
    );
    let since: Timestamp = "2031-03-04T05:06:07Z".parse()?;
    assert_eq!(
        Timestamp::from(Time::try_from(&since)?).as_str(),
        since.to_string()
    );

    router.apply_defaults()?;
    assert_eq!(router.validate()?.iter().count(), 0);
    let old = router.clone();
    router.spec.hops = Some(65);
    let invalid = router.validate_update(&old).unwrap_err();
    let first = &invalid.errors()[0];
    assert_eq!(
        (&*first.path().to_string(), first.reason()),
        ("spec.hops", Reason::Invalid)
    );
    assert!(
        Validator::new(&json!(Router::crd()), "v1")?
            .validate(&router)
            .is_err()
    );
    Ok(())
}

#[test]
fn pulumi() -> Result<()> {
    use routers::pulumi::ObjectMetaArgs;
    use routers::pulumi::net_example_com::v1 as wrapped;

    let recording: Recording = MemoryMonitor::new()
        .with_stack("net", "dev")
        .with_config("hops", "3")
        .update(|ctx| {
            let provider = Provider::new(
                ctx,
                "staging",
                [("context", "staging")],
                ResourceOptions::new(),
            );
            let group = Component::new(
                ctx,
                "net:index:Edge",
                "group",
                ResourceOptions::new().provider(&provider),
            );
            let crd = Object::new(
                ctx,
                "crd",
                Router::crd(),
                ResourceOptions::new().parent(&group).protect(true),
            );
            let spec = wrapped::RouterSpecArgs::new(std::path::PathBuf::from("/dev/net"))
                .with_hops(ctx.config().require::<i32>("hops")?)
                .with_port("http");
            let args = wrapped::RouterArgs::new(spec)
                .with_metadata(ObjectMetaArgs::new().with_name("edge"));
            let router =
                wrapped::Router::new(ctx, "edge", args, ResourceOptions::new().depends_on(&crd));
            ctx.log(Severity::Info, "declared");
            ctx.export(
                "hops",
                router
                    .spec()
                    .hops()
                    .zip(&Output::secret(1))
                    .map(|(hops, more)| hops.unwrap_or(0) + more),
            );
            Ok(())
        })?;
    // State holds the URNs.
    assert_eq!(
        recording.urn("edge"),
        Some("urn:pulumi:dev::net::kubernetes:net.example.com/v1:Router::edge")
    );
    assert_eq!(recording.exports.secret_paths(), ["/hops"]);
    Ok(())
}

#[test]
fn terraform() -> Result<()> {
    use routers::terraform::net_example_com::v1::{RouterManifest, RouterManifestData};

    assert_eq!(
        RouterManifest.metadata(),
        "k8s_net_example_com_router_v1_manifest"
    );
    assert_eq!(
        RouterManifest
            .schema()
            .attribute("spec.uplink.proxy_url_2")
            .unwrap()
            .wire_name(),
        Some("proxyUrl")
    );
    let data: RouterManifestData = RouterManifest.read(router().into())?;
    assert_eq!(
        serde_yaml::from_str::<Router>(data.yaml.as_ref().unwrap())?,
        Router::from(data)
    );
    Ok(())
}

#[tokio::test]
async fn deploying() -> Result<()> {
    let mut deployer = Deployer::new("frozen");
    deployer
        .add(&router())?
        .force(false)
        .dry_run(false)
        .timeout(Duration::from_secs(30));
    assert!(deployer.export()?.contains("kind: Router"));

    let gone = async |_| {
        anyhow::Ok(
            http::Response::builder()
                .status(404)
                .body(kube::client::Body::empty())?,
        )
    };
    let client = kube::Client::new(tower::service_fn(gone), "default");
    let (id, outcome) = &deployer.undeploy(&client).await.into_result()?.objects[0];
    assert_eq!(
        (&*id.kind, &*id.name, outcome),
        ("Router", "edge", &Outcome::AlreadyGone)
    );
    let controllers = Controllers::new().with("patient", async |_, stop| {
        stop.requested().await;
        stop.is_requested()
            .then_some(())
            .ok_or("it was not told".into())
    });
    assert!(
        Deployer::new("frozen")
            .deploy_and_run(&client, controllers, async {})
            .await
            .is_success()
    );

    let mut list = arangodb::preset(arangodb::Mode::Cluster, arangodb::ServerGroup::Agents);
    assert!(!tolerations::add(
        &mut list,
        tolerations::no_execute(tolerations::NOT_READY, Stay::Forever)
    ));
    let lock = crd2rs_generated::pkg_crossplane_io::v1beta1::Lock::new("lock");
    assert!(lock.graph()?.install_order()?.is_empty());
    Ok(())
}
