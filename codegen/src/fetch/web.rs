//! One file from a web server.

use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use indicatif::HumanBytes;

use super::download::Download;
use super::location::Location;
use super::request::{self, PATIENCE};
use crate::Diagnostic;
use crate::progress::Progress;
use crate::text::{FILE_BYTES, Text};

const PIECE_BYTES: u64 = 32 << 10;
const DEADLINE: Duration = Duration::from_secs(300);

pub(super) fn download(url: &Location, progress: &dyn Progress) -> Result<Download, Diagnostic> {
    let body = bytes(url, progress)?;
    if body.starts_with(b"\x1f\x8b") || body.starts_with(b"PK\x03\x04") {
        return Err(url.error(
            "is an archive; give the URL of a YAML or JSON file, or use `--git` or `--helm`",
        ));
    }
    let text = Text::decode(Path::new(&url.shown), &body)?;
    if text.text.trim_start().starts_with('<') {
        return Err(url.error("is an HTML page, not YAML or JSON; give the URL of the raw file"));
    }
    Ok(Download {
        texts: vec![text],
        commit: None,
        if_empty: url.error(
            "holds no CustomResourceDefinition; give the URL of a raw YAML or JSON file that does",
        ),
    })
}

pub(super) fn bytes(url: &Location, progress: &dyn Progress) -> Result<Vec<u8>, Diagnostic> {
    get(url, progress).map_err(|cause| url.error(url.hiding_secrets(&cause)))
}

fn get(url: &Location, progress: &dyn Progress) -> Result<Vec<u8>, String> {
    let body = request::body(url, progress)?;
    let length = body.content_length();
    if length.is_some_and(|length| length > FILE_BYTES as u64) {
        return Err(too_large());
    }
    let total = length
        .map(|length| format!(" of {}", HumanBytes(length)))
        .unwrap_or_default();
    read(body.into_reader(), PATIENCE, |done| {
        progress.doing(&format!("downloaded {}{total}", HumanBytes(done as u64)));
    })
}

/// A download can be endless by its size, or by trickling.
fn read(
    mut body: impl Read + Send + 'static,
    patience: Duration,
    show: impl Fn(usize),
) -> Result<Vec<u8>, String> {
    // On a thread of its own, since a read cannot be given up.
    let (sender, pieces) = mpsc::sync_channel::<io::Result<Vec<u8>>>(1);
    std::thread::spawn(move || {
        loop {
            let mut piece = Vec::new();
            let outcome = body.by_ref().take(PIECE_BYTES).read_to_end(&mut piece);
            if sender.send(outcome.map(|_| piece)).is_err() {
                break;
            }
        }
    });
    let (mut bytes, started) = (Vec::new(), Instant::now());
    while started.elapsed() < DEADLINE {
        let done = HumanBytes(bytes.len() as u64);
        match pieces.recv_timeout(patience) {
            Ok(Ok(piece)) if piece.is_empty() => return Ok(bytes),
            Ok(Ok(piece)) if bytes.len() + piece.len() > FILE_BYTES => return Err(too_large()),
            Ok(Ok(piece)) => bytes.extend(piece),
            Ok(Err(error)) => return Err(format!("the download was cut off ({error}); try again")),
            Err(_) => return Err(format!("the download stalled after {done}; try again")),
        }
        show(bytes.len());
    }
    Err(format!(
        "the download did not end within {} minutes; try again, or download the file yourself and list it under `inputs`",
        DEADLINE.as_secs() / 60
    ))
}

fn too_large() -> String {
    format!(
        "the download is over the limit of {} MiB; give the URL of a file with only the CRDs",
        FILE_BYTES >> 20
    )
}

#[test]
fn a_download_that_stalls_is_given_up() {
    let (silent, _kept_open) = io::pipe().unwrap();
    let outcome = read(silent, Duration::from_millis(10), |_| {});
    assert_eq!(
        outcome.unwrap_err(),
        "the download stalled after 0 B; try again"
    );
}
