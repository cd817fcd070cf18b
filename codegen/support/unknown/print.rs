use std::fmt::Display;

use super::super::parts::each_part;
use super::super::wire::View;

/// Hashes by which a part of a value is known again.
#[derive(Clone)]
pub struct Print {
    /// Of its keys. It is 0 if each is missing or has its default.
    pub key: u64,
    pub whole: u64,
    /// Of each single value inside, with its place.
    pub values: Vec<u64>,
}

impl Print {
    /// A field, or an entry of a map, is known by its name alone.
    pub fn of_name(name: &str) -> Self {
        let key = hash(0, name);
        Self {
            key,
            whole: key,
            values: Vec::new(),
        }
    }

    /// In `keys`, each name is followed by its default.
    pub fn of_item(item: &View<'_>, keys: &[&str]) -> Self {
        let mut print = Self::of_name("");
        print.key = 0;
        print.add(item, 0);
        each_part(item, &mut |field: &str, value: &View<'_>| {
            let mut keys = keys;
            while let [name, default, others @ ..] = keys {
                let place = hash(0, name);
                if place == hash(0, field) && hash_of_single(place, value) != hash(place, default) {
                    print.key ^= hash_of_single(place, value);
                }
                keys = others;
            }
        });
        print
    }

    fn add(&mut self, view: &View<'_>, place: u64) {
        let count = self.values.len();
        self.whole = hash(self.whole ^ place, "");
        each_part(view, &mut |key: &str, part: &View<'_>| {
            self.add(part, hash(place, key))
        });
        if self.values.len() == count {
            let value = hash_of_single(place, view);
            self.values.push(value);
            self.whole ^= value;
        }
    }
}

fn hash_of_single(place: u64, view: &View<'_>) -> u64 {
    let shown: &dyn Display = match *view {
        View::Str(text) => return hash(place, text),
        View::Bool(value) => return hash(place, if value { "true" } else { "false" }),
        View::Float(number) => return hash(place ^ number.to_bits(), ""),
        View::Int(ref number) => number,
        View::Instant(time, _) => time,
        View::Json(value) => value,
        View::Replaced(value) => match &value.get() {
            Ok(value) => return hash_of_single(place, &View::Json(value)),
            Err(_) => return place,
        },
        _ => return hash(place, ""),
    };
    hash(place, &format!("{shown}"))
}

/// FNV-1a, and a last step that spreads the high bits to the low ones.
fn hash(start: u64, text: &str) -> u64 {
    let (mut state, mut bytes) = (start ^ 0xcbf2_9ce4_8422_2325, text.as_bytes());
    while let [byte, others @ ..] = bytes {
        state = (state ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
        bytes = others;
    }
    state = (state ^ (state >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    state ^ (state >> 29)
}
