//! Runs Kustomize and Helm, once for each distinct set of files.

use std::collections::HashMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};

use crd2rs_runtime::validate::Kubernetes;

use super::stage::{Snapshot, Stage};
use crate::program::{self, Failure};

/// In a program's complaint, it stands for the top of the copy.
pub(super) const TOP: &str = "\0";

type Outcome = Result<Arc<str>, Failure>;
/// The program, the folder that it builds, and the checksum of the files.
type Job = (Program, PathBuf, Vec<u8>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Program {
    Kustomize,
    Helm,
}

pub(crate) struct Builder {
    kubernetes: Option<Kubernetes>,
    done: Mutex<HashMap<Job, Arc<OnceLock<Outcome>>>>,
}

impl Builder {
    pub fn new(kubernetes: Option<Kubernetes>) -> Self {
        Self {
            kubernetes,
            done: Mutex::default(),
        }
    }

    pub(super) fn build(&self, program: Program, stage: &Stage) -> Outcome {
        let snapshot = stage
            .read()
            .map_err(|error| Failure::Refused(format!("a file cannot be read: {error}")))?;
        let folder = stage.inside(&stage.folder);
        let job = (program, folder.to_owned(), snapshot.checksum());
        let outcome = self
            .done
            .lock()
            .expect("nothing panics with the lock")
            .entry(job)
            .or_default()
            .clone();
        outcome
            .get_or_init(|| self.run(program, &snapshot, folder))
            .clone()
    }

    fn run(&self, program: Program, snapshot: &Snapshot, folder: &Path) -> Outcome {
        let copy = program::private_folder().map_err(Failure::Broken)?;
        let written = copy
            .path()
            .canonicalize()
            .and_then(|top| snapshot.write_into(&top).map(|()| top));
        let top = written.map_err(|error| Failure::Broken(program::no_temporary_folder(error)))?;
        let folder = copy.path().join(folder);
        let output = match program {
            Program::Kustomize => kustomize(&folder),
            Program::Helm => {
                let mut helm = Command::new("helm");
                helm.args(["template", "--include-crds", "--namespace=default"]);
                helm.args(
                    self.kubernetes
                        .map(|version| format!("--kube-version={version}.0")),
                );
                program::output(helm.arg(folder))
            }
        };
        match output {
            Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into()),
            Err(Failure::Refused(said)) => Err(Failure::Refused(
                said.replace(top.to_string_lossy().trim_end_matches(MAIN_SEPARATOR), TOP),
            )),
            Err(failure) => Err(failure),
        }
    }
}

fn kustomize(folder: &Path) -> Result<Vec<u8>, Failure> {
    let run = |name, verb| {
        let mut command = Command::new(name);
        // As under Flux, a file may be anywhere in the repository. A kuberc could turn plugins on.
        command
            .args([verb, "--load-restrictor=LoadRestrictionsNone"])
            .env("KUBERC", "off");
        program::output(program::outside_a_hook(&mut command).arg(folder))
    };
    match run("kustomize", "build") {
        Err(Failure::Missing(_)) => run("kubectl", "kustomize").map_err(|failure| match failure {
            Failure::Missing(_) => Failure::Missing(
                "this needs `kustomize` or `kubectl`, and neither is on PATH; install one"
                    .to_owned(),
            ),
            other => other,
        }),
        outcome => outcome,
    }
}
