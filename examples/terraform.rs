//! Renders a manifest as the Terraform data source does: `cargo run --example terraform`

use crd2rs_generated::che_eclipse_org::v1alpha1::{
    KubernetesImagePuller, KubernetesImagePullerSpec,
};
use crd2rs_generated::terraform::che_eclipse_org::v1alpha1::KubernetesImagePullerManifest;
use crd2rs_runtime::terraform::Error;

fn main() -> Result<(), Error> {
    let spec = KubernetesImagePullerSpec::new()
        .with_images("web=nginx")
        .with_caching_interval_hours("2");
    let puller = KubernetesImagePuller::new("puller")
        .in_namespace("default")
        .with_spec(spec);

    let source = KubernetesImagePullerManifest;
    println!("# data \"{}\"", source.metadata());
    print!("{}", source.read(puller.into())?.yaml.unwrap_or_default());
    Ok(())
}
