//! The resources and patches that Kustomize makes an object of, and which of them has a value.

use std::collections::HashMap;
use std::path::PathBuf;

use crd2rs_schema::Segment;
use serde_json::Value;

use crate::render::kustomization::documents;
use crate::render::repository::Repository;
use crate::render::stage::{Role, Stage};
use crate::render::unit::Place;
use crate::source::Origin;
use crate::source::document::{self, Document};
use crate::text::Text;

/// It fills in the variables of a text.
type Fill<'a> = &'a dyn Fn(&str) -> String;

pub(super) struct Fragment {
    pub value: Value,
    pub origin: Origin,
    /// For one operation of a JSON patch, the steps of its `path`. Its `value` is then the value.
    pub pointer: Option<Vec<String>>,
    /// The place of the text that holds it, if that is inside another file, and whether it starts on the next line.
    host: Option<(Place, bool)>,
    /// The kind and the name that it is for. An empty one stands for any.
    pub kind: String,
    pub name: String,
}

#[derive(Default)]
pub(super) struct Fragments {
    /// By kind, and then by name. Those with a variable in their name are under the empty one.
    resources: HashMap<String, HashMap<String, Vec<Fragment>>>,
    /// In the order in which they are applied.
    pub patches: Vec<Fragment>,
    pub kustomizations: Vec<Fragment>,
}

/// How far a fragment goes along a path.
pub(super) struct Found<'a> {
    fragment: &'a Fragment,
    depth: usize,
    inside: Vec<Segment>,
    /// What it has at the end of the path.
    pub value: Option<&'a Value>,
    /// Whether that is what was rendered.
    pub is_exact: bool,
}

impl Fragment {
    fn new(Document { value, origin, .. }: Document, target: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let (kind, name) = match target {
            Value::Null => (text(&value["kind"]), text(&value["metadata"]["name"])),
            // A target's kind and name may be patterns.
            _ => ["kind", "name"]
                .map(|key| {
                    Some(text(&target[key]))
                        .filter(|text| !text.contains(['*', '|', '(', '[', '^']))
                        .unwrap_or_default()
                })
                .into(),
        };
        Self {
            value,
            origin,
            pointer: None,
            host: None,
            kind,
            name,
        }
    }

    pub fn place(&self, inside: &[Segment]) -> Place {
        let own = Place::of(&self.origin.at(inside));
        match &self.host {
            None => own,
            Some((host, is_block)) => Place {
                line: host
                    .line
                    .map(|line| line + own.line.filter(|_| *is_block).unwrap_or(0)),
                ..host.clone()
            },
        }
    }

    fn follow(
        &self,
        rendered: &Value,
        path: &[Segment],
        is_about_key: bool,
        fill: Fill,
    ) -> Option<Found<'_>> {
        let pointer = self.pointer.as_deref().unwrap_or_default();
        let is_step = |(token, step): (&String, &Segment)| match step {
            Segment::Index(index) => token == "-" || *token == index.to_string(),
            _ => step.key() == Some(token),
        };
        pointer.iter().zip(path).all(is_step).then_some(())?;
        let (mut depth, mut inside, mut own) =
            (pointer.len().min(path.len()), Vec::new(), Some(&self.value));
        if self.pointer.is_some() {
            own = self
                .value
                .get("value")
                .filter(|_| pointer.len() + usize::from(is_about_key) <= path.len());
            inside.push(Segment::Field(
                if own.is_some() { "value" } else { "path" }.to_owned(),
            ));
        }
        let mut theirs = path[..depth].iter().fold(rendered, child);
        while let (Some(step), Some(holder)) = (path.get(depth), own) {
            theirs = child(theirs, step);
            let step = match (step, holder) {
                (Segment::Index(index), Value::Array(items)) => {
                    same_item(items, theirs, *index, fill).map(Segment::Index)
                }
                (_, Value::Object(fields)) => fields
                    .keys()
                    .find(|key| step.key() == Some(key) || step.key() == Some(&fill(key)))
                    .cloned()
                    .map(Segment::Field),
                _ => None,
            };
            own = step.as_ref().map(|step| child(holder, step));
            depth += usize::from(own.is_some());
            inside.extend(step);
        }
        let is_exact = depth == path.len() && own.is_none_or(|own| agrees(own, theirs, fill));
        Some(Found {
            fragment: self,
            depth,
            inside,
            value: own,
            is_exact,
        })
    }
}

impl Found<'_> {
    pub fn place(&self) -> Place {
        self.fragment.place(&self.inside)
    }
}

impl Fragments {
    pub fn of(stage: &Stage, repository: &Repository) -> Self {
        let mut all = Self::default();
        for part in stage.parts.iter().filter(|part| part.role != Role::Other) {
            for document in documents(&part.file, repository).unwrap_or_default() {
                match &part.role {
                    Role::Patch(target) => all.add_patch(document, target, None),
                    Role::Kustomization => all.add_kustomization(document),
                    _ => {
                        let fragment = Fragment::new(document, &Value::Null);
                        let name = if fragment.name.contains("${") {
                            ""
                        } else {
                            &fragment.name
                        };
                        all.resources
                            .entry(fragment.kind.clone())
                            .or_default()
                            .entry(name.to_owned())
                            .or_default()
                            .push(fragment);
                    }
                }
            }
        }
        all
    }

    fn add_kustomization(&mut self, document: Document) {
        for list in ["patchesStrategicMerge", "patches", "patchesJson6902"] {
            for (index, entry) in document.value[list]
                .as_array()
                .into_iter()
                .flatten()
                .enumerate()
            {
                let text = entry.get("patch").unwrap_or(entry);
                self.add_inline(
                    text,
                    &entry["target"],
                    Place::of(&document.origin.keys(&[list]).index(index).keys(&["patch"])),
                );
            }
        }
        self.kustomizations
            .push(Fragment::new(document, &Value::Null));
    }

    /// Adds the patch in `text`, which is written at `host`.
    pub fn add_inline(&mut self, text: &Value, target: &Value, host: Place) {
        let text = text.as_str().unwrap_or_default();
        for document in document::split(Text {
            name: PathBuf::new(),
            text: text.to_owned(),
        })
        .unwrap_or_default()
        {
            self.add_patch(document, target, Some((host.clone(), text.contains('\n'))));
        }
    }

    fn add_patch(&mut self, document: Document, target: &Value, host: Option<(Place, bool)>) {
        let Value::Array(operations) = &document.value else {
            return self
                .patches
                .extend(document.value.is_object().then(|| Fragment {
                    host,
                    ..Fragment::new(document, target)
                }));
        };
        for (index, operation) in operations.iter().enumerate() {
            let steps = operation["path"]
                .as_str()
                .unwrap_or_default()
                .split('/')
                .skip(1);
            let pointer = Some(
                steps
                    .map(|step| step.replace("~1", "/").replace("~0", "~"))
                    .collect(),
            );
            let one = Document {
                value: operation.clone(),
                origin: document.origin.clone().index(index),
                oddities: Default::default(),
            };
            self.patches.push(Fragment {
                pointer,
                host: host.clone(),
                ..Fragment::new(one, target)
            });
        }
    }

    /// The fragment that most likely gave `rendered` what it has at `path`, or should have.
    pub fn best(
        &self,
        rendered: &Value,
        path: &[Segment],
        is_about_key: bool,
        fill: Fill,
    ) -> Option<Found<'_>> {
        let [kind, name] = [&rendered["kind"], &rendered["metadata"]["name"]]
            .map(|text| text.as_str().unwrap_or_default());
        // A kustomization may have put something before or after a name.
        let is_named = |fragment: &&Fragment| name.contains(&fill(&fragment.name));
        let by_name = self.resources.get(kind);
        let resources = match by_name.and_then(|by_name| by_name.get(name)) {
            Some(exact) => Vec::from_iter(exact),
            None => {
                let all = || by_name.into_iter().flat_map(HashMap::values).flatten();
                let longest = all()
                    .filter(is_named)
                    .map(|fragment| fill(&fragment.name).len())
                    .max();
                let mut alike = Vec::from_iter(all().filter(|fragment| {
                    longest.is_none_or(|longest| {
                        is_named(fragment) && fill(&fragment.name).len() == longest
                    })
                }));
                alike.sort_by_cached_key(|fragment| fragment.origin.to_string());
                alike
            }
        };
        let patches = self
            .patches
            .iter()
            .filter(|patch| ["", kind].contains(&&*patch.kind))
            .filter(is_named);
        let is_part = path.iter().fold(rendered, child).as_object().is_some() && !is_about_key;
        let rank = |found: &Found, is_patch: bool| {
            // Of a whole mapping, a patch is to blame only if it is for this object and sets a value right in it.
            let sets_a_value = found
                .value
                .and_then(Value::as_object)
                .is_none_or(|fields| fields.values().any(|value| !value.is_object()));
            let is_decisive = found.is_exact
                && (path.len() > 1 || is_about_key)
                && (!is_part || (sets_a_value && !found.fragment.name.is_empty()));
            (
                found.depth,
                found.is_exact,
                if is_patch {
                    2 * u8::from(is_decisive)
                } else {
                    1
                },
            )
        };
        let all = resources
            .into_iter()
            .map(|fragment| (fragment, false))
            .chain(patches.map(|fragment| (fragment, true)));
        let all = all.filter_map(|(fragment, is_patch)| {
            Some((
                fragment.follow(rendered, path, is_about_key, fill)?,
                is_patch,
            ))
        });
        all.max_by_key(|(found, is_patch)| rank(found, *is_patch))
            .map(|(found, _)| found)
    }
}

pub(super) fn child<'a>(value: &'a Value, step: &Segment) -> &'a Value {
    match step {
        Segment::Index(index) => &value[index],
        _ => &value[step.key().unwrap_or_default()],
    }
}

/// A scalar as YAML would have it without quotes.
pub(super) fn spelled(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn agrees(written: &Value, rendered: &Value, fill: Fill) -> bool {
    match (written, rendered) {
        (Value::Array(_), Value::Array(_)) | (Value::Object(_), Value::Object(_)) => true,
        // A variable can turn into anything.
        (Value::String(text), _) if text.contains("${") => {
            !rendered.is_string()
                || fill(text).trim_matches(['"', '\'']) == rendered
                || rendered == text
        }
        _ => written == rendered,
    }
}

/// The item that became `rendered`, which is at `index` of its own list.
fn same_item(items: &[Value], rendered: &Value, index: usize, fill: Fill) -> Option<usize> {
    let likeness = |item: &Value| match item.as_object() {
        Some(fields)
            if fields
                .get("name")
                .is_some_and(|name| !agrees(name, &rendered["name"], fill)) =>
        {
            0
        }
        Some(fields) => fields
            .iter()
            .filter(|(key, value)| agrees(value, &rendered[key], fill))
            .count(),
        None => usize::from(agrees(item, rendered, fill)),
    };
    let best = items
        .iter()
        .enumerate()
        .map(|(own, item)| (likeness(item), own == index, own))
        .max()?;
    (best.0 > 0).then_some(best.2)
}
