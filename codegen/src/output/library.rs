//! A generated crate's `src/`: the module tree under a crate's root.

use crate::emit::Module;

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
pub(super) fn generate(root: Module, extensions: &Extensions) -> Vec<(String, String)> {
    const HEAD: &str = "/// Hand-written additions.\npub mod ext";
    let extensions = match extensions {
        Extensions::Declared => format!("{HEAD};\n"),
        Extensions::Modules(names) if names.is_empty() => String::new(),
        Extensions::Modules(names) => {
            let lines = names.iter().map(|name| format!("    pub mod {name};\n"));
            format!("{HEAD} {{\n{}}}\n", String::from_iter(lines))
        }
    };
    root.with_preamble(PREAMBLE)
        .starting_with(&extensions)
        .into_files("src/", "lib.rs")
}
