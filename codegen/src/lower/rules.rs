//! The user's type rules: checked once, then matched against each place in the schemas.

use crd2rs_schema::{FieldPath, Segment};

use super::derive_name::Derive;
use super::place::{Place, Subject};
use super::{reserved, user_rust};
use crate::settings::{Given, Sort};
use crate::{Diagnostic, Error, TypeRule};

pub(super) struct Rule<'a> {
    pub given: &'a Given<TypeRule>,
    path: Option<FieldPath>,
    pub derives: Vec<Derive>,
    /// Each as one whole attribute.
    pub attributes: Vec<String>,
}

pub(super) fn check(rules: &[Given<TypeRule>]) -> Result<Vec<Rule<'_>>, Error> {
    let (mut checked, mut errors) = (Vec::new(), Vec::new());
    for given in rules {
        match Rule::new(given) {
            Ok(rule) => checked.push(rule),
            Err(cause) => errors.push(given.diagnostic(cause)),
        }
    }
    Error::unless_empty(errors).map(|()| checked)
}

impl<'a> Rule<'a> {
    fn new(given: &'a Given<TypeRule>) -> Result<Self, String> {
        let rule = &given.value;
        let path = rule.path.as_deref().map(FieldPath::parse);
        let is_field = path.as_ref().is_some_and(|path| !dotted(path).is_empty());
        let adds = !rule.derive.is_empty() || !rule.attributes.is_empty();
        if path.is_some() && rule.kind.is_none() {
            return Err("a `path` needs a `kind`".to_owned());
        }
        match (&rule.rename, &rule.replace) {
            (None, None) if rule.shared_name.is_some() && !adds && is_field => {
                reserved::check_pinned(rule.shared_name.as_deref().unwrap_or_default())?;
            }
            _ if rule.shared_name.is_some() => {
                return Err(
                    "`shared-name` needs a `kind` and the `path` of a field, and a rule of its own"
                        .to_owned(),
                );
            }
            (None, None) if !adds => return Err("this rule changes nothing; give it `rename`, `shared-name`, `replace`, `derive` or `attributes`".to_owned()),
            (None, None) => {}
            _ if !is_field => {
                return Err(
                    "`rename` and `replace` need a `kind` and the `path` of a field".to_owned(),
                );
            }
            (Some(name), None) => reserved::check_pinned(name)?,
            (None, Some(ty)) if !adds => user_rust::check_replacement(ty)?,
            _ => {
                return Err(
                    "a replaced type is not generated, so it takes no name, derive or attribute; keep only `replace`"
                        .to_owned(),
                );
            }
        }
        Ok(Self {
            given,
            path,
            derives: rule
                .derive
                .iter()
                .map(|path| Ok(Derive::new(&user_rust::derive_path(path)?)))
                .collect::<Result<_, String>>()?,
            attributes: rule
                .attributes
                .iter()
                .map(|text| user_rust::attribute(text))
                .collect::<Result<_, _>>()?,
        })
    }

    pub fn rename(&self) -> Option<&'a str> {
        self.given.value.rename.as_deref()
    }

    pub fn shared_name(&self) -> Option<&'a str> {
        self.given.value.shared_name.as_deref()
    }

    pub fn any_name(&self) -> Option<&'a str> {
        self.rename().or(self.shared_name())
    }

    pub fn replaces(&self) -> bool {
        self.given.value.replace.is_some()
    }

    /// Whether it replaces the field that `other` leads to or through.
    fn hides(&self, other: &Self) -> bool {
        let paths = self.path.as_ref().zip(other.path.as_ref());
        self.replaces()
            && self.given.value.kind == other.given.value.kind
            && paths.is_some_and(|(own, others)| leads_through(others, own))
    }

    pub fn is_for_one_type(&self) -> bool {
        self.path.is_some()
    }

    pub fn applies_to(&self, subject: Subject) -> bool {
        let rule = &self.given.value;
        let pairs = [
            (&rule.group, subject.crd.group()),
            (&rule.kind, subject.crd.kind()),
            (&rule.version, subject.version.name()),
        ];
        pairs
            .iter()
            .all(|(wanted, actual)| wanted.as_ref().is_none_or(|wanted| wanted == actual))
    }

    /// Whether it chooses the struct or enum that is generated for `place`.
    pub fn chooses(&self, place: &Place, is_struct: bool) -> bool {
        let rule = &self.given.value;
        rule.replace.is_none()
            && rule
                .only
                .is_none_or(|only| (only == Sort::Structs) == is_struct)
            && self
                .path
                .as_ref()
                .is_none_or(|path| dotted(path) == dotted(&place.path))
    }

    /// The user's type for exactly this node.
    pub fn replacement(&self, place: &Place) -> Option<&'a str> {
        let (ty, path) = (self.given.value.replace.as_deref()).zip(self.path.as_ref())?;
        (dotted(path) == dotted(&place.path) && containers(path) == containers(&place.path))
            .then_some(ty)
    }

    /// Whether its path ends at `place` or leads through it.
    pub fn reaches(&self, place: &Place) -> bool {
        self.path
            .as_ref()
            .is_some_and(|path| leads_through(path, &place.path))
    }

    pub fn unmatched(&self, matched: &[&Self]) -> Diagnostic {
        if let Some(path) = matched
            .iter()
            .find(|rule| rule.hides(self))
            .and_then(|rule| rule.given.value.path.as_ref())
        {
            return self.given.diagnostic(format!(
                "this rule matches nothing, and another replaces {path:?}; remove one of the two"
            ));
        }
        let rule = &self.given.value;
        let scope = [
            ("kind", &rule.kind),
            ("version", &rule.version),
            ("group", &rule.group),
        ];
        let scope = scope
            .iter()
            .filter_map(|(noun, name)| Some(format!(" in the {noun} {:?}", name.as_ref()?)));
        let at = rule.path.iter().map(|path| format!(" at {path:?}"));
        let sort = match rule.only {
            _ if rule.replace.is_some() => "field",
            Some(Sort::Structs) => "struct",
            Some(Sort::Enums) => "enum",
            None => "struct or enum",
        };
        self.given.diagnostic(format!(
            "this rule matches nothing: there is no {sort}{}; correct or remove it",
            at.chain(scope).collect::<String>()
        ))
    }
}

/// A rule may leave out the `[]` and `{}` on its way, and a field's own name may have a dot. So
/// paths are compared by this text.
fn dotted(path: &FieldPath) -> String {
    path.fields().collect::<Vec<_>>().join(".")
}

/// How many lists and maps the path enters after its last field.
fn containers(path: &FieldPath) -> usize {
    let segments = path.segments().iter().rev();
    segments
        .take_while(|segment| !matches!(segment, Segment::Field(_)))
        .count()
}

fn leads_through(path: &FieldPath, start: &FieldPath) -> bool {
    (dotted(path).strip_prefix(&dotted(start)))
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
