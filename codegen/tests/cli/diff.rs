//! `crd2rs diff`

use serde_json::Value;

use crate::folder::{Folder, crd, object, widget};

const DIFF: &str = "diff old.yaml new.yaml";

fn pair(old: &str, new: &str) -> Folder {
    let folder = Folder::new();
    folder.put("old.yaml", old).put("new.yaml", new);
    folder
}

/// Each finding's level, change and path, with a `!` if `validate` confirms its example.
fn findings(folder: &Folder, is_rust: bool) -> String {
    let run = folder.run(&format!("{DIFF} --format json"));
    assert_eq!(
        run.status == 1,
        run.out.contains(r#""level":"breaking""#),
        "{}",
        run.err
    );
    let line = |finding: Value| {
        let has_example = finding.get("example").is_some();
        if has_example {
            folder.put("example.json", finding["example"].to_string());
            let statuses = ["old", "new"].map(|crd| {
                folder
                    .run(&format!("validate --crds {crd}.yaml example.json"))
                    .status
            });
            assert_eq!(statuses, [0, 1], "{finding}");
        }
        let words = ["level", "change", "path"].map(|key| finding[key].as_str().unwrap());
        words.join(" ").trim().to_owned() + if has_example { "!" } else { "" }
    };
    let lines = run
        .out
        .lines()
        .filter(|line| line.contains(r#""change":"rust-"#) == is_rust);
    Vec::from_iter(lines.map(|text| line(serde_json::from_str(text).unwrap()))).join(", ")
}

/// Checks lines of `OLD -> NEW => FINDINGS`, for the schema of `spec.x`.
fn check_fields(table: &str, is_rust: bool) {
    let mut wrong = Vec::new();
    for line in table.trim().lines() {
        let (schemas, expected) = line.split_once(" =>").unwrap();
        let (old, new) = schemas.split_once(" -> ").unwrap();
        let [old, new] = [old, new].map(|schema| {
            crd(
                "Widget",
                &format!("x: {{{}}}", schema.replace("x-", "x-kubernetes-")),
            )
        });
        let found = findings(&pair(&old, &new), is_rust).replace("spec.", "");
        if found != expected.trim() {
            wrong.push(format!("{schemas} => {found}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn changes_to_values() {
    check_fields(
        "
type: string -> type: string, description: New. =>
type: string -> type: integer => breaking type-changed x!
type: integer -> type: number => safe type-widened x
type: number -> type: integer => breaking type-changed x!
type: string -> x-int-or-string: true => safe type-widened x
type: integer, maximum: 9 -> type: integer, maximum: 8 => breaking maximum-lowered x!
type: integer, maximum: 9 -> type: integer, maximum: 9, exclusiveMaximum: true => breaking maximum-lowered x!
type: integer, minimum: 1 -> type: integer, minimum: 0 => safe minimum-lowered x
type: integer, enum: [1, 2] -> type: integer, enum: [1, 2], maximum: 2 => safe maximum-added x
type: integer, multipleOf: 2 -> type: integer, multipleOf: 4 => breaking multiple-of-changed x!
type: integer, multipleOf: 4 -> type: integer, multipleOf: 2 => safe multiple-of-changed x
type: boolean -> type: boolean, maxLength: 1 => safe max-length-added x
type: boolean -> type: boolean, enum: [true, false] => notice enum-added x
type: boolean, nullable: true -> type: boolean, nullable: true, enum: [true, false] => breaking enum-added x!
type: string -> type: string, minLength: 1 => breaking min-length-added x!
type: string, pattern: '^a+$' -> type: string, pattern: '^a+$', maxLength: 63 => breaking max-length-added x!
type: string, pattern: '^a$' -> type: string, pattern: '^a$', maxLength: 63 => notice max-length-added x
type: string, pattern: '^[a-z.]+$' -> type: string, pattern: '^[a-z]+$' => breaking pattern-changed x!
type: string, pattern: '^[a-z]+$' -> type: string, pattern: '^[a-z.]+$' => notice pattern-changed x
type: string -> type: string, format: date-time => breaking format-added x!
type: string, format: uuid -> type: string => notice format-removed x
type: string -> type: string, enum: [a] => breaking enum-added x!
type: string, enum: [a, b] -> type: string, enum: [c, a] => breaking enum-value-removed x!, safe enum-value-added x
type: string, enum: [a, b] -> type: string, enum: [b, a] =>
type: string, default: a -> type: string, default: b => notice default-changed x
type: string, nullable: true -> type: string => notice nullable-removed x
type: string -> type: string, nullable: true => safe nullable-added x",
        false,
    );
}

#[test]
fn changes_to_objects_and_lists() {
    check_fields(
        "
type: object, properties: {a: {type: string}} -> type: object => breaking field-removed x.a!
type: object -> type: object, properties: {a: {type: string}} => safe field-added x.a
type: object -> type: object, required: [a], properties: {a: {type: string}} => breaking required-added x.a!, safe field-added x.a
type: object -> type: object, required: [a], properties: {a: {type: string, default: b}} => safe field-added x.a, safe required-added x.a
type: object, x-preserve-unknown-fields: true -> type: object => breaking unknown-fields-pruned x!
type: object, x-preserve-unknown-fields: true -> type: object, x-preserve-unknown-fields: true, properties: {a: {type: string}} => breaking type-changed x.a!, safe field-added x.a
type: object, additionalProperties: {type: string} -> type: object, additionalProperties: {type: string, maxLength: 2} => breaking max-length-added x{}!
type: object, additionalProperties: {type: string} -> type: object, additionalProperties: {type: string}, x-map-type: atomic => notice map-type-changed x
type: object, minProperties: 1, maxProperties: 1, properties: {a: {type: string}, b: {type: string}} -> type: object, minProperties: 1, maxProperties: 1, properties: {a: {type: string}} => breaking field-removed x.b!
type: array, items: {type: string} -> type: array, items: {type: string}, x-list-type: set => breaking list-type-changed x!
type: array, items: {type: string}, x-list-type: set -> type: array, items: {type: string}, x-list-type: set, maxItems: 30 => breaking max-items-added x!
type: array, items: {type: string, default: a} -> type: array, items: {type: string} => breaking default-removed x[]!
type: array, items: {type: string, nullable: true} -> type: array, items: {type: string} => breaking nullable-removed x[]!",
        false,
    );
}

#[test]
fn changes_to_rules_and_alternatives() {
    let two = "type: object, properties: {a: {type: string}, b: {type: string}}";
    let table = "
TWO -> TWO, oneOf: [{required: [a]}, {required: [b]}] => breaking one-of-changed x!
TWO, anyOf: [{required: [a]}] -> TWO, anyOf: [{required: [a]}, {required: [b]}] => safe any-of-changed x
TWO -> TWO, not: {required: [a, b]} => breaking not-changed x!
TWO -> TWO, x-validations: [{rule: '!has(self.a) || !has(self.b)'}] => breaking rule-added x!
TWO -> TWO, x-validations: [{rule: 'has(self.a) || !has(self.a)'}] => notice rule-added x
TWO -> TWO, x-validations: [{rule: 'self == oldSelf'}] => notice rule-added x
TWO, x-validations: [{rule: 'has(self.a)'}] -> TWO => safe rule-removed x
TWO, x-validations: [{rule: 'has(self.a)'}] -> TWO, x-validations: [{rule: 'has(self.a)', message: Set it.}] =>";
    check_fields(&table.replace("TWO", two), false);
}

#[test]
fn a_new_rule_is_shown_beside_other_changes_and_rules() {
    let table = "
type: object, required: [a], properties: {a: {type: array, items: {type: string}}, b: {type: integer}} -> \
type: object, required: [a], properties: {a: {type: array, minItems: 1, items: {type: string}}, b: {type: integer}}, \
x-validations: [{rule: '!has(self.b) || self.b < 70'}] => breaking rule-added x!, breaking min-items-added x.a!
LIST -> LIST, x-validations: [{rule: \"self.filter(i, i.sort == 'b').size() <= 1\"}] => breaking rule-added x!";
    let list = "type: array, items: {type: object, required: [sort], \
        properties: {sort: {type: string, enum: [a, b]}, b: {type: string}}, \
        x-validations: [{rule: \"has(self.b) == (self.sort == 'b')\"}]}";
    check_fields(&table.replace("LIST", list), false);
}

#[test]
fn changes_to_the_rust() {
    check_fields(
        "
type: integer -> type: number => breaking rust-type-changed x
type: string, enum: [a] -> type: string => breaking rust-type-changed x
type: string, enum: [a, b] -> type: string, enum: [a, c] => breaking rust-variant-removed x
type: string, enum: [a] -> type: string, enum: [a, b] =>
type: string, default: a -> type: string => breaking rust-method-removed x
type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}] -> type: object, properties: {a: {type: string}, b: {type: string}} => breaking rust-method-removed x
type: object, properties: {a: {type: string}, b: {type: string}} -> type: object, required: [b], properties: {b: {type: string}} => breaking rust-field-removed x.a, breaking rust-field-required x.b
type: object, required: [a], properties: {a: {type: string}} -> type: object, properties: {a: {type: string}} => breaking rust-field-optional x.a",
        true,
    );
}

#[test]
fn a_type_that_stops_being_shared() {
    let door = |more: &str| {
        let lock = |more| object(&format!("code: {{type: string}}{more}"));
        crd(
            "Door",
            &format!(
                "back: {}, front: {}, side: {}",
                lock(more),
                lock(""),
                lock("")
            ),
        )
    };
    let folder = pair(&door(""), &door(", timer: {type: integer}"));
    assert_eq!(
        findings(&folder, true),
        "breaking rust-type-split spec.back"
    );
    let text = folder.run(DIFF).out;
    assert!(
        text.contains("`v1::door::Back` is no longer the same type as `v1::door::Front`"),
        "{text}"
    );
}

#[test]
fn a_type_that_two_versions_stop_sharing_concerns_only_a_project_with_both() {
    let with_v2 = |fields: &str| {
        let schema = object(&format!("spec: {}", object(fields)));
        let version =
            format!("    - {{name: v2, served: true, schema: {{openAPIV3Schema: {schema}}}}}\n");
        crd("Widget", "a: {type: string}") + &version
    };
    let folder = pair(
        &with_v2("a: {type: string}"),
        &with_v2("a: {type: string}, b: {type: string}"),
    );
    assert_eq!(findings(&folder, true), "breaking rust-type-split spec");
    folder.put("crd2rs.toml", "versions = ['v2']");
    assert_eq!(findings(&folder, true), "");
}

#[test]
fn a_name_moves_only_without_a_lock() {
    let front = format!(
        "front: {}",
        object(&format!("lock: {}", object("code: {type: string}")))
    );
    let newer = format!("{front}, lock: {}", object("timer: {type: integer}"));
    let folder = pair(&crd("Door", &front), &crd("Door", &newer));
    assert_eq!(
        findings(&folder, true),
        "notice rust-name-moved spec.front.lock"
    );
    folder.put("crd2rs.toml", "").succeed("gen old.yaml");
    let before = folder.tree("");
    assert_eq!(findings(&folder, true), "");
    assert_eq!(folder.tree(""), before);
}

#[test]
fn changes_to_kinds_and_versions() {
    let with_status = widget().replace(
        "storage: true",
        "storage: true\n      subresources: {status: {}}",
    );
    let deprecated = widget().replace("storage: true", "storage: true\n      deprecated: true");
    for (old, new, expected) in [
        (
            widget(),
            crd("Anvil", ""),
            "breaking kind-removed, safe kind-added",
        ),
        (
            widget(),
            widget().replace("Namespaced", "Cluster"),
            "breaking scope-changed",
        ),
        (
            widget(),
            widget().replace("widgets", "widgetry"),
            "breaking plural-changed",
        ),
        (
            widget(),
            widget().replace("served: true", "served: false"),
            "breaking version-removed, notice no-version-served",
        ),
        (widget(), deprecated, "notice version-deprecated"),
        (
            with_status.clone(),
            widget(),
            "breaking status-subresource-removed",
        ),
        (widget(), with_status, "notice status-subresource-added"),
        (
            widget(),
            widget().replace("name: v1", "name: v2"),
            "breaking stored-version-removed, breaking version-removed, notice storage-changed, safe version-added",
        ),
    ] {
        assert_eq!(findings(&pair(&old, &new), false), expected);
    }
}

#[test]
fn equal_inputs_print_nothing() {
    let folder = pair(&widget(), &widget().replace('\n', "\r\n"));
    for format in ["text", "json", "markdown"] {
        assert_eq!(folder.succeed(&format!("{DIFF} --format {format}")).out, "");
    }
}

/// One shape changes in two places.
fn kettles() -> Folder {
    let kettle = |port: &str, more: &str| {
        let port = format!("{{type: integer{port}}}");
        crd("Kettle", &format!("inlet: {port}, outlet: {port}, {more}"))
    };
    let new = kettle(
        ", maximum: 9",
        "mode: {type: string, default: '<b>`a`\\e*'}, lid: {type: boolean}",
    );
    pair(
        &kettle("", "mode: {type: string}"),
        &new.replace('\'', "\""),
    )
}

#[test]
fn each_format() {
    let print = |format| kettles().run(&format!("{DIFF} --format {format}")).out;
    insta::assert_snapshot!(print("text"), @r#"
    Breaking

      maximum-added: `maximum` is now 9
        example.com/v1 Kettle spec.inlet
        example.com/v1 Kettle spec.outlet
        example: {"apiVersion":"example.com/v1","kind":"Kettle","metadata":{"name":"example"},"spec":{"inlet":10}}

    Notices

      default-added: `mode` now has the default `` "<b>`a`\u001b*" ``
        example.com/v1 Kettle spec.mode

    Safe

      field-added: `lid` is new
        example.com/v1 Kettle spec.lid

    1 breaking, 1 notice, 1 safe
    "#);
    insta::assert_snapshot!(print("markdown"), @r#"
    ## CRD changes: 1 breaking, 1 notice, 1 safe

    ### Breaking

    - **maximum-added**: `maximum` is now 9
      - `example.com/v1 Kettle spec.inlet`
      - `example.com/v1 Kettle spec.outlet`
      - Example: `{"apiVersion":"example.com/v1","kind":"Kettle","metadata":{"name":"example"},"spec":{"inlet":10}}`

    ### Notices

    - **default-added**: \`mode\` now has the default \`\` "\<b>\`a\`\\u001b*" \`\`
      - `example.com/v1 Kettle spec.mode`

    <details><summary>Safe</summary>

    - **field-added**: `lid` is new
      - `example.com/v1 Kettle spec.lid`

    </details>
    "#);
    insta::assert_snapshot!(print("json").lines().next().unwrap(), @r#"{"group":"example.com","kind":"Kettle","version":"v1","path":"spec.inlet","change":"maximum-added","level":"breaking","message":"`maximum` is now 9","example":{"apiVersion":"example.com/v1","kind":"Kettle","metadata":{"name":"example"},"spec":{"inlet":10}}}"#);
}

#[test]
fn manifests_that_only_the_new_crd_refuses() {
    let kettle = |name, spec| {
        format!(
            "---\napiVersion: example.com/v1\nkind: Kettle\nmetadata: {{name: {name}}}\nspec:\n  {spec}\n"
        )
    };
    let objects = [
        kettle("fine", "inlet: 9"),
        kettle("wide", "inlet: 10"),
        kettle("wrong", "spout: 1"),
    ];
    let folder = kettles();
    folder.put("deploy/all.yaml", objects.concat());
    let out = folder
        .run(&format!("{DIFF} --manifests deploy --format json"))
        .out;
    let refused = out.lines().filter(|line| line.contains("manifest-refused"));
    insta::assert_snapshot!(Vec::from_iter(refused).join("\n"), @r#"{"group":"example.com","kind":"Kettle","version":"v1","path":"spec.inlet","change":"manifest-refused","level":"breaking","message":"Kettle wide would be refused: must be at most 9, not 10","file":"deploy/all.yaml","line":12}"#);
}

#[test]
fn bad_input_is_named() {
    let folder = pair(&widget(), "a: [");
    insta::assert_snapshot!(folder.fail(1, DIFF), @r"error: new.yaml:1: cannot be read as YAML or JSON: a `[` or `{` is not closed, or lacks a value");
    insta::assert_snapshot!(folder.fail(1, "diff old.yaml old.yaml --manifests new.yaml"), @r"error: new.yaml:1: cannot be read as YAML or JSON: a `[` or `{` is not closed, or lacks a value");
    insta::assert_snapshot!(folder.fail(2, "diff - -"), @r"error: standard input can hold only one of the inputs; put the others in files");
}

#[test]
fn a_new_version_is_compared_with_the_stored_one_unless_a_webhook_converts() {
    let old = crd("Widget", "a: {type: string}");
    let with_v2 = |fields: &str| {
        let schema = object(&format!("spec: {}", object(fields)));
        format!("{old}    - {{name: v2, served: true, schema: {{openAPIV3Schema: {schema}}}}}\n")
    };
    let diverging = with_v2("a: {type: string, maxLength: 3}, b: {type: string}");
    let text = pair(&old, &diverging).run(DIFF).out;
    for expected in [
        "to the storage version, which lacks or narrows `spec.b`",
        "stored objects to this version, which lacks or narrows `spec.a`",
    ] {
        assert!(text.contains(expected), "{text}");
    }
    let converted = diverging + "  conversion: {strategy: Webhook}\n";
    for new in [with_v2("a: {type: string}"), converted] {
        let found = findings(&pair(&old, &new), false);
        assert!(
            found.contains("version-added") && !found.contains("diverge"),
            "{found}"
        );
    }
}
