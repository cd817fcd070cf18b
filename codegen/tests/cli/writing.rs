//! The output folder changes wholly or not at all, whoever else writes there.

use crate::folder::{Folder, crd};

#[test]
fn runs_that_share_a_folder_all_succeed() {
    let folder = &Folder::new();
    let kinds = ["Ant", "Bee", "Cat", "Dog", "Eel", "Fox"];
    for kind in kinds {
        folder.put(&format!("{kind}.yaml"), crd(kind, ""));
        folder.succeed(&format!("gen {kind}.yaml --out alone/{kind}"));
    }
    std::thread::scope(|scope| {
        for kind in kinds {
            scope.spawn(move || {
                for _ in 0..4 {
                    folder.succeed(&format!("gen {kind}.yaml --out out"));
                }
            });
        }
    });
    let tree = folder.tree("out");
    assert!((kinds.iter()).any(|kind| folder.tree(&format!("alone/{kind}")) == tree));
}

#[cfg(unix)]
#[test]
fn a_read_only_subfolder_changes_nothing() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    let old_group = crd("Gadget", "").replace("example.com", "old.example.com");
    // The first holds a file that changes, and the second one that is to go.
    for read_only in ["out/example_com/v1", "out/old_example_com/v1"] {
        let folder = Folder::new();
        folder.put(
            "a.yaml",
            format!("{}---\n{old_group}", crate::folder::widget()),
        );
        folder.succeed("gen a.yaml --out out");
        folder.put("a.yaml", crd("Widget", "other: {type: string}"));
        let before = folder.tree("out");

        // Nothing is read-only to root, and another user may not reach the build folder.
        let program = folder.path("crd2rs");
        let built = env!("CARGO_BIN_EXE_crd2rs");
        let copy = std::process::Command::new("cp")
            .arg(built)
            .arg(&program)
            .status();
        assert!(copy.unwrap().success());
        let mut command = std::process::Command::new(&program);
        if fs::metadata(&program).unwrap().uid() == 0 {
            for entry in walkdir::WalkDir::new(folder.path("")) {
                chown(entry.unwrap().path(), Some(NOBODY), None).unwrap();
            }
            command.uid(NOBODY);
        }
        let set_mode =
            |mode| fs::set_permissions(folder.path(read_only), Permissions::from_mode(mode));
        set_mode(0o555).unwrap();
        command.args(["gen", "a.yaml", "--out", "out"]);
        let output = command.current_dir(folder.path("")).output().unwrap();
        set_mode(0o755).unwrap();

        assert_eq!(output.status.code(), Some(1));
        assert!(
            String::from_utf8(output.stderr)
                .unwrap()
                .contains(read_only)
        );
        assert!(folder.tree("out") == before, "{read_only}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_subfolder_may_be_a_link_to_another_file_system() {
    let (folder, elsewhere) = (Folder::new(), tempfile::tempdir_in("/dev/shm").unwrap());
    std::fs::create_dir(folder.path("out")).unwrap();
    std::os::unix::fs::symlink(&elsewhere, folder.path("out/example_com")).unwrap();
    for kind in ["Gadget", "Widget"] {
        folder
            .put("a.yaml", crd(kind, ""))
            .succeed("gen a.yaml --out out");
    }
    folder.succeed("gen a.yaml --out plain");
    assert!(folder.tree("out/example_com") == folder.tree("plain/example_com"));
}
