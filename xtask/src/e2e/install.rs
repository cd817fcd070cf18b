//! The suite `install`: the workflows, and the step of `action.yml` with an archive from loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::cargo::build_command;
use crate::programs::ACTIONLINT;
use crate::{dist, workspace};

pub fn run() -> Result<()> {
    let root = workspace::root();
    for workflow in fs_err::read_dir(root.join(".github/workflows"))? {
        workspace::output(ACTIONLINT.command().arg(workflow?.path()))?;
    }
    let crd2rs = build_command(workspace::cargo(root))?;
    let said = workspace::output(Command::new(&crd2rs).arg("--version"))?;
    let version = said
        .split_whitespace()
        .last()
        .context("there is no version")?;
    let hook = fs_err::read_to_string(root.join("pyproject.toml"))?;
    ensure!(
        hook.contains(&format!("\"crd2rs=={version}\"")),
        "pyproject.toml installs another version than {version}"
    );

    let releases = tempfile::tempdir()?;
    let release = releases.path().join(format!("v{version}"));
    fs_err::create_dir(&release)?;
    let archive = dist::pack(&crd2rs, &release)?;
    let url = serve(releases.path().to_owned())?;
    ensure!(install(&url, version, "")? == said);
    let refuses = |version: &str, checksum: &str, cause: &str| {
        let outcome = install(&url, version, checksum);
        ensure!(
            outcome
                .as_ref()
                .is_err_and(|error| error.to_string().contains(cause)),
            "{outcome:?}"
        );
        Ok(())
    };
    refuses(version, "0123", "another checksum")?;
    refuses("99.0.0", "", "The release 99.0.0 has no")?;
    refuses("../1", "", "must be one release")?;
    fs_err::write(archive, "something else")?;
    refuses(version, "", "another checksum")
}

/// What the installed program says of its version.
fn install(url: &str, version: &str, checksum: &str) -> Result<String> {
    let runner = tempfile::tempdir()?;
    let path = runner.path().join("path");
    let output = Command::new("bash")
        .arg(workspace::root().join(".github/install.sh"))
        .envs([
            ("VERSION", version),
            ("SHA256", checksum),
            ("RELEASES", url),
            ("no_proxy", "127.0.0.1"),
        ])
        .env(
            "RUNNER_OS",
            if cfg!(target_os = "macos") {
                "macOS"
            } else {
                "Linux"
            },
        )
        .env(
            "RUNNER_ARCH",
            if cfg!(target_arch = "aarch64") {
                "ARM64"
            } else {
                "X64"
            },
        )
        .envs([("RUNNER_TEMP", runner.path()), ("GITHUB_PATH", &path)])
        .output()?;
    ensure!(
        path.exists() == output.status.success(),
        "PATH does not match the outcome"
    );
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stdout)
    );
    let folder = PathBuf::from(fs_err::read_to_string(path)?.trim());
    workspace::output(Command::new(folder.join("crd2rs")).arg("--version"))
}

/// Serves the folder's files until the process ends, and gives its URL.
fn serve(folder: PathBuf) -> Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let url = format!("http://{}", listener.local_addr()?);
    std::thread::spawn(move || {
        listener
            .incoming()
            .flatten()
            .for_each(|stream| drop(answer(&stream, &folder)))
    });
    Ok(url)
}

fn answer(mut stream: &TcpStream, folder: &Path) -> Result<()> {
    let head = Vec::from_iter(
        BufReader::new(stream)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty()),
    );
    let path = head
        .first()
        .and_then(|line| line.split(' ').nth(1))
        .context("there is no request")?;
    let (status, body) = fs_err::read(folder.join(path.trim_start_matches('/')))
        .map_or((404, Vec::new()), |body| (200, body));
    write!(
        stream,
        "HTTP/1.0 {status} \r\nContent-Length: {}\r\n\r\n",
        body.len()
    )?;
    Ok(stream.write_all(&body)?)
}
