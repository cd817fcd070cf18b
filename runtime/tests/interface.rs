//! Generated code that needs another runtime.

use std::process::Command;

#[test]
fn the_first_error_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let runtime = include_str!("../src/glue/interface.rs");
    let code = format!("{runtime}\nuse crate::added_later::Thing;\n__require_interface!(999);");
    std::fs::write(folder.path().join("lib.rs"), code).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args([
        "--edition=2024",
        "--crate-type=lib",
        "--emit=metadata",
        "lib.rs",
    ]);
    let errors = String::from_utf8(rustc.current_dir(&folder).output().unwrap().stderr).unwrap();
    assert!(
        errors.starts_with("error: this code comes from another version of crd2rs"),
        "{errors}"
    );
}
