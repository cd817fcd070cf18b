//! The string formats that the API server checks. It ignores every other format.

mod codes;
mod email;
mod network;
mod uri;

use crd2rs_schema::time;

use crd2rs_schema::{Schema, Type, duration, names};

use crate::validate::Kubernetes;

#[cfg(feature = "built-in")]
pub(super) use network::{is_cidr, lenient_ip};

/// From this version on, a format counts only on the type that it is for, and numbers have formats.
const TYPED_FORMATS: u32 = 36;

pub(super) struct Format {
    name: &'static str,
    /// Completes "... is not".
    pub(super) description: &'static str,
    pub(super) accepts: fn(&str) -> bool,
}

impl Format {
    /// The format with this name, among those that every version of Kubernetes has.
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.name == name)
    }

    pub(super) fn of(schema: Schema, kubernetes: Kubernetes) -> Option<&'static Self> {
        // Dashes in a format's name do not count: `date-time` is `datetime`.
        let name = schema.format()?.replace('-', "");
        let is_text = matches!(schema.ty(), None | Some(Type::String | Type::IntOrString));
        let mut newer = NAME_FORMATS
            .iter()
            .filter(|_| kubernetes.offers_what_came_in(34));
        match name.as_str() {
            _ if !is_text && kubernetes.is_at_least(TYPED_FORMATS) => None,
            "byte" if schema.takes_empty() => Some(&GO_BYTES),
            name => Self::named(name).or_else(|| newer.find(|format| format.name == name)),
        }
    }
}

/// A number that has to fit 32 bits.
#[derive(Clone, Copy)]
pub(super) enum Width {
    Int32,
    Float,
}

impl Width {
    pub(super) fn of(schema: Schema, kubernetes: Kubernetes) -> Option<Self> {
        match (schema.format()?, schema.ty()?) {
            _ if !kubernetes.is_at_least(TYPED_FORMATS) => None,
            ("int32", Type::Integer) => Some(Self::Int32),
            ("float", Type::Number) => Some(Self::Float),
            _ => None,
        }
    }

    pub(super) fn holds(self, number: f64) -> bool {
        match self {
            Self::Int32 => (i32::MIN.into()..=i32::MAX.into()).contains(&number),
            Self::Float => (number as f32).is_finite(),
        }
    }
}

/// The bytes of a built-in kind, which Go decodes across line breaks.
pub(super) static GO_BYTES: Format = format("byte", "base64", |text| {
    let text = text.replace(['\r', '\n'], "");
    text.is_empty() || codes::is_base64(&text)
});

static NAME_FORMATS: &[Format] = &[
    format("k8slongname", "a lowercase DNS name", |text| {
        names::subdomain(text).is_none()
    }),
    format("k8sshortname", "a lowercase DNS label", |text| {
        names::dns_label(text).is_none()
    }),
];

const fn format(
    name: &'static str,
    description: &'static str,
    accepts: fn(&str) -> bool,
) -> Format {
    Format {
        name,
        description,
        accepts,
    }
}

static FORMATS: &[Format] = &[
    format("bsonobjectid", "a BSON object ID", |text| {
        codes::is_hex(text, 24)
    }),
    format("byte", "base64", codes::is_base64),
    format("cidr", "a CIDR range", network::is_cidr),
    format("creditcard", "a credit card number", codes::is_credit_card),
    format("date", "a date such as 2006-01-02", time::is_date),
    format(
        "datetime",
        "a time such as 2006-01-02T15:04:05Z",
        time::is_date_time,
    ),
    format("duration", "a duration such as 1h30m", |text| {
        duration::parse_field(text).is_some()
    }),
    format("email", "an email address", email::is_address),
    format("hexcolor", "a color such as #ff8800", codes::is_hex_color),
    format("hostname", "a host name", network::is_hostname),
    format("ipv4", "an IPv4 address", network::is_ipv4),
    format("ipv6", "an IPv6 address", network::is_ipv6),
    format("isbn", "an ISBN", |text| {
        codes::is_isbn10(text) || codes::is_isbn13(text)
    }),
    format("isbn10", "an ISBN-10", codes::is_isbn10),
    format("isbn13", "an ISBN-13", codes::is_isbn13),
    format("mac", "a MAC address", network::is_mac),
    format("password", "a password", |_| true),
    format(
        "rgbcolor",
        "a color such as rgb(255,136,0)",
        codes::is_rgb_color,
    ),
    format("ssn", "a US social security number", codes::is_ssn),
    format("uri", "an absolute URI or path", uri::is_request_uri),
    format("uuid", "a UUID", |text| codes::is_uuid(text, None)),
    format("uuid3", "a version 3 UUID", |text| {
        codes::is_uuid(text, Some('3'))
    }),
    format("uuid4", "a version 4 UUID", |text| {
        codes::is_uuid(text, Some('4'))
    }),
    format("uuid5", "a version 5 UUID", |text| {
        codes::is_uuid(text, Some('5'))
    }),
];
