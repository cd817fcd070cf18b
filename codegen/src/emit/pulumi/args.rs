//! An `Args` struct, in which every field takes a plain value, nested `Args` or an `Output`.

use proc_macro2::TokenStream;
use quote::quote;

use super::paths::Paths;
use crate::emit::docs;
use crate::emit::tokens::ident;
use crate::model::{Field, Presence, Struct, Type};

pub(super) struct Parts<'a> {
    pub fields: Vec<&'a Field>,
    pub rest: Option<&'a Field>,
    /// Whether `new` asks for the required fields.
    pub asks_for_required: bool,
}

impl<'a> Parts<'a> {
    pub fn of(item: &'a Struct) -> Self {
        Self {
            fields: item.fields.iter().collect(),
            rest: item.rest.as_ref(),
            asks_for_required: true,
        }
    }
}

pub(super) fn generate(
    name: &str,
    summary: &str,
    parts: Parts,
    plain: &TokenStream,
    paths: &Paths,
) -> TokenStream {
    let (name, summary) = (ident(name), docs::line(summary));
    let all: Vec<_> = parts.fields.iter().copied().chain(parts.rest).collect();
    let definitions = all.iter().map(|field| {
        let (docs, name, ty) = (
            docs::of_field(field, paths.scope.model),
            ident(&field.ident),
            paths.input(&field.ty),
        );
        quote!(#docs pub #name: #ty,)
    });
    let constructor = constructor(&all, parts.asks_for_required, paths);
    let setters = all.iter().filter_map(|field| {
        let (name, setter) = (ident(&field.ident), ident(field.setter.as_ref()?));
        let docs = docs::of_setter(field, paths.scope.model);
        let Parameter {
            generic,
            ty,
            conversion,
        } = Parameter::new(&field.ty, 0, paths);
        let generic = generic.map(|generic| quote!(<#generic>));
        Some(
            quote!(#docs #[inline] pub fn #setter #generic(mut self, value: #ty) -> Self {
                self.#name = value.#conversion();
                self
            }),
        )
    });
    let (idents, wires): (Vec<_>, Vec<_>) = parts
        .fields
        .iter()
        .map(|field| (ident(&field.ident), &field.wire))
        .unzip();
    let rest = parts.rest.map(|rest| ident(&rest.ident)).into_iter();
    quote! {
        #summary
        #[derive(Clone, Debug, Default)]
        pub struct #name { #(#definitions)* }

        impl #name { #constructor #(#setters)* }

        glue::args! { #name => #plain { #(#idents: #wires,)* } #(rest #rest)* }
    }
}

fn constructor(fields: &[&Field], asks_for_required: bool, paths: &Paths) -> TokenStream {
    let required = fields
        .iter()
        .filter(|field| asks_for_required && field.presence == Presence::Required);
    let (mut generics, mut parameters, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for field in required {
        let name = ident(&field.ident);
        let Parameter {
            generic,
            ty,
            conversion,
        } = Parameter::new(&field.ty, generics.len(), paths);
        generics.extend(generic);
        parameters.push(quote!(#name: #ty));
        values.push(quote!(#name: #name.#conversion()));
    }
    let generics = (!generics.is_empty()).then(|| quote!(<#(#generics),*>));
    let body = match values.len() {
        0 => quote!(Self::default()),
        count if count == fields.len() => quote!(Self { #(#values),* }),
        _ => quote!(Self { #(#values,)* ..Self::default() }),
    };
    quote! {
        /// Inputs with only the required fields.
        #[inline]
        pub fn new #generics(#(#parameters),*) -> Self { #body }
    }
}

struct Parameter {
    generic: Option<proc_macro2::Ident>,
    ty: TokenStream,
    conversion: proc_macro2::Ident,
}

impl Parameter {
    /// `From` cannot cover a `Vec` of `Args` beside a plain `Vec`, so collections use `IntoInput`.
    fn new(ty: &Type, number: usize, paths: &Paths) -> Self {
        match ty.non_null() {
            collection @ (Type::List(item) | Type::Map(item)) if paths.args(item).is_some() => {
                let via = ident(&if number == 0 {
                    "Via".to_owned()
                } else {
                    format!("Via{number}")
                });
                let plain = paths.scope.ty(collection);
                let ty = quote!(impl pulumi::IntoInput<#plain, #via>);
                Self {
                    generic: Some(via),
                    ty,
                    conversion: ident("into_input"),
                }
            }
            _ => {
                let input = paths.input(ty);
                Self {
                    generic: None,
                    ty: quote!(impl Into<#input>),
                    conversion: ident("into"),
                }
            }
        }
    }
}
