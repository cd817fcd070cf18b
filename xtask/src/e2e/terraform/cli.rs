//! Runs Terraform or OpenTofu in a scratch folder, with a local mirror as its only source.

use std::path::Path;
use std::process::Output;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::e2e::programs::{Program, TERRAFORM, TOFU};

pub const CLIS: [Program; 2] = [TERRAFORM, TOFU];

pub const ADDRESS: &str = "example.com/crd2rs/k8s";

pub struct Workspace {
    cli: Program,
    dir: TempDir,
}

impl Workspace {
    /// An initialized workspace with one file.
    pub fn new(cli: Program, mirror: &Path, file: &str, config: &str) -> Result<Self> {
        let workspace = Self {
            cli,
            dir: tempfile::tempdir()?,
        };
        let write = |name: &str, text: &str| fs_err::write(workspace.dir.path().join(name), text);
        let providers = json!({"terraform": {"required_providers": {"k8s": {"source": ADDRESS}}}});
        write("providers.tf.json", &providers.to_string())?;
        write(
            "cli.tfrc",
            &format!(
                "provider_installation {{\n  filesystem_mirror {{ path = {} }}\n}}\n",
                json!(mirror)
            ),
        )?;
        write(file, config)?;
        workspace.run(&["init"])?;
        Ok(workspace)
    }

    fn output(&self, args: &[&str]) -> Result<Output> {
        let mut command = self.cli.command();
        command
            .arg(args[0])
            .arg("-no-color")
            .args(&args[1..])
            .current_dir(&self.dir);
        // Without the second, Terraform asks its makers for a newer version.
        command
            .env("TF_CLI_CONFIG_FILE", self.dir.path().join("cli.tfrc"))
            .env("CHECKPOINT_DISABLE", "1");
        command
            .env("TF_INPUT", "0")
            .output()
            .with_context(|| format!("cannot run {}", self.cli.name))
    }

    /// The standard output of a command that must succeed.
    pub fn run(&self, args: &[&str]) -> Result<String> {
        let Output {
            status,
            stdout,
            stderr,
        } = self.output(args)?;
        let (stdout, stderr) = (String::from_utf8(stdout)?, String::from_utf8_lossy(&stderr));
        ensure!(
            status.success(),
            "`{}` failed ({status}):\n{stdout:.2000}{stderr:.6000}",
            args.join(" ")
        );
        Ok(stdout)
    }

    /// The report of `validate`, whether or not it passes.
    pub fn validate(&self) -> Result<Value> {
        Ok(serde_json::from_slice(
            &self.output(&["validate", "-json"])?.stdout,
        )?)
    }

    /// OpenTofu and older Terraform show the block's line for anything below a top-level attribute.
    pub fn places_nested_attributes(&self) -> Result<bool> {
        let about: Value = serde_json::from_str(&self.run(&["version", "-json"])?)?;
        let version = about["terraform_version"].as_str().unwrap_or_default();
        let numbers: Vec<u32> = version
            .split('.')
            .map_while(|part| part.parse().ok())
            .collect();
        Ok(self.cli == TERRAFORM && numbers[..] >= [1, 15][..])
    }

    /// The output called `manifests`.
    pub fn manifests(&self) -> Result<Vec<String>> {
        Ok(serde_json::from_str(&self.run(&[
            "output",
            "-json",
            "manifests",
        ])?)?)
    }
}
