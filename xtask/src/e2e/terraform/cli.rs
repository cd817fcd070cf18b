//! Runs Terraform or OpenTofu in a scratch folder, with only local providers.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::e2e::programs::{Program, TERRAFORM, TOFU};
use crate::workspace;

pub const CLIS: [Program; 2] = [TERRAFORM, TOFU];

pub const ADDRESS: &str = "example.com/local/k8s";

pub struct Workspace {
    cli: Program,
    dir: TempDir,
}

impl Workspace {
    /// It requires the provider, and knows no cluster.
    pub fn empty(cli: Program) -> Result<Self> {
        let workspace = Self {
            cli,
            dir: tempfile::tempdir()?,
        };
        let providers = json!({"terraform": {"required_providers": {"k8s": {"source": ADDRESS}}}});
        workspace.write("providers.tf.json", providers.to_string())?;
        workspace.write("cli.tfrc", "")?;
        Ok(workspace)
    }

    /// An initialized workspace with one file, and a compiled provider.
    pub fn new(cli: Program, mirror: &Path, file: &str, config: &str) -> Result<Self> {
        let workspace = Self::empty(cli)?;
        let installation = format!(
            "provider_installation {{\n  filesystem_mirror {{ path = {} }}\n}}\n",
            json!(mirror)
        );
        workspace.write("cli.tfrc", installation)?;
        workspace.write(file, config)?;
        workspace.run(&["init"])?;
        Ok(workspace)
    }

    /// Makes the binary the provider.
    pub fn install(&self, crd2rs: &Path) -> Result<()> {
        self.write("cli.tfrc", "")?;
        workspace::output(Command::new(crd2rs).arg("provider").current_dir(&self.dir))?;
        self.run(&["init"]).map(drop)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result<()> {
        Ok(fs_err::write(self.path(name), text)?)
    }

    /// Lets a program run here. Its only cluster is the one in the file `kubeconfig`.
    pub fn prepare<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .current_dir(&self.dir)
            .env("HOME", self.dir.path())
            .env("KUBECONFIG", self.path("kubeconfig"))
            .env_remove("KUBERNETES_SERVICE_HOST")
            .env("TF_CLI_CONFIG_FILE", self.path("cli.tfrc"))
            .env("TF_INPUT", "0")
            // Without this, Terraform asks its makers for a newer version.
            .env("CHECKPOINT_DISABLE", "1")
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.cli.command();
        self.prepare(command.arg(args[0]).arg("-no-color").args(&args[1..]));
        command
    }

    fn output(&self, args: &[&str]) -> Result<Output> {
        (self.command(args).output()).with_context(|| format!("cannot run {}", self.cli.name))
    }

    pub fn apply(&self) -> Result<String> {
        self.run(&["apply", "-auto-approve"])
    }

    pub fn ensure_empty_plan(&self) -> Result<()> {
        self.run(&["plan", "-detailed-exitcode"])
            .map(drop)
            .context("the plan is not empty")
    }

    /// All that a command says, on one line. It must fail, and say each of `words`.
    pub fn fail(&self, args: &[&str], words: &[&str]) -> Result<String> {
        let Output {
            status,
            stdout,
            stderr,
        } = self.output(args)?;
        let said = Vec::from_iter(String::from_utf8([stdout, stderr].concat())?.split_whitespace())
            .join(" ");
        ensure!(
            !status.success() && words.iter().all(|word| said.contains(word)),
            "`{}` did not fail with {words:?}: {said}",
            args.join(" ")
        );
        Ok(said)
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
