//! What users wrote against a release. Add to this folder, but never change or remove what is here.

mod f63771c;
#[rustfmt::skip]
mod names;
mod program;
mod second;
mod third;

use crd2rs_generated::terraform::{che_eclipse_org, pkg_crossplane_io, workload_codeflare_dev};
use crd2rs_runtime::terraform::{DataSource, Schema};

fn named(source: impl DataSource) -> (String, Schema) {
    (source.type_name(), source.schema())
}

/// Configurations and state hold these.
#[test]
fn terraform_names() {
    let sources = std::collections::BTreeMap::from([
        named(che_eclipse_org::v1alpha1::KubernetesImagePullerManifest),
        named(pkg_crossplane_io::v1alpha1::ControllerConfigManifest),
        named(pkg_crossplane_io::v1alpha1::LockManifest),
        named(pkg_crossplane_io::v1beta1::LockManifest),
        named(workload_codeflare_dev::v1beta1::AppWrapperManifest),
        named(workload_codeflare_dev::v1beta1::SchedulingSpecManifest),
    ]);
    for section in include_str!("terraform.txt").split("\n\n") {
        let (name, paths) = section.split_once('\n').unwrap();
        for path in paths.lines() {
            assert!(
                sources[name].attribute(path).is_some(),
                "{name} has lost {path}"
            );
        }
    }
}

#[test]
fn cargo_features() {
    for (folder, released) in [
        ("codegen", "default cli"),
        (
            "runtime",
            "deploy pulumi terraform terraform-provider tolerations validate",
        ),
        (
            "generated",
            "default che_eclipse_org pkg_crossplane_io workload_codeflare_dev pulumi terraform validate",
        ),
    ] {
        let manifest: toml::Table = std::fs::read_to_string(format!("{folder}/Cargo.toml"))
            .unwrap()
            .parse()
            .unwrap();
        for feature in released.split(' ') {
            assert!(
                manifest["features"].get(feature).is_some(),
                "{folder} has lost {feature}"
            );
        }
    }
}
