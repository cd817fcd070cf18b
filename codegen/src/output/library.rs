//! A generated crate's `src/`: the module tree under a crate's root.

use crate::Error;
use crate::emit::Module;
use crate::settings::Given;

/// What is in `src/ext`.
pub(super) enum Extensions {
    /// A `mod.rs`, in which the user declares the modules.
    Declared,
    /// Files and folders, each of which is a module.
    Modules(Vec<String>),
}

// Each level of a deep schema takes several of rustc's.
const PREAMBLE: &str = "\
//! Kubernetes custom resources, in a module for each API group and version.

#![recursion_limit = \"1024\"]

";

/// Each file's path in the crate, and its text.
pub(super) fn generate(
    root: Module,
    extensions: &Extensions,
    reexports: &str,
) -> Vec<(String, String)> {
    const HEAD: &str = "/// Hand-written additions.\npub mod ext";
    let extensions = match extensions {
        Extensions::Declared => format!("{HEAD};\n"),
        Extensions::Modules(names) if names.is_empty() => String::new(),
        Extensions::Modules(names) => {
            let lines = names.iter().map(|name| format!("    pub mod {name};\n"));
            // rustfmt sorts no modules that blank lines keep apart.
            format!("{HEAD} {{\n{}}}\n", Vec::from_iter(lines).join("\n"))
        }
    };
    root.with_preamble(PREAMBLE)
        .starting_with(&(extensions + reexports))
        .into_files("src/", "lib.rs")
}

/// A `pub use` for each path.
pub(super) fn reexports(paths: &[Given<String>]) -> Result<String, Error> {
    let mut file: syn::File = syn::parse_quote!();
    for path in paths {
        let tree: syn::UseTree = syn::parse_str(&path.value).map_err(|_| {
            path.refusal(format!(
                "{:?} cannot be re-exported: give a path from the crate's root, such as \"ext::*\"",
                path.value
            ))
        })?;
        file.items
            .push(syn::parse_quote!(#[rustfmt::skip] pub use self::#tree;));
    }
    Ok(prettyplease::unparse(&file))
}
