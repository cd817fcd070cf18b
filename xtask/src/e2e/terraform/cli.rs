//! Runs Terraform or OpenTofu in a scratch folder, with only local providers.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::programs::{Program, TERRAFORM, TOFU};
use crate::workspace;

pub const CLIS: [Program; 2] = [TERRAFORM, TOFU];

pub const APPLY: &[&str] = &["apply", "-auto-approve"];
pub const UNREFRESHED: &[&str] = &["apply", "-auto-approve", "-refresh=false"];
pub const DESTROY: &[&str] = &["destroy", "-auto-approve"];

pub const ADDRESS: &str = "example.com/local/k8s";

/// Runs `work` with each CLI at once, since most of their time is waiting.
pub fn side_by_side<T: Send>(work: impl Fn(Program) -> Result<T> + Sync) -> Result<Vec<T>> {
    let work = &work;
    std::thread::scope(|scope| {
        let runs = CLIS.map(|cli| scope.spawn(move || work(cli)));
        runs.into_iter()
            .map(|run| run.join().expect("a test does not panic"))
            .collect()
    })
}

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

    /// Makes the binary stand for these providers with no `init`, which spares each command a checksum of the binary.
    pub fn use_in_place(&self, crd2rs: &Path, names: &[&str]) -> Result<()> {
        let mut overrides = String::new();
        for name in names {
            let link = self.path(&format!("terraform-provider-{name}{EXE_SUFFIX}"));
            #[cfg(unix)]
            let _ = std::os::unix::fs::symlink(crd2rs, link);
            #[cfg(not(unix))]
            fs_err::copy(crd2rs, link)?;
            overrides += &format!(
                "\"example.com/local/{name}\" = {}
",
                json!(self.dir.path())
            );
        }
        self.write(
            "cli.tfrc",
            format!(
                "provider_installation {{
dev_overrides {{
{overrides}}}
}}
"
            ),
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result<()> {
        Ok(fs_err::write(self.path(name), text)?)
    }

    /// Lets a program run here. Its only cluster is the one in the file `kubeconfig`.
    pub fn prepare<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("KUBE_"))
        {
            command.env_remove(name);
        }
        command
            .current_dir(&self.dir)
            .env("HOME", self.dir.path())
            .env("KUBECONFIG", self.path("kubeconfig"))
            .env_remove("KUBERNETES_SERVICE_HOST")
            .env_remove("TF_PLUGIN_CACHE_DIR")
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
        self.run(APPLY)
    }

    pub fn ensure_empty_plan(&self) -> Result<()> {
        self.run(&["plan", "-detailed-exitcode"])
            .map(drop)
            .context("the plan is not empty")
    }

    /// All that a command says, on one line. It must fail, and say each of `words`.
    pub fn fail(&self, args: &[&str], words: &[&str]) -> Result<String> {
        self.expect(false, args, words)
    }

    /// The same for a command that must succeed.
    pub fn succeed(&self, args: &[&str], words: &[&str]) -> Result<String> {
        self.expect(true, args, words)
    }

    fn expect(&self, succeeds: bool, args: &[&str], words: &[&str]) -> Result<String> {
        let Output {
            status,
            stdout,
            stderr,
        } = self.output(args)?;
        let said = Vec::from_iter(String::from_utf8([stdout, stderr].concat())?.split_whitespace())
            .join(" ");
        ensure!(
            status.success() == succeeds && words.iter().all(|word| said.contains(word)),
            "`{}` did not {} with {words:?}: {said}",
            args.join(" "),
            if succeeds { "succeed" } else { "fail" }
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

    /// The names of the resources in the state, without their types.
    pub fn resources(&self) -> Result<Vec<String>> {
        let state: Value = fs_err::read_to_string(self.path("terraform.tfstate"))?.parse()?;
        let resources = state["resources"].as_array().into_iter().flatten();
        let stored = resources.filter(|resource| resource["instances"][0].is_object());
        Ok(stored
            .filter_map(|resource| Some(resource["name"].as_str()?.to_owned()))
            .collect())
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
