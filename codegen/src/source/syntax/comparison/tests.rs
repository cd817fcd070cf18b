use fastrand::Rng;

use super::readers_agree;

const SAMPLE: &str = r#"---
# a comment
plain: some text, with:a colon#and more # a comment
"quoted key": 'it''s'
on: 0o17
folded: first
  - second

  third
escapes: "a\tb \u00e9 \"c\" \
  \ d
  e  

  f"
literal: |
  one
    two	

  # three
stripped: >-
  one
  two

   three
  four
kept: |+
  one

empty:
list:
- a
-
- - 1
  - -2.5
-   key: value
    other:
      - ~
-
  below
- |
 text
flow: {a: [1, "two", 'é'], "b":{}, c: [
    yes, ], }
nested:
  <<: {x: 1}
  x: 2
  x:
    "3"
"#;
const PIECES: [&str; 36] = [
    " ", " ", "  ", "\n", "\n", "\n  ", "\n\n", "\t", "\r", ":", ": ", "- ", "-", "#", " #", "'",
    "\"", "\\", "|", ">", "+", "[", "]", "{", "}", ",", "?", "&a ", "*a", "!", "%", "...", "é",
    "\u{85}", "\u{2028}", "2",
];

fn edited(rng: &mut Rng) -> String {
    let lines: Vec<_> = SAMPLE.split_inclusive('\n').collect();
    let first = rng.usize(..lines.len());
    let mut text = lines[first..rng.usize(first..lines.len()) + 1].concat();
    for _ in 0..rng.usize(1..4) {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.floor_char_boundary(start + rng.usize(..3));
        text.replace_range(
            start..end,
            if rng.u8(..4) == 0 {
                ""
            } else {
                PIECES[rng.usize(..PIECES.len())]
            },
        );
    }
    text + "\n"
}

#[test]
fn whatever_it_reads_libyaml_reads_alike() {
    assert_eq!(readers_agree(SAMPLE), Some(true));
    let (mut rng, mut read) = (Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let text = edited(&mut rng);
        let outcome = readers_agree(&text);
        assert_ne!(outcome, Some(false), "{text:?}");
        read += usize::from(outcome.is_some());
    }
    assert!(read > 2000, "{read}");
}
