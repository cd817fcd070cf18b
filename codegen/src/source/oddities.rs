//! Says what is odd about the way in which an object is written.

use crd2rs_schema::{Segment, secret};
use serde_json::Value;

use super::origin::Origin;
use super::syntax::{Oddity, Remark};
use crate::Diagnostic;
use crate::report::Report;
use crate::sorting;

#[derive(Clone, Default)]
pub(crate) struct Oddities {
    /// Where two objects run together.
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<(Oddity, Diagnostic)>,
}

impl Oddities {
    /// `remarks` are those inside `object`, which is at `origin`.
    pub(super) fn new(remarks: &[&Remark], object: &Value, origin: &Origin) -> Self {
        if let Some(error) = second_object(remarks, origin) {
            return Self {
                errors: vec![error],
                warnings: Vec::new(),
            };
        }
        let mut remarks = remarks.to_vec();
        sorting::by_key(&mut remarks, |remark| remark.line);
        let is_secret = object["kind"] == secret::KIND;
        remarks.retain(|remark| is_secret || remark.oddity != Oddity::Swallowed);
        let describe =
            |remark: &Remark| (remark.oddity.clone(), warning(remark, origin, is_secret));
        Self {
            errors: Vec::new(),
            warnings: remarks.into_iter().map(describe).collect(),
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
    }

    /// Takes out the warnings of text that was not read.
    pub(super) fn take_ignored(&mut self) -> impl Iterator<Item = Diagnostic> {
        let ignored = (self.warnings).extract_if(.., |(oddity, _)| *oddity == Oddity::Ignored);
        ignored.map(|(_, warning)| warning)
    }
}

impl From<Oddities> for Report {
    fn from(Oddities { errors, warnings }: Oddities) -> Self {
        let warnings = warnings.into_iter().map(|(_, warning)| warning).collect();
        Self { errors, warnings }
    }
}

fn second_object(remarks: &[&Remark], origin: &Origin) -> Option<Diagnostic> {
    let repeated = |wanted: &str| {
        let is_it = |remark: &&&Remark| {
            matches!(remark.oddity, Oddity::Repeated { .. })
                && matches!(origin.rest_of(&remark.path), [Segment::Field(key)] if key == wanted)
        };
        let lines = remarks.iter().filter(is_it).map(|remark| remark.line);
        lines.collect::<Vec<_>>()
    };
    let [api_versions, kinds, metadata] = ["apiVersion", "kind", "metadata"].map(repeated);
    let starts = api_versions.iter().chain(&kinds).chain(&metadata);
    let repeats_its_type = !api_versions.is_empty() || !kinds.is_empty();
    let is_two_objects = !metadata.is_empty() && repeats_its_type;
    let line = *starts.min().filter(|_| is_two_objects)?;
    let separator = if origin.is_list_item() { "-" } else { "---" };
    let cause = format!(
        "a second object starts here and would replace the first; put a `{separator}` before it"
    );
    Some(origin.at_line(line, &[], cause))
}

/// In a Secret it names no key, which may be one of a file that was pasted in.
fn warning(Remark { path, line, oddity }: &Remark, origin: &Origin, is_secret: bool) -> Diagnostic {
    let message = match oddity {
        Oddity::Repeated { earlier_line } => {
            format!("this key is also on line {earlier_line}; only the value on line {line} counts")
        }
        Oddity::Respelt { .. } if is_secret => {
            "kubectl reads a key here as other text; quote it".to_owned()
        }
        Oddity::Respelt { written } => {
            let key = path.fields().next_back().unwrap_or_default();
            format!("kubectl reads the key `{written}` as {key:?}; quote it to keep it as written")
        }
        Oddity::Swallowed => {
            "YAML reads a `!` or an `&` at the start of this value as a tag or an anchor, \
                              and drops that word; quote the value"
                .to_owned()
        }
        Oddity::Ignored => "the document ends above, and kubectl ignores the text from here \
                            to the next `---`"
            .to_owned(),
    };
    let path = origin.rest_of(path);
    let shown = match is_secret {
        true => usize::from(secret::shown_field(path).is_some()),
        false => path.len(),
    };
    origin.at_line(*line, &path[..shown], message)
}
