//! Replays what real API servers said to built-in objects.

use std::fs;

use crd2rs_runtime::validate::{BuiltInKind, Request};

use crate::answers::built_in::{self as recorded, ACCEPTED, MISSED};
use crate::answers::rules;

#[test]
fn each_recorded_verdict_is_given() {
    let (samples, mut count) = (recorded::samples(), 0);
    for entry in fs::read_dir("tests/answers/built-in").unwrap() {
        let file = entry.unwrap().path();
        let Some(version) = file
            .file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .strip_suffix(".jsonl")
        else {
            continue;
        };
        for line in fs::read_to_string(&file).unwrap().lines() {
            let (verdict, object) = recorded::read(line, &samples);
            let [api_version, kind] =
                ["apiVersion", "kind"].map(|key| object[key].as_str().unwrap());
            let kind = BuiltInKind::find(api_version, kind, version.parse().unwrap());
            let answer = kind.unwrap().unwrap().answer(Request::new(object));
            assert!(
                verdict == MISSED || answer.is_ok() == (verdict == ACCEPTED),
                "{version}: {line}: {answer:?}"
            );
            count += 1;
        }
    }
    assert!(count > 1000, "{count}");
}

#[test]
fn a_rule_gets_the_servers_verdict_on_its_types_and_cost() {
    let kind = BuiltInKind::find(
        "apiextensions.k8s.io/v1",
        "CustomResourceDefinition",
        "1.34".parse().unwrap(),
    );
    let kind = kind.unwrap().unwrap();
    for (rule, crd, verdict) in rules::all() {
        let answer = kind
            .answer(Request::new(crd))
            .map_err(|invalid| invalid.to_string());
        let ours = match &answer {
            Ok(warnings) if warnings.is_empty() => rules::ACCEPTED,
            Err(cause) if cause.contains("does not compile") => rules::TYPE,
            Err(cause) if cause.contains("estimated cost") => rules::COST,
            _ => "another answer",
        };
        assert_eq!(ours, verdict, "{rule}: {answer:?}");
    }
}
