//! The validator, the types and the Terraform face all read a schema as the API server does.

use crd2rs_runtime::terraform::Type;
use crd2rs_runtime::validate::Validator;
use crd2rs_workspace::readings::example_com::v1::Reading;
use crd2rs_workspace::readings::terraform::example_com::v1::ReadingManifest;

use crate::answers;

#[test]
fn the_validator_gives_the_servers_answers() {
    let validator = Validator::new(&answers::crd(), "v1").unwrap();
    for (object, is_accepted) in answers::readings() {
        let warnings = validator.validate(&object).map(|warnings| warnings.len());
        assert_eq!(warnings.ok(), is_accepted.then_some(0), "{object}");
    }
}

#[test]
fn the_types_keep_what_the_server_accepts() {
    let accepted = answers::readings().into_iter().filter(|(_, ok)| *ok);
    for (object, _) in accepted {
        let typed: Reading = serde_json::from_value(object.clone()).unwrap();
        assert_eq!(serde_json::to_value(typed).unwrap(), object);
    }
}

#[test]
fn terraform_is_open_where_the_server_is() {
    let schema = ReadingManifest.schema();
    let is_open = |name| {
        let mut ty = schema.attribute(name).unwrap().ty();
        while let Type::List(inner) | Type::Map(inner) = ty {
            ty = inner;
        }
        matches!(ty, Type::Object(object) if object.is_open()) || *ty == Type::FreeForm
    };
    for name in ["any_keys", "any_other_keys", "open_list", "untyped"] {
        assert!(is_open(name), "{name}");
    }
    assert!(!is_open("open_map") && !is_open("embedded"));
    assert!(schema.attribute("null_default.a").unwrap().is_required());
}
