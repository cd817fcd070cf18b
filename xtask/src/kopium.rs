//! Runs kopium, the generator that users come from.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::Result;

use crate::project::{KindId, Project};
use crate::scratch::Profile;
use crate::tools::Tool;

const KOPIUM: Tool = Tool {
    name: "kopium",
    version: "0.24.1",
    profile: Profile::Release,
};

/// One call for each served version, on a file that holds only its CRD.
pub struct Calls {
    pub by_kind: BTreeMap<KindId, Command>,
    _inputs: tempfile::TempDir,
}

impl Calls {
    pub fn new(project: &Project) -> Result<Self> {
        let program = &KOPIUM.install()?;
        let inputs = tempfile::tempdir()?;
        let mut calls = BTreeMap::new();
        for (number, (crd, kinds)) in project.definitions()?.into_iter().enumerate() {
            let file = inputs.path().join(format!("{number}.json"));
            fs_err::write(&file, crd.to_string())?;
            for kind in kinds {
                let version = kind.api_version.rsplit('/').next().unwrap_or_default();
                let mut call = Command::new(program);
                call.args(["--docs", "--derive", "PartialEq", "--api-version", version]);
                call.arg("--filename").arg(&file);
                calls.insert(kind, call);
            }
        }
        Ok(Self {
            by_kind: calls,
            _inputs: inputs,
        })
    }
}

/// The root type comes from a derive, which a kind without a `spec` does not get.
pub fn has_root(source: &str) -> bool {
    source.contains("#[derive(CustomResource")
}

/// The root type's name, if kopium respells the kind, as it does one with an acronym.
pub fn root_type(source: &str) -> Option<&str> {
    let attribute = source
        .lines()
        .find(|line| line.starts_with("#[kube(group"))?;
    attribute.split_once(" root = \"")?.1.split('"').next()
}

#[test]
fn a_respelt_root_is_found() {
    let source = r#"#[kube(group = "a.io", kind = "UDPRoute", root = "UdpRoute", plural = "b")]"#;
    assert_eq!(root_type(source), Some("UdpRoute"));
    assert_eq!(
        root_type(r#"#[kube(group = "a.io", kind = "Gateway")]"#),
        None
    );
}
