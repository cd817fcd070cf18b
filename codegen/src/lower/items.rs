//! Builds the contents of a kind's module.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::arena::{Arena, Id, Node, Shape};
use super::context::Context;
use super::derive::Derive;
use super::descriptions::Descriptions;
use super::fields::{self, Draft};
use super::ident::{self, Namespace};
use super::place::Subject;
use super::type_names::{self, Name, TypeNames};
use super::{face_names, imports};
use crate::Face;
use crate::model::{
    Docs, Enum, Exports, Extras, FALLBACK_VARIANT, Home, Imports, Item, Kind, Local, Struct, Type,
    Variant,
};
use crate::report::Report;
use crate::source::Provenance;

/// Where each shape of a group has been defined so far.
pub(super) type Homes = HashMap<Id, Home>;

pub(super) fn kind(
    subject: Subject,
    root: Id,
    arena: &Arena,
    homes: &mut Homes,
    context: &Context,
    report: &mut Report,
) -> Kind {
    let Subject { crd, version } = subject;
    let root_name = type_names::root(crd.kind());
    let names = TypeNames::new(
        &root_name,
        root,
        &pins(root, &root_name, arena, context, report),
        arena,
    );
    let builder = Builder {
        arena,
        names: &names,
        context,
        is_built_in: crd.is_built_in(),
    };
    let (module, version_module) = (
        ident::kind_module(crd.kind()),
        ident::module(version.name()),
    );
    let api_version = crd.api_version(version);

    let mut root = builder.structure(root, root_name, String::new());
    if context.settings.faces.contains(&Face::Terraform) {
        face_names::set_top_level_attributes(&mut root, version.schema());
    }
    let mut items: Vec<_> = aliases(&root).collect();
    for name in &names.names {
        items.push(match homes.entry(name.id) {
            Entry::Occupied(home) => Item::Shared {
                local: builder.local(name.id, &name.name),
                home: home.get().clone(),
            },
            Entry::Vacant(home) => {
                let (version_module, kind_module) = (version_module.clone(), module.clone());
                home.insert(Home {
                    version_module,
                    kind_module,
                    local: builder.local(name.id, &name.name),
                });
                builder.definition(name)
            }
        });
    }

    let mut kind = Kind {
        name: crd.kind().to_owned(),
        module,
        group: crd.wire_group().to_owned(),
        group_module: ident::module(crd.group()),
        version: version.name().to_owned(),
        version_module,
        api_version,
        plural: crd.plural().to_owned(),
        list_kind: crd.list_kind().to_owned(),
        namespaced: crd.is_namespaced(),
        status_subresource: version.has_status_subresource(),
        has_crd: crd.provenance == Provenance::Crd,
        name_parameter: fields::name_parameter(&root.fields),
        pulumi: face_names::pulumi(&root),
        terraform: face_names::terraform(&root, crd.wire_group(), crd.kind(), version.name()),
        root,
        items,
        exports: Exports::default(),
        imports: Imports::default(),
    };
    kind.imports = imports::of_kind(&kind);
    kind
}

/// The names that rules give to this kind's types.
fn pins<'a>(
    root: Id,
    root_name: &str,
    arena: &Arena,
    context: &Context<'a>,
    report: &mut Report,
) -> HashMap<Id, &'a str> {
    let mut pins = HashMap::new();
    let (mut pending, mut seen) = (vec![root], HashSet::new());
    while let Some(id) = pending.pop() {
        let node = arena.node(id);
        pending.extend(node.shape.children().filter(|child| seen.insert(*child)));
        for rule in node.rules.iter().map(|index| &context.rules[*index]) {
            let Some(name) = rule.rename() else { continue };
            if pins.get(&id) == Some(&name) {
                continue;
            }
            if name == root_name || pins.values().any(|taken| *taken == name) {
                report.errors.push(
                    rule.given
                        .diagnostic(format!("another type of this kind is called `{name}`")),
                );
            } else if let Some(other) = pins.insert(id, name) {
                report.errors.push(
                    rule.given
                        .diagnostic(format!("another rule renames this type to `{other}`")),
                );
            }
        }
    }
    pins
}

/// `Spec` and `Status` are there even when they are maps or Kubernetes' own types.
fn aliases(root: &Struct) -> impl Iterator<Item = Item> {
    root.fields
        .iter()
        .filter_map(|field| match (&*field.wire, field.ty.non_null()) {
            (_, Type::Local(_)) => None,
            ("spec" | "status", ty) => Some(Item::Alias {
                name: ident::camel(&field.wire),
                wrappers: face_names::wrappers(&ident::camel(&field.wire)),
                ty: ty.clone(),
            }),
            _ => None,
        })
}

struct Builder<'a> {
    arena: &'a Arena<'a>,
    names: &'a TypeNames,
    context: &'a Context<'a>,
    is_built_in: bool,
}

impl Builder<'_> {
    fn local(&self, id: Id, name: &str) -> Local {
        Local {
            name: name.to_owned(),
            wrappers: (self.arena.node(id).shape.is_struct()).then(|| face_names::wrappers(name)),
        }
    }

    fn docs(&self, descriptions: &Descriptions) -> Docs {
        if self.context.settings.docs {
            descriptions.docs()
        } else {
            Docs::default()
        }
    }

    fn definition(&self, name: &Name) -> Item {
        let node = self.arena.node(name.id);
        match &node.shape {
            Shape::Enum(values) => Item::Enum(Enum {
                name: name.name.clone(),
                path: name.path.clone(),
                docs: self.docs(&node.own),
                variants: variants(values),
                extras: self.extras(node),
            }),
            Shape::Struct { .. } => Item::Struct(Box::new(self.structure(
                name.id,
                name.name.clone(),
                name.path.clone(),
            ))),
        }
    }

    fn extras(&self, node: &Node) -> Extras {
        let derives = node
            .derives
            .iter()
            .filter_map(Derive::path)
            .map(str::to_owned)
            .collect();
        let rules = node.rules.iter().map(|index| &self.context.rules[*index]);
        let mut attributes: Vec<_> = rules.flat_map(|rule| rule.attributes.clone()).collect();
        attributes.dedup();
        Extras {
            derives,
            attributes,
        }
    }

    fn structure(&self, id: Id, name: String, path: String) -> Struct {
        let node = self.arena.node(id);
        let members = node.shape.members();
        let resolve = |ty: &Type<Id>, index| {
            ty.resolve(|child| match child {
                Some(child) => self.local(*child, self.names.of((id, index))),
                None => self.local(id, &name),
            })
        };
        let drafts = members.iter().enumerate().map(|(index, member)| Draft {
            wire: member.wire,
            ty: resolve(&member.ty, index),
            presence: member.presence,
            default: member.default,
            docs: self.docs(&node.members[index]),
        });
        let rest = node.shape.rest().map(|ty| resolve(ty, members.len()));
        let (mut fields, mut rest) = fields::name(drafts.collect(), rest, self.context.settings);
        for (index, field) in fields.iter_mut().chain(&mut rest).enumerate() {
            let paths = node.required_names.get(&index).into_iter().flatten();
            field.required_names.extend(paths.cloned());
        }

        Struct {
            wrappers: face_names::wrappers(&name),
            name,
            path,
            docs: self.docs(&node.own),
            fields,
            rest,
            is_lenient: self.is_built_in,
            extras: self.extras(node),
        }
    }
}

fn variants(values: &[&str]) -> Vec<Variant> {
    let wanted: Vec<_> = values
        .iter()
        .map(|value| (*value, ident::variant(value)))
        .collect();
    let idents = Namespace::new(&["Self", FALLBACK_VARIANT], "").take_all(&wanted);
    values
        .iter()
        .zip(idents)
        .map(|(wire, ident)| Variant {
            wire: (*wire).to_owned(),
            ident,
        })
        .collect()
}
