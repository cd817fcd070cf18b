//! The provider's answers.

use crd2rs_schema::terraform as names;

use super::advertise::{self, Detail};
use super::block::Block;
use super::convert::Spelling;
use super::draft::Draft;
use super::kind::ServedKind;
use super::messages;
use super::messages::{
    ConfigRequest, Diagnostic, DiagnosticsResponse, DynamicValue, MetadataResponse, ReadResponse,
    SchemaResponse, TypeName,
};
use super::served::Provider;
use crate::yaml;

pub(super) fn metadata(provider: &Provider) -> MetadataResponse {
    let names = |names: Vec<&String>| {
        names
            .into_iter()
            .map(|name| TypeName { name: name.clone() })
            .collect()
    };
    let schema = schema(provider);
    MetadataResponse {
        data_sources: names(schema.data_sources.keys().collect()),
        resources: names(schema.resources.keys().collect()),
        capabilities: schema.capabilities,
        diagnostics: schema.diagnostics,
    }
}

pub(super) fn schema(provider: &Provider) -> SchemaResponse {
    let mut response = SchemaResponse::default();
    let offline = "Forbids any connection to a cluster. Data sources never make one.";
    response
        .provider
        .block
        .attributes
        .push(messages::Attribute::optional("offline", "bool", offline));
    response.diagnostics = provider.faults.clone();
    #[cfg(feature = "terraform-resources")]
    if let Some(resources) = provider.managed() {
        resources.advertise(&mut response);
    }
    let room = advertise::MAX_BYTES.saturating_sub(prost::Message::encoded_len(&response));
    let kinds = provider.kinds.iter();
    response.data_sources = if provider.strict {
        let block = |kind: &ServedKind| advertise::block(&kind.outline(), Detail::TopLevelOnly);
        kinds
            .map(|(name, kind)| {
                (
                    name.clone(),
                    messages::Schema {
                        version: 0,
                        block: block(kind),
                    },
                )
            })
            .collect()
    } else {
        let schemas: Vec<_> = kinds
            .map(|(name, kind)| (&**name, kind.data_source_schema()))
            .collect();
        advertise::all(&schemas, room)
    };
    for (name, schema) in &mut response.data_sources {
        advertise::mark_sensitive(&mut schema.block, &provider.kinds[name]);
    }
    response
}

pub(super) fn validate(provider: &Provider, request: &ConfigRequest) -> DiagnosticsResponse {
    let findings = draft(provider, request).map(|(_, draft)| draft.check(None));
    DiagnosticsResponse {
        diagnostics: findings.map_or_else(
            |error| vec![error],
            |findings| [findings.errors, findings.warnings].concat(),
        ),
    }
}

pub(super) fn read(provider: &Provider, request: &ConfigRequest) -> ReadResponse {
    match state(provider, request) {
        Ok(state) => ReadResponse {
            state: Some(state),
            ..ReadResponse::default()
        },
        Err(diagnostics) => ReadResponse {
            diagnostics,
            ..ReadResponse::default()
        },
    }
}

/// The configuration as it came, with `yaml` set. Validation has already shown the warnings.
fn state(provider: &Provider, request: &ConfigRequest) -> Result<DynamicValue, Vec<Diagnostic>> {
    let (config, draft) = draft(provider, request).map_err(|error| [error])?;
    let errors = draft.check(None).errors;
    let yaml = yaml::to_string(&draft.finish(errors)?)
        .map_err(|cause| [Diagnostic::error("Unwritable manifest", cause)])?;
    Ok(Block::write(Some(config.with(names::YAML, yaml))))
}

fn draft<'a>(
    provider: &'a Provider,
    request: &ConfigRequest,
) -> Result<(Block, Draft<'a>), Diagnostic> {
    let name = &request.type_name;
    let unknown = || {
        Diagnostic::error(
            "Unknown data source",
            format!("This provider has no {name:?}."),
        )
    };
    let kind = provider.kinds.get(name).ok_or_else(unknown)?;
    let config = Block::new(&request.config)?;
    let draft = Draft::new(
        kind,
        kind.data_source_schema(),
        config.values(|_| true)?,
        Spelling::Attributes,
    );
    Ok((config, draft))
}

#[cfg(test)]
mod tests;
