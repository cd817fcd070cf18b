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
    let archive = |platform| home.join(format!("{PROGRAM}_{VERSION}+{build:08x}_{platform}.zip"));
    let files = Vec::from_iter(platforms(OS, ARCH).into_iter().map(archive));
    if !files.iter().all(|file| file.exists()) {
        // First, so that a run which is cut off is made again in full.
        forget_checksum(progress).map_err(|error| Diagnostic::in_file(Path::new(LOCK), error))?;
    }
    let install = || {
        fs::create_dir_all(&home)?;
        fs::write(home.join(IGNORE), "*\n")?;
        for entry in fs::read_dir(&home)? {
            match entry?.path() {
                other if files.contains(&other) || other.ends_with(IGNORE) => {}
                other if other.is_dir() => fs::remove_dir_all(other)?,
                other => fs::remove_file(other)?,
            }
        }
        let mut missing = files.iter().filter(|file| !file.exists());
        missing.try_for_each(|file| {
            replace(file, &home.join(IGNORE), |archive| pack(&binary, archive))
        })
    };
    install().map_err(|error: io::Error| Diagnostic::in_file(&files[0], error))?;
    Ok(files[0].clone())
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

/// As Go names them, such as `linux_amd64`. The first is this program's own. On Arm, macOS and Windows
/// also run programs for x86-64, so the CLI may be for the other processor than this program.
fn platforms(os: &str, arch: &str) -> Vec<String> {
    let has_both = matches!(os, "macos" | "windows");
    let arches = match arch {
        "aarch64" if has_both => &["arm64", "amd64"][..],
        "x86_64" if has_both => &["amd64", "arm64"],
        "aarch64" => &["arm64"],
        "x86_64" => &["amd64"],
        "x86" => &["386"],
        _ => &[arch],
    };
    let os = if os == "macos" { "darwin" } else { os };
    arches.iter().map(|arch| format!("{os}_{arch}")).collect()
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

#[cfg(test)]
mod tests {
    use super::platforms;

    #[test]
    fn a_system_that_emulates_gets_an_archive_for_each_processor() {
        assert_eq!(
            platforms("macos", "x86_64"),
            ["darwin_amd64", "darwin_arm64"]
        );
        assert_eq!(
            platforms("windows", "aarch64"),
            ["windows_arm64", "windows_amd64"]
        );
        assert_eq!(platforms("linux", "aarch64"), ["linux_arm64"]);
    }
}
