//! The breaks that `CHANGELOG.md` lists since the last release.

use anyhow::Result;

use crate::{released, workspace};

/// Stands for every name that rustdoc does not show.
const HIDDEN: &str = "#[doc(hidden)]";

/// The code spans in the first column of each table of breaks.
pub struct Breaks(Vec<String>);

impl Breaks {
    pub fn since_the_release() -> Result<Self> {
        let changelog = fs_err::read_to_string(workspace::root().join("CHANGELOG.md"))?;
        Ok(Self::parse(&changelog, released::COMMIT))
    }

    /// The section of a released version names its commit, and newer sections come before it.
    fn parse(changelog: &str, release: &str) -> Self {
        let versions = changelog
            .split("\n## ")
            .take_while(|section| !section.contains(release));
        let parts = versions.flat_map(|section| section.split("\n### "));
        let rows = parts
            .filter(|part| part.starts_with("Breaks"))
            .flat_map(str::lines);
        let changes = rows.filter_map(|row| row.split('|').nth(1));
        let spans = changes.flat_map(|cell| cell.split('`').skip(1).step_by(2));
        Self(spans.map(str::to_owned).collect())
    }

    /// A span names the end of a Rust path, or with `::*` a module that the path leads through.
    pub fn lists(&self, path: &str) -> bool {
        let path = format!("::{path}");
        self.0.iter().any(|span| match span.strip_suffix('*') {
            Some(module) => path.contains(&format!("::{module}")),
            None => path.ends_with(&format!("::{span}")),
        })
    }

    pub fn lists_hidden_names(&self) -> bool {
        self.0.iter().any(|span| span == HIDDEN)
    }
}

#[test]
fn only_what_an_unreleased_version_says_it_breaks_is_listed() {
    let changelog = "# Changelog
## 3
### Breaks
| `Door::open` and `shared::*` go. | Use `Door::push`. |
### New
| `Gate` |
## 2
It is the commit abc.
### Breaks
| `Hatch` and `#[doc(hidden)]` names go. | |";
    let breaks = Breaks::parse(changelog, "abc");
    let paths = [
        "a::Door::open",
        "Door::open",
        "a::shared::B",
        "a::BarnDoor::open",
        "Door::push",
        "Gate",
        "Hatch",
    ];
    assert_eq!(
        paths.map(|path| breaks.lists(path)),
        [true, true, true, false, false, false, false]
    );
    assert!(!breaks.lists_hidden_names() && Breaks::parse(changelog, "def").lists_hidden_names());
}
