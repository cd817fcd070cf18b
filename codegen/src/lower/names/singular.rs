//! The name of one item, from the name of its list.

/// Endings that the rules below would get wrong, and what each becomes.
const IRREGULAR: &[(&str, &str)] = &[
    ("Aliases", "Alias"),
    ("Analyses", "Analysis"),
    ("Buses", "Bus"),
    ("Caches", "Cache"),
    ("Children", "Child"),
    ("Cookies", "Cookie"),
    ("Cpus", "Cpu"),
    ("Criteria", "Criterion"),
    ("Gpus", "Gpu"),
    ("Ids", "Id"),
    ("Indices", "Index"),
    ("Ips", "Ip"),
    ("Matrices", "Matrix"),
    ("Statuses", "Status"),
    ("Uris", "Uri"),
    ("Apis", "Api"),
];
/// Words that only look like plurals.
const UNCHANGED: &[&str] = &[
    "Alias",
    "Atlas",
    "Cors",
    "Https",
    "Kubernetes",
    "Nats",
    "Postgres",
    "Series",
];

/// `name` is in camel case. It stays as it is unless it plainly is a plural.
pub(super) fn of(name: &str) -> String {
    let (head, word) = name.split_at(name.rfind(|c: char| c.is_ascii_uppercase()).unwrap_or(0));
    if word == "List" && !head.is_empty() {
        return of(head);
    }
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    let irregular = IRREGULAR.iter().find(|(plural, _)| *plural == word);
    let (kept, ending) = match irregular {
        Some((_, singular)) => (0, *singular),
        // Short ones are acronyms, such as `Tls` and `Dns`.
        None if word.len() <= 3 || UNCHANGED.contains(&word) || ends(&["ss", "us", "is"]) => {
            (word.len(), "")
        }
        None if ends(&["ies"]) => (word.len() - 3, "y"),
        None if ends(&["sses", "xes", "ches", "shes"]) => (word.len() - 2, ""),
        None => (word.len() - usize::from(ends(&["s"])), ""),
    };
    format!("{head}{}{ending}", &word[..kept])
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_plural_changes() {
        let pairs = "Packages Package Policies Policy IpAddresses IpAddress Matches Match \
            ContainerStatuses ContainerStatus HostAliases HostAlias PodIps PodIp PeerList Peer \
            Databases Database Keys Key Tls Tls Ingress Ingress Prometheus Prometheus Env Env List List";
        for pair in Vec::from_iter(pairs.split(' ')).chunks(2) {
            assert_eq!(super::of(pair[0]), pair[1]);
        }
    }
}
