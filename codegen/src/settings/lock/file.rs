//! Finds, reads and spells a lock.

use std::path::{Path, PathBuf};

use serde::Deserialize as _;
use serde_derive::Deserialize;

use super::{Format, Lock};
use crate::Diagnostic;
use crate::text::Text;

const HEADER: &str = "\
# `crd2rs gen` keeps this file, so that no upgrade of a CRD moves a name. Commit it.
# Deleting it gives the names of a first run.
";
const CURE: &str = "restore it from version control, where after a merge either side's file will do, \
                    or delete it to get the names of a first run";
const MERGE_CURE: &str = "remove this entry or the earlier one, and run `crd2rs gen` again, which gives \
                          the field that loses a name another one";

/// Where a run's lock is.
#[derive(Clone, Debug)]
pub(crate) struct LockFile {
    pub path: PathBuf,
    /// Whether a flag or a method named it, so that a run has to write it.
    pub is_demanded: bool,
}

impl LockFile {
    pub const NAME: &str = "crd2rs.lock";

    /// `None` if there is no such file yet.
    pub fn read(&self) -> Result<Option<Lock>, Diagnostic> {
        if self.path.try_exists().is_ok_and(|exists| !exists) {
            return Ok(None);
        }
        // With `./`, a file that is called `-` is not standard input.
        let file = if self.path == Path::new("-") {
            Path::new("./-")
        } else {
            &self.path
        };
        parse(&Text::read(file)?).map(Some)
    }
}

fn parse(source: &Text) -> Result<Lock, Diagnostic> {
    let error = |line: Option<usize>, message: String| Diagnostic {
        line: line.map(|index| index as u64 + 1),
        ..Diagnostic::in_file(&source.name, message)
    };
    let is_marker = |line: &str| {
        ["<<<<<<<", "=======", ">>>>>>>"]
            .iter()
            .any(|mark| line.starts_with(mark))
    };
    if let line @ Some(_) = source.text.lines().position(is_marker) {
        let message = "has merge markers; keep the lines of both sides, and run `crd2rs gen` again";
        return Err(error(line, message.to_owned()));
    }
    let damaged =
        |line, cause: &str| error(line, format!("is damaged: {}; {CURE}", cause.trim_end()));
    let unreadable = |cause: toml::de::Error| {
        let before = cause.span().and_then(|span| source.text.get(..span.start));
        let line = before.map(|text| text.matches('\n').count());
        match cause
            .span()
            .and_then(|span| source.text.get(span))
            .filter(|_| cause.message().starts_with("duplicate key"))
        {
            Some(key) => error(
                line,
                format!("has `{key}` a second time, as after a merge; {MERGE_CURE}"),
            ),
            None => damaged(line, cause.message()),
        }
    };

    #[derive(Deserialize)]
    struct Head {
        version: Format,
    }
    let document = toml::de::DeTable::parse(&source.text).map_err(unreadable)?;
    let reader = || toml::Deserializer::from(document.clone());
    let Head {
        version: Format(version),
    } = Head::deserialize(reader()).map_err(unreadable)?;
    if version > Format::default().0 {
        let message =
            format!("has the format version {version}, which a newer crd2rs wrote; upgrade crd2rs");
        return Err(error(None, message));
    } else if version < Format::default().0 {
        return Err(damaged(
            None,
            &format!("there is no format version {version}"),
        ));
    }
    let lock = Lock::deserialize(reader()).map_err(unreadable)?;
    match lock.bad_name() {
        Some((name, language)) => {
            let line = source.text.lines().position(|line| line.contains(name));
            Err(damaged(
                line,
                &format!("{name:?} is not a name in {language}"),
            ))
        }
        None => Ok(lock),
    }
}

impl Lock {
    pub fn text(&self) -> String {
        HEADER.to_owned()
            + &toml::to_string_pretty(self).expect("a lock has only tables with text keys")
    }

    fn bad_name(&self) -> Option<(&str, &str)> {
        let is_word = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphanumeric())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let is_type =
            |name: &str| is_word(name) && name.starts_with(|c: char| c.is_ascii_uppercase());
        let claims = self
            .kinds
            .values()
            .map(|kind| &kind.types)
            .chain(self.shared.values());
        let members = self.kinds.values().flat_map(|kind| kind.members.values());
        let types = claims
            .flat_map(|claims| claims.keys())
            .filter(|name| !is_type(name));
        let members = members
            .flat_map(|members| members.values())
            .filter(|name| !is_word(name));
        let attributes = self
            .terraform
            .values()
            .flat_map(|kind| kind.names.values())
            .flat_map(|names| names.values());
        let is_attribute = |name: &str| {
            name.starts_with(|c: char| !c.is_ascii_digit())
                && name
                    .chars()
                    .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'))
        };
        let attributes = attributes
            .filter(|name| !is_attribute(name))
            .map(|name| (&**name, "Terraform"));
        types
            .chain(members)
            .map(|name| (&**name, "Rust"))
            .chain(attributes)
            .next()
    }
}
