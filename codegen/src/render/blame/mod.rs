//! Finds the line that a person has to edit for a value in what was rendered.
//!
//! The builds say nothing of that, so it looks for the value among their files, and only after an error.

mod chart;
mod failure;
mod fragment;
mod settings;

use std::collections::HashMap;
use std::sync::OnceLock;

use crd2rs_schema::{FieldPath, Segment};
use serde_json::Value;

use self::fragment::{Fragment, Fragments};
use super::envsubst;
use super::repository::Repository;
use super::unit::{Object, Place, Sort, Unit, Variables};
use crate::Diagnostic;
use crate::source::document::Document;
use crate::text::Text;

pub(crate) struct Blame {
    pub place: Place,
    /// The variable that the value at `place` has, if the repository sets it.
    pub variable: Option<Culprit>,
}

impl Blame {
    pub fn at(place: Place) -> Self {
        Self {
            place,
            variable: None,
        }
    }
}

pub(crate) struct Culprit {
    pub name: String,
    pub place: Place,
    /// Whether the value is nothing but the variable.
    pub is_alone: bool,
}

pub(crate) struct Tracer<'a> {
    units: &'a [Unit],
    repository: &'a Repository,
    fragments: Vec<OnceLock<Fragments>>,
    chart_values: Vec<OnceLock<Option<Document>>>,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(units: &'a [Unit], repository: &'a Repository) -> Self {
        Self {
            units,
            repository,
            fragments: units.iter().map(|_| OnceLock::new()).collect(),
            chart_values: units.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// With `is_about_key`, the last key of the path is at fault, and not its value.
    pub fn blame(&self, object: Object, path: &[Segment], is_about_key: bool) -> Blame {
        let unit = &self.units[object.unit];
        let document = &unit.documents[object.index];
        let place = match unit.sort {
            Sort::File => Place::of(&document.origin.at(path)),
            Sort::Chart => {
                let values = self.chart_values[object.unit]
                    .get_or_init(|| chart::values(unit, self.repository));
                chart::place(unit, document, path, values.as_ref(), self.repository)
            }
            Sort::Kustomization | Sort::Flux(_) => {
                return self.in_kustomization(object, path, is_about_key);
            }
        };
        Blame::at(place)
    }

    /// How many units read each file, by the name that the user knows.
    pub fn readers(&self) -> HashMap<String, usize> {
        let mut readers = HashMap::new();
        for part in self
            .units
            .iter()
            .filter(|unit| unit.is_rendered())
            .flat_map(|unit| &unit.stage.parts)
        {
            *readers
                .entry(self.repository.shown(&part.file).display().to_string())
                .or_default() += 1;
        }
        readers
    }

    pub(super) fn field(&self, object: Object, path: &str) -> Place {
        self.last_cause(object, FieldPath::parse(path))
    }

    pub(super) fn item(&self, object: Object, list: &str, index: usize) -> Place {
        self.last_cause(object, FieldPath::parse(list).then(Segment::Index(index)))
    }

    /// Where a known variable is set.
    pub(super) fn variable(&self, variables: &Variables, name: &str) -> Place {
        let (object, keys) = variables.known[name].holder;
        self.last_cause(
            object,
            keys.iter()
                .chain([&name])
                .map(|key| Segment::Field((*key).to_owned()))
                .collect(),
        )
    }

    /// The first line of the unit's files that has this text.
    pub(super) fn text(&self, unit: &Unit, wanted: &str) -> Place {
        self.line_with(unit, wanted).unwrap_or(unit.place.clone())
    }

    /// What a build said, at the place that it is about.
    pub(super) fn failure(&self, unit: &Unit, said: &str) -> Diagnostic {
        match unit.sort {
            Sort::Chart => chart::failure(unit, said, self.repository),
            _ => failure::of_kustomize(unit, said, self.repository, &self.fragments_of(unit)),
        }
    }

    fn line_with(&self, unit: &Unit, wanted: &str) -> Option<Place> {
        let is_whole = |line: &str| {
            line.match_indices(wanted).any(|(start, _)| {
                !line[start + wanted.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_')
                    && !line[..start].ends_with('$')
            })
        };
        unit.stage.parts.iter().find_map(|part| {
            let line = Text::read(&part.file)
                .ok()?
                .text
                .lines()
                .position(|line| !line.trim_start().starts_with('#') && is_whole(line))?;
            Some(Place {
                line: Some(line as u64 + 1),
                ..Place::whole(&self.repository.shown(&part.file))
            })
        })
    }

    /// A value that is only a variable leads on to where that is set.
    fn last_cause(&self, object: Object, path: FieldPath) -> Place {
        let Blame { place, variable } = self.blame(object, path.segments(), false);
        variable
            .filter(|culprit| culprit.is_alone)
            .map_or(place, |culprit| culprit.place)
    }

    fn fragments_of(&self, unit: &Unit) -> Fragments {
        let mut fragments = Fragments::of(&unit.stage, self.repository);
        if let Sort::Flux(kustomization) = unit.sort {
            for (index, entry) in kustomization.value(self.units)["spec"]["patches"]
                .as_array()
                .into_iter()
                .flatten()
                .enumerate()
            {
                let path = FieldPath::parse("spec.patches")
                    .then(Segment::Index(index))
                    .field("patch");
                fragments.add_inline(
                    &entry["patch"],
                    &entry["target"],
                    self.blame(kustomization, path.segments(), false).place,
                );
            }
        }
        fragments
    }

    fn in_kustomization(&self, object: Object, path: &[Segment], is_about_key: bool) -> Blame {
        let (unit, rendered) = (&self.units[object.unit], object.value(self.units));
        let fragments = self.fragments[object.unit].get_or_init(|| self.fragments_of(unit));
        let fill = |text: &str| {
            envsubst::expand(text, &mut |name, _| {
                unit.variables.value(name).unwrap_or_default()
            })
            .unwrap_or(text.to_owned())
        };
        let found = fragments.best(rendered, path, is_about_key, &fill);
        let setting = || {
            let wanted = settings::Wanted::new(rendered, path, is_about_key)?;
            let of_flux = match unit.sort {
                Sort::Flux(kustomization) => wanted
                    .find_in(&kustomization.value(self.units)["spec"])
                    .map(|inside| {
                        self.last_cause(
                            kustomization,
                            [Segment::Field("spec".to_owned())]
                                .into_iter()
                                .chain(inside)
                                .collect(),
                        )
                    }),
                _ => None,
            };
            let in_file = |Fragment { value, origin, .. }: &Fragment| {
                Some(Place::of(&origin.at(&wanted.find_in(value)?)))
            };
            of_flux.or_else(|| fragments.kustomizations.iter().rev().find_map(in_file))
        };
        if !found.as_ref().is_some_and(|found| found.is_exact)
            && let Some(place) = setting()
        {
            return Blame::at(place);
        }
        let Some(found) = found else {
            return Blame::at(unit.place.clone());
        };
        let written = found
            .value
            .and_then(Value::as_str)
            .filter(|_| !is_about_key);
        Blame {
            variable: written.and_then(|text| self.culprit(text, &unit.variables)),
            place: found.place(),
        }
    }

    fn culprit(&self, written: &str, variables: &Variables) -> Option<Culprit> {
        let mut names = Vec::new();
        let rest = envsubst::expand(written, &mut |name, _| {
            names.push(name.to_owned());
            " ".to_owned()
        });
        let is_alone = rest.ok()? == " ";
        let name = names.into_iter().rfind(|name| {
            variables
                .known
                .get(name)
                .is_some_and(|variable| variable.value.is_some())
        })?;
        Some(Culprit {
            place: self.variable(variables, &name),
            name,
            is_alone,
        })
    }
}
