//! `--render` and `--base`, with the real programs. They run in `cargo xtask e2e render`.

mod base;
mod flux;
mod helm;
mod kustomize;

use crate::folder::Folder;

/// A folder with these files. In the text, a line `# PATH` starts each.
fn repository(files: &str) -> Folder {
    let folder = Folder::new();
    put(&folder, files);
    folder
}

fn put(folder: &Folder, files: &str) {
    for file in format!("\n{files}").split("\n# ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        folder.put(path, format!("{text}\n"));
    }
}

/// All that a run prints. It must leave the files as they are.
#[track_caller]
fn report(folder: &Folder, flags: &str) -> String {
    let before = folder.tree("");
    let run = folder.run(format!("validate --kubernetes 1.34 --render {flags}").trim_end());
    assert_eq!(folder.tree(""), before);
    let said = run.out + &run.err;
    assert_eq!(run.status, i32::from(said.contains("error: ")), "{said}");
    said
}

/// The errors after one text of one file is replaced. The file is then put back.
#[track_caller]
fn errors_with(folder: &Folder, flags: &str, [file, old, new]: [&str; 3]) -> String {
    let text = folder.read(file);
    assert!(text.contains(old), "{file} has no {old}");
    let said = report(folder.put(file, text.replacen(old, new, 1)), flags);
    folder.put(file, text);
    String::from_iter(
        said.split_inclusive('\n')
            .filter(|line| line.starts_with("error") || line.starts_with("warning")),
    )
}

/// A base that only its overlay completes.
const OVERLAY: &str = "# base/kustomization.yaml
resources: [web.yaml]
# base/web.yaml
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      containers:
        - name: web
          ports:
            - containerPort: 80
# live/kustomization.yaml
namespace: shop
namePrefix: live-
resources:
  - ../base
labels:
  - {pairs: {app: web}, includeSelectors: true}
patches:
  - path: image.yaml
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/replicas
        value: 2
configMapGenerator:
  - name: settings
    literals:
      - hue=red
# live/image.yaml
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      containers:
        - name: log
          image: log
        - name: web
          image: web
          imagePullPolicy: Always";
