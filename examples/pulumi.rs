//! Runs a Pulumi program in memory, as a unit test would: `cargo run --example pulumi`
//!
//! To deploy it, `main` is `crd2rs_runtime::pulumi::run(program)` instead.

use crd2rs_generated::pulumi::ObjectMetaArgs;
use crd2rs_generated::pulumi::che_eclipse_org::v1alpha1::{
    KubernetesImagePuller, KubernetesImagePullerArgs, KubernetesImagePullerSpecArgs,
};
use crd2rs_runtime::pulumi::testing::MemoryMonitor;
use crd2rs_runtime::pulumi::{Context, Error, Input, ProgramResult, ResourceOptions};

fn puller(ctx: &Context, name: &str, images: impl Into<Input<String>>) -> KubernetesImagePuller {
    let args = KubernetesImagePullerArgs::new()
        .with_metadata(
            ObjectMetaArgs::new()
                .with_name(name)
                .with_namespace("default"),
        )
        .with_spec(KubernetesImagePullerSpecArgs::new().with_images(images));
    KubernetesImagePuller::new(ctx, name, args, ResourceOptions::new())
}

fn program(ctx: &Context) -> ProgramResult {
    let first = puller(ctx, "first", "web=nginx");
    // An output in the inputs makes the second wait for the first.
    let second = puller(ctx, "second", first.spec().images());
    ctx.export("images", second.spec().images());
    Ok(())
}

fn main() -> Result<(), Error> {
    let recording = MemoryMonitor::new().update(program)?;
    for (urn, resource) in &recording.resources {
        println!("{urn} depends on {:?}", resource.dependencies);
    }
    println!("exports: {}", recording.exports.to_json());
    Ok(())
}
