//! A kind's root type: what makes a struct a Kubernetes resource.

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use super::tokens::ident;
use super::{definitions, docs, structs};
use crate::model::Kind;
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
                serde_json::from_str(#json).expect("the generator checked the CRD")
            }
        }
    });
    // Not `with_namespace`, which a top-level field may need.
    let in_namespace = kind.namespaced.then(|| {
        quote! {
            /// Sets `metadata.namespace`.
            #[inline]
            pub fn in_namespace(mut self, namespace: impl Into<String>) -> Self {
                self.#metadata.namespace = Some(namespace.into());
                self
            }
        }
    });
    let methods = (crd.is_some() || in_namespace.is_some())
        .then(|| quote!(impl #root { #crd #in_namespace }));
    quote! {
        #definition
        #methods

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
