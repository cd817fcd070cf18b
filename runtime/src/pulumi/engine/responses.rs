//! The engine's answer as a resource's state.

use super::messages::{ReadResponse, RegisterResponse};
use super::values;
use crate::pulumi::{Error, monitor::Response, property::Property};

pub(super) fn registered(response: RegisterResponse) -> Result<Response, Error> {
    // Dependents of a failed step still register, so that the engine skips and keeps them.
    let properties = match response.result != 0 || response.unknown {
        true => Property::Unknown,
        false => values::decode(response.object.unwrap_or_default())?,
    };
    let id = match response.id.is_empty() {
        true => Property::Unknown,
        false => values::decode_text(response.id),
    };
    Ok(Response {
        urn: response.urn,
        id,
        properties,
    })
}

pub(super) fn read(response: ReadResponse, asked: Property) -> Result<Response, Error> {
    let is_resolved = !response.id.is_empty() && !asked.has_unknown();
    let answer = registered(RegisterResponse {
        urn: response.urn,
        id: response.id,
        object: response.object,
        result: response.result,
        unknown: response.unknown || asked.has_unknown(),
    })?;
    let id = match is_resolved {
        true => answer.id.secret_if(asked.has_secret()),
        false => asked,
    };
    Ok(Response { id, ..answer })
}

#[cfg(test)]
mod tests {
    use prost::Message;

    use super::*;

    #[test]
    fn a_read_may_fail_be_unknown_or_resolve_its_id() {
        let text = |text: &str| Property::String(text.to_owned());
        let nothing = Property::Object([].into());
        // Fields 3, 4 and 5 on the wire.
        for (bytes, id, properties) in [
            (&b""[..], "web", &nothing),
            (b"\x18\x01", "web", &Property::Unknown),
            (b"\x20\x01", "web", &Property::Unknown),
            (b"\x2a\x08shop/web", "shop/web", &nothing),
        ] {
            let response = read(ReadResponse::decode(bytes).unwrap(), text("web")).unwrap();
            assert_eq!((response.id, &response.properties), (text(id), properties));
        }
    }
}
