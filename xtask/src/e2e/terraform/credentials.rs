//! Credentials in the provider's block.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::cli::APPLY;
use super::data_sources::fixture;
use super::lamps::{Lamps, Scenario};
use crate::cluster::Cluster;

pub const SCENARIOS: [Scenario; 1] = [(
    "a platform's configuration with its own credentials",
    platform,
)];

/// The settings of a provider's block for the cluster.
pub fn of(cluster: &Cluster) -> Result<Value> {
    let config: Value = fs_err::read_to_string(cluster.kubeconfig())?.parse()?;
    let server = &config["clusters"][0]["cluster"];
    Ok(json!({
        "host": server["server"],
        "cluster_ca_certificate": fs_err::read_to_string(server["certificate-authority"].as_str().unwrap_or_default())?,
        "token": config["users"][0]["user"]["token"],
    }))
}

fn platform(
    lamps @ Lamps {
        workspace,
        cluster,
        spare,
        ..
    }: &Lamps,
) -> Result<()> {
    let (name, settings) = (lamps.add_tables()?, of(cluster)?);
    let token = settings["token"].as_str().unwrap_or_default();
    workspace.write("terraform.tfvars.json", settings.to_string())?;
    fs_err::create_dir(workspace.path("shop"))?;
    fs_err::copy(
        workspace.path("providers.tf.json"),
        workspace.path("shop/providers.tf.json"),
    )?;
    lamps.write("shop/main.tf", &fs_err::read_to_string(fixture("shop.tf"))?)?;
    let variables = String::from_iter(
        ["host", "cluster_ca_certificate", "token"].map(|name| format!("variable {name:?} {{}}\n")),
    );
    lamps.write(
        "main.tf",
        &format!(
            "{variables}resource \"terraform_data\" \"cluster\" {{ input = var.host }}\n\
         module \"shop\" {{\nsource = \"./shop\"\nname = {name:?}\ndepends_on = [k8s_crd.lamps]\n}}"
        ),
    )?;
    let server =
        "host = terraform_data.cluster.output\ncluster_ca_certificate = var.cluster_ca_certificate";
    lamps.set_provider(&format!("{server}\ntoken = var.token"))?;
    workspace.run(&["get"])?;
    let mut said = workspace.succeed(&["plan"], &["7 to add"])?;
    // kubectl's cluster is another, and gets nothing.
    lamps.connect_to(spare)?;
    said += &workspace.apply()?;
    cluster.kubectl(&["get", "deployment", "web", "--namespace", &name], "")?;
    ensure!(spare.kubectl(&["get", "namespace", &name], "").is_err());

    let credential = r#"{\"apiVersion\": \"client.authentication.k8s.io/v1\", \"kind\": \"ExecCredential\", \"status\": {\"token\": \"%s\"}}"#;
    let exec = |script: &str| {
        lamps.set_provider(&format!(
            "{server}\nexec {{\napi_version = \"client.authentication.k8s.io/v1\"\ncommand = \"sh\"\nargs = [\"-c\", \"{script}\"]\nenv = {{ TOKEN = var.token }}\n}}"
        ))
    };
    exec(&format!("printf '{credential}' $TOKEN"))?;
    said += &workspace.succeed(&["plan"], &["No changes"])?;
    exec("echo $TOKEN; echo $TOKEN >&2; exit 3")?;
    said += &workspace.fail(APPLY, &["\"sh\" failed"])?;
    exec("echo $TOKEN")?;
    said += &workspace.fail(APPLY, &["did not print an ExecCredential"])?;
    lamps.set_provider("host = \"\"\ntoken = var.token")?;
    said += &workspace.fail(APPLY, &["`host` is empty"])?;
    said += &fs_err::read_to_string(workspace.path("terraform.tfstate"))?;
    ensure!(!said.contains(token), "{said}");
    Ok(())
}
