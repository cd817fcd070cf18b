//! No module imports one that imports it, directly or through others, and no folder does either.

mod modules;

use std::collections::BTreeSet;
use std::path::Path;

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;

use self::modules::{Crate, Names};

/// Each circle's imports, as text.
fn circles(root: &Path) -> Vec<Vec<String>> {
    let mut edges = BTreeSet::new();
    for (from, to) in Crate::read(root).imports() {
        // Where their paths part, each stands for its whole folder.
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let outer =
            |name: &Names| format!("crate::{}", name[..name.len().min(shared + 1)].join("::"));
        let cause = format!("{} -> {}", from.join("::"), to.join("::"));
        edges.insert((outer(&from), outer(&to), cause));
    }
    let graph: DiGraphMap<&str, ()> = edges.iter().map(|(a, b, _)| (&**a, &**b)).collect();
    let causes = |circle: Vec<&str>| {
        let inside = |(a, b, _): &&(String, String, String)| {
            circle.contains(&&**a) && circle.contains(&&**b)
        };
        edges
            .iter()
            .filter(inside)
            .map(|edge| edge.2.clone())
            .collect()
    };
    let circles = tarjan_scc(&graph).into_iter();
    circles
        .filter(|circle| circle.len() > 1)
        .map(causes)
        .collect()
}

#[test]
fn no_module_imports_one_that_imports_it() {
    let roots = [
        "schema/src/lib.rs",
        "codegen/src/lib.rs",
        "runtime/src/lib.rs",
        "xtask/src/main.rs",
    ];
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let found = roots.map(|root| (root, circles(&workspace.join(root))));
    assert!(
        found.iter().all(|(_, circles)| circles.is_empty()),
        "{found:#?}"
    );
}

#[test]
fn a_circle_is_found_through_folders_and_re_exports() {
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, code: &str| fs_err::write(folder.path().join(file), code).unwrap();
    fs_err::create_dir(folder.path().join("a")).unwrap();
    write("lib.rs", "mod a; mod b; pub use a::First;");
    write("a/mod.rs", "mod one; mod two; pub use one::First;");
    write("a/one.rs", "pub struct First;");
    write("a/two.rs", "");
    write("b.rs", "use crate::First; pub fn second() {}");
    assert!(circles(&folder.path().join("lib.rs")).is_empty());

    write("a/two.rs", "fn third() { crate::b::second() }");
    let found = circles(&folder.path().join("lib.rs"));
    assert_eq!(found, [["a::two -> b", "b -> a::one"]]);
}
