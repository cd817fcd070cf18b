//! Checks the Rust that a rule gives, so that the formatter can print it.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{Parse, Parser};
use syn::visit::Visit;

/// The parser and the formatter recurse along brackets and operators, so this bounds the stack.
const MAX_NESTING: usize = 64;

pub(super) fn check_replacement(text: &str) -> Result<(), String> {
    let ty = parse(text, "type", syn::Type::parse, |unstable, ty| {
        unstable.visit_type(ty)
    })?;
    match ty {
        syn::Type::Array(_) | syn::Type::Path(_) | syn::Type::Tuple(_) => Ok(()),
        _ => Err(format!(
            "{text:?} cannot be a field's type: give a path, a tuple or an array"
        )),
    }
}

pub(super) fn derive_path(text: &str) -> Result<syn::Path, String> {
    let noun = "derive macro's path";
    parse(text, noun, syn::Path::parse, |unstable, path| {
        unstable.visit_path(path)
    })
}

/// The attribute, whole.
pub(super) fn attribute(text: &str) -> Result<String, String> {
    let whole = if text.trim_start().starts_with('#') {
        text.to_owned()
    } else {
        format!("#[{text}]")
    };
    let visit = |unstable: &mut Unstable, all: &Vec<_>| {
        all.iter().for_each(|one| unstable.visit_attribute(one));
    };
    let parsed = parse(&whole, "attribute", syn::Attribute::parse_outer, visit)?;
    let [attribute] = &parsed[..] else {
        return Err(format!(
            "{text:?} is not one Rust attribute; write each by itself, as in `#[non_exhaustive]`"
        ));
    };
    let tokens = attribute.to_token_stream().to_string();
    let is_conditional = attribute.path().is_ident("cfg_attr");
    let is = |name: &str| {
        attribute.path().is_ident(name)
            || (is_conditional && tokens.replace(' ', "").contains(&format!(",{name}(")))
    };
    if is("serde") || is("kube") {
        return Err(format!(
            "{text:?} would have no effect: the generated types use neither serde's derive nor kube's; remove it"
        ));
    }
    if attribute.path().is_ident("derive") || (is("derive") && tokens.contains("JsonSchema")) {
        return Err(format!(
            "{text:?} belongs under `derive`, which also handles the types inside and the wire names"
        ));
    }
    Ok(tokens)
}

fn parse<T>(
    text: &str,
    noun: &str,
    parser: impl Parser<Output = T>,
    visit: impl FnOnce(&mut Unstable, &T),
) -> Result<T, String> {
    let refusal = |cause: &dyn std::fmt::Display| format!("{text:?} is not a Rust {noun}: {cause}");
    let tokens: TokenStream = text.parse().map_err(|error| refusal(&error))?;
    if is_too_nested(tokens.clone(), 0) {
        return Err(format!(
            "this {noun} nests more than {MAX_NESTING} brackets and operators; use a shorter one, such as an alias"
        ));
    }
    let parsed = parser.parse2(tokens).map_err(|error| refusal(&error))?;
    let mut unstable = Unstable(None);
    visit(&mut unstable, &parsed);
    match unstable.0 {
        Some(part) => Err(refusal(&format_args!("`{part}` is not stable Rust"))),
        None => Ok(parsed),
    }
}

fn is_too_nested(tokens: TokenStream, outer: usize) -> bool {
    let (mut depth, mut angles) = (outer, 0_usize);
    tokens.into_iter().any(|token| {
        match &token {
            TokenTree::Punct(punct) => match punct.as_char() {
                ':' => {}
                '<' => angles += 1,
                '>' => angles = angles.saturating_sub(1),
                ',' if angles == 0 => depth = outer,
                ',' => {}
                _ => depth += 1,
            },
            TokenTree::Group(_) => depth += 1,
            _ => {}
        }
        let level = depth + angles;
        level > MAX_NESTING
            || matches!(token, TokenTree::Group(group) if is_too_nested(group.stream(), level))
    })
}

/// Finds syntax that syn keeps only as tokens, on which prettyplease panics.
struct Unstable(Option<String>);

impl Visit<'_> for Unstable {
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.0.get_or_insert_with(|| tokens.to_string());
    }

    // The arguments of these two are tokens by nature.
    fn visit_macro(&mut self, _: &syn::Macro) {}
    fn visit_meta_list(&mut self, _: &syn::MetaList) {}
}
