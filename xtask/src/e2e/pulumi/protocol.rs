//! Compares the program's requests with those of its twin on the official Python SDK.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use crate::programs::PYTHON;
use crate::workspace::{self, output};

/// The exit status of a program whose failure is in the engine's log.
const LOGGED_FAILURE: i32 = 32;

struct Monitor {
    python: PathBuf,
    /// The official SDK asks for the provider of its own version.
    version: String,
}

pub fn run(program: &Path) -> Result<()> {
    let monitor = Monitor::install()?;
    let rust = [program.as_os_str()];
    let twin = script("program.py");
    for (mode, preview) in [("preview", true), ("update", false)] {
        let ours = monitor.record(&rust, "protocol", preview)?;
        let theirs = monitor.record(
            &[monitor.python.as_os_str(), twin.as_os_str()],
            "protocol",
            preview,
        )?;
        ensure!(theirs["status"] == 0, "{mode}: the Python program failed");
        for key in theirs.keys().chain(ours.keys()) {
            let [ours, theirs] = [&ours, &theirs]
                .map(|record| format!("{:#}", record.get(key).unwrap_or(&Value::Null)));
            ensure!(
                ours == theirs,
                "{mode}: {key}: Rust sent\n{ours:.4000}\nand Python\n{theirs:.4000}"
            );
        }
        let calls = ours.values().filter(|value| value.is_object()).count();
        println!("{mode}: the same {calls} requests as the official SDK: ok");
    }

    for (scenario, log) in [
        ("other", "ERROR: there is no scenario other"),
        ("panic", "ERROR: the program panicked: no more room"),
        (
            "invalid",
            "KubernetesImagePuller \"invalid\": metadata.name: \"Not a name\"",
        ),
    ] {
        let record = monitor.record(&rust, scenario, true)?;
        let is_logged = record["logs"][0]
            .as_str()
            .is_some_and(|first| first.contains(log));
        let is_unfinished =
            !record.contains_key("outputs e2e-dev") && record["last"] != json!(["shutdown"]);
        ensure!(
            record["status"] == LOGGED_FAILURE && is_logged && is_unfinished,
            "{scenario}: {record:#?}"
        );
    }
    println!("an error, a panic and an invalid object fail the update: ok");
    Ok(())
}

fn script(name: &str) -> PathBuf {
    workspace::root().join("xtask/pulumi").join(name)
}

impl Monitor {
    fn install() -> Result<Self> {
        let folder = workspace::root().join("target/python");
        let python = folder.join(if cfg!(windows) {
            "Scripts/python.exe"
        } else {
            "bin/python"
        });
        if !python.exists() {
            output(PYTHON.command().args(["-m", "venv"]).arg(&folder))?;
        }
        let requirements = script("requirements.txt");
        output(
            Command::new(&python)
                .args(["-m", "pip", "install", "--quiet", "--requirement"])
                .arg(&requirements),
        )?;
        let requirements = fs_err::read_to_string(requirements)?;
        let version = requirements
            .lines()
            .find_map(|line| line.strip_prefix("pulumi-kubernetes=="));
        Ok(Self {
            python,
            version: version
                .context("pulumi-kubernetes is not pinned")?
                .to_owned(),
        })
    }

    fn record(
        &self,
        command: &[&OsStr],
        scenario: &str,
        preview: bool,
    ) -> Result<Map<String, Value>> {
        let config = json!({"e2e:scenario": scenario, "e2e:version": self.version, "e2e:replicas": "3", "e2e:token": "hunter2"});
        let mut monitor = Command::new(&self.python);
        monitor
            .arg(script("monitor.py"))
            .args(command)
            .env_remove("KUBECONFIG")
            .envs([
                ("PULUMI_PROJECT", "e2e"),
                ("PULUMI_STACK", "dev"),
                ("PULUMI_DRY_RUN", &preview.to_string()),
                ("PULUMI_CONFIG", &config.to_string()),
                ("PULUMI_CONFIG_SECRET_KEYS", r#"["e2e:token"]"#),
            ]);
        Ok(serde_json::from_str(&output(&mut monitor)?)?)
    }
}
