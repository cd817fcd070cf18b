//! Finds an object that shows a change.

use std::collections::HashMap;

use crd2rs_schema::{CrdView, FieldPath, Schema, Segment, Type};
use serde_json::{Value, json};

use super::focus::Addition;
use super::hints::Hints;
use super::judge::Judge;
use super::samples::Samples;
use super::{repair, scalars};
use crate::diff::change::{Change, Probe};
use crate::diff::finding::Level;
use crate::diff::keywords::COMBINATORS;

/// How many values that show a change at its own node are tried in a whole object.
pub(super) const TRIES: usize = 4;
/// How many values that the old node refuses are worth mending.
const REPAIRS: usize = 12;

/// Finds the examples for the changes to one version of one kind.
pub(in crate::diff) struct Prover<'a> {
    crd: CrdView<'a>,
    version: &'a str,
    pub(super) root: Schema<'a>,
    /// The old and the new CRD's. Without them nothing can be confirmed.
    pub(super) whole: Option<[Judge; 2]>,
    pub(super) samples: Samples,
    /// By the text of the nodes, since real CRDs repeat their shapes.
    known: HashMap<String, Vec<Value>>,
}

impl<'a> Prover<'a> {
    pub fn new(crds: [&'a Value; 2], version: &'a str, root: Schema<'a>) -> Self {
        let [old, new] = crds.map(|crd| Judge::of_crd(crd, version));
        Self {
            crd: CrdView::new(crds[0]),
            version,
            root,
            whole: old.zip(new).map(Into::into),
            samples: Samples::default(),
            known: HashMap::new(),
        }
    }

    /// The change's level, and its example.
    pub fn judge(&mut self, change: &Change) -> (Level, Option<Value>) {
        let path = &change.path;
        let values = match &change.probe {
            Probe::None => return (change.level, None),
            Probe::Present(old) => vec![Some(self.samples.least(*old))],
            Probe::Absent | Probe::Defaulted(_) => vec![None],
            Probe::Null(_) => vec![Some(Value::Null)],
            Probe::Keywords { old, new, keywords } => {
                let changed = with(
                    old.value(),
                    keywords
                        .iter()
                        .map(|keyword| (*keyword, new.value()[keyword].clone())),
                );
                let values = self.refused([*old, *new], None, &changed, path);
                if values.is_empty() && keywords.iter().all(|name| scalars::is_limit(name)) {
                    // With so few values, all have been tried.
                    if !old.allowed().is_empty() && old.rules().is_empty() {
                        return (Level::Safe, None);
                    }
                    if may_imply_a_limit(*old) {
                        return (change.level.max(Level::Notice), None);
                    }
                }
                // The old node may have refused the other values all along.
                if values.is_empty() && keywords == &["enum"] {
                    return (Level::Notice, None);
                }
                values
            }
            Probe::Addition {
                old,
                new,
                keyword,
                value,
            } => {
                let Addition { old, base, changed } = Addition::new([*old, *new], keyword, value);
                self.refused(
                    [&old, &changed].map(Schema::new),
                    Some(&base),
                    &changed,
                    path,
                )
            }
        };
        let is_local_proof = !values.is_empty()
            && matches!(
                change.probe,
                Probe::Keywords { .. } | Probe::Addition { .. }
            );
        let example = values
            .into_iter()
            .find_map(|value| self.example(path, value));
        match example.filter(|example| self.is_the_cause(change, example)) {
            Some(example) => (Level::Breaking, Some(example)),
            // A create drops a status subresource, so no example shows what a controller is refused.
            None if is_local_proof && path.fields().next() == Some("status") => {
                (Level::Breaking, None)
            }
            None if is_local_proof => (change.level.min(Level::Notice), None),
            None => (change.level, None),
        }
    }

    pub(super) fn judge_of(&self, node: &Value, path: &FieldPath) -> Option<Judge> {
        match path.is_root() {
            true => self.whole.as_ref()?[0].with_root(node),
            false => Judge::of_node(node),
        }
    }

    /// Some values that the old node and `base` accept, and `changed` refuses.
    fn refused(
        &mut self,
        [old, new]: [Schema; 2],
        base: Option<&Value>,
        changed: &Value,
        path: &FieldPath,
    ) -> Vec<Option<Value>> {
        let key = format!("{}{}{changed}", path.is_root(), old.value());
        if !self.known.contains_key(&key) {
            let judges = [old.value(), base.unwrap_or(old.value()), changed]
                .map(|node| self.judge_of(node, path));
            let found = match &judges {
                [Some(before), Some(rest), Some(after)] => {
                    let hints = Hints::of(&[old, Schema::new(changed), new]);
                    let start = self.accepted_start([old, new], path, before, base.and(Some(rest)));
                    let candidates = self.samples.around(&start, [old, new], &hints);
                    let is_refused = |value: &Value| {
                        let errors = after.errors(value);
                        errors > 0 && (base.is_none() || errors > rest.errors(value))
                    };
                    self.showing_it(candidates, old, [before, rest], &is_refused)
                }
                _ => Vec::new(),
            };
            self.known.insert(key.clone(), found);
        }
        self.known[&key].iter().cloned().map(Some).collect()
    }

    /// A value that the old node accepts. `rest` judges the new node's other changes, which must not be
    /// what refuses it.
    pub(super) fn accepted_start(
        &mut self,
        [old, new]: [Schema; 2],
        path: &FieldPath,
        before: &Judge,
        rest: Option<&Judge>,
    ) -> Value {
        let mut start = self.start(old, path);
        repair::mend(&mut start, old, before, &|_| true, &mut self.samples);
        let Some(rest) = rest.filter(|rest| rest.refuses(&start)) else {
            return start;
        };
        let mut other = self.start(new, path);
        repair::mend(&mut other, new, rest, &|_| true, &mut self.samples);
        if before.accepts(&other) { other } else { start }
    }

    /// The first few candidates that only the change refuses, if need be after a repair.
    fn showing_it(
        &mut self,
        candidates: impl IntoIterator<Item = Value>,
        old: Schema,
        [before, rest]: [&Judge; 2],
        is_refused: &dyn Fn(&Value) -> bool,
    ) -> Vec<Value> {
        let mut repairs = 0..REPAIRS;
        let refused = candidates.into_iter().filter(is_refused);
        let accepted_before = refused.filter_map(|mut value| {
            let is_accepted = before.accepts(&value)
                || (repairs.next().is_some()
                    && repair::mend(&mut value, old, before, is_refused, &mut self.samples));
            is_accepted.then_some(value)
        });
        accepted_before
            .filter(|value| !rest.refuses(value))
            .take(TRIES)
            .collect()
    }

    /// The least value of a node. The root's is a whole object.
    pub(super) fn start(&mut self, schema: Schema, path: &FieldPath) -> Value {
        let mut value = self.samples.least(schema);
        if path.is_root() {
            let name = schema
                .at(&FieldPath::parse("metadata.name"))
                .filter(|name| name.constrains_text() || name.length().max.is_some());
            value = with(
                &value,
                [
                    (
                        "apiVersion",
                        crd2rs_schema::version::api_version(self.crd.group(), self.version).into(),
                    ),
                    ("kind", self.crd.kind().into()),
                    (
                        "metadata",
                        json!({"name": name.map_or("example".into(), |name| self.samples.least(name))}),
                    ),
                ],
            );
        }
        value
    }

    /// A whole object with `value` at `path`, if the validator confirms that it shows a break.
    fn example(&mut self, path: &FieldPath, value: Option<Value>) -> Option<Value> {
        let mut object = self.start(self.root, &FieldPath::default());
        let pointer = self
            .samples
            .put(&mut object, self.root, path.segments(), value.clone());
        let [old, new] = self.whole.as_ref()?;
        let is_kept =
            |object: &Value| object.pointer(&pointer) == value.as_ref() && new.refuses(object);
        (repair::mend(&mut object, self.root, old, &is_kept, &mut self.samples)
            && new.refuses(&object))
        .then_some(object)
    }

    /// Where the schemas leave it open, another change may be what refuses the example.
    fn is_the_cause(&self, change: &Change, example: &Value) -> bool {
        let (Probe::Defaulted(new) | Probe::Null(new)) = change.probe else {
            return true;
        };
        let mut root = self.root.value().clone();
        let node = change
            .path
            .segments()
            .iter()
            .try_fold(&mut root, |node, segment| {
                let node = node.as_object_mut()?;
                Some(match segment {
                    Segment::Field(name) => node
                        .entry("properties")
                        .or_insert(json!({}))
                        .as_object_mut()?
                        .entry(name)
                        .or_insert(json!({})),
                    Segment::Items | Segment::Index(_) => node.get_mut("items")?,
                    Segment::Values | Segment::Key(_) => node.get_mut("additionalProperties")?,
                })
            });
        let Some(node) = node else {
            return false;
        };
        *node = match change.probe {
            Probe::Null(_) => with(
                node,
                ["nullable", "default"].map(|key| (key, new.value()[key].clone())),
            ),
            _ => new.value().clone(),
        };
        self.judge_of(&root, &FieldPath::default())
            .is_some_and(|judge| judge.refuses(example))
    }
}

/// Whether the node narrows its values in a way that its own limits do not show.
fn may_imply_a_limit(schema: Schema) -> bool {
    let is_closed = schema.ty() == Some(Type::Object) && schema.undeclared().is_none();
    let mut keywords = ["pattern", "format", "multipleOf"]
        .iter()
        .chain(&COMBINATORS);
    is_closed || !schema.rules().is_empty() || keywords.any(|name| !schema.value()[name].is_null())
}

/// A copy of the object with these entries. A null removes one.
fn with<'k>(object: &Value, entries: impl IntoIterator<Item = (&'k str, Value)>) -> Value {
    let mut copy = object.as_object().cloned().unwrap_or_default();
    for (key, value) in entries {
        match value {
            Value::Null => copy.remove(key),
            value => copy.insert(key.to_owned(), value),
        };
    }
    copy.into()
}
