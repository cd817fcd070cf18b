//! A kind's resource, with its `Args` and `State`.

use proc_macro2::TokenStream;
use quote::quote;

use super::args::{self, Parts};
use super::output;
use super::paths::Paths;
use crate::emit::tokens::ident;
use crate::emit::{definitions, docs};
use crate::model::Kind;

pub(super) fn generate(kind: &Kind, paths: &Paths) -> TokenStream {
    let root = &kind.root;
    let plain = paths.scope.local(&root.name);

    // The server ignores a status subresource in what it is sent.
    let mut inputs = Parts::of(root);
    inputs
        .fields
        .retain(|field| field.wire != "status" || !kind.status_subresource);
    let args = args::generate(
        &root.wrappers.args,
        &format!("The inputs of a `{}`.", kind.name),
        inputs,
        &plain,
        paths,
    );
    let known = Parts {
        asks_for_required: false,
        ..Parts::of(root)
    };
    let summary = format!("What is already known of an existing `{}`.", kind.name);
    let state = args::generate(&kind.pulumi.state, &summary, known, &plain, paths);

    let (name, output) = (ident(&root.name), ident(&root.wrappers.output));
    let docs = docs::line(&format!("A `{}` that Pulumi manages or reads.", kind.name));
    let definition = definitions::declaration(kind, definitions::json(kind, quote!(super)));
    let accessors = output::accessors(root, kind.pulumi.accessors.iter(), paths);
    quote! {
        #docs
        #[derive(Clone, Debug)]
        pub struct #name(glue::Registered<#plain>);

        impl #name {
            /// Declares the object. `name` is the resource's name in the stack.
            #[inline]
            pub fn new(
                ctx: &pulumi::Context,
                name: &str,
                args: impl Into<pulumi::Input<#plain>>,
                options: pulumi::ResourceOptions,
            ) -> Self {
                #definition
                let kind = glue::Generated { definition: &DEFINITION, rewritten: support::rewritten::<#plain> };
                Self(glue::Registered::register(ctx, name, Some(kind), args.into(), options))
            }

            /// Reads an existing object. `id` is its `namespace/name`, or its name if it has no namespace.
            #[inline]
            pub fn get(
                ctx: &pulumi::Context,
                name: &str,
                id: impl Into<pulumi::Input<String>>,
                state: impl Into<pulumi::Input<#plain>>,
                options: pulumi::ResourceOptions,
            ) -> Self {
                Self(glue::Registered::read(ctx, name, id.into(), state.into(), options))
            }

            /// The name by which Pulumi knows the resource.
            #[inline]
            pub fn urn(&self) -> pulumi::Output<String> { pulumi::Resource::urn(self) }

            /// The object's `namespace/name`, or its name if it has no namespace.
            #[inline]
            pub fn id(&self) -> pulumi::Output<String> { pulumi::Resource::id(self) }

            #accessors
        }

        glue::resource!(#name => #plain);

        /// The resource is its own output.
        pub type #output = #name;

        #args
        #state
    }
}
