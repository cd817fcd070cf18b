//! `k8s_manifest`, which takes an object of any known kind. The kind's own resource then does the work.

use std::collections::BTreeMap;

use crd2rs_schema::{secret, terraform as names};
use serde_json::{Value, json};

use super::catalogue::{self, Catalogue};
use super::common::Common;
use super::foreign::Foreign;
use super::object::Objects;
use super::resource::{Call, Failure, Resource, Sameness, State, unknown};
use super::schema::{self, STATUS};
use super::shape::Shape;
use super::{adoption, identity, values, verbatim, waiting};
use crate::deploy::Object;
use crate::terraform::Type;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::convert::{MANIFEST, Spelling};
use crate::terraform::provider::cty::Cty;
use crate::terraform::provider::kind::ServedKind;
use crate::terraform::provider::messages::{self, Attribute, AttributePath, Diagnostic};

pub(super) const TYPE_NAME: &str = "k8s_manifest";

pub(super) struct Manifests<'a> {
    pub catalogue: Catalogue<'a>,
    pub call: &'a Call<'a>,
}

impl<'a> Manifests<'a> {
    fn of_kind(&self, kind: &'a ServedKind) -> Objects<'a> {
        Objects {
            shape: Shape(kind, Spelling::Manifest),
            call: self.call,
        }
    }

    /// `None` while the kind is unknown.
    fn configured(&self, config: &Block) -> Result<Option<Objects<'a>>, Diagnostic> {
        let manifest = config.value(MANIFEST);
        let [api_version, kind] = head(&manifest)?;
        if kind == Some(secret::KIND) && api_version.is_none_or(|version| version == "v1") {
            self.refuse_values(&manifest)?;
        }
        let found = api_version
            .zip(kind)
            .map(|(api_version, kind)| self.catalogue.find(api_version, kind));
        Ok(found
            .transpose()
            .map_err(invalid)?
            .map(|kind| self.of_kind(kind)))
    }

    /// A state's version may have left the inputs.
    fn stored(&self, attributes: &Block) -> Result<Objects<'a>, Diagnostic> {
        let manifest = attributes.value(MANIFEST);
        let [api_version, kind] = head(&manifest)?.map(Option::unwrap_or_default);
        let found = self.catalogue.find(api_version, kind).or_else(|cause| {
            self.catalogue
                .in_any_version(api_version, kind)
                .ok_or(cause)
        });
        Ok(self.of_kind(found.map_err(invalid)?))
    }

    /// It names no attribute, so that the CLI does not print the lines of the manifest.
    fn refuse_values(&self, secret: &Cty) -> Result<(), Diagnostic> {
        let is_empty = |key| {
            matches!(secret.get(key), Cty::Null)
                || matches!(secret.get(key), Cty::Mapping(entries) if entries.is_empty())
        };
        if is_empty("data") && is_empty("stringData") {
            return Ok(());
        }
        let typed = names::resource("", secret::KIND, "v1");
        let advice = match self.catalogue.resource(&typed) {
            Some(_) => "",
            None => {
                " It is served once crd2rs.toml has a version such as `terraform.kubernetes = \"1.34\"`."
            }
        };
        let detail = format!(
            "A plan would print its values. Use the resource `{typed}`, which hides them.{advice}"
        );
        Err(Diagnostic::error(
            &format!("{TYPE_NAME} takes no Secret with values"),
            detail,
        ))
    }
}

impl Resource for Manifests<'_> {
    fn block(&self) -> messages::Block {
        let manifest =
            Attribute::required(MANIFEST, "dynamic", "The object, as `yamldecode` gives it.");
        messages::Block {
            attributes: [manifest]
                .into_iter()
                .chain(schema::beside_fields(&Common::default()))
                .collect(),
            blocks: Vec::new(),
            description: "An object of a built-in kind, or of one in the provider's inputs."
                .to_owned(),
        }
    }

    fn object(&self, attributes: &Block) -> Result<Object, Diagnostic> {
        self.stored(attributes)?.object(attributes)
    }

    fn naming(&self, config: &Block, prior: &Block) -> Result<Sameness, Diagnostic> {
        let (new, old) = (config.value(MANIFEST), prior.value(MANIFEST));
        let ([new_version, new_kind], [old_version, old_kind]) = (head(&new)?, head(&old)?);
        let of_part = |new: Option<&str>, old| match new {
            None => Sameness::Unknown,
            _ if new == old => Sameness::Same,
            _ => Sameness::Changed,
        };
        let of_kind = of_part(
            new_version.map(catalogue::group),
            old_version.map(catalogue::group),
        )
        .max(of_part(new_kind, old_kind));
        Ok(self.stored(prior)?.naming(config, prior)?.max(of_kind))
    }

    fn immutables(&self, config: &Block, prior: &State) -> Result<Sameness, Diagnostic> {
        self.configured(config)?
            .map_or(Ok(Sameness::Unknown), |objects| {
                objects.immutables(config, prior)
            })
    }

    fn has_values(&self, state: &State, live: &Value) -> bool {
        self.stored(&state.attributes)
            .is_ok_and(|objects| objects.has_values(state, live))
    }

    fn validate(&self, config: &Block) -> Result<Vec<Diagnostic>, Failure> {
        let Some(objects) = self.configured(config)? else {
            return Ok(waiting::destroy_timeout(config).err().into_iter().collect());
        };
        if verbatim::lacks_namespace(&config.value(MANIFEST), objects.shape.0) {
            let summary = format!("The {} has no namespace", objects.shape.0.kind());
            self.call.warn([Diagnostic::warning(
                &summary,
                "It goes to `default`, whichever namespace kubectl's context has.",
            )]);
        }
        objects.validate(config)
    }

    fn plan(&self, config: Block, prior: Option<(&State, Sameness)>) -> Result<Block, Failure> {
        match self.configured(&config)? {
            Some(objects) => objects.plan(config, prior),
            None => Ok(config.with(STATUS, unknown())),
        }
    }

    fn apply(&self, planned: Block, prior: Option<(&State, &Value)>) -> Result<State, Failure> {
        self.configured(&planned)?
            .ok_or_else(|| invalid("is still unknown"))?
            .apply(planned, prior)
    }

    fn read(&self, state: State, live: &Value) -> Result<State, Failure> {
        self.stored(&state.attributes)?.read(state, live)
    }

    /// The id is that of `kubernetes_manifest`.
    fn import(&self, id: &str) -> Result<Block, Failure> {
        let form = "An id has the form apiVersion=v1,kind=ConfigMap,namespace=NAMESPACE,name=NAME. A kind without namespaces has no `namespace`.";
        let invalid = |cause: &str| Diagnostic::error("Invalid id", cause);
        let parts: Option<BTreeMap<_, _>> = id
            .split(',')
            .map(|part| part.trim().split_once('='))
            .collect();
        let mut parts = parts.ok_or_else(|| invalid(form))?;
        let [Some(api_version), Some(kind), Some(name), namespace] =
            ["apiVersion", "kind", "name", "namespace"].map(|key| parts.remove(key))
        else {
            return Err(invalid(form).into());
        };
        let is_namespaced = self
            .catalogue
            .find(api_version, kind)
            .map_err(|cause| invalid(&cause))?
            .is_namespaced();
        if !parts.is_empty()
            || is_namespaced != namespace.is_some_and(|namespace| !namespace.is_empty())
        {
            return Err(invalid(form).into());
        }
        let mut manifest =
            json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}});
        if is_namespaced {
            manifest["metadata"]["namespace"] = namespace.into();
        }
        Ok(Block::default().with(MANIFEST, values::dynamic(&manifest, &Type::FreeForm)))
    }

    fn import_id(&self, object: &Object) -> String {
        identity::long_id(object)
    }

    fn adopt(&self, foreign: &Foreign) -> Result<State, Failure> {
        let attributes = Block::default().with(
            MANIFEST,
            values::dynamic(&foreign.manifest, &Type::FreeForm),
        );
        if foreign.text("apiVersion") == "v1" && foreign.text("kind") == secret::KIND {
            self.refuse_values(&attributes.value(MANIFEST))?;
        }
        Ok(adoption::state(
            self.stored(&attributes)?.shape,
            attributes,
            foreign,
        )?)
    }
}

/// Its `apiVersion` and its `kind`, where those are known.
fn head(manifest: &Cty) -> Result<[Option<&str>; 2], Diagnostic> {
    let text = |key| match (manifest, manifest.get(key)) {
        (_, Cty::String(text)) => Ok(Some(&**text)),
        (_, Cty::Unknown) => Ok(None),
        (Cty::Mapping(_), _) => Err(invalid(format!("needs `{key}` as a string"))),
        _ => Err(invalid(format!(
            "must be one object, as from `yamldecode(file(...))`, and is {}",
            manifest.noun()
        ))),
    };
    Ok([text("apiVersion")?, text("kind")?])
}

fn invalid(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic {
        attribute: Some(AttributePath::of(MANIFEST)),
        ..Diagnostic::error("Invalid manifest", format!("{MANIFEST}: {cause}"))
    }
}
