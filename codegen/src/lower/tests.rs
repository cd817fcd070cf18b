//! What lowering puts in the model, as a lookup finds it.

use crd2rs_schema::FieldPath;
use serde_json::{Value, json};

use crate::model::{Item, Model, Type};
use crate::report::Report;
use crate::settings::Settings;
use crate::text::Text;
use crate::{Face, source};

fn crd(kind: &str, spec: Value) -> Text {
    let schema = object(json!({"spec": object(spec), "count": {"type": "integer"}}));
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": kind.to_lowercase() + "s"},
            "versions": [{"name": "v1", "served": true, "schema": {"openAPIV3Schema": schema}}],
        },
    });
    Text {
        name: kind.into(),
        text: crd.to_string(),
    }
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

/// An `Urn` has a `Kettle`'s spout twice, under names of its own.
fn model() -> Model {
    let spout = object(json!({"innerMesh": object(json!({"holeSize": {"type": "number"}}))}));
    let mut rest = object(json!({"x": {"type": "string"}}));
    rest["x-kubernetes-preserve-unknown-fields"] = true.into();
    let texts = [
        crd("Kettle", json!({"spout": spout, "innerMesh": rest})),
        crd(
            "Urn",
            json!({
                "drain": {"type": "object", "additionalProperties": spout},
                "taps": {"type": "array", "items": spout},
            }),
        ),
    ];
    let settings = Settings {
        faces: [Face::Terraform].into(),
        ..Settings::default()
    };
    let report = &mut Report::default();
    let crds = source::crds(
        &[],
        &texts,
        &settings.selection,
        &Default::default(),
        report,
    )
    .unwrap();
    super::model(&crds, &settings, None, report).unwrap().0
}

#[test]
fn a_shared_type_has_the_names_of_the_kind_that_asks() {
    let model = model();
    let names = |kind, path| {
        let found = model.field("example.com", "v1", kind, &FieldPath::parse(path));
        Some(found?.names.into_iter().map(Item::name).collect::<Vec<_>>())
    };
    assert_eq!(names("Kettle", "spec.spout").unwrap(), ["Spout"]);
    assert_eq!(
        names("Kettle", "spec.spout.innerMesh").unwrap(),
        ["SpoutInnerMesh"]
    );
    assert_eq!(
        names("Urn", "spec.taps[]").unwrap(),
        ["Drain", "Taps", "Tap"]
    );
    assert_eq!(
        names("Urn", "spec.drain{}.innerMesh").unwrap(),
        ["InnerMesh"]
    );
    assert_eq!(names("Kettle", "spec.innerMesh{}"), Some(Vec::new()));
    for missing in [
        "",
        "spec.spout",
        "spec.taps.innerMesh",
        "spec.taps{}",
        "count.x",
    ] {
        assert_eq!(names("Urn", missing), None, "{missing}");
    }
}

#[test]
fn a_field_has_its_names_in_every_face() {
    let model = model();
    let find = |path| (model.field("example.com", "v1", "Urn", &FieldPath::parse(path))).unwrap();
    let size = find("spec.taps[].innerMesh.holeSize");
    assert!(matches!(size.ty, Type::F64));
    assert_eq!(size.field.ident, "hole_size");
    assert_eq!(size.field.setter.as_deref(), Some("with_hole_size"));
    assert_eq!(size.field.attribute.as_deref(), Some("hole_size"));
    assert_eq!(find("count").field.attribute.as_deref(), Some("k8s_count"));
    assert_eq!(
        find("metadata.ownerReferences[].apiVersion").field.ident,
        "api_version"
    );

    let Item::Renamed { local, home, .. } = find("spec.taps").names[1] else {
        panic!("the module `shared` defines it");
    };
    let args = [local, &home.local].map(|local| &*local.wrappers.as_ref().unwrap().args);
    assert_eq!(args, ["TapsArgs", "InnerMeshFieldsArgs"]);
    let urn = model.kinds().last().unwrap();
    assert_eq!(urn.terraform.type_name, "k8s_example_com_urn_v1_manifest");
    assert_eq!(urn.terraform.data, "UrnManifestData");
    assert_eq!(urn.pulumi.state, "UrnState");
}
