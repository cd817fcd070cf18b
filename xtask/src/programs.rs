//! The outside programs that suites need, and where to get them.

use std::process::Command;

use anyhow::{Result, bail};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Program {
    pub name: &'static str,
    conda_package: &'static str,
}

pub const ETCD: Program = Program {
    name: "etcd",
    conda_package: "etcd",
};
pub const KUBE_APISERVER: Program = Program {
    name: "kube-apiserver",
    conda_package: "kubernetes-server",
};
pub const KUBE_CONTROLLER_MANAGER: Program = Program {
    name: "kube-controller-manager",
    conda_package: "kubernetes-server",
};
pub const KUBECTL: Program = Program {
    name: "kubectl",
    conda_package: "kubernetes-client",
};

pub const TERRAFORM: Program = Program {
    name: "terraform",
    conda_package: "terraform",
};
pub const TOFU: Program = Program {
    name: "tofu",
    conda_package: "opentofu",
};

pub const GIT: Program = Program {
    name: "git",
    conda_package: "git",
};
pub const HELM: Program = Program {
    name: "helm",
    conda_package: "kubernetes-helm",
};

pub const KUSTOMIZE: Program = Program {
    name: "kustomize",
    conda_package: "kustomize",
};
pub const STRACE: Program = Program {
    name: "strace",
    conda_package: "strace",
};

pub const ACTIONLINT: Program = Program {
    name: "actionlint",
    conda_package: "actionlint",
};

pub const PYTHON: Program = Program {
    name: "python3",
    conda_package: "python",
};

impl Program {
    pub fn command(self) -> Command {
        Command::new(self.name)
    }
}

/// Fails, and says how to install them, if any of the programs is not on `PATH`.
pub fn require(programs: impl IntoIterator<Item = Program>) -> Result<()> {
    let (names, packages): (Vec<_>, Vec<_>) = programs
        .into_iter()
        .filter(|program| which::which(program.name).is_err())
        .map(|program| (program.name, program.conda_package))
        .unzip();
    if names.is_empty() {
        return Ok(());
    }
    bail!(
        "not on PATH: {}\n\
         Install from conda-forge, for example with micromamba:\n    \
         micromamba create -y -p ~/.cache/crd2rs/e2e -c conda-forge {}\n    \
         export PATH=~/.cache/crd2rs/e2e/bin:$PATH",
        names.join(", "),
        packages.join(" ")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_program_comes_with_its_package() {
        let missing = Program {
            name: "crd2rs-no-such-program",
            conda_package: "its-package",
        };
        let message = require([missing]).unwrap_err().to_string();
        assert!(message.starts_with("not on PATH: crd2rs-no-such-program\n"));
        assert!(message.contains("-c conda-forge its-package\n"));
    }
}
