//! The slips that people make in a manifest, each at a random place.

use crd2rs_schema::{FieldPath, Segment};
use fastrand::Rng;
use serde_json::{Value, json};

/// It gives `None` if the value is not of its sort.
type Change = fn(&mut Value, &mut Rng) -> Option<()>;

const CHANGES: [(&str, Change); 10] = [
    ("a misspelt key", |value, rng| {
        let fields = value.as_object_mut()?;
        let key = rng.choice(fields.keys())?.clone();
        let moved = fields.remove(&key)?;
        fields.insert(misspelt(&key, rng), moved);
        Some(())
    }),
    ("a missing field", |value, rng| {
        let fields = value.as_object_mut()?;
        fields.remove(&rng.choice(fields.keys())?.clone()).map(drop)
    }),
    ("a wrong type", |value, _| {
        *value = match value.take() {
            Value::String(_) => json!(7),
            Value::Array(items) => items.into_iter().next().unwrap_or(json!("")),
            object @ Value::Object(_) => json!([object]),
            scalar => scalar.to_string().into(),
        };
        Some(())
    }),
    ("a misspelt value", |value, rng| {
        text(value, |text| misspelt(text, rng))
    }),
    ("other capitals", |value, _| {
        text(value, |text| match text.to_lowercase() {
            lower if lower == text => text.to_uppercase(),
            lower => lower,
        })
    }),
    ("a stray mark", |value, rng| {
        text(value, |text| {
            format!(
                "{text}{}",
                [" x", "_", "/", ".", "-", "B", ":80"][rng.usize(..7)]
            )
        })
    }),
    ("an empty value", |value, _| {
        *value = match value {
            Value::String(_) => json!(""),
            Value::Array(_) => json!([]),
            Value::Object(_) => json!({}),
            _ => return None,
        };
        Some(())
    }),
    ("a long text", |value, rng| {
        text(value, |text| {
            text.to_owned() + &"x".repeat([16, 64, 254][rng.usize(..3)])
        })
    }),
    ("another number or flag", |value, rng| {
        *value = match value {
            Value::Number(_) => json!(rng.choice([-1, 0, 101, 70_000, 5_000_000_000_i64])),
            Value::Bool(flag) => json!(!*flag),
            _ => return None,
        };
        Some(())
    }),
    ("a repeated item", |value, rng| {
        let items = value.as_array_mut()?;
        items.push(rng.choice(items.iter())?.clone());
        Some(())
    }),
];

/// The slips that a create may forgive and a server-side apply may not.
const CHANGES_FOR_AN_APPLY: [(&str, Change); 4] = [
    ("a null", |value, _| {
        *value = Value::Null;
        Some(())
    }),
    CHANGES[9],
    ("a second item like the first", |value, rng| {
        let items = value.as_array_mut()?;
        let mut item = rng.choice(items.iter())?.clone();
        let fields = item.as_object_mut()?;
        fields.remove(&rng.choice(fields.keys())?.clone());
        items.push(item);
        Some(())
    }),
    ("a field of an exported object", |value, rng| {
        let metadata = value
            .as_object_mut()
            .filter(|fields| fields.contains_key("name"))?;
        match rng.u8(..4) {
            0 => metadata
                .remove("name")
                .map(|name| metadata.insert("generateName".into(), name)),
            1 => Some(metadata.insert("uid".into(), json!("5f0c7f3e-9c52-4d0e-8a51-0d6a3c1b7e42"))),
            2 => Some(metadata.insert("creationTimestamp".into(), Value::Null)),
            _ => Some(metadata.insert("managedFields".into(), json!([]))),
        }
        .map(drop)
    }),
];

/// An object with one slip in it.
pub struct Edit {
    /// The sort of slip, such as `a misspelt key`.
    pub change: &'static str,
    /// The value that was changed.
    pub place: FieldPath,
    /// The whole object afterwards.
    pub object: Value,
}

/// One slip at a random place. The kind stays, since it chooses the address to which the object is sent.
pub fn random(object: &Value, rng: &mut Rng) -> Option<Edit> {
    one_of(&CHANGES, object, rng)
}

/// One slip of a sort that matters to server-side apply.
pub fn for_an_apply(object: &Value, rng: &mut Rng) -> Option<Edit> {
    one_of(&CHANGES_FOR_AN_APPLY, object, rng)
}

fn one_of(changes: &[(&'static str, Change)], object: &Value, rng: &mut Rng) -> Option<Edit> {
    let mut places = Vec::new();
    collect(object, &mut FieldPath::default(), &mut places);
    let (change, apply) = changes[rng.usize(..changes.len())];
    rng.shuffle(&mut places);
    let mut edited = object.clone();
    let place = (places.into_iter()).find(|place| apply(at(&mut edited, place), rng).is_some())?;
    (edited != *object).then_some(Edit {
        change,
        place,
        object: edited,
    })
}

/// Adds one field that `object` lacks, from an object of its kind in which every field is set.
pub fn addition(object: &Value, filled: &Value, rng: &mut Rng) -> Option<Edit> {
    let mut places = Vec::new();
    collect(object, &mut FieldPath::default(), &mut places);
    rng.shuffle(&mut places);
    let mut edited = object.clone();
    let place = places.into_iter().find_map(|place| {
        let model = place
            .segments()
            .iter()
            .fold(filled, |value, step| match step.key() {
                Some(key) => &value[key],
                None => &value[0],
            });
        let fields = at(&mut edited, &place).as_object_mut()?;
        let missing = model
            .as_object()?
            .iter()
            .filter(|(key, _)| !fields.contains_key(*key));
        let (key, value) = rng.choice(Vec::from_iter(missing))?;
        fields.insert(key.clone(), value.clone());
        Some(place.field(key))
    })?;
    Some(Edit {
        change: "another field",
        place,
        object: edited,
    })
}

fn at<'a>(object: &'a mut Value, place: &FieldPath) -> &'a mut Value {
    place
        .segments()
        .iter()
        .fold(object, |value, step| match step {
            Segment::Index(index) => &mut value[index],
            _ => &mut value[step.key().unwrap_or_default()],
        })
}

fn collect(value: &Value, place: &mut FieldPath, places: &mut Vec<FieldPath>) {
    let items = value.as_array().into_iter().flatten().enumerate();
    let fields = value.as_object().into_iter().flatten();
    let is_root = place.segments().is_empty();
    let fields =
        fields.filter(|(key, _)| !(is_root && matches!(key.as_str(), "apiVersion" | "kind")));
    let items = items.map(|(index, item)| (Segment::Index(index), item));
    for (step, child) in
        items.chain(fields.map(|(key, field)| (Segment::Field(key.clone()), field)))
    {
        place.push(step);
        places.push(place.clone());
        collect(child, place, places);
        place.pop();
    }
}

fn text(value: &mut Value, change: impl FnOnce(&str) -> String) -> Option<()> {
    *value = change(value.as_str()?).into();
    Some(())
}

/// The word with one letter left out or doubled.
fn misspelt(word: &str, rng: &mut Rng) -> String {
    let (place, count) = (rng.usize(..word.chars().count().max(1)), 2 * rng.usize(..2));
    let letters = word.chars().enumerate();
    letters
        .flat_map(|(index, letter)| {
            std::iter::repeat_n(letter, if index == place { count } else { 1 })
        })
        .collect()
}
