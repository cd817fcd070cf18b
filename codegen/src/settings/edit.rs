//! Changes the sources in the text of `crd2rs.toml`, and keeps every other byte.

use std::collections::BTreeMap;

use serde_derive::{Deserialize, Serialize};
use toml::Spanned;

use super::Source;

pub(crate) fn with_source(settings: &str, source: &Source) -> String {
    #[derive(Serialize)]
    struct Addition<'a> {
        source: [&'a Source; 1],
    }
    let table = toml::to_string(&Addition { source: [source] }).expect("a source has only text");
    let gap = match settings {
        "" => "",
        _ if settings.ends_with('\n') => "\n",
        _ => "\n\n",
    };
    let line_end = if settings.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    settings.to_owned() + &format!("{gap}{table}").replace('\n', line_end)
}

/// `None` if the settings have no source of that name.
pub(crate) fn with_version(settings: &str, source: &Source) -> Option<String> {
    #[derive(Deserialize)]
    struct Settings {
        source: Vec<Entry>,
    }
    #[derive(Deserialize)]
    struct Entry {
        name: String,
        version: Option<Spanned<String>>,
    }
    let entries = toml::from_str::<Settings>(settings).ok()?.source;
    let entry = entries
        .into_iter()
        .find(|entry| entry.name == source.name)?;
    let mut changed = settings.to_owned();
    if let Some(version) = entry
        .version
        .filter(|version| *version.get_ref() != source.version)
    {
        changed.replace_range(
            version.span(),
            &toml::Value::from(&*source.version).to_string(),
        );
    }
    Some(changed)
}

/// `None` unless the settings have a `[[source]]` table of that name. The comments above it stay.
pub(crate) fn without_source(settings: &str, name: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Settings {
        source: Vec<Spanned<BTreeMap<String, Spanned<toml::Value>>>>,
    }
    let tables = toml::from_str::<Settings>(settings).ok()?.source;
    let table = tables.iter().find(|table| {
        table
            .get_ref()
            .get("name")
            .is_some_and(|own| own.get_ref().as_str() == Some(name))
    })?;
    let last = table
        .get_ref()
        .values()
        .map(|value| value.span().end)
        .max()?;
    let (before, after) = (&settings[..table.span().start], &settings[last..]);
    let before = before.trim_end_matches([' ', '\t']);
    let gapless = ["\n", "\r\n"]
        .iter()
        .find_map(|end| before.strip_suffix(end).filter(|rest| rest.ends_with('\n')));
    let after = after.split_once('\n').map_or("", |(_, rest)| rest);
    settings[table.span()]
        .starts_with("[[")
        .then(|| format!("{}{after}", gapless.unwrap_or(before)))
}
