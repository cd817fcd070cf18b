//! Reads the one type that a file of k8s-openapi defines.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use anyhow::{Context, Result, bail};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Fields, GenericArgument, Item, Lit, Pat, PathArguments, Token, Type};

/// The type's rows in the table, without their versions.
pub struct Definition {
    pub name: String,
    /// The columns that follow its path.
    pub form: String,
    pub fields: Vec<String>,
    /// For a kind that is served by itself, such as `NamespaceResourceScope`.
    pub scope: Option<String>,
    pub plural: String,
}

/// Definitions by their text, since most files are the same in several versions.
#[derive(Default)]
pub struct Cache(BTreeMap<String, Option<Definition>>);

impl Cache {
    pub fn read(&mut self, file: &Path) -> Result<Option<&Definition>> {
        Ok(Option::as_ref(
            match self.0.entry(fs_err::read_to_string(file)?) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let found = read(new.key());
                    new.insert(found.with_context(|| file.display().to_string())?)
                }
            },
        ))
    }
}

fn read(text: &str) -> Result<Option<Definition>> {
    let file = syn::parse_file(text)?;
    let found = file.items.iter().find_map(|item| match item {
        Item::Struct(item) if item.generics.params.is_empty() => {
            Some((&item.ident, &item.attrs, Some(&item.fields)))
        }
        Item::Enum(item) if item.generics.params.is_empty() => {
            Some((&item.ident, &item.attrs, None))
        }
        _ => None,
    });
    let Some((name, attributes, fields)) = found else {
        return Ok(None);
    };
    let mut impls = Impls::default();
    impls.visit_file(&file);

    let form = match (&impls.api_version, fields) {
        (Some(api_version), _) => format!("kind {api_version}"),
        (None, Some(Fields::Named(_))) => "struct".to_owned(),
        (None, Some(fields)) if fields.iter().any(|field| outer(&field.ty).0 == "Value") => {
            "json".to_owned()
        }
        (None, _) => "opaque".to_owned(),
    };
    let has_default = impls.has_default || attributes.iter().any(derives_default);
    let named = fields
        .into_iter()
        .flatten()
        .filter(|field| field.ident.is_some());
    Ok(Some(Definition {
        name: name.to_string(),
        form: format!("{form}\t{}", if has_default { "default" } else { "-" }),
        fields: named
            .map(|field| row(field, &impls))
            .collect::<Result<_>>()?,
        scope: impls.scope.filter(|_| !impls.plural.is_empty()),
        plural: impls.plural,
    }))
}

/// What the type's trait implementations tell.
#[derive(Default)]
struct Impls {
    has_default: bool,
    api_version: Option<String>,
    scope: Option<String>,
    plural: String,
    /// By the field's Rust name.
    wire_names: BTreeMap<String, String>,
}

impl Visit<'_> for Impls {
    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        self.has_default |= item.sig.ident == "default";
        visit::visit_impl_item_fn(self, item);
    }

    fn visit_impl_item_const(&mut self, item: &syn::ImplItemConst) {
        if item.ident == "API_VERSION" {
            self.api_version = text(&item.expr);
        }
        if item.ident == "URL_PATH_SEGMENT" {
            self.plural = text(&item.expr).unwrap_or_default();
        }
    }

    fn visit_impl_item_type(&mut self, item: &syn::ImplItemType) {
        if item.ident == "Scope" {
            self.scope = Some(outer(&item.ty).0);
        }
    }

    /// The deserializer has an arm `"wireName" => Field::Key_rust_name` for each field.
    fn visit_arm(&mut self, arm: &syn::Arm) {
        if let (Pat::Lit(pattern), Expr::Path(variant)) = (&arm.pat, &*arm.body)
            && let (Lit::Str(wire), Some(last)) = (&pattern.lit, variant.path.segments.last())
            && let Some(name) = last.ident.to_string().strip_prefix("Key_")
        {
            self.wire_names.insert(name.to_owned(), wire.value());
        }
        visit::visit_arm(self, arm);
    }
}

fn text(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Str(text),
            ..
        }) => Some(text.value()),
        _ => None,
    }
}

fn derives_default(attribute: &Attribute) -> bool {
    let paths = attribute.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated);
    attribute.path().is_ident("derive")
        && paths.is_ok_and(|paths| paths.iter().any(|path| path.is_ident("Default")))
}

fn row(field: &syn::Field, impls: &Impls) -> Result<String> {
    let name = field
        .ident
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default();
    let wire = (impls.wire_names.get(&name)).with_context(|| format!("no wire name for {name}"))?;
    let mut docs = (field.attrs.iter())
        .filter_map(|attribute| text(&attribute.meta.require_name_value().ok()?.value));
    let (presence, ty) = match outer(&field.ty) {
        (outer, Some(inner)) if outer == "Option" => ("optional", inner),
        // Optional in Kubernetes' own schema, but not an `Option` in k8s-openapi.
        _ if docs.any(|line| line.contains("is allowed to be empty")) => ("empty", &field.ty),
        _ => ("required", &field.ty),
    };
    let ty = short_type(ty).with_context(|| name.clone())?;
    Ok(format!("\t{wire}\t{name}\t{presence}\t{ty}"))
}

/// A type's name without its module, and its last type argument.
fn outer(ty: &Type) -> (String, Option<&Type>) {
    let Some(last) = segments(ty).last() else {
        return (String::new(), None);
    };
    let argument = match &last.arguments {
        PathArguments::AngleBracketed(arguments) => match arguments.args.last() {
            Some(GenericArgument::Type(inner)) => Some(inner),
            _ => None,
        },
        _ => None,
    };
    (last.ident.to_string(), argument)
}

fn segments(ty: &Type) -> impl Iterator<Item = &syn::PathSegment> {
    let path = match ty {
        Type::Path(ty) => Some(&ty.path.segments),
        _ => None,
    };
    path.into_iter().flatten()
}

fn short_type(ty: &Type) -> Result<String> {
    let path: Vec<_> = segments(ty).map(|step| step.ident.to_string()).collect();
    let (name, inner) = outer(ty);
    Ok(match (name.as_str(), inner) {
        ("Vec", Some(item)) => format!("[]{}", short_type(item)?),
        ("BTreeMap", Some(value)) => format!("{{}}{}", short_type(value)?),
        ("Box", Some(boxed)) => short_type(boxed)?,
        ("String", None) => "string".to_owned(),
        ("bool" | "i32" | "i64" | "f64", None) => name,
        (_, None) if path.first().is_some_and(|first| first == "crate") => path[1..].join("::"),
        _ => bail!("unexpected field type `{}`", path.join("::")),
    })
}
