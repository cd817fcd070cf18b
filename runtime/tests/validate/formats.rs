//! Each format, with the server's leniencies.

use serde_json::json;

use crate::support::{causes, validator, widget};

/// A format, the texts that it accepts, and the texts that it refuses.
const CASES: &[(&str, &[&str], &[&str])] = &[
    ("bsonobjectid", &["507f1f77bcf86cd799439011"], &["507f"]),
    (
        "byte",
        &["aGk=", "aA==", "abcd"],
        &["", "aGk", "a===", "a-_b"],
    ),
    (
        "cidr",
        &["010.0.0.1/032", "::1/128"],
        &["10.0.0.0", "10.0.0.0/33"],
    ),
    (
        "creditcard",
        &["4111 1111 1111 1111", "378282246310005"],
        &["4111111111111112", "0"],
    ),
    ("date", &["2024-02-29"], &["1900-02-29", "2024-1-01"]),
    (
        "date-time",
        &["2024-01-01t10:00:00.5+99:00", "2024-01-01T10:00:00Z"],
        &["2024-01-01T10:00:00", "2024-01-01T23:59:60Z"],
    ),
    (
        "duration",
        &["0", "-1.5h30m", "1.s", "3 days", "P1D"],
        &["", "1", "1y"],
    ),
    (
        "email",
        &["a@b", "A B <a@b>", "\"a b\"@c (d)", "g: a@b;"],
        &["a", "a..b@c", "a@b, c@d"],
    ),
    ("hexcolor", &["#fff", "A0b1c2"], &["#ffff"]),
    (
        "hostname",
        &["localhost", "a-b", "my-host.é.fr"],
        &["my-host", "a.b1", "a.com."],
    ),
    (
        "ipv4",
        &["01.2.3.4", "::1.2.3.4"],
        &["1.2.3", "1.2.3.256", "::1"],
    ),
    (
        "ipv6",
        &["::1", "::ffff:1.2.3.4"],
        &["1.2.3.4", "fe80::1%eth0"],
    ),
    ("isbn", &["0321751043", "978-0321751041"], &["0321751044"]),
    ("isbn10", &["080442957X"], &["9780321751041"]),
    ("isbn13", &["9780321751041"], &["9780321751042"]),
    (
        "mac",
        &["00:00:5e:00:53:01", "0000.5e00.5301"],
        &["00:00-5e:00:53:01", "00005e005301"],
    ),
    (
        "rgbcolor",
        &["rgb(0, 25,255)"],
        &["rgb(0,0,256)", "rgb(00,0,0)"],
    ),
    ("ssn", &["123-45 6789"], &["123456789"]),
    (
        "uri",
        &["https://u:p@a:80/b c?%", "/a", "a:b", "http://[::1%25e]:1"],
        &["", "a/b", "http://a b", "http://a:b", "/%zz", "http://a#b"],
    ),
    (
        "uuid",
        &["123E4567e89b12d3-a456-426614174000"],
        &["123e4567"],
    ),
    (
        "uuid3",
        &["123e4567-e89b-32d3-0456-426614174000"],
        &["123e4567-e89b-42d3-a456-426614174000"],
    ),
    (
        "uuid4",
        &["123e4567-e89b-42d3-a456-426614174000"],
        &["123e4567-e89b-42d3-0456-426614174000"],
    ),
    (
        "uuid5",
        &["123e4567-e89b-52d3-a456-426614174000"],
        &["123e4567-e89b-42d3-a456-426614174000"],
    ),
    ("password", &[""], &[]),
    ("k8s-short-name", &["Not checked"], &[]),
    ("uri-reference", &["%"], &[]),
];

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
