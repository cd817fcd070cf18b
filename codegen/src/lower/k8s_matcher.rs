//! Recognizes the Kubernetes types that CRDs embed.

use std::collections::{BTreeMap, HashMap};

use crd2rs_schema::{Form, Schema};

use crate::sorting;
use crate::target::{self, Presence, Shape, Target, Type};

/// With this many fields, nested ones included, a shape is no coincidence.
const DISTINCTIVE_SIZE: usize = 5;
/// The size from which a schema cannot match by chance, under a name such as `conditions` that
/// Kubernetes gives to many similar types.
const DISTINCTIVE_SIZE_IF_CONTESTED: usize = 8;

pub(super) struct Matcher {
    target: Target,
    /// The candidates that have a field of this name.
    by_field: HashMap<&'static str, Vec<&'static Shape>>,
    /// For each field name in Kubernetes, the type in each field of that name.
    held_in: HashMap<&'static str, Vec<&'static str>>,
    /// How many fields in Kubernetes hold each type.
    uses: HashMap<&'static str, usize>,
}

impl Matcher {
    pub fn new(target: Target) -> Self {
        let (by_field, held_in, uses) = Default::default();
        let mut matcher = Self {
            target: target.clone(),
            by_field,
            held_in,
            uses,
        };
        for shape in candidates(&target) {
            for field in shape.fields_in(*target.versions.start()) {
                matcher.by_field.entry(field.wire).or_default().push(shape);
                if let Some(held) = field.ty.path() {
                    matcher.held_in.entry(field.wire).or_default().push(held);
                    *matcher.uses.entry(held).or_default() += 1;
                }
            }
        }
        matcher
    }

    /// The k8s-openapi type for the object in the field called `field`, if it plainly is one.
    pub fn find(&self, schema: Schema, field: &str) -> Option<&'static str> {
        let (first, _) = schema.properties().next()?;
        let declared = schema.properties().count();
        let fits = |shape: &Shape| holds_object(shape, schema, &self.target);
        let candidates = self
            .by_field
            .get(first)?
            .iter()
            .map(|shape| (*shape, declared));
        self.plainest(
            candidates,
            field,
            |_, least| size(schema, least) >= least,
            fits,
        )
    }

    /// The type that a struct plainly is, though it may lack some of its fields and have others.
    /// `is_like` says whether a field has about this type.
    pub fn find_near(
        &self,
        wires: &[&str],
        is_like: impl Fn(usize, &Type) -> bool,
        field: &str,
        size: usize,
    ) -> Option<&'static str> {
        let mut common: BTreeMap<&str, usize> = BTreeMap::new();
        for (index, wire) in wires.iter().enumerate() {
            for shape in self.by_field.get(wire).into_iter().flatten() {
                let is_common = shape
                    .lasting_field(wire, &self.target.versions)
                    .is_some_and(|ty| is_like(index, ty));
                *common.entry(shape.path).or_default() += usize::from(is_common);
            }
        }
        let most = common
            .into_iter()
            .filter(|(_, count)| count * 3 >= wires.len() * 2);
        let lasts = |shape: &Shape| {
            shape.form == target::Form::Struct && shape.lasts(&self.target.versions)
        };
        self.plainest(
            most.map(|(path, count)| (self.target.shape(path), count)),
            field,
            // A conversion binds nobody, so enough fields in common will do under any name.
            |common, least| size >= least || common >= DISTINCTIVE_SIZE,
            lasts,
        )
    }

    /// Each candidate comes with the number of its fields that the object has. `is_distinctive`
    /// takes that number, and the size from which a shape is no coincidence.
    fn plainest(
        &self,
        candidates: impl Iterator<Item = (&'static Shape, usize)>,
        field: &str,
        is_distinctive: impl Fn(usize, usize) -> bool,
        fits: impl Fn(&Shape) -> bool,
    ) -> Option<&'static str> {
        let namesakes = self.held_in.get(field).map_or(&[][..], Vec::as_slice);
        let frequency = |path: &str| namesakes.iter().filter(|own| **own == path).count();
        let usual = only_best(namesakes.iter().map(|path| (frequency(path), *path)));
        let is_contested = namesakes.iter().any(|path| *path != namesakes[0]);
        let distinctive = if is_contested {
            DISTINCTIVE_SIZE_IF_CONTESTED
        } else {
            DISTINCTIVE_SIZE
        };

        only_best(candidates.filter_map(|(shape, declared)| {
            let is_named = usual == Some(shape.path) || is_named_after(field, shape.name());
            let available = shape.fields_in(*self.target.versions.start()).count();
            // An old CRD lacks the newest fields, but not most of them.
            let is_plain = match is_named {
                true => declared * 2 > available,
                false => declared * 3 >= available * 2 && is_distinctive(declared, distinctive),
            };
            let rank = (is_named, self.uses.get(shape.path));
            (is_plain && fits(shape)).then_some((rank, shape.path))
        }))
    }
}

/// Whether the type holds the object in each of the versions.
pub(super) fn holds_object(shape: &Shape, schema: Schema, target: &Target) -> bool {
    let versions = &target.versions;
    let holds_property = |(wire, property): (&str, Schema)| {
        shape
            .lasting_field(wire, versions)
            .is_some_and(|ty| holds(ty, property, target))
    };
    let demanded = schema.demanded();
    let is_supplied = |field: &target::Field| match field.presence {
        Presence::Optional => true,
        _ if demanded.contains(field.wire) => true,
        Presence::Required => false,
        // The type cannot tell a missing one from "", so the two must mean the same.
        Presence::Empty => schema.property(field.wire).is_some_and(|property| {
            !property.constrains_text() && property.default().is_none_or(|default| default == "")
        }),
    };
    shape.form == target::Form::Struct
        && schema.undeclared().is_none()
        && !schema.is_embedded_resource()
        && shape.lasts(versions)
        && shape.fields_in_any(versions).all(is_supplied)
        && schema.properties().all(holds_property)
}

fn holds(ty: &Type, schema: Schema, target: &Target) -> bool {
    !schema.is_nullable()
        && match (ty, schema.form()) {
            (Type::Bool, Form::Boolean)
            | (Type::I64, Form::Integer)
            | (Type::F64, Form::Number) => true,
            (Type::I32, Form::Integer) => schema.format() == Some("int32"),
            (Type::String, Form::String | Form::Enum(_)) => true,
            (Type::List(ty), Form::List(schema)) | (Type::Map(ty), Form::Map(schema)) => {
                holds(ty, schema, target)
            }
            (Type::Named(path), Form::Object) => holds_object(target.shape(path), schema, target),
            (Type::Named(path), form) => matches!(
                (target::type_name(path), form),
                ("Quantity", Form::Quantity)
                    | ("IntOrString", Form::IntOrString)
                    | ("Time", Form::DateTime)
            ),
            _ => false,
        }
}

/// The path with the highest rank, unless another one ties with it.
fn only_best<R: Ord>(ranked: impl Iterator<Item = (R, &'static str)>) -> Option<&'static str> {
    let mut ranked: Vec<_> = ranked.collect();
    sorting::by(&mut ranked, Ord::cmp);
    ranked.dedup();
    let (rank, path) = ranked.pop()?;
    ranked
        .last()
        .is_none_or(|(next, _)| *next < rank)
        .then_some(path)
}

/// The generated reader and writer know neither base64 nor types that hold themselves.
fn candidates(target: &Target) -> Vec<&'static Shape> {
    let (mut candidates, mut unfit) = (
        Vec::from_iter(target.table.shapes.values()),
        vec!["ByteString"],
    );
    // What holds an unfit type is unfit too, so this goes on until none is found.
    loop {
        let known = unfit.len();
        candidates.retain(|shape| {
            let mut held = shape
                .fields_in_any(&target.versions)
                .filter_map(|field| field.ty.path());
            let is_fit = !held.any(|path| path == shape.path || unfit.contains(&path));
            unfit.extend((!is_fit).then_some(shape.path));
            is_fit
        });
        if unfit.len() == known {
            candidates.retain(|shape| !shape.path.starts_with("apiextensions"));
            return candidates;
        }
    }
}

/// `podAffinity` and `tolerations` are named after their types.
fn is_named_after(field: &str, type_name: &str) -> bool {
    let (field, type_name) = (field.to_ascii_lowercase(), type_name.to_ascii_lowercase());
    field.ends_with(&type_name)
        || field
            .strip_suffix('s')
            .is_some_and(|one| one.ends_with(&type_name))
}

/// The number of fields, nested ones included. It stops counting at `enough`.
fn size(schema: Schema, enough: usize) -> usize {
    if let Form::List(inner) | Form::Map(inner) = schema.form() {
        return size(inner, enough);
    }
    let mut count = 0;
    for (_, property) in schema.properties() {
        if count >= enough {
            break;
        }
        count += 1 + size(property, enough - count - 1);
    }
    count
}
