//! The provider's own block.

use std::time::Duration;

use crd2rs_schema::duration;
use rmpv::Value as Packed;

use super::access::{self, Access};
use crate::terraform::provider::block::Block;
use crate::terraform::provider::convert::Conversion;
use crate::terraform::provider::messages::{self, Attribute, AttributePath, Diagnostic};

const FIELD_MANAGER: &str = "terraform";
const TIMEOUT: Duration = Duration::from_secs(60);

/// Each with its type and its description. `offline` is there for data sources too.
const ATTRIBUTES: [(&str, &str, &str); 3] = [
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
    pub access: Access,
    pub field_manager: String,
    pub force_conflicts: bool,
    pub timeout: Duration,
}

pub(super) fn add_to(block: &mut messages::Block) {
    let own = ATTRIBUTES.map(|(name, ty, description)| Attribute::optional(name, ty, description));
    block
        .attributes
        .extend(own.into_iter().chain(access::attributes()));
    block.blocks.push(access::exec_block());
}

impl Settings {
    /// `None` while a value is unknown, as when the same run makes the cluster.
    pub fn read(block: &Block) -> Result<Option<Self>, Diagnostic> {
        let values = block.values(|_| true)?;
        if !values.is_known() {
            return Ok(None);
        }
        let values = Conversion::free_form(values);
        let manager = values["field_manager"]
            .as_str()
            .filter(|name| !name.is_empty());
        Ok(Some(Self {
            offline: values["offline"] == true,
            access: Access::read(&values, |name| std::env::var(name).ok()),
            field_manager: manager.unwrap_or(FIELD_MANAGER).to_owned(),
            force_conflicts: values["force_conflicts"] == true,
            timeout: time_limit(block.get("timeout"), "timeout")?.unwrap_or(TIMEOUT),
        }))
    }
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
