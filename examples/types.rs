//! Builds an AppWrapper, writes it as JSON and reads it back: `cargo run --example types`

use crd2rs_generated::workload_codeflare_dev::v1beta1::app_wrapper::{
    GenericItem, Requeuing, Resources,
};
use crd2rs_generated::workload_codeflare_dev::v1beta1::{AppWrapper, AppWrapperSpec};
use serde_json::json;

fn main() -> serde_json::Result<()> {
    let config = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}});
    let item = GenericItem::new()
        .with_replicas(1)
        .with_generictemplate(config);
    let spec =
        AppWrapperSpec::new(Resources::new().with_generic_items(vec![item])).with_priority(9);
    let wrapper = AppWrapper::new("training", spec);

    let text = serde_json::to_string_pretty(&wrapper)?;
    println!("{text}");
    assert_eq!(serde_json::from_str::<AppWrapper>(&text)?, wrapper);

    // A default is never written, but it is there to ask for.
    println!(
        "requeued after {} s",
        Requeuing::new().time_in_seconds_or_default()
    );
    Ok(())
}
