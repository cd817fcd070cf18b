//! The settings that count, from the block and from the variables.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fmt};

use serde_json::Value;

use super::attributes::{CONTEXT, EXEC, HOST, PATHS, Part, SETTINGS, Setting};

pub struct Access {
    /// The settings that hold one text each, from the block or else from a variable.
    texts: BTreeMap<&'static str, String>,
    pub(super) files: Vec<PathBuf>,
    /// The `exec` block, or null.
    pub(super) exec: Value,
    /// Whether the block has a `host` that came out empty, as for a cluster that is not made yet.
    pub(super) lacks_host: bool,
    /// Whether the block itself chooses the cluster. A variable changes as easily as kubectl's context.
    pub names_cluster: bool,
}

impl Access {
    pub fn read(block: &Value, variable: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name: &str| variable(name).filter(|text| !text.is_empty());
        let own = |name: &str| match &block[name] {
            Value::Bool(flag) => Some(flag.to_string()),
            value => value
                .as_str()
                .filter(|text| !text.is_empty())
                .map(str::to_owned),
        };
        let listed = Vec::from_iter(
            block[PATHS]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .map(str::to_owned),
        );
        let own_files = own("config_path")
            .map(|file| vec![file])
            .or((!listed.is_empty()).then_some(listed));
        let names_cluster = [HOST, CONTEXT, "config_context_cluster"]
            .into_iter()
            .any(|name| own(name).is_some());
        // The variables that come with KUBE_HOST are for that server, and go to no other.
        let is_for_another = (names_cluster || own_files.is_some())
            && variable("KUBE_HOST").is_some_and(|host| own(HOST) != Some(host));
        let has_own_user =
            block[EXEC][0].is_object() || Part::User.names().any(|name| own(name).is_some());
        let text = |setting: &Setting| {
            let counts = match setting.part {
                Part::Kubeconfig => own(HOST).is_none() || own_files.is_some(),
                Part::Server => !is_for_another,
                // A key may come from a variable beside its certificate, and a password beside its user.
                Part::User => {
                    !is_for_another
                        && (!has_own_user || matches!(setting.name, "client_key" | "password"))
                }
            };
            let inherited = || {
                setting
                    .variables
                    .iter()
                    .find_map(|name| variable(name))
                    .filter(|_| counts)
            };
            Some((setting.name, own(setting.name).or_else(inherited)?))
        };
        let texts: BTreeMap<_, _> = SETTINGS.iter().filter_map(text).collect();
        let files = own_files
            .or_else(|| Some(vec![texts.get("config_path")?.clone()]))
            .or_else(|| {
                let list = variable("KUBE_CONFIG_PATHS").filter(|_| own(HOST).is_none())?;
                Some(
                    env::split_paths(&list)
                        .map(|file| file.display().to_string())
                        .collect(),
                )
            });
        Self {
            texts,
            files: files.iter().flatten().map(|file| from_home(file)).collect(),
            exec: block[EXEC][0].clone(),
            lacks_host: block[HOST] == "",
            names_cluster,
        }
    }

    pub(super) fn text(&self, name: &str) -> Option<&str> {
        self.texts.get(name).map(String::as_str)
    }

    pub(super) fn has(&self, part: Part) -> bool {
        part.names().any(|name| self.texts.contains_key(name))
            || (part == Part::User && self.exec.is_object())
    }
}

/// It shows no value, since most are secret.
impl fmt::Debug for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.texts.keys()).finish()
    }
}

/// No shell has expanded a `~`.
fn from_home(path: &str) -> PathBuf {
    let inside = path.strip_prefix("~/").zip(env::home_dir());
    inside.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}
