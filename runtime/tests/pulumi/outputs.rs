//! `Output`'s combinators.

use std::collections::BTreeSet;

use crd2rs_runtime::pulumi::{Input, Output, testing::MemoryMonitor};

use crate::{
    is_secret, value,
    widget::{spec, widget},
};

#[test]
fn combinators_compute_known_values() {
    let two = Output::from_future(async { 2 });
    let three = Output::known(3);
    assert_eq!(value(&two.map(|n| n * 10)), Some(20));
    assert_eq!(value(&two.and_then(|n| Output::known(n + 5))), Some(7));
    assert_eq!(value(&two.zip(&three)), Some((2, 3)));
    assert_eq!(value(&Output::all([&three, &two])), Some(vec![3, 2]));
    assert_eq!(
        value(&Output::<i32>::all(Vec::<Output<i32>>::new())),
        Some(vec![])
    );
    assert!(!is_secret(&two.zip(&three)));
}

#[test]
fn closures_do_not_run_on_unknowns() {
    let unknown = Output::<i32>::unknown();
    assert_eq!(value(&unknown.map(|_| -> i32 { panic!("ran") })), None);
    assert_eq!(
        value(&unknown.and_then(|_| -> Output<i32> { panic!("ran") })),
        None
    );
    assert_eq!(
        value(&Output::known(1).and_then(|_| Output::<i32>::unknown())),
        None
    );
    assert_eq!(value(&Output::known(1).zip(&unknown)), None);
    assert_eq!(value(&Output::all([Output::known(1), unknown])), None);
}

#[test]
fn secrecy_goes_through_every_combinator() {
    let (secret, plain, unknown) = (
        Output::secret(1),
        Output::known(2),
        Output::<i32>::unknown(),
    );
    assert!(is_secret(&secret.map(|n| n + 1)));
    assert!(is_secret(&secret.and_then(Output::known)));
    assert!(is_secret(&plain.and_then(Output::secret)));
    assert!(is_secret(&plain.zip(&secret)));
    assert!(is_secret(&unknown.zip(&secret)));
    assert!(is_secret(&Output::all([&unknown, &secret])));
    assert!(is_secret(&unknown.to_secret().map(|n| n + 1)));
}

#[test]
fn dependencies_go_through_every_combinator_even_when_unknown() {
    let mut outputs = Vec::new();
    let recording = MemoryMonitor::new()
        .preview(|ctx| {
            let a = widget(ctx, "a", spec()).metadata();
            let b = widget(ctx, "b", spec()).metadata().uid();
            outputs.push(a.uid().zip(&b).map(drop));
            outputs.push(Output::all([&a.uid(), &b]).map(drop));
            outputs.push(a.name().and_then(|_| b).to_secret().map(drop));
            Ok(())
        })
        .unwrap();
    let both: BTreeSet<_> = recording.resources.into_keys().collect();
    assert_eq!(both.len(), 2);
    for output in outputs {
        assert_eq!(output.wait().unwrap().dependencies, both);
    }
}

#[test]
fn errors_flow_downstream() {
    let parsed = Output::known("x").try_map(|text| Ok(text.parse::<i32>()?));
    let error = parsed
        .map(|n| n + 1)
        .zip(&Output::known(1))
        .wait()
        .unwrap_err();
    assert_eq!(error.to_string(), "invalid digit found in string");
}

#[test]
fn debug_shows_no_secret() {
    let secret = Output::secret("hunter2".to_owned());
    let recording = MemoryMonitor::new().update(|ctx| {
        ctx.export(
            "image",
            widget(ctx, "a", spec().with_image(&secret)).spec().image(),
        );
        Ok(())
    });
    let shown = format!(
        "{secret:?} {:?} {:?} {recording:?}",
        secret.wait(),
        Input::<String>::from("hunter2")
    );
    assert!(
        shown.contains("\"image\": [secret]") && !shown.contains("hunter2"),
        "{shown}"
    );
}
