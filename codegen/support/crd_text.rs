// An embedded CRD is JSON with two additions. A line that ends with a backslash goes on in the next,
// and the value `@name` stands for a part that the group's CRDs repeat.

/// `parts` is sorted by name.
#[inline]
pub fn crd_json(text: &str, parts: &[(&str, &str)]) -> String {
    let mut json = String::new();
    for line in text.lines() {
        let line = line.trim_start();
        match (line.strip_suffix('\\'), line.rsplit_once('@')) {
            (Some(piece), _) => json.push_str(piece),
            (None, Some((key, rest))) if !rest.contains('"') => {
                let name = rest.trim_end_matches(',');
                let found = parts.binary_search_by_key(&name, |part| part.0);
                json.push_str(key);
                json.push_str(&crd_json(
                    parts[found.expect("the generator wrote each part")].1,
                    parts,
                ));
                json.push_str(&rest[name.len()..]);
            }
            _ => json.push_str(line),
        }
    }
    json
}
