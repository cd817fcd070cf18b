//! The generated validation methods. The runtime's tests cover the rules themselves.

use crd2rs_generated::workload_codeflare_dev::v1beta1::{SchedulingSpec, scheduling_spec};
use crd2rs_runtime::validate::{Invalid, Warnings};
use crd2rs_workspace::small::home_example_com::v1::{Kettle, KettleSpec, kettle::Mode};
use serde_json::json;

fn kettle(litres: f64) -> Kettle {
    Kettle::new("tea", KettleSpec::new(litres))
}

fn error_paths(verdict: Result<Warnings, Invalid>) -> Vec<String> {
    let mut paths: Vec<_> = verdict
        .unwrap_err()
        .errors()
        .iter()
        .map(|error| error.path().to_string())
        .collect();
    paths.sort();
    paths
}

#[test]
fn validate_reports_every_error() {
    assert!(kettle(2.0).validate().unwrap().is_empty());
    let wrong = Kettle::new("Tea!", KettleSpec::new(2.5).with_mode("Freeze".into()));
    assert_eq!(
        error_paths(wrong.validate()),
        ["metadata.name", "spec.litres", "spec.mode"]
    );
}

#[test]
fn validate_update_applies_transition_rules() {
    assert!(kettle(1.0).validate_update(&kettle(2.0)).is_ok());
    assert_eq!(
        error_paths(kettle(2.0).validate_update(&kettle(1.0))),
        ["spec"]
    );
}

#[test]
fn defaults_are_applied_only_under_what_is_there() {
    let mut object = kettle(1.0);
    object.apply_defaults().unwrap();
    assert_eq!(
        object,
        Kettle::new("tea", KettleSpec::new(1.0).with_mode(Mode::Boil))
    );

    let mut bare = SchedulingSpec::new("a");
    bare.apply_defaults().unwrap();
    assert_eq!(bare.spec, None);
    let mut object =
        bare.with_spec(scheduling_spec::Spec::new().with_requeuing(Default::default()));
    object.apply_defaults().unwrap();
    assert_eq!(
        object.spec.unwrap().requeuing.unwrap().time_in_seconds,
        Some(300)
    );
}

#[test]
fn a_status_is_checked_as_a_write_to_its_subresource() {
    let shelf = |size: i64, used: i64| {
        let shelf = crate::unknown_fields::shelf(json!({"size": size}));
        shelf.with_status(serde_json::from_value(json!({"used": used})).unwrap())
    };
    assert!(shelf(2, -1).validate().is_ok());
    assert_eq!(error_paths(shelf(2, -1).validate_status()), ["status.used"]);
    assert_eq!(error_paths(shelf(2, 3).validate_status()), [""]);
    // A fault of the spec is not the status's, and the stored spec is the one that counts.
    assert!(shelf(13, 1).validate_status().unwrap().is_empty());
    assert!(shelf(0, 3).validate_status_update(&shelf(3, 2)).is_ok());
    assert_eq!(
        error_paths(shelf(3, 1).validate_status_update(&shelf(3, 2))),
        ["status.used"]
    );
}

#[test]
fn a_default_has_the_defaults_inside_it() {
    let spec = crd2rs_workspace::caches::shop_example_com::v1::CacheSpec::new("redis");
    assert_eq!(spec.tuning_or_default().threads, Some(4));
}
