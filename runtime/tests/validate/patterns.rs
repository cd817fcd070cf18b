//! Patterns mean what they mean to Go.

use crd2rs_runtime::validate::Reason;
use serde_json::json;

use crate::support::{causes, validator, widget};

/// A pattern, a text that it matches, and a text that it does not.
const CASES: &[(&str, &str, &str)] = &[
    ("b", "abc", "ac"),
    ("^a$", "a", "a\n"),
    (r"^\d$", "1", "٣"),
    (r"^\w$", "_", "é"),
    (r"^\s$", "\x0C", "\x0B"),
    (r"^[\W]$", "é", "a"),
    (r"a\b", "aé", "ab"),
    (r"a\B", "ab", "aé"),
    (r"^[\d-_]+$", "1-_", "A"),
    (r"^[^\0]$", "0", "\0"),
    (r"^\101\x42\x{43}$", "ABC", "101"),
    ("^[a[]+$", "a[", "]"),
    ("^[]a-]+$", "]-a", "b"),
    ("^[a&&b~~]+$", "a&b~", "c"),
    ("^[+--]$", ",", "a"),
    ("^[[:^alpha:]]$", "é", "a"),
    (r"^\p{Greek}\P{^Lu}$", "αA", "αa"),
    ("^{a}b{,2}c{01}$", "{a}b{,2}c{01}", "abc"),
    ("^a{2,3}$", "aaa", "a"),
    (r"^\<\_\>$", "<_>", "_"),
    (r"^\Q.*\E+$", ".**", "a"),
    ("^(a(?i)b)c$", "aBc", "aBC"),
    ("(?ms)^a.b$", "x\na\nb\ny", "xa\nb"),
    ("^(?P<n>a)(?P<n>b)$", "ab", "a"),
    (r"^[^\x{D800}-\x{DFFF}]$", "a", ""),
];

#[test]
fn patterns_have_gos_syntax_and_meaning() {
    for (pattern, matching, other) in CASES {
        let validator = validator(&json!({"type": "string", "pattern": pattern}));
        let check = |text| validator.validate(&widget(&json!(text)));
        assert_eq!(check(matching), Ok(Default::default()), "{pattern}");
        assert_eq!(causes(check(other)), "spec Invalid", "{pattern}");
    }
}

#[test]
fn a_pattern_that_cannot_be_used_warns_and_never_refuses() {
    for pattern in [
        "(?=a)",
        r"(a)\1",
        "a**",
        "[a",
        "a{1001}",
        r"\p{Unheard}",
        "(?x)a",
    ] {
        let branch = json!({"pattern": pattern});
        for schema in [
            json!({"not": branch}),
            json!({"oneOf": [branch, {}]}),
            branch,
        ] {
            let warnings = validator(&schema).validate(&widget(&json!("b"))).unwrap();
            assert_eq!(warnings.len(), 1, "{schema}");
            assert_eq!(warnings[0].reason(), Reason::NotChecked);
            assert!(warnings[0].message().contains(pattern));
        }
    }
}
