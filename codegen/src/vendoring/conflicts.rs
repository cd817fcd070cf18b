//! Finds the kinds that a new copy defines in another way than the rest of the project does.

use std::collections::BTreeMap;
use std::path::Path;

use crate::report::Report;
use crate::settings::{Exclusions, Selection, Settings};
use crate::source;
use crate::text::Text;
use crate::{Diagnostic, Error};

/// `files` are to go into `folder`, which has none yet.
pub(super) fn check(
    folder: &Path,
    files: &BTreeMap<String, String>,
    project: &Settings,
) -> Result<(), Error> {
    let exclusions = Exclusions::new(project.exclude.clone())?;
    let texts = files.iter().map(|(name, text)| Text {
        name: folder.join(name),
        text: text.clone(),
    });
    let texts = Vec::from_iter(texts.filter(|text| {
        !text
            .name
            .ancestors()
            .any(|path| exclusions.leaves_out(path))
    }));
    let inputs = project
        .all_inputs()
        .into_iter()
        .chain(project.validate.crds.clone());
    let inputs = Vec::from_iter(inputs.filter(|input| input.is_dir() || input.is_file()));
    let Err(error) = source::crds(
        &inputs,
        &texts,
        &Selection::default(),
        &exclusions,
        &mut Report::default(),
    ) else {
        return Ok(());
    };
    // What was wrong before is not this source's fault.
    let inside = folder.join("").display().to_string();
    let conflicts = error
        .diagnostics()
        .iter()
        .filter(|error| error.to_string().contains(&inside) && error.line.is_some());
    let advised = conflicts.map(|conflict| {
        let cause = conflict.message.split("; ").next().unwrap_or_default();
        Diagnostic {
            message: format!(
                "{cause}; keep only some of the new source with `--group` or `--kind`"
            ),
            ..conflict.clone()
        }
    });
    Error::unless_empty(advised.collect())
}
