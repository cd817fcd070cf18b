//! Seeded edits of objects that have an unknown field in every holder.
//!
//! The model is the object's JSON, in which each holder's `mark` moves with it. The program sees
//! the same edit without the marks.

use crd2rs_workspace::nested::nested_example_com::v1::Shelf;
use crd2rs_workspace::nested::patch::nested_example_com::v1::ShelfPatch;
use fastrand::Rng;
use serde_json::{Value, from_value, json};

use crate::unknown_fields::{object, shelf};

const MARK: &str = "mark";
/// Another value in one of these makes another item.
const KEYS: [&str; 2] = ["name", "port"];

struct Editor {
    rng: Rng,
    serial: i64,
}

impl Editor {
    fn serial(&mut self) -> i64 {
        self.serial += 1;
        self.serial
    }

    fn list(&mut self, name: &str) -> Value {
        (0..self.rng.usize(..5)).map(|_| self.item(name)).collect()
    }

    /// A new item of the list or the map that has this name. Its `a` and `b` are often another's too.
    fn item(&mut self, list: &str) -> Value {
        let (serial, a, b) = (self.serial(), self.rng.u8(..3), self.rng.u8(..3));
        match list {
            "keyed" => json!({"port": serial, "a": a, "plain": self.list("plain"), MARK: serial}),
            "named" => {
                json!({"name": serial.to_string(), "a": a, "plain": self.list("plain"), MARK: serial})
            }
            "outer" => {
                json!({"serial": serial, "a": a, "named": self.list("named"), "plain": self.list("plain"), MARK: serial})
            }
            "grid" => self.list("plain"),
            "plain" => {
                json!({"serial": serial, "a": a, "b": b, "box": self.item("map"), MARK: serial})
            }
            _ => json!({"a": a, "b": b, MARK: serial}),
        }
    }

    fn spec(&mut self) -> Value {
        let mut spec = json!({"box": self.item("map"), "map": {"x": self.item("map"), "y": self.item("map")}, MARK: 0});
        for name in ["grid", "keyed", "named", "outer", "plain"] {
            spec[name] = self.list(name);
        }
        spec
    }

    /// Makes one insertion, removal, move or edit, anywhere.
    fn edit(&mut self, spec: &mut Value) {
        let mut places = Vec::new();
        containers(spec, String::new(), &mut places);
        let place = self.rng.choice(places).unwrap();
        let name = match place.rsplit('/').next().unwrap() {
            index if index.parse::<usize>().is_ok() => "plain",
            name => name,
        };
        match spec.pointer_mut(&place).unwrap() {
            Value::Array(items) => self.edit_list(items, name),
            map if name == "map" => {
                map.as_object_mut()
                    .unwrap()
                    .remove(*self.rng.choice(&["x", "y", "z"]).unwrap());
                map[self.serial().to_string() + "th"] = without_marks(&self.item("map"));
            }
            holder => self.edit_holder(holder),
        }
    }

    fn edit_list(&mut self, items: &mut Vec<Value>, name: &str) {
        let moved = match self.rng.u8(..3) {
            choice if choice == 0 || items.is_empty() => Some(without_marks(&self.item(name))),
            choice => Some(items.remove(self.rng.usize(..items.len()))).filter(|_| choice == 1),
        };
        if let Some(item) = moved {
            items.insert(self.rng.usize(..=items.len()), item);
        }
    }

    fn edit_holder(&mut self, holder: &mut Value) {
        let names = holder
            .as_object()
            .unwrap()
            .keys()
            .filter(|name| *name != MARK);
        let Some(name) = self.rng.choice(Vec::from_iter(names.cloned())) else {
            return;
        };
        match &holder[&name] {
            Value::String(_) => holder[&name] = self.serial().to_string().into(),
            Value::Number(_) if name.len() == 1 => holder[&name] = self.rng.u8(..3).into(),
            Value::Number(_) => holder[&name] = self.serial().into(),
            _ => drop(holder.as_object_mut().unwrap().remove(&name)),
        }
        if KEYS.contains(&&*name) {
            *holder = without_marks(holder);
        }
    }
}

fn containers(value: &Value, pointer: String, found: &mut Vec<String>) {
    for (key, inner) in parts(value) {
        containers(inner, format!("{pointer}/{key}"), found);
    }
    found.extend((value.is_array() || value.is_object()).then_some(pointer));
}

fn parts(value: &Value) -> Vec<(String, &Value)> {
    let fields = value
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, field)| (key.clone(), field));
    let items = (0..)
        .map(|index: usize| index.to_string())
        .zip(value.as_array().into_iter().flatten());
    fields.chain(items).collect()
}

fn without_marks(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_marks).collect(),
        Value::Object(fields) => {
            let known = fields.iter().filter(|(key, _)| *key != MARK);
            known
                .map(|(key, field)| (key.clone(), without_marks(field)))
                .collect()
        }
        single => single.clone(),
    }
}

/// Each mark, with the pointer of its holder.
fn marks(value: &Value) -> std::collections::BTreeMap<i64, String> {
    let mut holders = Vec::new();
    containers(value, String::new(), &mut holders);
    let mark = |holder: String| Some((value.pointer(&holder)?.get(MARK)?.as_i64()?, holder));
    holders.into_iter().filter_map(mark).collect()
}

/// The object that was read, the same after `change`, and the model of that.
fn trial(seed: u64, change: impl Fn(&mut Editor, &mut Value)) -> (Shelf, Shelf, Value) {
    let mut editor = Editor {
        rng: Rng::with_seed(seed),
        serial: 0,
    };
    let mut model = editor.spec();
    let before = shelf(model.clone());
    change(&mut editor, &mut model);
    let spec = Some(from_value(without_marks(&model)).unwrap());
    (before.clone(), Shelf { spec, ..before }, object(model))
}

#[test]
fn after_one_edit_each_value_is_on_its_own_holder_or_went_with_it() {
    for seed in 0..1000 {
        let (_, after, model) = trial(seed, Editor::edit);
        assert_eq!(json!(after), model, "seed {seed}");
    }
}

#[test]
fn the_patch_between_two_objects_makes_one_of_the_other() {
    for seed in 0..200 {
        let (before, mut after, _) =
            trial(seed, |editor, spec| (0..3).for_each(|_| editor.edit(spec)));
        let expected = json!(after);
        if seed % 2 == 0 {
            after.unknown_fields.clear();
        }
        let mut patched = json!(before);
        json_patch::merge(&mut patched, &json!(ShelfPatch::between(&before, &after)));
        assert_eq!(patched, expected, "seed {seed}");
    }
}

/// Prints and gives the share of values that end up where the model has them, or nowhere if it has not.
fn share(what: &str, change: impl Fn(&mut Editor, &mut Value)) -> f64 {
    const TRIALS: u64 = 300;
    let (mut right, mut all, mut whole) = (0, 0, 0);
    for seed in 0..TRIALS {
        let (before, after, model) = trial(seed, &change);
        let [read, written, expected] =
            [json!(before), json!(after), model].map(|json| marks(&json));
        right += read
            .keys()
            .filter(|mark| written.get(mark) == expected.get(mark))
            .count();
        (all, whole) = (all + read.len(), whole + usize::from(written == expected));
    }
    println!("{what}: {right} of {all} values are right, and all in {whole} of {TRIALS} objects");
    right as f64 / all as f64
}

#[test]
fn after_many_edits_nearly_every_value_is() {
    assert!(
        share("five edits", |editor, spec| (0..5)
            .for_each(|_| editor.edit(spec)))
            > 0.99
    );
    // As a controller builds it: from its own ideas, and without the `b`s, which stand for defaults.
    let rebuilt = |editor: &mut Editor, spec: &mut Value| {
        (0..20).for_each(|_| editor.edit(spec));
        let mut holders = Vec::new();
        containers(spec, String::new(), &mut holders);
        for holder in holders {
            spec.pointer_mut(&holder)
                .and_then(Value::as_object_mut)
                .map(|fields| fields.remove("b"));
        }
    };
    assert!(share("a new spec", rebuilt) > 0.9);
}
