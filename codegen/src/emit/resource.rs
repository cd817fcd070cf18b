//! A kind's root type: what makes a struct a Kubernetes resource.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::scope::Scope;
use super::tokens::ident;
use super::{definitions, docs, structs};
use crate::model::{Kind, OtherNames};
use crate::target;

pub(super) fn generate(kind: &Kind, scope: &Scope) -> TokenStream {
    let Kind {
        name,
        group,
        version,
        api_version,
        plural,
        list_kind,
        ..
    } = kind;
    let (root, definition) = (
        ident(&kind.root.name),
        structs::generate(&kind.root, Some(kind), scope),
    );
    let resource_scope = ident(if kind.namespaced {
        "NamespaceResourceScope"
    } else {
        "ClusterResourceScope"
    });
    let meta = scope.k8s(target::OBJECT_META);
    let metadata = ident(&kind.root.fields[0].ident);
    let json = definitions::json(kind, quote!(super));
    let list_docs = docs::filler(scope.model, || format!("A list of `{name}` objects."));
    let crd = kind.has_crd.then(|| {
        let crd = scope.k8s(target::CRD);
        quote! {
            /// The CustomResourceDefinition of this kind, with all its versions.
            // Inline, so that only a program that calls it compiles its parser.
            #[inline]
            pub fn crd() -> #crd {
                serde_json::from_str(&#json()).expect("the generator checked the CRD")
            }
        }
    });
    let (constants, in_namespace) = (kind.other_names.as_ref().map(constants), in_namespace(kind));
    let methods = (crd.is_some() || in_namespace.is_some())
        .then(|| quote!(impl #root { #constants #crd #in_namespace }));
    let setters = metadata_setters(kind, &root);
    quote! {
        #definition
        #methods
        #setters

        impl k8s_openapi::Resource for #root {
            const API_VERSION: &'static str = #api_version;
            const GROUP: &'static str = #group;
            const KIND: &'static str = #name;
            const VERSION: &'static str = #version;
            const URL_PATH_SEGMENT: &'static str = #plural;
            type Scope = k8s_openapi::#resource_scope;
        }

        impl k8s_openapi::ListableResource for #root {
            const LIST_KIND: &'static str = #list_kind;
        }

        impl k8s_openapi::Metadata for #root {
            type Ty = #meta;
            #[inline]
            fn metadata(&self) -> &Self::Ty { &self.#metadata }
            #[inline]
            fn metadata_mut(&mut self) -> &mut Self::Ty { &mut self.#metadata }
        }

        #list_docs
        pub type List = k8s_openapi::List<#root>;
    }
}

fn constants(
    OtherNames {
        singular,
        short_names,
        categories,
    }: &OtherNames,
) -> TokenStream {
    quote! {
        /// The kind's singular name.
        pub const SINGULAR: &'static str = #singular;
        /// The kind's short names.
        pub const SHORT_NAMES: &'static [&'static str] = &[#(#short_names),*];
        /// The categories that the kind is in, such as `all`.
        pub const CATEGORIES: &'static [&'static str] = &[#(#categories),*];
    }
}

/// Not `with_namespace`, which a top-level field may need.
pub(super) fn in_namespace(kind: &Kind) -> Option<TokenStream> {
    let metadata = ident(&kind.root.fields[0].ident);
    kind.namespaced.then(|| {
        quote! {
            /// Sets `metadata.namespace`.
            #[inline]
            pub fn in_namespace(mut self, namespace: impl Into<String>) -> Self {
                self.#metadata.namespace = Some(namespace.into());
                self
            }
        }
    })
}

/// The setters of metadata that the root, or its patch, has.
pub(super) fn metadata_setters(kind: &Kind, ty: &Ident) -> Option<TokenStream> {
    let metadata = ident(&kind.root.fields[0].ident);
    let names = kind.metadata_setters.iter().map(|name| ident(name));
    (names.len() > 0).then(|| quote!(support::metadata_setters! { #ty #metadata { #(#names,)* } }))
}
