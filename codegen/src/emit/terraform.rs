//! The Terraform face: a kind's manifest data, and the data source that renders it.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::Emitter;
use super::layout::{self, Entry};
use super::module::format;
use super::scope::Scope;
use super::tokens::ident;
use super::{Module, definitions, docs, types};
use crate::model::{Field, Kind, Model, Presence};

pub(super) const EMITTER: Emitter = Emitter {
    kind: |one, model| format(kind(one, model)),
    shared: None,
    holds_definitions: false,
    exports: |kind| &kind.exports.terraform,
    in_group: types::face_group_imports,
    in_version: types::face_version_imports,
};

pub(super) fn generate(groups: Vec<Module>) -> Module {
    Module::public(
        "terraform",
        "Terraform data sources that render manifests.",
        quote!(),
    )
    .with_children(groups)
}

fn kind(kind: &Kind, model: &Model) -> TokenStream {
    let scope = &Scope::face(&kind.imports, model);
    let (imports, data, conversions, source) = (
        types::face_imports(&kind.module),
        data(kind, scope),
        conversions(kind, scope),
        data_source(kind),
    );
    let types = scope.imports();
    quote!(#types use crd2rs_runtime::terraform; #imports #source #data #conversions)
}

/// The root's fields but `status`, each with its name in the manifest data.
fn fields(kind: &Kind) -> impl Iterator<Item = (&Field, &String)> {
    kind.root
        .all_fields()
        .zip(&kind.terraform.fields)
        .filter(|(field, _)| field.wire != "status")
}

fn data(kind: &Kind, scope: &Scope) -> TokenStream {
    let data = ident(&kind.terraform.data);
    let docs = docs::line(&format!(
        "The values of a `{}` manifest. It serializes as that manifest.",
        kind.name
    ));
    let default = kind.root.extras.has_default().then(|| quote!(Default,));
    let definitions = fields(kind).map(|(field, name)| {
        let (docs, name, ty) = (
            docs::of_field(field, scope.model),
            ident(name),
            scope.field(field),
        );
        quote!(#docs pub #name: #ty,)
    });
    let mut entries: Vec<_> = fields(kind)
        .map(|(field, name)| Entry::new(field, name))
        .collect();
    let rest = entries
        .pop_if(|_| kind.root.rest.is_some())
        .map(|rest| layout::rest(&rest));
    let resource = layout::resource(&kind.api_version, &kind.name);
    let layout = layout::object(
        &quote!(#data),
        &entries,
        &quote!(#rest #resource skip yaml;),
    );
    quote! {
        #docs
        #[derive(Clone, Debug, #default PartialEq)]
        pub struct #data {
            #(#definitions)*
            /// The rendered manifest, once the data source has read these values.
            pub yaml: Option<String>,
        }

        #layout
        support::serde_entries!(#data);
    }
}

fn conversions(kind: &Kind, scope: &Scope) -> TokenStream {
    let (data, plain) = (ident(&kind.terraform.data), scope.local(&kind.root.name));
    let (own, ours): (Vec<_>, Vec<_>) = fields(kind)
        .map(|(field, name)| (ident(&field.ident), ident(name)))
        .unzip();
    let status = kind.root.fields.iter().find(|field| field.wire == "status");

    let to_data = match kind.root.rest.as_ref().filter(|_| status.is_none()) {
        Some(rest) => {
            let rest = ident(&rest.ident);
            quote!(fn from(mut object: #plain) -> Self {
                object.#rest.remove("status");
                Self { #(#ours: object.#own,)* yaml: None }
            })
        }
        None => {
            quote!(fn from(object: #plain) -> Self { Self { #(#ours: object.#own,)* yaml: None } })
        }
    };
    // A required status has to come from the caller.
    let (source, pattern, status) = match status.map(|field| (field, ident(&field.ident))) {
        Some((field, name)) if field.presence == Presence::Required => {
            let ty = scope.field(field);
            (quote!((#data, #ty)), quote!((data, #name)), quote!(#name))
        }
        Some((_, name)) => (quote!(#data), quote!(data), quote!(#name: None)),
        None => (quote!(#data), quote!(data), quote!()),
    };
    let unknown = ident(&kind.unknown_fields);
    quote! {
        /// Leaves out `status` and the unknown fields, for which a data source has no attributes.
        impl From<#plain> for #data { #[inline] #to_data }

        impl From<#source> for #plain {
            #[inline]
            fn from(#pattern: #source) -> Self { Self { #(#own: data.#ours,)* #unknown: support::UnknownFields::NONE, #status } }
        }
    }
}

fn data_source(kind: &Kind) -> TokenStream {
    let (source, data) = (ident(&kind.terraform.source), ident(&kind.terraform.data));
    let docs = docs::line(&format!(
        "The data source that renders a `{}` as YAML.",
        kind.name
    ));
    let definition = definitions::accessor(kind, definitions::json(kind, quote!(super)));
    let kept = kind
        .terraform
        .kept
        .iter()
        .map(|(path, name)| quote!((&[#(#path),*], #name)));
    let kept = (!kind.terraform.kept.is_empty()).then(|| {
        quote!(fn _kept_names(&self) -> &'static [(&'static [&'static str], &'static str)] { &[#(#kept),*] })
    });
    quote! {
        #docs
        #[derive(Clone, Copy, Debug, Default)]
        pub struct #source;

        impl #source {
            /// The data source's type name, as a `data` block spells it.
            #[inline]
            pub fn metadata(&self) -> String { terraform::DataSource::type_name(self) }

            /// The attributes of the `data` block.
            #[inline]
            pub fn schema(&self) -> terraform::Schema { terraform::DataSource::schema(self) }

            /// Renders the manifest into `yaml`.
            #[inline]
            pub fn read(&self, mut data: #data) -> Result<#data, terraform::Error> {
                data.yaml = Some(terraform::DataSource::render(self, &data)?);
                Ok(data)
            }
        }

        impl terraform::DataSource for #source {
            type Data = #data;

            #definition
            #kept
        }
    }
}
