//! Changes the sources in the text of `crd2rs.toml`, and keeps every other byte.

use serde::{Deserialize, Serialize};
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
        version: Spanned<String>,
    }
    let entries = toml::from_str::<Settings>(settings).ok()?.source;
    let entry = entries
        .into_iter()
        .find(|entry| entry.name == source.name)?;
    let mut changed = settings.to_owned();
    changed.replace_range(
        entry.version.span(),
        &toml::Value::from(&*source.version).to_string(),
    );
    Some(changed)
}
