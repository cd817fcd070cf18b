//! A registration as the engine's request.

use std::time::Duration;

use super::messages::{self, AliasSpec, ReadRequest, RegisterRequest, Timeouts, Urns};
use super::values;
use crate::pulumi::{Alias, lifecycle::RecordedOptions, monitor::Registration, property::Property};

pub(super) fn register(mut resource: Registration, stack_urn: &str) -> RegisterRequest {
    let provider = provider(&resource);
    let (provider, providers) = match provider {
        Some(provider) if resource.is_component => {
            (None, [("kubernetes".to_owned(), provider)].into())
        }
        provider => (provider, [].into()),
    };
    // Given no entry at all, the engine has each field depend on everything.
    let mut property_dependencies = std::collections::BTreeMap::new();
    if let Property::Object(fields) = &resource.inputs {
        for key in fields.keys() {
            let urns = resource
                .property_dependencies
                .remove(key)
                .into_iter()
                .flatten()
                .collect();
            property_dependencies.insert(key.clone(), Urns { urns });
        }
    }
    let options = resource.options;
    RegisterRequest {
        type_token: resource.type_token,
        name: resource.name,
        parent: resource.parent.unwrap_or_else(|| stack_urn.to_owned()),
        custom: !resource.is_component,
        object: Some(values::encode(resource.inputs)),
        dependencies: Vec::from_iter(resource.dependencies),
        property_dependencies,
        provider: provider.unwrap_or_default(),
        providers,
        additional_secret_outputs: resource.secret_outputs,
        timeouts: timeouts(&options),
        protect: options.protect,
        delete_before_replace: options.delete_before_replace.unwrap_or_default(),
        delete_before_replace_defined: options.delete_before_replace.is_some(),
        version: options.version.unwrap_or_default(),
        ignore_changes: options.ignore_changes,
        import_id: options.import.unwrap_or_default(),
        retain_on_delete: options.retain_on_delete,
        aliases: options.aliases.into_iter().map(alias).collect(),
        ..capabilities()
    }
}

pub(super) fn stack(project: &str, stack: &str) -> RegisterRequest {
    RegisterRequest {
        type_token: "pulumi:pulumi:Stack".to_owned(),
        name: format!("{project}-{stack}"),
        object: Some(Default::default()),
        ..capabilities()
    }
}

fn capabilities() -> RegisterRequest {
    RegisterRequest {
        accept_secrets: true,
        accept_resources: true,
        supports_partial_values: true,
        supports_result_reporting: true,
        ..Default::default()
    }
}

pub(super) fn read(resource: Registration, id: &Property, stack_urn: &str) -> ReadRequest {
    ReadRequest {
        id: id_text(id),
        provider: provider(&resource).unwrap_or_default(),
        type_token: resource.type_token,
        name: resource.name,
        parent: resource.parent.unwrap_or_else(|| stack_urn.to_owned()),
        properties: Some(values::encode(resource.inputs)),
        dependencies: Vec::from_iter(resource.dependencies),
        version: resource.options.version.unwrap_or_default(),
        additional_secret_outputs: resource.secret_outputs,
        accept_secrets: true,
        accept_resources: true,
    }
}

fn provider(resource: &Registration) -> Option<String> {
    let (urn, id) = resource.provider.as_ref()?;
    Some(format!("{urn}::{}", id_text(id)))
}

fn id_text(id: &Property) -> String {
    id.to_json().as_str().unwrap_or(values::UNKNOWN).to_owned()
}

fn timeouts(options: &RecordedOptions) -> Option<Timeouts> {
    let text = |timeout: Duration| format!("{}s", timeout.as_secs_f64());
    let [create, update, delete] = [
        options.create_timeout,
        options.update_timeout,
        options.delete_timeout,
    ]
    .map(|timeout| timeout.map(text).unwrap_or_default());
    Some(Timeouts {
        create,
        update,
        delete,
    })
    .filter(|timeouts| *timeouts != Timeouts::default())
}

fn alias(alias: Alias) -> messages::Alias {
    // An empty parent means the present one.
    let same = AliasSpec {
        parent_urn: Some(String::new()),
        ..Default::default()
    };
    let spec = match alias {
        Alias::Urn(urn) => {
            return messages::Alias {
                urn: Some(urn),
                spec: None,
            };
        }
        Alias::Name(name) => AliasSpec { name, ..same },
        Alias::Type(type_token) => AliasSpec { type_token, ..same },
        Alias::Parent(urn) => AliasSpec {
            parent_urn: Some(urn),
            ..same
        },
        Alias::NoParent => AliasSpec {
            parent_urn: None,
            no_parent: Some(true),
            ..same
        },
    };
    messages::Alias {
        urn: None,
        spec: Some(spec),
    }
}
