use serde_json::{Value, json};

use super::{literal, repeats};

#[path = "../../../support/crd_text.rs"]
mod crd_text;

/// The values of the literals that generated code has: the documents, and the parts.
fn embedded(documents: &[Value]) -> (Vec<String>, Vec<(String, String)>) {
    let flat = |value| Vec::from_iter(format!("{value:#}").lines().map(str::trim_start)).join("\n");
    let texts = Vec::from_iter(documents.iter().map(flat));
    let factored = repeats::factor(texts.iter().map(String::as_str));
    let compiled = |text: &String| {
        syn::parse_str::<syn::LitStr>(&literal::generate(text))
            .unwrap()
            .value()
    };
    let parts = factored
        .parts
        .iter()
        .map(|(name, text)| (name.clone(), compiled(text)));
    (
        factored.documents.iter().map(compiled).collect(),
        parts.collect(),
    )
}

fn random(rng: &mut fastrand::Rng, made: &mut Vec<Value>, depth: usize) -> Value {
    let pieces = [
        "",
        "a",
        "properties",
        "@a",
        "\"#",
        "\\",
        " ",
        "\n  ",
        "{",
        "],",
        "ü\u{202e}😀",
        "a_2",
    ];
    let text = |rng: &mut fastrand::Rng| {
        let mut piece = || pieces[rng.usize(..pieces.len())].repeat([1, 1, 1, 60][rng.usize(..4)]);
        piece() + &piece()
    };
    let value = match rng.usize(..if depth == 0 { 3 } else { 7 }) {
        0 if !made.is_empty() => made[rng.usize(..made.len())].clone(),
        0 | 1 => text(rng).into(),
        2 => rng.i8(..).into(),
        3 => (0..rng.usize(..4))
            .map(|_| random(rng, made, depth - 1))
            .collect(),
        _ => (0..rng.usize(..4))
            .map(|_| (text(rng), random(rng, made, depth - 1)))
            .collect(),
    };
    made.push(value.clone());
    value
}

#[test]
fn every_document_comes_back_whole() {
    let (mut rng, mut part_count) = (fastrand::Rng::with_seed(0), 0);
    for _ in 0..200 {
        let mut made = Vec::new();
        let documents = [(); 3]
            .map(|()| json!({"spec": random(&mut rng, &mut made, 4), "again": made.first()}));
        let (texts, parts) = embedded(&documents);
        let parts = Vec::from_iter(parts.iter().map(|(name, text)| (&**name, &**text)));
        for (text, document) in texts.iter().zip(&documents) {
            let json = crd_text::crd_json(&text.replace('\n', "\n    "), &parts);
            assert_eq!(&json.parse::<Value>().unwrap(), document, "{text}");
        }
        part_count += parts.len();
    }
    assert!(part_count > 20, "{part_count}");
}

#[test]
fn an_edit_of_a_repeated_schema_changes_one_short_line() {
    let lines = |bound: u8| {
        let probe = json!({"description": "How it is probed. ".repeat(30), "maximum": bound});
        let pod = json!({"properties": {"liveness": probe, "readiness": probe}});
        let (texts, parts) = embedded(&[json!({"leader": pod}), json!({"worker": pod})]);
        assert_eq!(texts[1], "\n{\n \"worker\": @leader\n}\n");
        assert_eq!(
            Vec::from_iter(parts.iter().map(|(name, _)| name)),
            ["leader", "leader.liveness"]
        );
        let all = texts
            .into_iter()
            .chain(parts.into_iter().map(|(_, text)| text));
        Vec::from_iter(String::from_iter(all).lines().map(str::to_owned))
    };
    let (before, after) = (lines(1), lines(2));
    assert!(before.iter().all(|line| line.len() <= 88));
    let changed = before.iter().zip(&after).filter(|(old, new)| old != new);
    assert_eq!(
        Vec::from_iter(changed.map(|(_, new)| new)),
        [" \"maximum\": 2"]
    );
}
