//! One change.

use serde_derive::Serialize;
use serde_json::Value;

use crate::emit::markdown::code;
use crate::settings::Selection;
use crate::source::Crd;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    /// An object or a program that worked no longer does.
    Breaking,
    /// Meaning may change, or it cannot be decided.
    Notice,
    Safe,
}

/// It serializes as a line of `--format json`.
#[derive(Clone, Serialize)]
pub(crate) struct Finding {
    pub group: String,
    pub kind: String,
    /// Empty for a change to the whole kind.
    pub version: String,
    pub path: String,
    pub change: &'static str,
    pub level: Level,
    /// It names no place, so that the changes to one shape have the same one.
    pub message: String,
    /// An object that the old CRD accepts and the new one refuses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Value>,
    /// An update that the old CRD accepts and the new one refuses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub update: Option<Update>,
    /// Whether the message is text that quotes the user's own, and no Markdown.
    #[serde(skip)]
    pub is_plain_text: bool,
    /// For a manifest that would be refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Update {
    pub from: Value,
    pub to: Value,
}

impl Finding {
    pub fn new(
        [group, kind, version]: [&str; 3],
        level: Level,
        change: &'static str,
        message: impl Into<String>,
    ) -> Self {
        Self {
            group: group.to_owned(),
            kind: kind.to_owned(),
            version: version.to_owned(),
            path: String::new(),
            change,
            level,
            message: message.into(),
            example: None,
            update: None,
            is_plain_text: false,
            file: None,
            line: None,
        }
    }

    pub(super) fn of(
        crd: &Crd,
        version: &str,
        level: Level,
        change: &'static str,
        message: impl Into<String>,
    ) -> Self {
        Self::new(
            [crd.head().group(), crd.kind(), version],
            level,
            change,
            message,
        )
    }

    fn is_about_rust(&self) -> bool {
        self.change.starts_with("rust-")
    }

    /// False for a change to types that a project does not generate.
    pub fn concerns(&self, selection: &Selection) -> bool {
        let is_generated = selection.takes_kind(&self.group, &self.kind)
            && (self.version.is_empty() || selection.takes_version(&self.version));
        is_generated || self.kind.is_empty() || !self.is_about_rust()
    }

    pub(super) fn rank(&self) -> impl Ord {
        (
            self.level,
            self.is_about_rust(),
            &self.group,
            &self.kind,
            &self.version,
            &self.path,
        )
    }
}

/// A value as a message shows it.
pub(super) fn shown(value: &Value) -> String {
    quoted(&value.to_string())
}

/// Text between backticks, on one line and of a readable length.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 200;
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let cut = if text.chars().count() > LONGEST {
        "..."
    } else {
        ""
    };
    code(&format!("{text:.LONGEST$}{cut}"))
}

/// The first few of `all`.
pub(super) fn listed(all: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 8;
    let all = Vec::from_iter(all);
    match all.len().checked_sub(MOST) {
        Some(more @ 1..) => format!("{} and {more} more", all[..MOST].join(", ")),
        _ => all.join(", "),
    }
}
