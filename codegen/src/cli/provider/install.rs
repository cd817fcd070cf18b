//! Copies the running binary to where Terraform and OpenTofu look for a provider.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::NamedTempFile;

use crate::Diagnostic;
use crate::cli::terminal::note;

pub(super) const ADDRESS: &str = "example.com/local/k8s";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const LOCK: &str = ".terraform.lock.hcl";

/// Gives the copy's path.
pub(super) fn here() -> Result<PathBuf, Diagnostic> {
    let home = Path::new("terraform.d/plugins").join(ADDRESS);
    let folder = home.join(VERSION).join(platform());
    let file = folder.join(format!("terraform-provider-k8s{EXE_SUFFIX}"));
    let own = env::current_exe().map_err(Diagnostic::new)?;
    let binary = fs::read(&own).map_err(|error| Diagnostic::in_file(&own, error))?;
    if fs::read(&file).is_ok_and(|installed| installed == binary) {
        return Ok(file);
    }
    // First, so that a run which is cut off is made again in full.
    forget_checksum().map_err(|error| Diagnostic::in_file(Path::new(LOCK), error))?;
    let install = || {
        fs::create_dir_all(&folder)?;
        fs::write(home.join(".gitignore"), "*\n")?;
        for entry in fs::read_dir(&home)? {
            let other = entry?.path();
            if other.is_dir() && !other.ends_with(VERSION) {
                fs::remove_dir_all(other)?;
            }
        }
        replace(&file, &binary, &own)
    };
    install().map_err(|error: io::Error| Diagnostic::in_file(&file, error))?;
    Ok(file)
}

/// In Go's words.
fn platform() -> String {
    let os = if OS == "macos" { "darwin" } else { OS };
    let arch = match ARCH {
        "aarch64" => "arm64",
        "x86" => "386",
        "x86_64" => "amd64",
        other => other,
    };
    format!("{os}_{arch}")
}

/// `init` refuses a binary whose checksum differs from the one in its lock, even with `-upgrade`.
fn forget_checksum() -> io::Result<()> {
    let lock = Path::new(LOCK);
    let text = match fs::read_to_string(lock) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        text => text?,
    };
    let Some((before, block)) = text.split_once(&format!("provider \"{ADDRESS}\" {{")) else {
        return Ok(());
    };
    let after = block.split_once("\n}").map_or("", |(_, after)| after);
    replace(lock, [before, after.trim_start()].concat().as_bytes(), lock)?;
    note(format_args!(
        "note: the provider's old checksum is taken out of {LOCK}; `init` records the new one"
    ));
    Ok(())
}

/// In one step, and with the permissions of `like`. A provider that is running keeps its old file.
fn replace(file: &Path, bytes: &[u8], like: &Path) -> io::Result<()> {
    // Not beside the provider, where a leftover would change its checksum.
    let mut new = NamedTempFile::new_in(".")?;
    new.write_all(bytes)?;
    new.as_file()
        .set_permissions(fs::metadata(like)?.permissions())?;
    new.persist(file).map(drop).map_err(|error| error.error)
}
