//! Lays out a macro call with braces, which prettyplease would fill like a paragraph. Here each
//! entry has a line of its own, so a new field changes one line.

use std::fmt::Write;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Where a list of numbers goes on in the next line.
const LIST_WIDTH: usize = 70;

pub(super) fn format(call: TokenStream) -> String {
    let mut text = String::new();
    block(call, "", &mut text);
    text
}

fn block(tokens: TokenStream, indent: &str, out: &mut String) {
    let mut line = String::new();
    let mut is_joined = true;
    for token in tokens {
        let follows_joint = std::mem::replace(&mut is_joined, false);
        let space = if follows_joint || line.is_empty() {
            ""
        } else {
            " "
        };
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                let _ = writeln!(out, "{indent}{} {{", std::mem::take(&mut line));
                block(group.stream(), &format!("{indent}    "), out);
                let _ = writeln!(out, "{indent}}}");
            }
            TokenTree::Group(group) => {
                let mut inner = String::new();
                block(group.stream(), "", &mut inner);
                let gap = if line.ends_with('!') { "" } else { space };
                let _ = write!(line, "{gap}({})", inner.trim_end());
            }
            TokenTree::Punct(punct) if matches!(punct.as_char(), ',' | ';') => {
                let _ = writeln!(out, "{indent}{}{punct}", std::mem::take(&mut line));
            }
            TokenTree::Punct(punct) => {
                let _ = write!(
                    line,
                    "{}{punct}",
                    if punct.as_char() == '=' { " " } else { "" }
                );
                is_joined = punct.spacing() == Spacing::Joint || line.ends_with("::");
            }
            TokenTree::Literal(next)
                if line.len() > LIST_WIDTH && line.ends_with(char::is_numeric) =>
            {
                let _ = writeln!(out, "{indent}{line}");
                line = format!("    {next}");
            }
            word => {
                let _ = write!(line, "{space}{word}");
            }
        }
    }
    if !line.is_empty() {
        let _ = writeln!(out, "{indent}{line}");
    }
}

#[cfg(test)]
mod tests {
    use quote::quote;

    #[test]
    fn each_entry_has_a_line() {
        let call = quote!(a::b! { c!(d::E); F => g::H { r#type: I "j, k;", l: "m", } rest n });
        let expected = r#"a::b! {
    c!(d::E);
    F => g::H {
        r#type: I "j, k;",
        l: "m",
    }
    rest n
}
"#;
        assert_eq!(super::format(call), expected);
    }
}
