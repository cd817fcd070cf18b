//! The released commands and flags. Add to this file, but never change or remove what is here.

use crate::folder::{Folder, widget};

#[test]
fn every_flag_still_works() {
    let folder = Folder::new();
    folder.put("in.yaml", widget()).put("settings.toml", "");
    let generate = "gen in.yaml --out out --crate widgets --with validate,pulumi,terraform \
        --runtime https://example.com/crd2rs --config settings.toml --group example.com \
        --kind Widget --api-version v1 --derive Eq --attribute non_exhaustive --no-docs \
        --no-setters --no-reuse --int32 --oldest-kubernetes 1.34 --terraform-strict";
    folder.succeed(generate);
    folder.succeed(&format!("{generate} --check"));
    assert!(
        folder
            .read("out/provider/Cargo.toml")
            .contains("terraform-provider-k8s")
    );
    assert!(folder.succeed("gen --help").out.contains("--from-cluster"));

    folder.put(
        "a.yaml",
        "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}}",
    );
    assert_eq!(
        folder
            .succeed("validate --crds in.yaml --format json a.yaml")
            .out,
        "{\"file\":\"a.yaml\",\"index\":0,\"valid\":true,\"errors\":[],\"warnings\":[]}\n"
    );
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(
            folder
                .succeed(&format!("completions {shell}"))
                .out
                .contains("from-cluster")
        );
    }
}
