//! Copies the running binary to where Terraform and OpenTofu look for a provider.
//!
//! It is an archive, which `init` unpacks. `init` would only link to a folder, and a cache of plugins
//! would then lead every project to the last one's copy.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::NamedTempFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Diagnostic;
use crate::progress::Progress;

pub(crate) const ADDRESS: &str = "example.com/local/k8s";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const PROGRAM: &str = "terraform-provider-k8s";
const IGNORE: &str = ".gitignore";
const LOCK: &str = ".terraform.lock.hcl";

/// Gives the archive's path.
pub(crate) fn here(progress: &dyn Progress) -> Result<PathBuf, Diagnostic> {
    let own = env::current_exe().map_err(Diagnostic::new)?;
    let binary = fs::read(&own).map_err(|error| Diagnostic::in_file(&own, error))?;
    // A cache has one entry for each version, so each build needs a version of its own.
    let build = crc32fast::hash(&binary);
    let home = Path::new("terraform.d/plugins").join(ADDRESS);
    let file = home.join(format!(
        "{PROGRAM}_{VERSION}+{build:08x}_{}.zip",
        platform()
    ));
    let is_installed = file.exists();
    if !is_installed {
        // First, so that a run which is cut off is made again in full.
        forget_checksum(progress).map_err(|error| Diagnostic::in_file(Path::new(LOCK), error))?;
    }
    let install = || {
        fs::create_dir_all(&home)?;
        fs::write(
            home.join(IGNORE),
            "*
",
        )?;
        for entry in fs::read_dir(&home)? {
            match entry?.path() {
                other if other == file || other.ends_with(IGNORE) => {}
                other if other.is_dir() => fs::remove_dir_all(other)?,
                other => fs::remove_file(other)?,
            }
        }
        if is_installed {
            Ok(())
        } else {
            replace(&file, &home.join(IGNORE), |archive| pack(&binary, archive))
        }
    };
    install().map_err(|error: io::Error| Diagnostic::in_file(&file, error))?;
    Ok(file)
}

fn pack(binary: &[u8], archive: &mut NamedTempFile) -> io::Result<()> {
    let mut archive = ZipWriter::new(archive);
    archive.start_file(
        format!("{PROGRAM}{EXE_SUFFIX}"),
        SimpleFileOptions::default().unix_permissions(0o755),
    )?;
    archive.write_all(binary)?;
    Ok(archive.finish().map(drop)?)
}

/// This system and architecture as Go names them, such as `linux_amd64`.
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
fn forget_checksum(progress: &dyn Progress) -> io::Result<()> {
    let lock = Path::new(LOCK);
    let text = match fs::read_to_string(lock) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        text => text?,
    };
    let Some((before, block)) = text.split_once(&format!("provider \"{ADDRESS}\" {{")) else {
        return Ok(());
    };
    let after = block.split_once("\n}").map_or("", |(_, after)| after);
    replace(lock, lock, |new| {
        write!(new, "{before}{}", after.trim_start())
    })?;
    progress.note(&format_args!(
        "note: the provider's old checksum is taken out of {LOCK}; `init` records the new one"
    ));
    Ok(())
}

/// In one step, and with the permissions of `like`.
fn replace(
    file: &Path,
    like: &Path,
    fill: impl FnOnce(&mut NamedTempFile) -> io::Result<()>,
) -> io::Result<()> {
    let mut new = NamedTempFile::new_in(".")?;
    fill(&mut new)?;
    new.as_file()
        .set_permissions(fs::metadata(like)?.permissions())?;
    new.persist(file).map(drop).map_err(|error| error.error)
}
