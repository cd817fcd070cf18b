//! Makes a source fit to be committed: each secret in its URLs gives way to the name of a variable.

use crate::Error;
use crate::settings::{Source, VARIABLE_PREFIX};
use crate::url::Url;

/// The source as it may be stored, and a sentence for each variable that later runs need.
pub(crate) fn without_secrets(typed: &Source) -> Result<(Source, Vec<String>), Error> {
    let (mut source, mut hints) = (typed.clone(), Vec::new());
    let locations = [
        &mut source.url,
        &mut source.git,
        &mut source.helm,
        &mut source.repo,
    ];
    for text in locations.into_iter().flatten() {
        let mut url = Url::split(text).map_err(Error::usage)?;
        // After its host, so that a variable which is set for one server never goes to another.
        let host = url.host;
        url.replace_tokens(|name, _| {
            let variable = variable(&format!("{host}_{name}"));
            hints.push(format!("the token in `{name}` is not stored; later runs take it from the variable {variable}"));
            format!("${{{variable}}}")
        });
        if url.password.is_some() && !url.scheme.contains("ssh") {
            let variable = source.credentials.get_or_insert_with(|| variable(host));
            hints.push(format!("the URL's credentials are not stored; later runs take USER:PASSWORD from the variable {variable}"));
        }
        *text = url.to_string();
    }
    Ok((source, hints))
}

fn variable(name: &str) -> String {
    let letters = name.chars().map(|c| {
        if c.is_ascii_alphanumeric() {
            c.to_ascii_uppercase()
        } else {
            '_'
        }
    });
    VARIABLE_PREFIX.chars().chain(letters).collect()
}
