//! One version of one kind, between its resource's attributes and its manifests.

use base64::prelude::{BASE64_STANDARD, Engine};
use kube::api::{ApiResource, GroupVersionKind};
use rmpv::Value as Packed;
use serde_json::{Map, Value};

use super::drift::{Additions, View};
use super::edit::{Guide, Manager};
use super::meanings::{self, Meanings};
use super::schema::{self, STATUS};
use super::{values, verbatim};
use crate::deploy::Object;
use crate::terraform::derive::Depth;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::convert::{Conversion, MANIFEST, Spelling};
use crate::terraform::provider::cty::Cty;
use crate::terraform::provider::draft::Draft;
use crate::terraform::provider::kind::ServedKind;
use crate::terraform::provider::messages::Diagnostic;
use crate::terraform::{Schema, Type};

#[derive(Clone, Copy)]
pub(super) struct Shape<'a>(pub &'a ServedKind, pub Spelling);

impl<'a> Shape<'a> {
    pub fn schema(self) -> &'a Schema {
        let Self(kind, spelling) = self;
        match spelling {
            Spelling::Attributes => kind
                .resource_schema
                .get_or_init(|| schema::of_fields(kind.attributes(Depth::Full))),
            Spelling::Manifest => kind.manifest_schema.get_or_init(|| verbatim::schema(kind)),
        }
    }

    /// The attributes that hold the object's fields.
    pub fn attributes(self) -> Vec<&'a str> {
        match self.1 {
            Spelling::Attributes => self.schema().attributes().map(|(name, _)| name).collect(),
            Spelling::Manifest => vec![MANIFEST],
        }
    }

    pub fn draft(self, block: &Block) -> Result<Draft<'a>, Diagnostic> {
        let fields = match self.1 {
            Spelling::Attributes => {
                block.values(|name| self.schema().root().named(name).is_some())?
            }
            Spelling::Manifest => verbatim::to_send(block.value(MANIFEST), self.0),
        };
        Ok(Draft::new(self.0, self.schema(), fields, self.1))
    }

    /// A typed resource has none, since its type is for one version.
    pub fn written_version(self, block: &Block) -> Option<String> {
        match block.value(MANIFEST).get("apiVersion") {
            Cty::String(text) if self.1 == Spelling::Manifest => Some(text.clone()),
            _ => None,
        }
    }

    /// A manifest has the fields' own names, which cannot come to mean others.
    pub fn meanings(self, manifest: &Value) -> Meanings {
        match self.1 {
            Spelling::Attributes => meanings::of(manifest, self.schema()),
            Spelling::Manifest => Meanings::new(),
        }
    }

    pub fn object(self, manifest: Value) -> Result<Object, Diagnostic> {
        let (kind, name) = (self.0, self.0.kind());
        let id = GroupVersionKind::gvk(kind.group(), kind.version(), name);
        let resource = ApiResource::from_gvk_with_plural(&id, kind.crd().plural());
        Object::of(manifest, resource, kind.is_namespaced())
            .map_err(|error| Diagnostic::error(&format!("Invalid {name}"), error))
    }

    pub fn guide<'b>(self, live: &'b Value, manager: Manager) -> Guide<'b>
    where
        'a: 'b,
    {
        Guide::new(self.0.schema(), live, manager)
    }

    /// The view in which a refresh finds drift.
    pub fn view(self) -> View {
        let additions = if self.0.crd().is_built_in() {
            Additions::All
        } else {
            Additions::NotEmpty
        };
        View {
            omits_empty: false,
            additions,
        }
    }

    /// The view of an imported object, whose state has all that the server gave.
    pub fn imported_view(self) -> View {
        View {
            omits_empty: self.0.crd().is_built_in(),
            ..self.view()
        }
    }

    /// What `live` has in the fields that `set` has.
    pub fn seen(self, view: View, live: &Value, set: &Value, guide: &Guide) -> Value {
        if !self.0.is_secret() {
            return view.of(live, set, guide);
        }
        let text = |(key, bytes): (&String, &Value)| {
            let bytes = BASE64_STANDARD.decode(bytes.as_str()?).ok()?;
            Some((key.clone(), Value::from(String::from_utf8_lossy(&bytes))))
        };
        let mut live = live.clone();
        live["stringData"] = Map::from_iter(
            live["data"]
                .as_object()
                .into_iter()
                .flatten()
                .filter_map(text),
        )
        .into();
        view.of(&live, set, guide)
    }

    pub fn status(self, live: &Value) -> Packed {
        match self.1 {
            Spelling::Attributes => values::dynamic(&live[STATUS], &self.0.status_shape()),
            Spelling::Manifest => values::dynamic(&live[STATUS], &Type::FreeForm),
        }
    }

    /// All that a configuration could set.
    pub fn importable(self, live: &Value) -> Value {
        let mut live = live.clone();
        if let Value::Object(fields) = &mut live {
            let would_show_values = self.0.is_secret() && self.1 == Spelling::Manifest;
            fields.retain(|key, _| key != STATUS && !(would_show_values && key == "data"));
        }
        // This copy of the object would show a Secret's values in a plan.
        if let Some(Value::Object(annotations)) = live.pointer_mut("/metadata/annotations") {
            annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
        }
        live
    }

    /// Only what differs between the two manifests is written anew.
    pub fn brought_to(self, mut attributes: Block, now: &Value, before: &Draft) -> Block {
        if self.1 == Spelling::Manifest {
            let written = Conversion::free_form(attributes.value(MANIFEST));
            let [before, now] = [&before.manifest, now]
                .map(|object| verbatim::as_written(object, &written, self.0));
            if before == now {
                return attributes;
            }
            let revised = values::revised(attributes.get(MANIFEST), &before, &now, &Type::FreeForm);
            return attributes.with(MANIFEST, revised);
        }
        let schema = self.schema();
        let extra = |manifest: &Value| {
            let is_extra = |key: &str| {
                !["apiVersion", "kind"].contains(&key) && schema.root().wired(key).is_none()
            };
            let fields = manifest
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(key, _)| is_extra(key));
            let fields: Map<_, _> = fields
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect();
            if fields.is_empty() {
                Value::Null
            } else {
                fields.into()
            }
        };
        for (name, attribute) in schema.attributes() {
            let part = |manifest: &Value| {
                attribute
                    .wire_name()
                    .map_or_else(|| extra(manifest), |wire| manifest[wire].clone())
            };
            let revised = values::revised(
                attributes.get(name),
                &part(&before.manifest),
                &part(now),
                attribute.ty(),
            );
            attributes = attributes.with(name, revised);
        }
        attributes
    }
}
