//! A workspace that manages a CRD of its own group, and one object of it.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::cli::Workspace;
use crate::e2e::cluster::Cluster;
use crate::e2e::programs::Program;

const CRD: &str = include_str!("../../../../tests/fixtures/terraform/lamp.yaml");
/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Lamps<'a> {
    pub workspace: Workspace,
    pub cluster: &'a Cluster,
    group: String,
}

impl<'a> Lamps<'a> {
    /// It knows no cluster until [`connect`](Self::connect).
    pub fn new(cli: Program, crd2rs: &Path, cluster: &'a Cluster, group: String) -> Result<Self> {
        let lamps = Self {
            workspace: Workspace::empty(cli)?,
            cluster,
            group,
        };
        lamps.define(str::to_owned)?;
        lamps
            .workspace
            .write("crd2rs.toml", "inputs = ['lamp.yaml']")?;
        lamps.workspace.write(
            "crd.tf",
            format!(
                "resource \"k8s_crd\" \"lamps\" {{ name = \"{}\" }}",
                lamps.crd_name()
            ),
        )?;
        lamps.workspace.install(crd2rs)?;
        Ok(lamps)
    }

    pub fn connect(&self) -> Result<()> {
        Ok(fs_err::copy(self.cluster.kubeconfig(), self.workspace.path("kubeconfig")).map(drop)?)
    }

    pub fn crd_name(&self) -> String {
        format!("lamps.{}.example", self.group)
    }

    pub fn define(&self, change: impl Fn(&str) -> String) -> Result<()> {
        self.workspace
            .write("lamp.yaml", change(CRD).replace("GROUP", &self.group))
    }

    /// In it, `LAMP` stands for the type of the resource, less its version.
    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        self.workspace.write(
            file,
            text.replace("LAMP", &format!("k8s_{}_example_lamp", self.group)),
        )
    }

    pub fn configure(&self, name: &str, body: &str) -> Result<()> {
        self.configure_in("v1", name, body)
    }

    pub fn configure_in(&self, version: &str, name: &str, body: &str) -> Result<()> {
        let head = format!(
            "metadata = {{ name = \"{name}\", namespace = \"default\" }}\ndepends_on = [k8s_crd.lamps]"
        );
        self.write(
            "lamp.tf",
            &format!("resource \"LAMP_{version}\" \"it\" {{\n{head}\n{body}\n}}"),
        )
    }

    pub fn set_provider(&self, body: &str) -> Result<()> {
        self.write("provider.tf", &format!("provider \"k8s\" {{\n{body}\n}}"))
    }

    pub fn kubectl(&self, verb: &str, name: &str, flags: &[&str]) -> Result<String> {
        self.cluster
            .kubectl(&[&[verb, &self.crd_name(), name], flags].concat(), "")
    }

    pub fn get(&self, name: &str) -> Result<Value> {
        Ok(self
            .kubectl("get", name, &["--output=json", "--show-managed-fields"])?
            .parse()?)
    }

    /// As the manager `other`.
    pub fn patch(&self, name: &str, patch: &str) -> Result<()> {
        let part = if patch.starts_with("{\"status\"") {
            "--subresource=status"
        } else {
            "--subresource="
        };
        self.kubectl(
            "patch",
            name,
            &[
                "--type=merge",
                "--field-manager=other",
                part,
                "--patch",
                patch,
            ],
        )
        .map(drop)
    }

    pub fn create_by_hand(&self, name: &str) -> Result<()> {
        let lamp = format!(
            "---\n{{apiVersion: {}.example/v1, kind: Lamp, metadata: {{name: {name}}}, spec: {{maxWatts: 40, note: mine}}}}",
            self.group
        );
        self.cluster
            .kubectl(&["create", "--filename=-"], &lamp)
            .map(drop)
    }

    pub fn wait_until_there(&self, name: &str) -> Result<Value> {
        let started = Instant::now();
        loop {
            match self.get(name) {
                Ok(lamp) => return Ok(lamp),
                Err(error) => ensure!(started.elapsed() < PATIENCE, error),
            }
            sleep(Duration::from_millis(100));
        }
    }
}
