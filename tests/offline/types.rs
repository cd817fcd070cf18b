//! The plain types, generated from `tests/fixtures/awkward`.

use crd2rs_workspace::awkward::awkward_example_com::v1::{
    Envelope, Freeform, Result as ResultKind, Sample, SampleList, SampleSpec, Word, Workload,
    WorkloadSpec, lowercase, sample, word, workload,
};
use crd2rs_workspace::awkward::awkward_example_com::v1beta1;
use crd2rs_workspace::awkward::support::{IntOrString, Timestamp};
use k8s_openapi::api::core::v1::Toleration;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, LabelSelector, Time};
use k8s_openapi::apimachinery::pkg::util::intstr;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn object(kind: &str, mut fields: Value) -> Value {
    fields["apiVersion"] = "awkward.example.com/v1".into();
    fields["kind"] = kind.into();
    fields["metadata"] = json!({"name": "a", "creationTimestamp": "2024-05-06T07:08:09Z"});
    fields
}

/// Reads `input`, and checks that it comes back the same through each format.
#[track_caller]
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(input: Value) -> T {
    let typed: T = serde_json::from_str(&input.to_string()).unwrap();
    assert_eq!(serde_json::to_value(&typed).unwrap(), input);
    assert_eq!(serde_json::from_value::<T>(input).unwrap(), typed);
    assert_eq!(
        serde_yaml::from_str::<T>(&serde_yaml::to_string(&typed).unwrap()).unwrap(),
        typed
    );
    assert_eq!(
        serde_saphyr::from_str::<T>(&serde_saphyr::to_string(&typed).unwrap()).unwrap(),
        typed
    );
    let mut cbor = Vec::new();
    ciborium::into_writer(&typed, &mut cbor).unwrap();
    assert_eq!(ciborium::from_reader::<T, _>(&cbor[..]).unwrap(), typed);
    typed
}

fn sample_error(spec: Value) -> String {
    serde_json::from_value::<Sample>(object("Sample", json!({"spec": spec})))
        .unwrap_err()
        .to_string()
}

#[test]
fn a_name_from_the_crd_wins_over_an_import() {
    use crd2rs_workspace::awkward::awkward_example_com::v1::{Support, support};

    let typed: Support = round_trip(object(
        "Support",
        json!({"spec": {
            "objectMeta": {"owner": "me"}, "bTreeMap": {"sizes": {"a": 1}},
            "customResourceDefinition": "Kept",
            "toleration": {"percent": 5}, "tolerations": [{"key": "a"}],
        }}),
    ));
    let key = Some("a".to_owned());
    let expected = support::Spec::new()
        .with_object_meta(support::ObjectMeta::new().with_owner("me"))
        .with_b_tree_map(support::BTreeMap::new().with_sizes([("a".to_owned(), 1)].into()))
        .with_custom_resource_definition(support::CustomResourceDefinition::Kept)
        .with_toleration(support::Toleration::new().with_percent(5))
        .with_tolerations(vec![Toleration {
            key,
            ..Default::default()
        }]);
    assert_eq!(typed.spec, Some(expected));
    assert_eq!(Support::crd().spec.names.kind, "Support");
}

#[test]
fn scalars_keep_their_values() {
    let spec: SampleSpec = round_trip(json!({
        "count": 5_000_000_000_i64, "ratio": 2, "port": 5_000_000_000_i64, "size": "1.5Gi",
        "takenAt": "2024-05-06T07:08:09.120+02:00", "label": "yes", "enabled": false, "offset": 0,
        "labels": {"on": "0644"}, "regions": {"eu": [{"a": {"weight": 1}}, {}], "us": []},
    }));
    assert_eq!(spec.port, Some(IntOrString::Int(5_000_000_000)));
    assert_eq!(spec.regions.unwrap()["eu"][0]["a"].weight, 1);
    assert_eq!(
        round_trip::<SampleSpec>(json!({"port": "80", "ratio": 0.1})).port,
        Some("80".into())
    );
}

#[test]
fn null_and_absent_differ_only_where_nullable() {
    let owner = json!({"name": "n", "team": null, "since": "9999-12-31T23:59:59Z"});
    let spec: SampleSpec = round_trip(json!({"note": null, "gaps": ["a", null], "owner": owner}));
    assert_eq!((spec.note_or_default(), spec.note), (None, Some(None)));
    assert_eq!(round_trip::<SampleSpec>(json!({})).note, None);

    let pruned = json!({"count": null, "labels": {"a": null}, "offset": 1.0, "unknown": [1]});
    let spec: SampleSpec = serde_json::from_value(pruned).unwrap();
    assert_eq!(
        serde_json::to_value(spec).unwrap(),
        json!({"labels": {}, "offset": 1})
    );
}

#[test]
fn a_null_field_is_absent_in_every_format() {
    let fields = ["count", "labels", "level", "owner", "port", "retry"];
    let json = format!(
        "{{{}}}",
        fields.map(|name| format!("{name:?}: null")).join(",")
    );
    let yaml = fields.map(|name| format!("{name}:\n")).concat();
    let specs: [SampleSpec; 4] = [
        serde_json::from_str(&json).unwrap(),
        serde_yaml::from_str(&yaml).unwrap(),
        serde_saphyr::from_str(&yaml).unwrap(),
        // As for the API server, the last value of a key counts.
        serde_json::from_str(r#"{"count": 1, "count": null}"#).unwrap(),
    ];
    assert_eq!(specs, [(); 4].map(|()| SampleSpec::new()));

    let error = |json| {
        serde_json::from_str::<sample::Retry>(json)
            .unwrap_err()
            .to_string()
    };
    assert!(error(r#"{"limit": null}"#).starts_with("missing field `limit`"));
    assert!(error("null").starts_with("invalid type: null"));
}

#[test]
fn a_binary_format_is_told_each_length() {
    use serde_test::{Configure, Token, assert_ser_tokens};

    let tokens = [
        Token::Map { len: Some(3) },
        Token::Str("apiVersion"),
        Token::Str("awkward.example.com/v1"),
        Token::Str("kind"),
        Token::Str("Sample"),
        Token::Str("metadata"),
        Token::Map { len: Some(1) },
        Token::Str("name"),
        Token::Str("a"),
        Token::MapEnd,
        Token::MapEnd,
    ];
    assert_ser_tokens(&Sample::new("a").compact(), &tokens);
}

#[test]
fn yaml_has_an_empty_object_as_a_mapping() {
    let sample = Sample::new("a").with_spec(SampleSpec::new());
    let texts = [
        serde_yaml::to_string(&sample).unwrap(),
        serde_saphyr::to_string(&sample).unwrap(),
    ];
    for text in texts {
        assert!(text.ends_with("  name: a\nspec: {}\n"), "{text}");
    }
}

#[test]
fn defaults_are_offered_but_never_filled_in() {
    let spec: SampleSpec = round_trip(json!({}));
    assert_eq!(spec.label_or_default(), r#"a "b" \ #"#);
    assert_eq!(
        (spec.offset_or_default(), spec.enabled_or_default()),
        (-1, true)
    );
    assert_eq!(spec.ratio_or_default().to_string(), "3.14");
    assert_eq!(
        (spec.port_or_default(), spec.size_or_default().0),
        (80.into(), "1Gi".into())
    );
    assert_eq!(spec.note_or_default().as_deref(), Some("none"));
    assert_eq!(spec.level_or_default(), sample::Level::High);
    assert_eq!(
        spec.retry_or_default(),
        sample::Retry::new(3).with_delay("5s")
    );
    assert_eq!(spec.with_offset(7).offset_or_default(), 7);
}

#[test]
fn enums_are_readable_and_keep_unknown_values() {
    use sample::Comparison::*;
    let values = [
        (Less, "<"),
        (LessOrEqual, "<="),
        (NotEqual, "!="),
        (Matches, "=~"),
        (Empty, ""),
        (Self2, "Self"),
        (Unrecognized2, "Unrecognized"),
        (AB, "a-b"),
        (AB2, "a_b"),
        (V2_0, "2.0"),
        (V20, "20"),
        (Unrecognized("new".into()), "new"),
    ];
    for (variant, text) in values {
        assert_eq!(round_trip::<sample::Comparison>(json!(text)), variant);
        assert_eq!(
            (variant.to_string(), text.parse()),
            (text.to_owned(), Ok(variant))
        );
    }
}

#[test]
fn errors_name_the_path() {
    assert_eq!(
        sample_error(json!({"regions": {"eu": [{}, {"a": {}}]}})),
        "missing field `weight` (`spec.regions.eu[1].a.weight`)"
    );
    assert_eq!(
        sample_error(json!({"retry": {"limit": null}})),
        "missing field `limit` (`spec.retry.limit`)"
    );
    assert_eq!(
        sample_error(json!({"count": 1.5})),
        "invalid value: floating point `1.5`, expected an integer for `spec.count`"
    );
    assert_eq!(
        sample_error(json!({"gaps": {}})),
        "invalid type: map, expected a list for `spec.gaps`"
    );
    assert_eq!(
        sample_error(json!({"regions": {"eu": [null]}})),
        "invalid type: null, expected an object for `spec.regions.eu[0]`"
    );
    assert!(
        serde_json::from_str::<Sample>(r#"{"spec": {"count": "#)
            .unwrap_err()
            .is_eof()
    );
    let twice = serde_json::from_str::<sample::Retry>(r#"{"limit": 1, "limit": 2}"#).unwrap_err();
    assert!(twice.to_string().starts_with("duplicate field `limit`"));
    let not_a_number = serde_json::to_string(&SampleSpec::new().with_ratio(f64::NAN)).unwrap_err();
    assert_eq!(
        not_a_number.to_string(),
        "Kubernetes has no NaN or infinity"
    );
}

#[test]
fn a_maps_key_may_be_long() {
    round_trip::<SampleSpec>(json!({"labels": {"k".repeat(5000): "v"}}));
}

#[test]
fn fields_past_the_64th_are_like_the_others() {
    use crd2rs_workspace::wide::example_com::v1::PanelSpec;

    for set in [&[][..], &[0], &[63], &[64], &[63, 64, 69], &[62, 65]] {
        let numbers = set.iter().chain(&[2, 67]);
        round_trip::<PanelSpec>(numbers.map(|n| (format!("f{n:02}"), *n)).collect());
    }
    let error = |json| serde_json::from_str::<PanelSpec>(json).unwrap_err();
    let missing = error(r#"{"f02": 1, "f68": 1}"#).to_string();
    assert!(missing.starts_with("missing field `f67`"), "{missing}");
    let twice = error(r#"{"f02": 1, "f67": 1, "f67": 2}"#).to_string();
    assert!(twice.starts_with("duplicate field `f67`"), "{twice}");
}

#[test]
fn a_root_writes_its_header_and_refuses_another() {
    let written = serde_json::to_string(&Sample::new("a")).unwrap();
    assert_eq!(
        written,
        r#"{"apiVersion":"awkward.example.com/v1","kind":"Sample","metadata":{"name":"a"}}"#
    );
    assert_eq!(
        serde_json::from_str::<v1beta1::Sample>(&written)
            .unwrap_err()
            .to_string()
            .split(" at ")
            .next(),
        Some(r#"`apiVersion` is "awkward.example.com/v1", expected "awkward.example.com/v1beta1""#)
    );
    assert!(
        serde_json::from_str::<Word>(&written)
            .unwrap_err()
            .to_string()
            .starts_with("`kind` is \"Sample\"")
    );

    for wrong in [json!(null), json!(1), json!({})] {
        let error = serde_json::from_value::<Sample>(json!({"kind": wrong})).unwrap_err();
        assert!(error.to_string().ends_with("expected a string for `kind`"));
    }

    for key in ["apiVersion", "kind"] {
        let mut headless = object("Sample", json!({}));
        headless[key] = Value::Null;
        assert_eq!(
            serde_json::from_value::<Sample>(headless)
                .unwrap_err()
                .to_string(),
            format!("invalid type: null, expected a string for `{key}`")
        );
    }

    let items = [object("Sample", json!({}))];
    let list = json!({"apiVersion": "awkward.example.com/v1", "kind": "SampleList", "metadata": {}, "items": items});
    assert_eq!(round_trip::<SampleList>(list).items.len(), 1);
}

#[test]
fn the_definition_has_every_version() {
    let spec = v1beta1::Sample::crd().spec;
    let versions: Vec<_> = spec
        .versions
        .iter()
        .map(|version| (&*version.name, version.storage))
        .collect();
    assert_eq!(
        (&*spec.names.plural, versions),
        ("samples", vec![("v1", true), ("v1beta1", false)])
    );
    let word = serde_json::to_value(Word::crd()).unwrap();
    let fields = &word["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"];
    assert_eq!(fields["marks"]["description"], "a\rb \u{202e} c\td");
}

#[test]
fn open_objects_keep_undeclared_fields() {
    let inner = json!({"apiVersion": "v1", "kind": "X", "metadata": {"name": "n", "labels": {"a": "b"}}, "data": "d"});
    let spec = json!({
        "anything": null, "settings": {"additionalFields": "declared", "more": [1, null]},
        "steps": [{"run": "a", "shell": "sh"}], "object": inner, "marker": {},
    });
    let envelope: Envelope = round_trip(object("Envelope", json!({"spec": spec})));
    let mut settings = envelope.spec.unwrap().settings.unwrap();
    assert_eq!(settings.additional_fields_2["more"], json!([1, null]));
    settings
        .additional_fields_2
        .insert("additionalFields".into(), 1.into());
    assert!(
        serde_json::to_string(&settings)
            .unwrap_err()
            .to_string()
            .contains("has a field of its own")
    );

    let free: Freeform = round_trip(object("Freeform", json!({"spec": {"a": 1}, "status": 2})));
    assert_eq!(
        Vec::from_iter(free.additional_fields.keys()),
        ["spec", "status"]
    );
}

#[test]
fn every_name_is_reachable() {
    let spec = word::Spec {
        r#type: Some("a".into()),
        self_: Some("b".into()),
        base_url: Some("c".into()),
        base_url_2: Some("d".into()),
        base_url_3: Some("e".into()),
        _2fa: Some(word::N2fa::new()),
        all: Some("f".into()),
        hohe: Some("g".into()),
        into: Some(word::SpecInto::new()),
        option: Some(word::SpecOption::new()),
        client: Some(word::Client::new().with_tls(word::Tls::new().with_ca("h"))),
        server: Some(word::Server::new().with_tls(word::ServerTls::new().with_cert("i"))),
        ..Default::default()
    };
    let wire = json!({
        "type": "a", "self": "b", "base_url": "c", "baseURL": "d", "baseUrl": "e", "2fa": {}, "*": "f", "höhe": "g",
        "into": {}, "option": {}, "client": {"tls": {"ca": "h"}}, "server": {"tls": {"cert": "i"}},
    });
    assert_eq!(round_trip::<word::Spec>(wire), spec);

    round_trip::<lowercase>(object("lowercase", json!({"spec": {"text": "t"}})));
    let result = ResultKind::new("object", "field", Default::default());
    assert_eq!(
        (result.metadata.name.as_deref(), &*result.name),
        (Some("object"), "field")
    );
}

#[test]
fn kubernetes_types_are_reused_only_where_they_plainly_fit() {
    let condition = json!({"type": "A", "status": "True", "reason": "r", "message": "", "lastTransitionTime": "2024-05-06T07:08:09Z"});
    let spec = json!({
        "tolerations": [{"key": "k", "tolerationSeconds": 5}], "conditions": [condition], "containers": [{"name": "c"}],
        "zonedTolerations": [{"zone": "z", "selector": {"matchLabels": {"a": "b"}}}],
        "legacy": {"conditions": [{"type": "A", "status": "True"}]},
    });
    let spec: WorkloadSpec = round_trip::<Workload>(object("Workload", json!({"spec": spec})))
        .spec
        .unwrap();
    let tolerations: Vec<Toleration> = spec.tolerations.unwrap();
    assert_eq!(tolerations[0].toleration_seconds, Some(5));
    assert_eq!(
        spec.conditions.unwrap(),
        [serde_json::from_value::<Condition>(condition).unwrap()]
    );
    let zoned: Vec<workload::ZonedToleration> = spec.zoned_tolerations.unwrap();
    assert!(matches!(
        zoned[0].selector,
        Some(LabelSelector {
            match_labels: Some(_),
            ..
        })
    ));
    assert_eq!(spec.containers.unwrap(), [workload::Container::new("c")]);
    assert_eq!(
        spec.legacy.unwrap().conditions.unwrap(),
        [workload::Condition::new("True", "A")]
    );
}

#[test]
fn a_shape_is_one_type_across_versions() {
    let old: v1beta1::SampleSpec = SampleSpec::new().with_count(1);
    assert_eq!(old.count, Some(1));
}

#[test]
fn support_types_convert_to_and_from_k8s_openapis() {
    let timestamp: Timestamp = "2024-05-06T09:08:09+02:00".parse().unwrap();
    assert_eq!(
        Timestamp::from(Time::try_from(&timestamp).unwrap()).as_str(),
        "2024-05-06T07:08:09Z"
    );
    let end: Timestamp = "9999-12-31T23:59:59Z".parse().unwrap();
    assert!(Time::try_from(end).is_err());
    for text in [
        "2024-05-06",
        "2024-05-06T07:08:09",
        "2024-05-06 07:08:09Z",
        "2024-13-06T07:08:09Z",
        "soon",
    ] {
        assert!(text.parse::<Timestamp>().is_err(), "{text}");
    }

    assert_eq!(
        IntOrString::from(intstr::IntOrString::Int(80)).try_into(),
        Ok(intstr::IntOrString::Int(80))
    );
    assert!(intstr::IntOrString::try_from(IntOrString::Int(1 << 40)).is_err());
}

#[test]
fn a_struct_may_be_called_new_and_require_a_digit() {
    let value = word::New::new("one");
    assert_eq!(serde_json::to_value(value).unwrap(), json!({"1": "one"}));
}
