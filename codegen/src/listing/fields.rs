//! Walks a kind's schema and its types side by side, through shared and reused types.

use std::collections::HashMap;

use crd2rs_schema::{FieldPath, Schema, Segment};

use crate::model::{Group, Item, Kind, Local, Model, Presence, Struct, Type};
use crate::settings::lock;
use crate::source::Crd;
use crate::{lower, target};

pub(super) struct KindFields<'a> {
    pub kind: &'a Kind,
    /// Each comes before the fields inside it.
    pub fields: Vec<Field<'a>>,
}

/// A field at any depth of a kind.
pub(super) struct Field<'a> {
    pub path: FieldPath,
    pub schema: Schema<'a>,
    /// A generated type in it has the name that the kind's module gives it for this field.
    pub ty: Type,
    pub is_optional: bool,
}

/// The model must come from a run with a lock, which may be empty.
pub(super) fn of_each_kind<'a>(model: &'a Model, crds: &'a [Crd]) -> Vec<KindFields<'a>> {
    let mut schemas = HashMap::new();
    for crd in crds {
        for version in crd.versions.iter() {
            schemas.insert((crd.group(), version.name(), crd.kind()), version.schema());
        }
    }
    let mut all = Vec::new();
    for group in &model.groups {
        for kind in group.kinds() {
            let mut walk = Walk {
                model,
                group,
                kind,
                fields: Vec::new(),
            };
            let root = Place {
                path: FieldPath::default(),
                key: String::new(),
                owner: &kind.root.name,
                schema: schemas[&(&*group.name, &*kind.version, &*kind.name)],
            };
            walk.generated(&kind.items, &kind.root, &root);
            let fields = walk.fields;
            all.push(KindFields { kind, fields });
        }
    }
    all
}

/// The type as Rust, with `root` before each path into the output.
pub(super) fn spelling(ty: &Type, kind: &Kind, root: &str) -> String {
    ty.spelling(&|leaf| match leaf {
        Type::Local(local) => Some(format!("{root}{}::{}", kind.module_path(), local.name)),
        Type::Timestamp => Some(format!("{root}support::Timestamp")),
        Type::IntOrString => Some(format!("{root}support::IntOrString")),
        _ => None,
    })
}

struct Place<'a> {
    path: FieldPath,
    /// The path as the lock spells it.
    key: String,
    /// The name of the nearest generated struct.
    owner: &'a str,
    schema: Schema<'a>,
}

impl<'a> Place<'a> {
    fn field(&self, wire: &str) -> Self {
        Self {
            path: self.path.clone().field(wire),
            key: lock::field_key(&self.key, Some(wire)),
            owner: self.owner,
            schema: self.schema.property(wire).unwrap_or_else(Schema::anything),
        }
    }

    fn inside(self, step: Segment) -> Self {
        Self {
            schema: self.schema.step(&step).unwrap_or_else(Schema::anything),
            path: self.path.then(step),
            ..self
        }
    }
}

struct Walk<'a> {
    model: &'a Model,
    group: &'a Group,
    kind: &'a Kind,
    fields: Vec<Field<'a>>,
}

impl<'a> Walk<'a> {
    /// `module` defines the struct.
    fn generated(&mut self, module: &'a [Item], item: &'a Struct, at: &Place<'a>) {
        for field in &item.fields {
            let is_optional = field.presence == Presence::Optional;
            self.field(module, &field.ty, is_optional, at.field(&field.wire));
        }
        if let Some(Type::Map(value)) = item.rest.as_ref().map(|rest| &rest.ty) {
            let rest = Place {
                path: at.path.clone(),
                key: lock::field_key(&at.key, None),
                ..*at
            };
            self.field(module, value, false, rest.inside(Segment::Values));
        }
    }

    /// Lists the fields of a k8s-openapi type that the CRD has too.
    fn reused(&mut self, shape: &target::Shape, at: &Place<'a>) {
        for field in shape.fields_in(*self.model.target.versions.start()) {
            if at.schema.property(field.wire).is_some() {
                let is_optional = field.presence == target::Presence::Optional;
                let ty = lower::reused_type(&field.ty);
                self.field(&[], &ty, is_optional, at.field(field.wire));
            }
        }
    }

    fn field(&mut self, module: &'a [Item], ty: &Type, is_optional: bool, at: Place<'a>) {
        // A struct that holds itself has no other name for that field.
        let name = (self.kind.type_names.get(&at.key)).map_or(at.owner, String::as_str);
        let in_kind = |local: Option<&Local>| Local {
            name: name.to_owned(),
            ..local.expect("every type has its name by now").clone()
        };
        self.fields.push(Field {
            path: at.path.clone(),
            schema: at.schema,
            ty: ty.resolve(in_kind),
            is_optional,
        });
        self.enter(module, ty, Place { owner: name, ..at });
    }

    fn enter(&mut self, module: &'a [Item], ty: &Type, at: Place<'a>) {
        match ty {
            Type::Boxed(inner) | Type::Nullable(inner) => self.enter(module, inner, at),
            Type::List(inner) => self.enter(module, inner, at.inside(Segment::Items)),
            Type::Map(inner) => self.enter(module, inner, at.inside(Segment::Values)),
            Type::K8s(path) => self.reused(self.model.target.shape(path), &at),
            Type::Local(local) if self.kind.type_names.contains_key(&at.key) => {
                let definition = self.group.definition(module, &local.name);
                if let Some((home, Item::Struct(item))) = definition {
                    self.generated(home, item, &at);
                }
            }
            _ => {}
        }
    }
}
