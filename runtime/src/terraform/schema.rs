//! The tree that describes a data source to Terraform.

use std::collections::BTreeMap;

/// The attributes of a `data` block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    pub(super) description: Option<String>,
    pub(super) root: Object,
}

impl Schema {
    /// What the CRD says about the kind.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// The top-level attributes, sorted by their Terraform names.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &Attribute)> {
        self.root.attributes()
    }

    /// The attribute at a dotted path of Terraform names, such as `spec.ports.target_port`.
    /// Lists and maps on the way are stepped through, with no index or key.
    pub fn attribute(&self, path: &str) -> Option<&Attribute> {
        self.root.attribute(path)
    }
}

/// A named value in a [`Schema`] or an [`Object`]. It is required, optional or computed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub(super) wire_name: Option<String>,
    pub(super) ty: Type,
    pub(super) presence: Presence,
    pub(super) description: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Required,
    Optional,
    NullWhenUnset,
    Computed,
}

impl Attribute {
    /// The field's name in the manifest.
    ///
    /// Two top-level attributes have none: the computed `yaml`, and `k8s_extra`, each of whose
    /// keys is a top-level field that the CRD allows but does not declare.
    pub fn wire_name(&self) -> Option<&str> {
        self.wire_name.as_deref()
    }

    /// The shape of the value.
    pub fn ty(&self) -> &Type {
        &self.ty
    }

    /// Whether a configuration must set it. A field with a default is never required.
    pub fn is_required(&self) -> bool {
        self.presence == Presence::Required
    }

    /// Whether a configuration may either set it or leave it out.
    pub fn is_optional(&self) -> bool {
        matches!(self.presence, Presence::Optional | Presence::NullWhenUnset)
    }

    /// Whether the data source sets it, and a configuration may not.
    pub fn is_computed(&self) -> bool {
        self.presence == Presence::Computed
    }

    /// Whether leaving it out stands for `null` in the manifest.
    ///
    /// Terraform refuses `null` for a required attribute, so a field that is both required and
    /// nullable is an optional attribute with this flag.
    pub fn is_null_when_unset(&self) -> bool {
        self.presence == Presence::NullWhenUnset
    }

    /// What the CRD says about the field.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }
}

/// The shape of a value. It is known in full even where the type [is dynamic](Type::is_dynamic).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// `true` or `false`.
    Bool,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// Text.
    String,
    /// A whole number or text, whichever was written.
    IntOrString,
    /// Any value. Its keys are never renamed.
    FreeForm,
    /// A list of one shape.
    List(Box<Type>),
    /// A map to one shape. Its keys are never renamed.
    Map(Box<Type>),
    /// Named attributes.
    Object(Object),
}

impl Type {
    /// Whether Terraform must be told `dynamic` in place of this shape.
    ///
    /// That holds for int-or-string, free-form values and open objects. It also holds for a list
    /// or map with one of those anywhere inside, because Terraform forces all elements to one type,
    /// and for a collection of collections of objects, which nested attributes cannot express.
    /// Terraform sees nothing below the outermost dynamic type.
    pub fn is_dynamic(&self) -> bool {
        match self {
            Self::Bool | Self::Integer | Self::Number | Self::String => false,
            Self::IntOrString | Self::FreeForm => true,
            Self::Object(object) => object.open,
            Self::List(element) | Self::Map(element) => {
                let is_collection = matches!(**element, Self::List(_) | Self::Map(_));
                element.holds_dynamic() || (is_collection && element.innermost_object().is_some())
            }
        }
    }

    fn holds_dynamic(&self) -> bool {
        self.is_dynamic()
            || matches!(self, Self::Object(object)
                if object.attributes.values().any(|attribute| attribute.ty.holds_dynamic()))
    }

    pub(super) fn innermost_object(&self) -> Option<&Object> {
        match self {
            Self::Object(object) => Some(object),
            Self::List(element) | Self::Map(element) => element.innermost_object(),
            _ => None,
        }
    }
}

/// The attributes of a nested object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub(super) attributes: BTreeMap<String, Attribute>,
    pub(super) open: bool,
}

impl Object {
    /// The attributes, sorted by their Terraform names.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &Attribute)> {
        self.attributes
            .iter()
            .map(|(name, attribute)| (name.as_str(), attribute))
    }

    /// The attribute at a name or a dotted path, as in [`Schema::attribute`].
    pub fn attribute(&self, path: &str) -> Option<&Attribute> {
        match path.split_once('.') {
            Some((name, rest)) => self
                .attributes
                .get(name)?
                .ty
                .innermost_object()?
                .attribute(rest),
            None => self.attributes.get(path),
        }
    }

    /// Whether other keys are allowed too. They are free-form, and keep their spelling.
    pub fn is_open(&self) -> bool {
        self.open
    }
}

#[cfg(feature = "terraform-provider")]
impl Schema {
    pub(super) fn root(&self) -> &Object {
        &self.root
    }
}

#[cfg(feature = "terraform-provider")]
impl Object {
    pub(super) fn named(&self, name: &str) -> Option<&Attribute> {
        self.attributes.get(name)
    }

    /// The attribute for a field of the manifest, with its name.
    pub(super) fn wired(&self, wire_name: &str) -> Option<(&str, &Attribute)> {
        self.attributes()
            .find(|(_, attribute)| attribute.wire_name() == Some(wire_name))
    }
}
