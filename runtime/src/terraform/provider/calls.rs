//! The provider's answers.

use crd2rs_schema::terraform as names;
use rmpv::Value as Packed;
use serde_json::Value;

use super::Provider;
use super::advertise::{self, Detail};
use super::cty::Cty;
use super::messages::{
    ConfigRequest, Diagnostic, DynamicValue, ERROR, MetadataResponse, ReadResponse, SchemaResponse,
    TypeName, ValidateResponse,
};
use super::source::{Checked, Source};

pub(super) fn metadata(provider: &Provider) -> MetadataResponse {
    MetadataResponse {
        data_sources: provider
            .sources
            .keys()
            .map(|name| TypeName { name: name.clone() })
            .collect(),
    }
}

pub(super) fn schema(provider: &Provider) -> SchemaResponse {
    let schemas: Vec<_> = provider
        .sources
        .iter()
        .map(|(name, source)| (&**name, source.schema()))
        .collect();
    let detail = if provider.strict {
        Detail::TopLevelOnly
    } else {
        Detail::Full
    };
    let conflict = |detail| Diagnostic::error("Two kinds have one data source name", detail);
    SchemaResponse {
        provider: Default::default(),
        data_sources: advertise::all(&schemas, detail, advertise::MAX_BYTES),
        diagnostics: provider.conflicts.iter().map(conflict).collect(),
    }
}

pub(super) fn validate(provider: &Provider, request: &ConfigRequest) -> ValidateResponse {
    let checked = check(provider, request).map(|(_, _, checked)| checked.diagnostics);
    ValidateResponse {
        diagnostics: checked.unwrap_or_else(|error| vec![error]),
    }
}

pub(super) fn read(provider: &Provider, request: &ConfigRequest) -> ReadResponse {
    match state(provider, request) {
        Ok(msgpack) => ReadResponse {
            state: Some(DynamicValue { msgpack }),
            diagnostics: Vec::new(),
        },
        Err(diagnostics) => ReadResponse {
            state: None,
            diagnostics,
        },
    }
}

/// The configuration as it came, with `yaml` set. Validation has already shown the warnings.
fn state(provider: &Provider, request: &ConfigRequest) -> Result<Vec<u8>, Vec<Diagnostic>> {
    let (
        source,
        mut config,
        Checked {
            mut diagnostics,
            manifest,
        },
    ) = check(provider, request).map_err(|error| [error])?;
    let (Some(manifest), Packed::Map(attributes)) = (manifest, &mut config) else {
        diagnostics.retain(|diagnostic| diagnostic.severity == ERROR);
        if diagnostics.is_empty() {
            diagnostics.push(
                source.error("The configuration cannot be read while it has unknown values."),
            );
        }
        return Err(diagnostics);
    };
    let yaml = source.render(manifest).map_err(|error| [error])?;
    attributes.retain(|(name, _)| name.as_str() != Some(names::YAML));
    attributes.push((names::YAML.into(), yaml.into()));
    let mut state = Vec::new();
    rmpv::encode::write_value(&mut state, &config).map_err(|error| [source.error(error)])?;
    Ok(state)
}

fn check<'a>(
    provider: &'a Provider,
    request: &ConfigRequest,
) -> Result<(&'a Source, Packed, Checked), Diagnostic> {
    let name = &request.type_name;
    let unknown = || {
        Diagnostic::error(
            "Unknown data source",
            format!("This provider has no {name:?}."),
        )
    };
    let source = provider.sources.get(name).ok_or_else(unknown)?;
    let unreadable = |cause: String| Diagnostic::error("Unreadable configuration", cause);
    let packed = rmpv::decode::read_value(&mut &*request.config.msgpack)
        .map_err(|error| unreadable(error.to_string()))?;
    let config = Cty::new(&packed, &Value::Null)
        .ok_or_else(|| unreadable("It is not a Terraform value.".into()))?;
    let checked = source.check(config);
    Ok((source, packed, checked))
}

#[cfg(test)]
mod tests;
