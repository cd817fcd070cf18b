//! The CRDs of the current cluster, without what only says how they are doing there.

use serde_json::Value;

use super::download::Download;
use crate::progress::Progress;
use crate::source::document;
use crate::text::Text;
use crate::{Diagnostic, Error, cluster};

pub(super) fn download(names: &[String], progress: &dyn Progress) -> Result<Download, Error> {
    let mut texts = Vec::new();
    for text in if names.is_empty() {
        vec![cluster::all_crds(progress)?]
    } else {
        cluster::texts(names, progress)?
    } {
        let name = text.name.clone();
        let documents = document::split(text)?.into_iter();
        texts.extend(documents.map(|document| Text {
            name: name.clone(),
            text: format!("{:#}\n", portable(document.value)),
        }));
    }
    Ok(Download {
        texts,
        commit: None,
        if_empty: Diagnostic::new("--from-cluster: the cluster has no CustomResourceDefinition"),
    })
}

/// Labels and annotations go too, since they name the cluster's releases, apart from the one that installing may need.
fn portable(mut crd: Value) -> Value {
    let mut keep = |pointer, is_kept: fn(&str) -> bool| {
        crd.pointer_mut(pointer)
            .and_then(Value::as_object_mut)
            .into_iter()
            .for_each(|fields| fields.retain(|key, _| is_kept(key)));
    };
    keep("", |key| key != "status");
    keep("/metadata", |key| key == "name" || key == "annotations");
    keep("/metadata/annotations", |key| {
        key == "api-approved.kubernetes.io"
    });
    keep("/spec/conversion/webhook/clientConfig", |key| {
        key != "caBundle"
    });
    crd
}
