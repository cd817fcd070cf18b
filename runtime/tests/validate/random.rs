//! Seeded random schemas, well-formed or not, against random values.

use crd2rs_runtime::validate::{Reason, Validator, Violation};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{crd, widget};

const KEYS: &str = "a b apiVersion kind metadata name generateName labels finalizers ownerReferences managedFields creationTimestamp";
const FORMATS: &str = "byte cidr creditcard date date-time duration email hostname ipv4 isbn mac rgbcolor ssn uri uuid4 int32";
const FRAGMENTS: &str = r#"a é 😀 0 12 - . : / @ % " < [ ] ( ) { } * | \ \d \p \x \Q (?i) {2} [: T Z s 2024-01-01T 10:00:00 http://"#;

struct Random(Rng);

impl Random {
    fn word(&mut self, words: &'static str) -> &'static str {
        self.0.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
    }

    fn several<T, All: FromIterator<T>>(
        &mut self,
        limit: usize,
        make: impl Fn(&mut Self) -> T,
    ) -> All {
        (0..self.0.usize(..=limit)).map(|_| make(self)).collect()
    }

    fn text(&mut self) -> String {
        self.several(6, |random| random.word(FRAGMENTS))
    }

    fn number(&mut self) -> Value {
        let numbers = json!([
            0,
            1,
            -1,
            2,
            0.5,
            -0.0,
            1e308,
            -1e308,
            5e-324,
            i64::MIN,
            i64::MAX,
            u64::MAX
        ]);
        self.0.choice(numbers.as_array().unwrap()).unwrap().clone()
    }

    fn value(&mut self, depth: u8) -> Value {
        match self.0.u8(..if depth == 0 { 5 } else { 10 }) {
            0 => Value::Null,
            1 => self.0.bool().into(),
            2 => self.number(),
            3 | 4 => self.text().into(),
            5 | 6 => self.several(3, |random| random.value(depth - 1)),
            _ => self.several(4, |random| (random.word(KEYS), random.value(depth - 1))),
        }
    }

    fn schema(&mut self, depth: u8) -> Value {
        self.several(5, |random| random.keyword(depth))
    }

    fn keyword(&mut self, depth: u8) -> (&'static str, Value) {
        let (names, value) = match self.0.u8(..if depth == 0 { 10 } else { 16 }) {
            0 => (
                "type",
                self.word("array boolean integer number object string")
                    .into(),
            ),
            1 => ("format", self.word(FORMATS).into()),
            2 => ("pattern", self.text().into()),
            3 => ("minimum maximum multipleOf", self.number()),
            4 => (
                "minLength maxLength minItems maxItems minProperties maxProperties",
                self.0.i8(-1..3).into(),
            ),
            5 => ("default", self.value(2)),
            6 => ("enum", self.several(3, |random| random.value(1))),
            7 => (
                "required x-kubernetes-list-map-keys",
                self.several(2, |random| random.word(KEYS)),
            ),
            8 => ("x-kubernetes-list-type", self.word("set map").into()),
            9 => (
                "nullable exclusiveMinimum additionalProperties x-kubernetes-int-or-string \
                 x-kubernetes-embedded-resource x-kubernetes-preserve-unknown-fields",
                self.0.bool().into(),
            ),
            10 | 11 => (
                "properties",
                self.several(4, |random| (random.word(KEYS), random.schema(depth - 1))),
            ),
            12 => (
                "allOf anyOf oneOf",
                self.several(3, |random| random.schema(depth - 1)),
            ),
            _ => ("items additionalProperties not", self.schema(depth - 1)),
        };
        let is_malformed = self.0.u8(..100) == 0;
        (
            self.word(names),
            if is_malformed { self.value(1) } else { value },
        )
    }
}

#[test]
fn nothing_panics_and_answers_are_consistent() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..700 {
        let mut random = Random(Rng::with_seed(seed));
        let Ok(validator) = Validator::new(&crd(json!({"spec": random.schema(3)})), "v1") else {
            continue;
        };
        for _ in 0..8 {
            let mut object = widget(&random.value(3));
            let is_valid = validator.validate(&object).is_ok();
            *if is_valid {
                &mut accepted
            } else {
                &mut refused
            } += 1;
            assert!(
                !is_valid || validator.validate_update(&object, &object).is_ok(),
                "seed {seed}"
            );

            let mut other = widget(&random.value(3));
            other["metadata"] = random.value(3);
            let _ = validator.validate(&other);
            let _ = validator.validate_update(&other, &object);
            let _ = validator.validate_update(&object, &other);

            validator.apply_defaults(&mut object);
            // Only a default that the server would refuse in a CRD, one with an unknown field, can
            // make a valid object invalid.
            if is_valid && let Err(invalid) = validator.validate(&object) {
                let is_unknown = |error: &Violation| error.reason() == Reason::UnknownField;
                assert!(
                    invalid.errors().iter().any(is_unknown),
                    "seed {seed}: {invalid}"
                );
            }
            let once = object.clone();
            validator.apply_defaults(&mut object);
            assert_eq!(object, once, "seed {seed}");
        }
    }
    assert!(
        accepted > 1000 && refused > 1000,
        "{accepted} and {refused}"
    );
}
