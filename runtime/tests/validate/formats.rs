//! Each format, with the server's leniencies.

use serde_json::json;

use crate::format_cases::CASES;
use crate::support::{causes, validator, widget};

#[test]
fn formats_accept_what_the_server_accepts() {
    for (format, accepted, refused) in CASES {
        let validator = validator(&json!({"type": "string", "format": format}));
        for (texts, expected) in [(accepted, ""), (refused, "spec TypeInvalid")] {
            for text in *texts {
                assert_eq!(
                    causes(validator.validate(&widget(&json!(text)))),
                    expected,
                    "{format}: {text:?}"
                );
            }
        }
    }
}
