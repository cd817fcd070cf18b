//! How a program runs, ends and fails.

use std::{sync::mpsc, time::Duration};

use crd2rs_runtime::pulumi::{Error, Output, Resource, testing::MemoryMonitor};
use serde_json::json;

use crate::{
    failure,
    widget::{spec, widget},
};

#[test]
fn work_that_nobody_reads_still_runs() {
    let (sender, receiver) = mpsc::channel();
    let recording = MemoryMonitor::new()
        .update(|ctx| {
            Output::known(1)
                .map(move |n| Output::known(n + 1).map(move |n| sender.send(n).unwrap()));
            let late = ctx.clone();
            Output::from_future(tokio::time::sleep(Duration::from_millis(1))).map(move |()| {
                late.export("late", widget(&late, "late", spec()).id());
            });
            Ok(())
        })
        .unwrap();
    assert_eq!(receiver.try_recv(), Ok(2));
    assert_eq!(recording.exports.to_json(), json!({"late": "shop/late"}));
}

#[test]
fn a_long_chain_does_not_overflow_the_stack() {
    let recording = MemoryMonitor::new().update(|ctx| {
        ctx.export(
            "sum",
            (0..20_000).fold(Output::known(0), |sum, _| sum.map(|n| n + 1)),
        );
        Ok(())
    });
    assert_eq!(recording.unwrap().exports.to_json(), json!({"sum": 20_000}));
}

#[test]
fn a_refusal_is_reported_once_and_stops_only_its_dependents() {
    let (sender, created) = mpsc::channel();
    let monitor = MemoryMonitor::new().on_create(move |resource| {
        sender.send(resource.name.clone()).unwrap();
        if resource.name == "a" {
            Err(Error::new("quota exceeded"))
        } else {
            Ok(json!({}))
        }
    });
    let outcome = monitor.update(|ctx| {
        widget(
            ctx,
            "dependent",
            spec().with_image(widget(ctx, "a", spec()).id()),
        );
        widget(ctx, "independent", spec());
        Ok(())
    });
    assert_eq!(
        outcome.unwrap_err().to_string(),
        "kubernetes:example.com/v1:Widget \"a\": quota exceeded"
    );
    assert_eq!(Vec::from_iter(created.try_iter()), ["a", "independent"]);
}

#[test]
fn errors_and_panics_fail_the_program() {
    assert_eq!(failure(|_| Err("no config".into())), "no config");
    assert_eq!(failure(|_| panic!("early")), "the program panicked: early");
    let late = failure(|_| {
        Output::known(7).map::<()>(|n| panic!("late {n}"));
        Ok(())
    });
    assert_eq!(late, "the program panicked: late 7");
    let twice = failure(|ctx| {
        ctx.export("a", 1);
        ctx.export("a", 2);
        Ok(())
    });
    assert_eq!(twice, "stack exports: /a: the field is set twice");
}

#[test]
fn misuse_is_an_error_and_not_a_hang() {
    let blocked = failure(|ctx| Ok(widget(ctx, "a", spec()).id().wait().map(drop)?));
    assert!(
        blocked.contains("cannot be called inside a program"),
        "{blocked}"
    );

    let mut escaped = None;
    MemoryMonitor::new()
        .update(|ctx| {
            escaped = Some(ctx.clone());
            Ok(())
        })
        .unwrap();
    let error = widget(&escaped.unwrap(), "a", spec())
        .id()
        .wait()
        .unwrap_err();
    assert_eq!(error.to_string(), "the program has already ended");
}

#[test]
fn a_program_runs_from_an_async_test() {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .build()
        .unwrap();
    let recording = runtime.block_on(async {
        MemoryMonitor::new().preview(|ctx| {
            ctx.export(
                "where",
                json!([ctx.project(), ctx.stack(), ctx.is_preview()]),
            );
            Ok(())
        })
    });
    assert_eq!(
        recording.unwrap().exports.to_json(),
        json!({"where": ["project", "test", true]})
    );
}
