//! Chooses the proxy for a URL, as curl does.

use crd2rs_schema::names::is_loopback;
use hyper_util::client::proxy::matcher::Matcher;
use ureq::Proxy;
use ureq::http::Uri;

/// `variable` gives the value of a variable of the environment. The error does not quote one, since it may have a password.
pub(super) fn for_url(
    url: &Uri,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Option<Proxy>, String> {
    let named = |name: &str| {
        let spellings = [name.to_ascii_lowercase(), name.to_ascii_uppercase()].into_iter();
        spellings
            .filter_map(|name| Some((variable(&name)?, name)))
            .find(|(value, _)| !value.trim().is_empty())
    };
    let exceptions = named("no_proxy").unwrap_or_default().0;
    // ureq's own reading of these leaves out subdomains and ranges.
    let is_direct = Matcher::builder()
        .all("http://proxy")
        .no(exceptions)
        .build()
        .intercept(url)
        .is_none();
    let chosen = named(&format!("{}_proxy", url.scheme_str().unwrap_or_default()))
        .or_else(|| named("all_proxy"));
    let chosen = chosen.filter(|_| !is_direct && !url.host().is_some_and(is_loopback));
    let parse = |(value, name): (String, _)| {
        Proxy::new(value.trim())
            .map_err(|_| format!("the variable {name} is not the URL of a proxy"))
    };
    chosen.map(parse).transpose()
}

#[test]
fn the_proxy_is_the_one_that_curl_takes() {
    let chosen = |url: &str, variables: &str| {
        let variable = |name: &str| {
            variables
                .split(' ')
                .find_map(|entry| Some(entry.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
        };
        for_url(&url.parse().unwrap(), variable).map(|proxy| {
            proxy
                .map(|proxy| proxy.host().to_owned())
                .unwrap_or_default()
        })
    };
    let all = "ALL_PROXY=socks5://all:1 HTTPS_PROXY=http://secure:1 http_proxy=plain:1";
    for (url, variables, expected) in [
        ("https://a.example.com/", all, "secure"),
        ("http://a.example.com/", all, "plain"),
        (
            "https://a.example.com/",
            "ALL_PROXY=socks5://all:1 HTTPS_PROXY= HTTP_PROXY=plain:1",
            "all",
        ),
        ("https://127.0.0.1:8/", all, ""),
        (
            "https://a.example.com/",
            "HTTPS_PROXY=secure:1 NO_PROXY=other.org,example.com",
            "",
        ),
        (
            "https://badexample.com/",
            "HTTPS_PROXY=secure:1 NO_PROXY=example.com",
            "secure",
        ),
        (
            "https://10.1.2.3/",
            "HTTPS_PROXY=secure:1 no_proxy=10.0.0.0/8",
            "",
        ),
    ] {
        assert_eq!(
            chosen(url, variables).as_deref(),
            Ok(expected),
            "{url} {variables}"
        );
    }
    assert!(
        chosen("https://example.com/", "HTTPS_PROXY=gopher://me:secret@a")
            .is_err_and(|cause| !cause.contains("secret"))
    );
}
