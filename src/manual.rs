//! Makes the Rust in the manual into doctests.
//!
//! ```
//! for page in std::fs::read_dir("docs").unwrap() {
//!     let name = format!("{:?}", page.unwrap().path().to_str().unwrap().replace('\\', "/"));
//!     assert!(include_str!("manual.rs").contains(&name), "{name} is not in src/manual.rs");
//! }
//! ```

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!(concat!("../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme "README.md"
    changelog "CHANGELOG.md"
    benchmarks "docs/benchmarks.md"
    build_script "docs/build-script.md"
    cli "docs/cli.md"
    controller "docs/controller.md"
    deploying "docs/deploying.md"
    kopium "docs/kopium.md"
    manifests "docs/manifests.md"
    newer_crds "docs/newer-crds.md"
    patches "docs/patches.md"
    publishing "docs/publishing.md"
    pulumi "docs/pulumi.md"
    sources "docs/sources.md"
    start "docs/start.md"
    targets "docs/targets.md"
    terraform "docs/terraform.md"
    types "docs/types.md"
    upgrading "docs/upgrading.md"
    validation "docs/validation.md"
    webhooks "docs/webhooks.md"
}
