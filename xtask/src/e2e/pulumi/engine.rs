//! The life of a stack under the real engine and provider, with a file backend.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cluster::Cluster;
use crate::skipped::Skipped;
use crate::workspace::output;

const ENGINE: [&str; 2] = ["pulumi", "pulumi-resource-kubernetes"];
/// What runs a binary under a plain `pulumi up`.
const GO_HOST: [&str; 2] = ["pulumi-language-go", "go"];
const TOKEN: &str = "hunter2";
/// The secret, and what a program sees of an engine that has failed.
const UNWANTED: [&str; 4] = [TOKEN, "broken pipe", "transport error", "connection"];

struct Stack<'a> {
    program: &'a Path,
    /// The program itself, or `pulumi`.
    starter: &'a Path,
    dir: TempDir,
}

pub fn run(program: &Path) -> Result<Skipped> {
    let mut skipped = Skipped::nothing();
    let routes = [
        ("Pulumi's engine, started by the program", program, &[][..]),
        (
            "Pulumi's engine, with the Go language host",
            Path::new("pulumi"),
            &GO_HOST,
        ),
    ];
    for (route, starter, needed) in routes {
        match ENGINE
            .iter()
            .chain(needed)
            .find(|name| which::which(name).is_err())
        {
            Some(missing) => skipped.add(Skipped::one(route, format!("{missing} is not on PATH"))),
            None => {
                let stack = Stack {
                    program,
                    starter,
                    dir: tempfile::tempdir()?,
                };
                let cluster = Cluster::start()?;
                stack.live(&cluster)?;
                stack.move_between_versions()?;
                println!("{route}: ok");
            }
        }
    }
    Ok(skipped)
}

impl Stack<'_> {
    fn live(&self, cluster: &Cluster) -> Result<()> {
        self.create(cluster)?;
        let kubectl = |args: &str| cluster.kubectl(&Vec::from_iter(args.split(' ')), "");
        let puller = |name: &str| -> Result<Value> {
            Ok(serde_json::from_str(&kubectl(&format!(
                "get -n shop -o json kubernetesimagepuller {name}"
            ))?)?)
        };

        self.expect(
            &["preview"],
            &["8 to create", "warning: this is only a test"],
        )?;
        ensure!(
            kubectl("get crd -o name")?.is_empty(),
            "the preview made a CRD"
        );

        self.expect(&["up", "--yes"], &["8 created"])?;
        let (first, second) = (puller("first")?, puller("second")?);
        ensure!(
            first["spec"] == json!({"images": "web=nginx", "nodeSelector": TOKEN}),
            "{first}"
        );
        ensure!(
            second["spec"]
                == json!({"images": "web=nginx", "configMapName": first["metadata"]["uid"]}),
            "{second}"
        );
        let exports: Value = serde_json::from_str(&self.pulumi(&["stack", "output", "--json"])?)?;
        ensure!(
            exports
                == json!({"images": "web=nginx", "token": "[secret]", "phase": "Active", "crd": true, "service": "ClusterIP"}),
            "{exports}"
        );
        ensure!(
            !self.pulumi(&["stack", "export"])?.contains(TOKEN),
            "the state holds the secret in the clear"
        );

        self.expect(&["up", "--yes", "--expect-no-changes"], &["8 unchanged"])?;

        self.pulumi(&["config", "set", "images", "db=redis"])?;
        self.expect(&["up", "--yes"], &["2 updated"])?;
        ensure!(
            puller("second")?["spec"]["images"] == "db=redis",
            "the change did not reach the second"
        );

        self.pulumi(&["config", "set", "scenario", "other"])?;
        self.expect_outcome(
            false,
            &["up", "--yes", "--skip-preview"],
            &["error: there is no scenario other"],
        )?;
        puller("second")?;

        self.expect(&["destroy", "--yes"], &["8 deleted"])?;
        ensure!(
            kubectl("get crd -o name")?.is_empty(),
            "the CRD is still there"
        );
        Ok(())
    }

    fn move_between_versions(&self) -> Result<()> {
        let set = |key, value| self.pulumi(&["config", "set", key, value]);
        let exports = || -> Result<Value> {
            Ok(serde_json::from_str(
                &self.pulumi(&["stack", "output", "--json"])?,
            )?)
        };
        set("scenario", "move")?;
        set("version", "v1alpha1")?;
        self.expect(&["up", "--yes"], &["4 created"])?;
        let before = exports()?;

        // Started in a subfolder, the program still runs in the project's.
        fs_err::create_dir(self.dir.path().join("sub"))?;
        set("version", "v1beta1")?;
        let mut up = self.command(self.starter);
        output(
            up.args(["up", "--yes"])
                .current_dir(self.dir.path().join("sub")),
        )?;
        let after = exports()?;
        ensure!(before == after, "the move changed {before} to {after}");

        set("version", "refused")?;
        self.expect_outcome(false, &["up", "--yes", "--skip-preview"], &["Not a name"])
    }

    fn create(&self, cluster: &Cluster) -> Result<()> {
        let project =
            json!({"name": "e2e", "runtime": {"name": "go", "options": {"binary": self.program}}});
        fs_err::write(self.dir.path().join("Pulumi.yaml"), project.to_string())?;
        self.pulumi(&["stack", "init", "dev"])?;
        let kubeconfig = format!("--plaintext=kubeconfig={}", cluster.kubeconfig().display());
        let token = format!("--secret=token={TOKEN}");
        self.pulumi(&[
            "config",
            "set-all",
            "--plaintext=scenario=cluster",
            "--plaintext=images=web=nginx",
            &kubeconfig,
            &token,
        ])?;
        Ok(())
    }

    fn expect(&self, args: &[&str], wanted: &[&str]) -> Result<()> {
        self.expect_outcome(true, args, wanted)
    }

    fn expect_outcome(&self, succeeds: bool, args: &[&str], wanted: &[&str]) -> Result<()> {
        let ended = self
            .command(self.starter)
            .args(args)
            .arg("--diff")
            .output()?;
        let shown = String::from_utf8([ended.stdout, ended.stderr].concat())?;
        ensure!(
            ended.status.success() == succeeds
                && wanted.iter().all(|text| shown.contains(text))
                && !UNWANTED.iter().any(|text| shown.contains(text)),
            "`{}` should show {wanted:?} and none of {UNWANTED:?}, and ended with {}:\n{shown}",
            args.join(" "),
            ended.status
        );
        Ok(())
    }

    fn pulumi(&self, args: &[&str]) -> Result<String> {
        output(self.command(Path::new("pulumi")).args(args))
    }

    /// It reaches nothing but the folder and the test's cluster.
    fn command(&self, program: &Path) -> Command {
        let dir = self.dir.path();
        let mut command = Command::new(program);
        command
            .current_dir(dir)
            .env("PULUMI_BACKEND_URL", format!("file://{}", dir.display()))
            .env("PULUMI_HOME", dir.join("home"))
            .env("KUBECONFIG", dir.join("no-kubeconfig"))
            .env("PULUMI_CONFIG_PASSPHRASE", "e2e")
            .env("PULUMI_SKIP_UPDATE_CHECK", "true")
            .env("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true")
            .env("NO_COLOR", "1");
        command
    }
}
