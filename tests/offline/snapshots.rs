//! Pins the code of each face. It is the very text that `src/lib.rs` compiles and the other tests run.

const SOURCE: &str = include_str!(concat!(env!("OUT_DIR"), "/small.rs"));

/// The body of the module at `path`.
fn module(path: &[&str]) -> String {
    let inside = |text: String, name: &&str| {
        let lines = text
            .lines()
            .skip_while(|line| line.trim_start_matches("pub ") != format!("mod {name} {{"))
            .skip(1);
        let body = lines.take_while(|line| *line != "}");
        body.map(|line| format!("{}\n", line.get(4..).unwrap_or_default()))
            .collect()
    };
    path.iter().fold(SOURCE.to_owned(), inside)
}

#[test]
fn types() {
    insta::assert_snapshot!(module(&["home_example_com"]));
}

#[test]
fn validate() {
    insta::assert_snapshot!(module(&["validate", "home_example_com"]));
}

#[test]
fn pulumi() {
    insta::assert_snapshot!(module(&["pulumi", "home_example_com"]));
}

#[test]
fn terraform() {
    insta::assert_snapshot!(module(&["terraform", "home_example_com"]));
}

#[test]
fn patch() {
    let face = SOURCE.split_once("\npub mod patch {").unwrap().1;
    insta::assert_snapshot!(
        face.split_once("    /// Patches of the Kubernetes types")
            .unwrap()
            .0
    );
}
