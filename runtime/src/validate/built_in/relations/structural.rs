//! What the server asks of a CRD's schema.

use crd2rs_schema::{Place, Schema, Type, keyword};

use crate::validate::built_in::cursor::{At, distinct_texts};
use crate::validate::cel::Rules;
use crate::validate::message::{excerpt, quoted};
use crate::validate::node::Node;
use crate::validate::report::Report;
use crate::validate::{Reason, Violation, pattern, unknown, values};

const JUNCTORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];
const UNSUPPORTED: [&str; 5] = [
    "$ref",
    "additionalItems",
    "dependencies",
    "id",
    "uniqueItems",
];
/// What says what a value is, as opposed to which values are allowed.
const STRUCTURE: [&str; 13] = [
    "additionalProperties",
    "default",
    "description",
    "nullable",
    "title",
    "type",
    keyword::EMBEDDED_RESOURCE,
    keyword::INT_OR_STRING,
    keyword::LIST_MAP_KEYS,
    keyword::LIST_TYPE,
    keyword::MAP_TYPE,
    keyword::PRESERVE_UNKNOWN_FIELDS,
    keyword::VALIDATIONS,
];

#[derive(Clone, Copy)]
struct Position {
    is_root: bool,
    is_in_metadata: bool,
}

pub(super) fn check_root(root: At, has_status_subresource: bool) {
    if !root.is_set() {
        return;
    }
    root.get("type").one_of(&["object"]);
    ["additionalProperties", "nullable"]
        .into_iter()
        .for_each(|field| root.get(field).forbid("at the root"));
    for junctor in JUNCTORS
        .into_iter()
        .chain(["not"])
        .filter(|_| has_status_subresource)
    {
        root.get(junctor)
            .forbid("at the root when there is a status subresource");
    }
    let metadata = root.get("properties").get("metadata");
    for (name, field) in metadata.get("properties").entries() {
        if !matches!(name, "name" | "generateName") {
            field.refuse(Reason::Forbidden, "may not be declared: of `metadata`, a schema can restrict only `name` and `generateName`");
        }
    }
    node(
        root,
        Position {
            is_root: true,
            is_in_metadata: false,
        },
    );
}

fn node(at: At, position: Position) {
    if !at.value.is_object() {
        return;
    }
    let (ty, is_set) = (at.get("type"), |keyword| !at.get(keyword).is_empty());
    ty.one_of(&Type::NAMES);
    if !is_set(keyword::INT_OR_STRING) && !is_set(keyword::PRESERVE_UNKNOWN_FIELDS) {
        ty.require("in a structural schema");
    }
    if ty.is("array") && at.get("items").value.is_null() {
        at.get("items").require("for an array");
    }
    let (properties, values) = (at.get("properties"), at.get("additionalProperties"));
    if properties.entries().next().is_some() && (values.value.is_object() || values.value == false)
    {
        values.refuse(Reason::Forbidden, "may not be set beside `properties`");
    }
    if at.get(keyword::PRESERVE_UNKNOWN_FIELDS).value == false {
        at.get(keyword::PRESERVE_UNKNOWN_FIELDS)
            .invalid("must be true or missing");
    }
    let is_resource = position.is_root || at.get(keyword::EMBEDDED_RESOURCE).is_set();
    for (name, expected) in [
        ("apiVersion", "string"),
        ("kind", "string"),
        ("metadata", "object"),
    ]
    .into_iter()
    .filter(|_| is_resource)
    {
        properties.get(name).get("type").one_of(&[expected]);
    }
    validations(at);
    collections(at);
    if !at.get("default").value.is_null() && !position.is_in_metadata {
        default(at);
    }

    let inside = Position {
        is_root: false,
        ..position
    };
    for (name, property) in properties.entries() {
        node(
            property,
            Position {
                is_in_metadata: position.is_in_metadata || (is_resource && name == "metadata"),
                ..inside
            },
        );
    }
    node(values, inside);
    node(at.get("items"), inside);
}

/// The keywords that a branch of `anyOf` and the like may have too.
fn validations(at: At) {
    UNSUPPORTED
        .into_iter()
        .for_each(|keyword| at.get(keyword).forbid("in a CRD"));
    for map in ["definitions", "patternProperties"].map(|keyword| at.get(keyword)) {
        map.entries().take(1).for_each(|_| map.forbid("in a CRD"));
    }
    if at.get("items").value.is_array() {
        at.get("items").forbid("to a list; it is one schema");
    }
    at.get("pattern").check(|text| {
        pattern::translate(text)
            .err()
            .and(Some("is no regular expression in Go's syntax"))
    });
    for junctor in JUNCTORS {
        let is_int_or_string = junctor == "anyOf"
            && at
                .get(junctor)
                .items()
                .map(|one| one.get("type").text())
                .eq([Some("integer"), Some("string")]);
        at.get(junctor)
            .items()
            .filter(|_| !is_int_or_string)
            .for_each(branch);
    }
    branch(at.get("not"));
}

fn branch(at: At) {
    if at.value.is_object() {
        STRUCTURE.into_iter().for_each(|keyword| {
            at.get(keyword)
                .forbid("inside `allOf`, `anyOf`, `oneOf` or `not`")
        });
        validations(at);
        at.get("properties")
            .entries()
            .for_each(|(_, property)| branch(property));
        branch(at.get("items"));
    }
}

fn collections(at: At) {
    let (list_type, map_type, keys, items) = (
        at.get(keyword::LIST_TYPE),
        at.get(keyword::MAP_TYPE),
        at.get(keyword::LIST_MAP_KEYS),
        at.get("items"),
    );
    list_type.one_of(&["atomic", "map", "set"]);
    map_type.one_of(&["atomic", "granular"]);
    for (keyword, expected) in [(list_type, "array"), (map_type, "object")] {
        if at.get("type").text_or("").is_some_and(|ty| ty != expected) {
            keyword.forbid(&format!("unless `type` is {expected}"));
        }
    }
    if matches!(list_type.text(), Some("map" | "set")) {
        items
            .get("nullable")
            .forbid("for the items of a set or a map list");
    }
    match list_type.text_or("atomic") {
        Some("map") => {
            keys.require("for a map list");
            items.get("type").one_of(&["object"]);
            distinct_texts(keys.items());
            for (key, name) in keys
                .items()
                .filter_map(|key| Some((key, key.text()?)))
                .filter(|_| !items.holds_unknown())
            {
                let field = items.get("properties").get(name);
                if field.value.is_null() {
                    key.invalid((excerpt(name), " is not a field of the items"));
                } else if field.get("default").value.is_null()
                    && !items.get("required").items().any(|one| one.is(name))
                {
                    key.invalid((excerpt(name), " must be required or have a default"));
                } else if matches!(field.get("type").text(), Some("array" | "object")) {
                    key.invalid((excerpt(name), " must be a scalar"));
                }
                field.get("nullable").forbid("for a list's key");
            }
        }
        Some("set")
            if items.get("type").is("object")
                && items
                    .get(keyword::MAP_TYPE)
                    .text_or("")
                    .is_some_and(|sort| sort != "atomic") =>
        {
            items
                .get(keyword::MAP_TYPE)
                .invalid("must be atomic for the items of a set");
        }
        Some(_) => keys.forbid("unless the list's type is map"),
        None => {}
    }
}

fn default(at: At) {
    let Some(node) = Node::new(Schema::new(at.value), &Place::Root, at.kubernetes())
        .ok()
        .filter(|_| !at.holds_unknown())
    else {
        return;
    };
    let (mut value, mut report) = (at.value["default"].clone(), Report::default());
    let place = &Place::Field(&Place::Root, "default");
    unknown::prune_value(&node, &mut value, place, &mut report);
    // The server leaves an embedded resource's metadata as it is here.
    report.errors.retain(|error| {
        !error
            .path()
            .exact()
            .fields()
            .any(|field| field == "metadata")
    });
    values::check(&node, &value, None, place, &mut report);
    if node.has_rules && report.errors.is_empty() {
        let rules = Rules::new(Schema::new(at.value), false, at.kubernetes());
        for old in [Some(&value), None] {
            rules.check(&value, old, &mut report.errors, &mut report.warnings);
        }
        // The server forgives nothing here, although the value has not changed.
        let is_forgiven = |warning: &mut Violation| warning.reason() != Reason::NotChecked;
        report
            .errors
            .extend(report.warnings.extract_if(.., is_forgiven));
    }
    if let Some(error) = report.errors.first() {
        at.get("default")
            .invalid(("does not fit its schema: ", quoted(error)));
    }
}
