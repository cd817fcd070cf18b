//! Metadata setters, constants, conditions, choices, and building by name.

use crd2rs_workspace::pumps::example_com::v1::{
    Pump, PumpSpec, PumpStatus, Valve, ValveStatus, pump, valve,
};
use crd2rs_workspace::pumps::patch::example_com::v1::PumpStatusPatch;
use crd2rs_workspace::pumps::patch::k8s::meta_v1::ConditionPatch;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, OwnerReference, Time};
use serde_json::json;

#[test]
fn a_root_sets_one_entry_of_its_metadata_at_a_time() {
    let owner = |uid: &str, name: &str| OwnerReference {
        uid: uid.into(),
        name: name.into(),
        ..Default::default()
    };
    let pump = Pump::new("p", PumpSpec::new("t"))
        .with_label("a", "1")
        .with_label("b", "2")
        .with_annotation("c", "3")
        .with_finalizer("f")
        .with_finalizer("f")
        .with_owner_reference(owner("1", "old"))
        .with_owner_reference(owner("1", "new"));
    let metadata = json!(pump.metadata);
    assert_eq!(metadata["labels"], json!({"a": "1", "b": "2"}));
    assert_eq!(
        (&metadata["annotations"], &metadata["finalizers"]),
        (&json!({"c": "3"}), &json!(["f"]))
    );
    assert_eq!(
        pump.metadata.owner_references,
        Some(vec![owner("1", "new")])
    );

    let valve = Valve::new("v").with_label("own").with_annotation("a", "1");
    assert_eq!(
        (valve.label.as_deref(), valve.metadata.labels),
        (Some("own"), None)
    );
}

#[test]
fn a_kind_has_its_other_names() {
    assert_eq!(
        (Pump::SINGULAR, Pump::SHORT_NAMES, Pump::CATEGORIES),
        ("pump", &["pp"][..], &["all", "water"][..])
    );
    assert!(Valve::SHORT_NAMES.is_empty());
}

fn time(year: u32) -> Time {
    Time(format!("{year}-01-01T00:00:00Z").parse().unwrap())
}

#[test]
fn the_transition_time_moves_only_with_the_status() {
    let ready = |status: &str, reason: &str, year| Condition {
        type_: "Ready".into(),
        status: status.into(),
        reason: reason.into(),
        message: String::new(),
        observed_generation: None,
        last_transition_time: time(year),
    };
    let mut status = PumpStatus::new();
    for (condition, changes, year) in [
        (ready("False", "Dry", 2001), true, 2001),
        (ready("False", "Dry", 2002), false, 2001),
        (ready("False", "Stuck", 2003), true, 2001),
        (ready("True", "Wet", 2004), true, 2004),
    ] {
        assert_eq!(status.set_condition(condition.clone()), changes);
        assert_eq!(
            status.conditions,
            Some(vec![Condition {
                last_transition_time: time(year),
                ..condition
            }])
        );
    }
    status.set_condition(ready("False", "Dry", 1970));
    assert!(status.condition("Ready").unwrap().last_transition_time.0 > time(2020).0);
    assert_eq!(status.condition("Other"), None);
    assert_eq!(
        [
            status.remove_condition("Ready"),
            status.remove_condition("Ready")
        ],
        [true, false]
    );
}

#[test]
fn generated_conditions_and_patches_have_the_same_helpers() {
    let open = valve::Condition::new(valve::ConditionsStatus::True, "Open");
    let mut status = ValveStatus {
        conditions: Some(None),
    };
    assert!(status.set_condition(open.clone().with_last_transition_time(time(2001))));
    assert!(!status.set_condition(open.clone()));
    assert!(status.set_condition(open.with_severity("Info")));
    let expected = json!([{"lastTransitionTime": "2001-01-01T00:00:00Z", "severity": "Info", "status": "True", "type": "Open"}]);
    assert_eq!(json!(status.conditions), expected);

    let mut patch = PumpStatusPatch::new();
    assert!(patch.set_condition(ConditionPatch::new().with_type("Ready").with_status("True")));
    assert!(
        patch
            .condition("Ready")
            .unwrap()
            .last_transition_time
            .get()
            .is_some()
    );
}

#[test]
fn a_choice_is_matched_and_made() {
    use pump::choice::Power as Choice;
    let power = pump::Power::new().with_fuse(13);
    assert_eq!(power.choice(), None);
    let power = power.choose_mains("wall");
    assert_eq!(power.choice(), Some(Choice::Mains("wall")));
    let power = power.choose_battery(pump::Battery::new(9));
    assert!(matches!(power.choice(), Some(Choice::Battery(battery)) if battery.volts == 9));
    assert_eq!(json!(power), json!({"battery": {"volts": 9}, "fuse": 13}));
    assert_eq!(power.with_mains("both").choice(), None);

    let valve = Valve::new("v")
        .choose_left(1)
        .choose_ball(true)
        .choose_type("gate")
        .choose_right(vec![2]);
    assert_eq!(
        valve.choice(),
        Some(valve::choice::Valve::Type(&Some("gate".into())))
    );
    assert_eq!(
        valve.choice_2(),
        Some(valve::choice_2::Valve::Right(&vec![2]))
    );
}

#[test]
fn a_value_is_built_by_the_names_of_its_required_fields() {
    let spec = pump::required::Spec { tank: "t".into() }.into();
    let pump = Pump::from(pump::required::Pump {
        name: "p".into(),
        spec,
    });
    assert_eq!(pump, Pump::new("p", PumpSpec::new("t")));
    assert_eq!(
        valve::Battery::from(valve::required::Battery { volts: 9 }),
        pump::Battery::new(9)
    );
}
