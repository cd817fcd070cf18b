//! The answers to the calls about resources.

use std::collections::BTreeMap;

use crd2rs_schema::terraform as names;
use serde_json::value::RawValue;

use super::catalogue::Catalogue;
use super::cluster::Cluster;
use super::crd::{self, Crds};
use super::foreign::{self, Foreign};
use super::lifecycle::Lifecycle;
use super::manifest::{self, Manifests};
use super::messages::{
    ApplyRequest, ApplyResponse, ConfigureRequest, ImportRequest, ImportResponse, Imported,
    MoveRequest, PlanRequest, PlanResponse, RawState, ReadRequest, UpgradeRequest,
};
use super::object::Objects;
use super::private::Private;
use super::resource::{Breaks, Call, Failure, Resource, STATE_VERSION, State};
use super::settings::{self, Settings};
use super::shape::Shape;
use super::warnings;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::convert::Spelling;
use crate::terraform::provider::kind::ServedKind;
use crate::terraform::provider::messages::{
    Attribute, AttributePath, Capabilities, ConfigRequest, Diagnostic, DiagnosticsResponse,
    DynamicValue, ReadResponse, Schema, SchemaResponse,
};

#[derive(Clone, Copy)]
pub(in crate::terraform::provider) struct Resources<'a> {
    pub catalogue: Catalogue<'a>,
    pub cluster: &'a Cluster,
    pub breaks: Option<Breaks>,
}

impl<'a> Resources<'a> {
    fn find<'c>(self, name: &str, call: &'c Call<'c>) -> Result<Lifecycle<'c>, Diagnostic>
    where
        'a: 'c,
    {
        let catalogue = self.catalogue;
        let resource: Box<dyn Resource> = match catalogue.resource(name) {
            _ if name == crd::TYPE_NAME => Box::new(Crds {
                kinds: catalogue.kinds,
                call,
            }),
            _ if name == manifest::TYPE_NAME => Box::new(Manifests { catalogue, call }),
            Some(kind) => Box::new(Objects {
                shape: Shape(kind, Spelling::Attributes),
                call,
            }),
            None => {
                return Err(Diagnostic::error(
                    "Unknown resource",
                    format!("This provider has no {name:?}."),
                ));
            }
        };
        Ok(Lifecycle { resource, call })
    }

    /// The outcome of `work` on a type of resource, with its errors and its warnings.
    fn with<T>(
        self,
        name: &str,
        work: impl FnOnce(&Lifecycle) -> Result<T, Failure>,
    ) -> (Result<T, Option<Box<State>>>, Vec<Diagnostic>) {
        let call = Call::new(self.cluster, self.breaks);
        let (outcome, warnings) = warnings::during(|| work(&self.find(name, &call)?));
        call.warn(warnings);
        match outcome {
            Ok(done) => (Ok(done), call.diagnostics(Vec::new())),
            Err(Failure { errors, state }) => (Err(state), call.diagnostics(errors)),
        }
    }

    pub fn advertise(self, response: &mut SchemaResponse) {
        settings::add_to(&mut response.provider.block);
        response.capabilities = Some(Capabilities {
            needs_no_schema_call: true,
            moves_state: true,
        });
        let of_kinds = self
            .catalogue
            .kinds
            .keys()
            .filter_map(|name| name.strip_suffix(names::DATA_SOURCE_END));
        for name in of_kinds.chain([crd::TYPE_NAME, manifest::TYPE_NAME]) {
            let (block, _) = self.with(name, |it| Ok(it.resource.block()));
            let schema = block.map(|block| {
                (
                    name.to_owned(),
                    Schema {
                        version: STATE_VERSION,
                        block,
                    },
                )
            });
            response.resources.extend(schema.ok());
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
        let (errors, others) = self.with(&call.type_name, |it| {
            it.resource.validate(&Block::new(&call.config)?)
        });
        DiagnosticsResponse {
            diagnostics: [errors.unwrap_or_default(), others].concat(),
        }
    }

    pub fn upgrade(self, call: &UpgradeRequest) -> ReadResponse {
        self.answer(&call.type_name, |it| {
            Ok((
                fitted(&*it.resource, call.version, &call.state)?,
                Vec::new(),
            ))
        })
    }

    /// For a `moved` block. The next read brings the fields to the new version.
    pub fn take_over(self, call: MoveRequest) -> ReadResponse {
        if call.source_name == foreign::TYPE_NAME {
            return self.answer(&call.type_name, |it| {
                Ok(written(Some(it.adopt(&Foreign::read(&call.state.json)?)?)))
            });
        }
        let stem = |kind: &ServedKind| names::resource(kind.group(), kind.kind(), "");
        let version = self
            .catalogue
            .resource(&call.type_name)
            .and_then(|kind| call.source_name.strip_prefix(&stem(kind)));
        self.answer(&call.type_name, |it| {
            if version.is_none_or(|version| version.contains('_')) {
                let detail = format!(
                    "{} and {} are not versions of one kind.",
                    call.source_name, call.type_name
                );
                return Err(foreign::refusal(detail).into());
            }
            let mut private = private(&call.private)?;
            it.resource.take_over(&mut private);
            Ok((
                fitted(&*it.resource, call.version, &call.state)?,
                packed(&private),
            ))
        })
    }

    pub fn import(self, call: ImportRequest) -> ImportResponse {
        let (state, diagnostics) = self.with(&call.type_name, |it| it.import(&call.id));
        let imported = state.ok().map(|state| {
            let (state, private) = written(Some(state));
            Imported {
                type_name: call.type_name,
                state,
                private,
            }
        });
        ImportResponse {
            imported: imported.into_iter().collect(),
            diagnostics,
        }
    }

    pub fn read(self, call: ReadRequest) -> ReadResponse {
        self.answer(&call.type_name, |it| {
            match state(&call.state, &call.private)? {
                // Until the provider's own settings are known, the state has to stand.
                Some(state) if self.cluster.is_configured() => it.read(state).map(written),
                state => Ok(written(state)),
            }
        })
    }

    pub fn plan(self, call: PlanRequest) -> PlanResponse {
        let (outcome, diagnostics) = self.with(&call.type_name, |it| {
            let prior = state(&call.prior, &call.private)?;
            let plan = Block::read(&call.config)?.map(|config| it.plan(config, prior.as_ref()));
            Ok((
                plan.transpose()?,
                prior.is_none() && call.private.is_empty(),
            ))
        });
        let Ok((plan, is_new)) = outcome else {
            return PlanResponse {
                diagnostics,
                ..PlanResponse::default()
            };
        };
        let private = self.cluster.planned_private().filter(|_| is_new);
        PlanResponse {
            replaced: plan
                .iter()
                .flat_map(|plan| &plan.replaces)
                .map(|name| AttributePath::of(name))
                .collect(),
            planned: Some(Block::write(plan.map(|plan| plan.attributes))),
            private: private.as_ref().map_or(call.private, packed),
            diagnostics,
        }
    }

    pub fn apply(self, call: ApplyRequest) -> ApplyResponse {
        let (outcome, diagnostics) = self.with(&call.type_name, |it| {
            match (
                Block::read(&call.planned)?,
                state(&call.prior, &call.private)?,
            ) {
                (Some(planned), prior) => it.apply(planned, prior).map(Some),
                (None, prior) => prior
                    .map_or(Ok(()), |prior| it.delete(prior, !call.private.is_empty()))
                    .map(|()| None),
            }
        });
        // For an error with no state, the CLIs keep their own. That has what they dropped from a tainted object's plan.
        let (state, private) = written(outcome.unwrap_or_else(|kept| kept.map(|state| *state)));
        ApplyResponse {
            state: Some(state),
            private,
            diagnostics,
        }
    }

    fn answer(
        self,
        name: &str,
        work: impl FnOnce(&Lifecycle) -> Result<(DynamicValue, Vec<u8>), Failure>,
    ) -> ReadResponse {
        let (outcome, diagnostics) = self.with(name, work);
        let (state, private) = outcome.ok().unzip();
        ReadResponse {
            state,
            private: private.unwrap_or_default(),
            diagnostics,
        }
    }
}

/// A stored state with today's attributes. Those that hold fields are dynamic, so any content fits them.
fn fitted(
    resource: &dyn Resource,
    version: i64,
    state: &RawState,
) -> Result<DynamicValue, Diagnostic> {
    if version > STATE_VERSION {
        return Err(unreadable(format!(
            "It has version {version}, which a newer crd2rs wrote. Upgrade crd2rs."
        )));
    }
    // As text, since Terraform's numbers have more digits than a float.
    let stored: BTreeMap<String, &RawValue> =
        serde_json::from_slice(&state.json).map_err(unreadable)?;
    let attributes = resource.block().attributes;
    // A name may have passed between a field and another attribute. Only a dynamic value is stored as an object.
    let fitting = |attribute: &Attribute| {
        stored
            .get(&attribute.name)
            .filter(|value| value.get().starts_with('{') == attribute.is_dynamic())
    };
    let fitted: BTreeMap<_, _> = attributes
        .iter()
        .map(|attribute| (&attribute.name, fitting(attribute)))
        .collect();
    Ok(DynamicValue {
        json: serde_json::to_vec(&fitted).map_err(unreadable)?,
        msgpack: Vec::new(),
    })
}

fn state(attributes: &DynamicValue, bytes: &[u8]) -> Result<Option<State>, Diagnostic> {
    let state = |attributes| {
        Ok(State {
            attributes,
            private: private(bytes)?,
        })
    };
    Block::read(attributes)?.map(state).transpose()
}

fn private(bytes: &[u8]) -> Result<Private, Diagnostic> {
    if bytes.is_empty() {
        return Ok(Private::default());
    }
    crate::deep_json::read(bytes).map_err(unreadable)
}

fn packed(private: &Private) -> Vec<u8> {
    serde_json::to_vec(private).unwrap_or_default()
}

fn written(state: Option<State>) -> (DynamicValue, Vec<u8>) {
    let private = state.as_ref().map(|state| packed(&state.private));
    (
        Block::write(state.map(|state| state.attributes)),
        private.unwrap_or_default(),
    )
}

fn unreadable(cause: impl ToString) -> Diagnostic {
    Diagnostic::error("Unreadable state", cause)
}
