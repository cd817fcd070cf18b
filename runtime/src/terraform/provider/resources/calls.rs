//! The answers to the calls about resources.

use std::collections::BTreeMap;

use crd2rs_schema::terraform as names;
use serde_json::value::RawValue;

use super::cluster::Cluster;
use super::crd::{self, Crds};
use super::messages::{
    ApplyRequest, ApplyResponse, ConfigureRequest, ImportRequest, ImportResponse, Imported,
    MoveRequest, PlanRequest, PlanResponse, RawState, ReadRequest, UpgradeRequest,
};
use super::object::Objects;
use super::resource::{Failure, Private, Resource, STATE_VERSION, State};
use super::settings::{self, Settings};
use crate::terraform::provider::block::Block;
use crate::terraform::provider::kind::Kind;
use crate::terraform::provider::messages::{
    AttributePath, Capabilities, ConfigRequest, Diagnostic, DiagnosticsResponse, DynamicValue,
    ReadResponse, Schema, SchemaResponse,
};

#[derive(Clone, Copy)]
pub(in crate::terraform::provider) struct Resources<'a> {
    /// By the names of their data sources.
    pub kinds: &'a BTreeMap<String, Kind>,
    pub cluster: &'a Cluster,
}

impl<'a> Resources<'a> {
    fn kind(self, name: &str) -> Option<&'a Kind> {
        self.kinds.get(&format!("{name}{}", names::DATA_SOURCE_END))
    }

    fn find(self, name: &str) -> Result<Box<dyn Resource + 'a>, Diagnostic> {
        let Self { kinds, cluster } = self;
        match self.kind(name) {
            _ if name == crd::TYPE_NAME => Ok(Box::new(Crds { kinds, cluster })),
            Some(kind) => Ok(Box::new(Objects { kind, cluster })),
            None => Err(Diagnostic::error(
                "Unknown resource",
                format!("This provider has no {name:?}."),
            )),
        }
    }

    pub fn advertise(self, response: &mut SchemaResponse) {
        response
            .provider
            .block
            .attributes
            .extend(settings::attributes());
        response.capabilities = Some(Capabilities {
            needs_no_schema_call: true,
            moves_state: true,
        });
        let of_kinds = self
            .kinds
            .keys()
            .filter_map(|name| name.strip_suffix(names::DATA_SOURCE_END));
        for name in of_kinds.chain([crd::TYPE_NAME]) {
            let schema = self.find(name).map(|resource| Schema {
                version: STATE_VERSION,
                block: resource.block(),
            });
            response
                .resources
                .extend(schema.map(|schema| (name.to_owned(), schema)));
        }
    }

    pub fn configure(self, call: &ConfigureRequest) -> DiagnosticsResponse {
        let settings = Block::new(&call.config).and_then(|block| Settings::read(&block));
        let configured = settings.map(|settings| self.cluster.configure(settings));
        DiagnosticsResponse {
            diagnostics: configured.err().into_iter().collect(),
        }
    }

    pub fn validate(self, call: &ConfigRequest) -> DiagnosticsResponse {
        let validate = || {
            self.find(&call.type_name)?
                .validate(&Block::new(&call.config)?)
        };
        DiagnosticsResponse {
            diagnostics: validate().unwrap_or_else(|failure| failure.errors),
        }
    }

    pub fn upgrade(self, call: &UpgradeRequest) -> ReadResponse {
        answer(
            self.fitted(&call.type_name, call.version, &call.state)
                .map(|state| (state, Vec::new())),
        )
    }

    /// For a `moved` block. The next read brings the fields to the new version.
    pub fn take_over(self, call: MoveRequest) -> ReadResponse {
        let stem = |kind: &Kind| names::resource(&kind.group, &kind.name, "");
        let version = self
            .kind(&call.type_name)
            .and_then(|kind| call.source_name.strip_prefix(&stem(kind)));
        if version.is_none_or(|version| version.contains('_')) {
            let detail = format!(
                "{} and {} are not versions of one kind.",
                call.source_name, call.type_name
            );
            return answer(Err(
                Diagnostic::error("Cannot move the resource", detail).into()
            ));
        }
        answer(
            self.fitted(&call.type_name, call.version, &call.state)
                .map(|state| (state, call.private)),
        )
    }

    /// A stored state with today's attributes. Those that hold fields are dynamic, so any content fits them.
    fn fitted(self, name: &str, version: i64, state: &RawState) -> Result<DynamicValue, Failure> {
        let unreadable = |cause: String| Diagnostic::error("Unreadable state", cause);
        if version > STATE_VERSION {
            return Err(unreadable(format!(
                "It has version {version}, which a newer crd2rs wrote. Upgrade crd2rs."
            ))
            .into());
        }
        // As text, since Terraform's numbers have more digits than a float.
        let stored: BTreeMap<String, &RawValue> =
            serde_json::from_slice(&state.json).map_err(|error| unreadable(error.to_string()))?;
        let attributes = self.find(name)?.block().attributes;
        let names = attributes.iter().map(|attribute| &attribute.name);
        let fitted: BTreeMap<_, _> = names.map(|name| (name, stored.get(name))).collect();
        let json = serde_json::to_vec(&fitted).map_err(|error| unreadable(error.to_string()))?;
        Ok(DynamicValue {
            json,
            msgpack: Vec::new(),
        })
    }

    pub fn import(self, call: ImportRequest) -> ImportResponse {
        let attributes = self
            .find(&call.type_name)
            .map_err(Failure::from)
            .and_then(|resource| {
                let empty = resource
                    .block()
                    .attributes
                    .into_iter()
                    .map(|attribute| attribute.name);
                let known = resource.import(&call.id)?;
                Ok(empty.fold(Block::default(), |block, name| {
                    block.with(&name, known.get(&name).clone())
                }))
            });
        match attributes {
            Ok(attributes) => ImportResponse {
                imported: vec![Imported {
                    type_name: call.type_name,
                    state: Block::write(Some(attributes)),
                    private: Vec::new(),
                }],
                diagnostics: Vec::new(),
            },
            Err(failure) => ImportResponse {
                imported: Vec::new(),
                diagnostics: failure.errors,
            },
        }
    }

    pub fn read(self, call: ReadRequest) -> ReadResponse {
        let read = || match state(&call.state, &call.private)? {
            // Until the provider's own settings are known, the state has to stand.
            Some(state) if self.cluster.is_configured() => self.find(&call.type_name)?.read(state),
            state => Ok(state),
        };
        answer(read().map(written))
    }

    pub fn plan(self, call: PlanRequest) -> PlanResponse {
        let plan = || {
            let prior = state(&call.prior, &call.private)?;
            let plan = |config| self.find(&call.type_name)?.plan(config, prior.as_ref());
            Block::read(&call.config)?.map(plan).transpose()
        };
        match plan() {
            Ok(plan) => PlanResponse {
                replaced: plan
                    .iter()
                    .filter_map(|plan| plan.replaces)
                    .map(AttributePath::of)
                    .collect(),
                planned: Some(Block::write(plan.map(|plan| plan.attributes))),
                private: call.private,
                diagnostics: Vec::new(),
            },
            Err(failure) => PlanResponse {
                diagnostics: failure.errors,
                ..PlanResponse::default()
            },
        }
    }

    pub fn apply(self, call: ApplyRequest) -> ApplyResponse {
        let apply = || {
            let (resource, prior) = (
                self.find(&call.type_name)?,
                state(&call.prior, &call.private)?,
            );
            match Block::read(&call.planned)? {
                Some(planned) => resource.apply(planned, prior.as_ref()).map(Some),
                None => prior
                    .map_or(Ok(()), |prior| resource.delete(&prior))
                    .map(|()| None),
            }
        };
        let ((state, private), diagnostics) = match apply() {
            Ok(state) => (written(state), Vec::new()),
            Err(Failure {
                errors,
                state: Some(state),
            }) => (written(Some(*state)), errors),
            Err(Failure {
                errors,
                state: None,
            }) => ((call.prior, call.private), errors),
        };
        ApplyResponse {
            state: Some(state),
            private,
            diagnostics,
        }
    }
}

fn state(attributes: &DynamicValue, private: &[u8]) -> Result<Option<State>, Diagnostic> {
    let private: Private = serde_json::from_slice(private).unwrap_or_default();
    Ok(Block::read(attributes)?.map(|attributes| State {
        attributes,
        private,
    }))
}

fn written(state: Option<State>) -> (DynamicValue, Vec<u8>) {
    let private = state
        .as_ref()
        .and_then(|state| serde_json::to_vec(&state.private).ok());
    (
        Block::write(state.map(|state| state.attributes)),
        private.unwrap_or_default(),
    )
}

fn answer(outcome: Result<(DynamicValue, Vec<u8>), Failure>) -> ReadResponse {
    match outcome {
        Ok((state, private)) => ReadResponse {
            state: Some(state),
            private,
            diagnostics: Vec::new(),
        },
        Err(failure) => ReadResponse {
            diagnostics: failure.errors,
            ..ReadResponse::default()
        },
    }
}
