//! A workspace that manages a CRD of its own group, and one object of it.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::cli::Workspace;
use crate::cluster::Cluster;
use crate::programs::{Program, TOFU};

pub const CRD: &str = include_str!("../../../../tests/fixtures/terraform/lamp.yaml");
/// How long a test waits. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub type Scenario = (&'static str, fn(&Lamps) -> Result<()>);

pub struct Lamps<'a> {
    pub workspace: Workspace,
    pub cluster: &'a Cluster,
    /// A cluster that the workspace is not meant for.
    pub spare: &'a Cluster,
    pub crd2rs: &'a Path,
    cli: Program,
    group: String,
}

impl<'a> Lamps<'a> {
    /// It knows no cluster until [`connect`](Self::connect).
    pub fn new(
        cli: Program,
        crd2rs: &'a Path,
        [cluster, spare]: &'a [Cluster; 2],
        group: String,
    ) -> Result<Self> {
        let lamps = Self {
            workspace: Workspace::empty(cli)?,
            cluster,
            spare,
            crd2rs,
            cli,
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
        lamps.workspace.use_in_place(crd2rs, &["k8s"])?;
        Ok(lamps)
    }

    pub fn connect(&self) -> Result<()> {
        self.connect_to(self.cluster)
    }

    pub fn connect_to(&self, cluster: &Cluster) -> Result<()> {
        Ok(fs_err::copy(cluster.kubeconfig(), self.workspace.path("kubeconfig")).map(drop)?)
    }

    pub fn crd_name(&self) -> String {
        format!("lamps.{}.example", self.group)
    }

    pub fn define(&self, change: impl Fn(&str) -> String) -> Result<()> {
        self.workspace
            .write("lamp.yaml", change(CRD).replace("GROUP", &self.group))
    }

    /// In it, `LAMP` stands for the type of the resource, less its version, and `GROUP` for the start of its group.
    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        self.workspace.write(
            file,
            text.replace("LAMP", "k8s_GROUP_example_lamp")
                .replace("GROUP", &self.group),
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

    pub fn taint(&self) -> Result<()> {
        let address = format!("k8s_{}_example_lamp_v1.it", self.group);
        self.workspace.run(&["taint", &address]).map(drop)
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

    /// Patches a lamp as the manager `other`.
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
        self.send(
            self.cluster,
            &["create"],
            name,
            "{maxWatts: 40, note: mine}",
        )
    }

    /// Gives the spare cluster the CRD and a lamp. The result checks that the lamp is untouched.
    pub fn create_in_spare(&self, name: &'a str) -> Result<impl Fn() -> Result<()>> {
        let (spare, kind) = (self.spare, self.crd_name());
        let crd = fs_err::read_to_string(self.workspace.path("lamp.yaml"))?;
        spare.kubectl(&["create", "--filename=-"], &crd)?;
        spare.wait_for_crds()?;
        self.send(spare, &["create"], name, "{maxWatts: 40}")?;
        let theirs = move || spare.kubectl(&["get", &kind, name, "--output=json"], "");
        let before = theirs()?;
        Ok(move || {
            ensure!(
                theirs()? == before,
                "the spare cluster's {name} has changed"
            );
            Ok(())
        })
    }

    /// Gives `kubectl` a lamp with this `spec` in YAML.
    pub fn send(&self, cluster: &Cluster, args: &[&str], name: &str, spec: &str) -> Result<()> {
        let lamp = format!(
            "---\n{{apiVersion: {}.example/v1, kind: Lamp, metadata: {{name: {name}}}, spec: {spec}}}",
            self.group
        );
        cluster
            .kubectl(&[args, &["--filename=-"]].concat(), &lamp)
            .map(drop)
    }

    pub fn ensure_spec(&self, name: &str, expected: Value) -> Result<()> {
        let mut spec = self.get(name)?["spec"].take();
        // Every lamp has these two.
        spec.as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|key, _| key != "maxWatts" && key != "colour"));
        ensure!(spec == expected, "{name} has {spec}, and not {expected}");
        Ok(())
    }

    /// Adds the built-in kinds of the binary's tables, and gives a name for their objects.
    pub fn add_tables(&self) -> Result<String> {
        self.workspace.write(
            "crd2rs.toml",
            "inputs = ['lamp.yaml']\nterraform.kubernetes = '1.34'",
        )?;
        Ok(self.crd_name().replace('.', "-"))
    }

    /// The same from the server's documents at these paths. One CLI takes the tables, so that both ways are tried.
    pub fn add_built_in(&self, documents: &[&str], kinds: &[&str]) -> Result<String> {
        if self.cli == TOFU {
            return self.add_tables();
        }
        let mut inputs = vec!["lamp.yaml".to_owned()];
        for (index, path) in documents.iter().enumerate() {
            inputs.push(format!("built-in-{index}.json"));
            self.workspace.write(
                &inputs[index + 1],
                self.cluster
                    .kubectl(&["get", "--raw", &format!("/openapi/v3/{path}")], "")?,
            )?;
        }
        let kinds = [&["Lamp"], kinds].concat();
        self.workspace.write(
            "crd2rs.toml",
            format!("inputs = {inputs:?}\nkinds = {kinds:?}"),
        )?;
        Ok(self.crd_name().replace('.', "-"))
    }

    /// The one built-in resource, of the type `k8s_{kind}_v1`.
    pub fn configure_built_in(&self, kind: &str, name: &str, body: &str) -> Result<()> {
        let metadata = format!("metadata = {{ name = \"{name}\", namespace = \"default\" }}");
        self.write(
            "built_in.tf",
            &format!("resource \"k8s_{kind}_v1\" \"it\" {{\n{metadata}\n{body}\n}}"),
        )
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
