//! A program on what version 0.2.0 added to the library, the runtime and the generated code.

use anyhow::Result;
use crd2rs::Generator;
use crd2rs_runtime::terraform::Provider;
use crd2rs_runtime::validate::{Reason, Request, Validator};
use crd2rs_schema::CrdView;
use fans::attic_example_com::v1::{Fan, FanSpec, FanStatus};
use fans::patch::attic_example_com::{v1, v1alpha1};
use fans::support::UnknownFields;
use serde_json::{from_value, json};

mod fans {
    include!(concat!(env!("OUT_DIR"), "/fans.rs"));
}

#[test]
fn the_lock_is_read_whole_and_left_as_it_is() -> Result<()> {
    let project = Generator::from_config("tests/frozen/third/crd2rs.toml")?;
    let generated = project.locked(true).generate()?;
    assert_eq!(generated.warnings(), []);
    Ok(())
}

#[test]
fn unknown_fields() -> Result<()> {
    let before: Fan = from_value(json!({"spec": {"blades": 3, "light": true, "cord": 1}}))?;
    let mut after = Fan {
        spec: Some(FanSpec::new().with_blades(4)),
        ..before.clone()
    };
    assert_eq!(after.unknown_fields.paths(), ["spec.cord", "spec.light"]);
    assert_eq!(after.unknown_fields.take("spec.cord"), Some(json!(1)));
    assert_eq!(json!(after)["spec"], json!({"blades": 4, "light": true}));
    assert_eq!(
        json!(v1::FanPatch::between(&before, &after))["spec"],
        json!({"blades": 4, "cord": null})
    );
    after.unknown_fields.clear();
    assert!(after.unknown_fields.is_empty() && UnknownFields::default().is_empty());
    Ok(())
}

#[test]
fn versions() -> Result<()> {
    let old: v1alpha1::FanPatch = from_value(json!({"spec": {"wings": 5}}))?;
    let (mut new, mut left) = v1::FanPatch::from_version(&old);
    let spec = new.spec.get_or_insert_default();
    spec.blades = left
        .take("spec.wings")
        .and_then(|wings| wings.as_i64())
        .into();
    spec.manual_url = "paper".into();
    assert_eq!(json!(new.spec), json!({"blades": 5, "manualUrl": "paper"}));
    assert!(left.is_empty());
    Ok(())
}

#[test]
fn the_runtime() -> Result<()> {
    let (old, crd) = (Fan::new("ceiling"), json!(Fan::crd()));
    let fan = old.clone().with_status(FanStatus::new().with_turns(-1));
    assert!(
        fan.validate().is_ok()
            && fan.validate_status().is_err()
            && fan.validate_status_update(&old).is_err()
    );

    let (validator, mut object) = (Validator::new(&crd, "v1")?, json!(fan));
    assert!(
        validator
            .answer(Request::new(object.clone()).for_status())
            .is_err()
    );
    object["spec"] = json!({"blades": null});
    let warnings = validator.answer(Request::new(object).for_apply())?;
    assert!(
        warnings
            .iter()
            .any(|warning| warning.reason() == Reason::ServerSideApply)
    );
    assert!(
        Validator::for_schema(&json!({"type": "integer"}))?
            .answer(Request::new(json!("a")))
            .is_err()
    );

    let view = CrdView::new(&crd);
    assert!(view.is_namespaced() && view.kind() == "Fan" && view.version("v1alpha1").is_some());
    let _ = Provider::new().with_built_in_kinds("1.34");
    Ok(())
}
