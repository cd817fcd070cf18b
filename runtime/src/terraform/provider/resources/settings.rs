//! The provider's own block.

use std::path::PathBuf;
use std::time::Duration;

use crd2rs_schema::duration;
use rmpv::Value as Packed;

use crate::terraform::provider::block::Block;
use crate::terraform::provider::messages::{Attribute, AttributePath, Diagnostic};

const FIELD_MANAGER: &str = "terraform";
const TIMEOUT: Duration = Duration::from_secs(60);

/// Each with its type and its description. `offline` is there for data sources too.
const ATTRIBUTES: [(&str, &str, &str); 5] = [
    (
        "config_path",
        "string",
        "The kubeconfig file. By default it is the one that kubectl would use.",
    ),
    (
        "config_context",
        "string",
        "The kubeconfig's context. By default it is the current one.",
    ),
    (
        "field_manager",
        "string",
        "The owner that the server records for the fields that are applied. By default it is \"terraform\".",
    ),
    (
        "force_conflicts",
        "bool",
        "Takes over fields that another manager owns, instead of failing.",
    ),
    (
        "timeout",
        "string",
        "How long a request may take with its retries. By default it is \"1m\".",
    ),
];

#[derive(Debug)]
pub(super) struct Settings {
    pub offline: bool,
    pub config_path: Option<PathBuf>,
    pub config_context: Option<String>,
    pub field_manager: String,
    pub force_conflicts: bool,
    pub timeout: Duration,
}

pub(super) fn attributes() -> [Attribute; 5] {
    ATTRIBUTES.map(|(name, ty, description)| Attribute::optional(name, ty, description))
}

impl Settings {
    /// `None` while a value is unknown, as when the same run makes the cluster.
    pub fn read(block: &Block) -> Result<Option<Self>, Diagnostic> {
        let mut names = ATTRIBUTES.iter().map(|(name, ..)| *name).chain(["offline"]);
        if names.any(|name| block.get(name).is_ext()) {
            return Ok(None);
        }
        let text = |name| block.get(name).as_str().filter(|text| !text.is_empty());
        let is_on = |name| block.get(name).as_bool() == Some(true);
        Ok(Some(Self {
            offline: is_on("offline"),
            config_path: text("config_path").map(from_home),
            config_context: text("config_context").map(str::to_owned),
            field_manager: text("field_manager").unwrap_or(FIELD_MANAGER).to_owned(),
            force_conflicts: is_on("force_conflicts"),
            timeout: time_limit(block.get("timeout"), "timeout")?.unwrap_or(TIMEOUT),
        }))
    }
}

/// No shell has expanded a `~`.
fn from_home(path: &str) -> PathBuf {
    let inside = path.strip_prefix("~/").zip(std::env::home_dir());
    inside.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

/// `None` if it is not set, or not yet known. `attribute` is the top-level one that holds it.
pub(super) fn time_limit(value: &Packed, attribute: &str) -> Result<Option<Duration>, Diagnostic> {
    let parse = |text| {
        let nanos = duration::parse_go(text).filter(|nanos| *nanos > 0);
        nanos
            .map(|nanos| Duration::from_nanos(nanos.unsigned_abs()))
            .ok_or_else(|| Diagnostic {
                attribute: Some(AttributePath::of(attribute)),
                ..Diagnostic::error(
                    "Invalid timeout",
                    format!("{attribute}: a timeout is a duration such as \"90s\" or \"10m\""),
                )
            })
    };
    value.as_str().map(parse).transpose()
}
