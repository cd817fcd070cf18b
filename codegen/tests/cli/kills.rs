//! Kills a run at each system call that writes. Run with `cargo xtask release kills`.

use std::collections::BTreeMap;
use std::process::Command;

use crate::folder::{Folder, crd};
use crate::sources::server::Server;

const CALLS: &str = "openat write ftruncate fsync fchmod chmod rename renameat renameat2 link linkat symlink unlink unlinkat mkdir rmdir copy_file_range";

fn release(version: &str) -> String {
    let kinds = if version == "v1" {
        ["Ant", "Bee", "Cat"]
    } else {
        ["Bee", "Cat", "Dog"]
    };
    kinds
        .map(|kind| crd(kind, &format!("{version}: {{type: string}}")))
        .join("---\n")
}

fn copy_of(files: &BTreeMap<String, String>) -> Folder {
    let folder = Folder::new();
    files
        .iter()
        .fold(&folder, |folder, (path, text)| folder.put(path, text));
    folder
}

/// Whether the run was killed before it ended.
fn kill(project: &Folder, command: &str, call: &str, count: usize) -> bool {
    let mut strace = Command::new("strace");
    strace
        .args(["--follow-forks", "--output=/dev/null"])
        .arg(format!("--trace=?{call}"));
    strace.arg(format!(
        "--inject=?{call}:signal=KILL:error=EIO:when={count}"
    ));
    strace
        .arg(env!("CARGO_BIN_EXE_crd2rs"))
        .args(command.split(' '));
    let output = strace.current_dir(project.path("")).output().unwrap();
    assert!(
        output.status.code().is_none_or(|code| code == 0),
        "{output:?}"
    );
    !output.status.success()
}

/// Gives the files after an undisturbed run, and checks that each killed one leads to the same.
fn survives(before: &BTreeMap<String, String>, command: &str) -> BTreeMap<String, String> {
    let undisturbed = copy_of(before);
    let report = undisturbed.succeed(command).out;
    let after = undisturbed.tree("");
    let printed = [before, &after]
        .map(|files| copy_of(files).run("names"))
        .map(|run| run.out + &run.err);
    let mut kills = 0;
    for (call, mut counts) in CALLS.split(' ').map(|call| (call, 1..)) {
        while let (Some(count), project) = (counts.next(), copy_of(before))
            && kill(&project, command, call, count)
        {
            let case = format!("`{command}` killed at {call} {count}");
            let (reader, is_whole) = (
                project.run("names"),
                project.read("crd2rs.toml") == after["crd2rs.toml"],
            );
            assert!(
                printed.contains(&(reader.out + &reader.err))
                    || reader.err.contains("run that command again"),
                "{case}: half of it is read: {}",
                reader.err
            );
            let again = project.run(command);
            assert!(
                again.status == 0
                    || (is_whole
                        && ["already", "has no source"]
                            .iter()
                            .any(|words| again.err.contains(words))),
                "{case}: {}",
                again.err
            );
            assert!(again.out == report || is_whole, "{case}: {}", again.out);
            assert!(!again.err.contains("by hand"), "{case}: {}", again.err);
            assert_eq!(
                Vec::from_iter(project.tree("").into_keys()),
                Vec::from_iter(after.keys().cloned()),
                "{case}"
            );
            assert!(project.tree("") == after, "{case}");
            kills += 1;
        }
    }
    println!(
        "`{}` was killed {kills} times",
        command.split(' ').next().unwrap()
    );
    assert!(kills > 10);
    after
}

#[test]
#[ignore = "needs strace"]
fn the_next_run_completes_a_killed_one() {
    let server = Server::start(|request| {
        let text = release(&request.path[1..]);
        request.answer("200 OK", text)
    });
    let add = format!(
        "add animals --url http://{}/{{version}} --version v1",
        server.address
    );
    let start = BTreeMap::from([("crd2rs.toml".to_owned(), "out = 'out'\n".to_owned())]);
    [
        &add,
        "gen",
        "update animals --to v2",
        "gen",
        "remove animals",
    ]
    .into_iter()
    .fold(start, |files, command| survives(&files, command));
}
