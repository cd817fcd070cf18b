//! A tree of Rust modules as text, and the two ways to lay it out: in many files, or in one.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{docs, macro_call};
use crate::text::prepend;

/// A hook gives rustfmt single files, where the attribute on a module's declaration is out of sight.
const NO_RUSTFMT: &str = "#![cfg_attr(rustfmt, rustfmt::skip)]\n";

/// It holds text, not tokens, so that modules can be made on several threads and stay small.
pub(crate) struct Module {
    name: String,
    visibility: &'static str,
    /// The lines above `mod`.
    attributes: String,
    /// Inner attributes.
    preamble: &'static str,
    body: String,
    children: Vec<Module>,
}

impl Module {
    pub(super) fn public(name: &str, summary: &str, items: TokenStream) -> Self {
        Self::formatted(name, summary, format(items))
    }

    /// A public module, from what [`format`] gave.
    pub(super) fn formatted(name: &str, summary: &str, body: String) -> Self {
        let is_blank = summary.is_empty();
        Self {
            visibility: "pub ",
            attributes: if is_blank {
                String::new()
            } else {
                format!("/// {summary}\n")
            },
            ..Self::verbatim(name, body)
        }
    }

    pub(super) fn private(name: &str, items: TokenStream) -> Self {
        Self::verbatim(name, format(items))
    }

    pub(super) fn verbatim(name: &str, body: impl Into<String>) -> Self {
        let (name, body) = (name.to_owned(), body.into());
        Self {
            name,
            visibility: "",
            attributes: String::new(),
            preamble: "",
            body,
            children: Vec::new(),
        }
    }

    pub(super) fn in_crate(self) -> Self {
        Self {
            visibility: "pub(crate) ",
            ..self
        }
    }

    pub fn with_preamble(self, preamble: &'static str) -> Self {
        Self { preamble, ..self }
    }

    pub fn starting_with(mut self, item: &str) -> Self {
        self.body.insert_str(0, item);
        self
    }

    pub(super) fn with_children(self, children: Vec<Self>) -> Self {
        Self { children, ..self }
    }

    pub(super) fn with_attributes(mut self, attributes: TokenStream) -> Self {
        const CARRIER: &str = "mod carrier;\n";
        let item = format(quote!(#attributes mod carrier;));
        self.attributes
            .push_str(item.strip_suffix(CARRIER).unwrap_or_default());
        self
    }

    fn declaration(&self) -> String {
        format!("{}{}mod {}", self.attributes, self.visibility, self.name)
    }

    /// No module's name has a dash, so the suffix makes no other module's file.
    fn stem(&self) -> String {
        self.name.clone()
            + if is_windows_device(&self.name) {
                "-module"
            } else {
                ""
            }
    }

    /// Each file's path and text. This module's own is `folder/file`.
    pub fn into_files(self, folder: &str, file: &str) -> Vec<(String, String)> {
        // The root takes no inner attribute: `include!` may read it, and a crate's declares the user's modules.
        let attributes = self.git_attributes(folder);
        let mut files = self.files(folder, file, "");
        files.push(attributes);
        files
    }

    fn files(mut self, folder: &str, file: &str, first_line: &str) -> Vec<(String, String)> {
        let mut files = Vec::new();
        let mut text = [first_line, self.preamble].concat();
        for mut child in self.children {
            let stem = child.stem();
            let (subfolder, own_file) = match child.children.is_empty() {
                true => (String::new(), format!("{stem}.rs")),
                false => (format!("{stem}/"), "mod.rs".to_owned()),
            };
            if stem != child.name {
                let _ = writeln!(child.attributes, "#[path = \"{subfolder}{own_file}\"]");
            }
            let _ = writeln!(text, "{};", child.declaration());
            files.extend(child.files(&format!("{folder}{subfolder}"), &own_file, NO_RUSTFMT));
        }
        let gap = if text.is_empty() || self.body.is_empty() {
            ""
        } else {
            "\n"
        };
        prepend(&(text + gap), &mut self.body);
        files.push((format!("{folder}{file}"), self.body));
        files
    }

    /// The path and text of a `.gitattributes` beside this module's file, by which a review folds the modules below.
    fn git_attributes(&self, folder: &str) -> (String, String) {
        let line = |child: &Self| format!("/{}/** linguist-generated=true\n", child.stem());
        (
            format!("{folder}.gitattributes"),
            self.children.iter().map(line).collect(),
        )
    }

    /// The whole tree as one file.
    pub fn into_source(self) -> String {
        let mut source = String::new();
        self.write_inline("", &mut source);
        source
    }

    fn write_inline(self, indent: &str, out: &mut String) {
        // Only JSON spans lines, between its values, so indenting changes no meaning.
        let push = |out: &mut String, text: &str| {
            for line in text.lines() {
                out.extend([if line.is_empty() { "" } else { indent }, line, "\n"]);
            }
        };
        push(out, self.preamble);
        push(out, &self.body);
        for child in self.children {
            if !out.is_empty() && !out.ends_with("{\n") && !out.ends_with("\n\n") {
                out.push('\n');
            }
            push(out, &format!("{} {{", child.declaration()));
            child.write_inline(&format!("{indent}    "), out);
            push(out, "}");
        }
    }
}

/// Windows allows no file or folder with such a name, whatever its extension.
fn is_windows_device(name: &str) -> bool {
    let port = name.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(name, "aux" | "con" | "nul" | "prn") || matches!(port, Some("com" | "lpt"))
}

/// Formats with prettyplease, which unlike rustfmt gives the same bytes on every machine.
pub(super) fn format(items: TokenStream) -> String {
    let mut file: syn::File = syn::parse2(items).expect("emitters write valid Rust");
    let items = std::mem::take(&mut file.items);
    // Any inner attributes, once.
    let mut text = prettyplease::unparse(&file);
    file.attrs.clear();
    let mut after_one_liner = false;
    for item in items {
        let is_import = matches!(item, syn::Item::Use(_));
        let item = match item {
            syn::Item::Macro(call)
                if matches!(call.mac.delimiter, syn::MacroDelimiter::Brace(_)) =>
            {
                macro_call::format(call.into_token_stream())
            }
            item => {
                file.items = vec![item];
                prettyplease::unparse(&file)
            }
        };
        let is_one_liner = is_import && !item.starts_with("///");
        let continues_imports = is_one_liner && after_one_liner;
        if !text.is_empty() && !continues_imports {
            text.push('\n');
        }
        docs::push_unfolded(&item, &mut text);
        after_one_liner = is_one_liner;
    }
    text
}
