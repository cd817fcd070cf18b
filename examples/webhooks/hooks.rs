//! Both webhooks read patches, because the API server sends them objects that lack required fields.

use anyhow::{Context, Result, bail, ensure};
use axum::routing::post;
use axum::{Json, Router};
use k8s_openapi::Resource;
use kube::core::Status;
use kube::core::admission::{AdmissionRequest, AdmissionResponse, AdmissionReview};
use kube::core::conversion::{ConversionRequest, ConversionResponse, ConversionReview};
use serde_json::{Map, Value, from_value, json, to_value};

use super::caches::patch::shop_example_com::{v1, v1alpha1};
use super::caches::support::UnknownFields;

/// The annotation that holds what has no place in an object's version, until it is converted back.
const KEPT: &str = "shop.example.com/other-version";

pub fn routes() -> Router {
    Router::new()
        .route("/convert", post(async |Json(review)| Json(convert(review))))
        .route(
            "/mutate",
            post(async |Json(review)| Json(mutate(review).into_review())),
        )
}

fn mutate(review: AdmissionReview<v1::CachePatch>) -> AdmissionResponse {
    let answer = |request: AdmissionRequest<v1::CachePatch>| -> Result<_> {
        let before = request.object.as_ref().context("there is no object")?;
        let mut after = before.clone();
        if let Some(backup) = after.spec.get_mut().and_then(|spec| spec.backup.get_mut())
            && backup.schedule.get().is_none()
        {
            backup.schedule = "@daily".into();
        }
        let changes = json_patch::diff(&to_value(before)?, &to_value(after)?);
        Ok(AdmissionResponse::from(&request).with_patch(changes)?)
    };
    let request = review.try_into().context("there is no request");
    request
        .and_then(answer)
        .unwrap_or_else(AdmissionResponse::invalid)
}

fn convert(review: ConversionReview) -> ConversionReview {
    let failure = |cause: &dyn ToString| Status::failure(&cause.to_string(), "ConversionFailed");
    let mut request = match ConversionRequest::from_review(review) {
        Ok(request) => request,
        Err(error) => return ConversionResponse::invalid(failure(&error)).into_review(),
    };
    let objects = std::mem::take(&mut request.objects).into_iter();
    let converted = objects.map(|object| convert_one(object, &request.desired_api_version));
    let response = match converted.collect() {
        Ok(objects) => ConversionResponse::for_request(request).success(objects),
        Err(error) => ConversionResponse::for_request(request).failure(failure(&error)),
    };
    response.into_review()
}

/// `from_version` carries over all that is the same, so only the rename is written here.
fn convert_one(object: Value, wanted: &str) -> Result<Value> {
    let (mut converted, left) = match wanted {
        _ if object["apiVersion"] == wanted => return Ok(object),
        v1::CachePatch::API_VERSION => {
            let old: v1alpha1::CachePatch = from_value(object)?;
            let (mut new, mut left) = v1::CachePatch::from_version(&old);
            if let Some(size) = left.take("spec.size") {
                new.spec.get_or_insert_default().replicas = from_value(size)?;
            }
            (to_value(new)?, left)
        }
        v1alpha1::CachePatch::API_VERSION => {
            let new: v1::CachePatch = from_value(object)?;
            let (mut old, mut left) = v1alpha1::CachePatch::from_version(&new);
            if let Some(replicas) = left.take("spec.replicas") {
                old.spec.get_or_insert_default().size = from_value(replicas)?;
            }
            (to_value(old)?, left)
        }
        _ => bail!("{wanted} is no known version"),
    };
    restore(&mut converted)?;
    keep(left, &mut converted)?;
    Ok(converted)
}

fn keep(mut left: UnknownFields, object: &mut Value) -> Result<()> {
    let mut kept = Map::new();
    for path in left.paths() {
        ensure!(
            !path.contains('['),
            "{path} cannot be kept, because its item may move"
        );
        kept.extend(left.take(&path).map(|value| (path, value)));
    }
    if !kept.is_empty() {
        object["metadata"]["annotations"][KEPT] = json!(kept).to_string().into();
    }
    Ok(())
}

/// A value whose holder has gone meanwhile goes too.
fn restore(object: &mut Value) -> Result<()> {
    let annotations = object
        .pointer_mut("/metadata/annotations")
        .and_then(Value::as_object_mut);
    let Some(Value::String(kept)) = annotations.and_then(|all| all.remove(KEPT)) else {
        return Ok(());
    };
    for (path, value) in serde_json::from_str::<Map<String, Value>>(&kept)? {
        let pointer = format!("/{}", path.replace('.', "/"));
        if let Some((holder, name)) = pointer.rsplit_once('/')
            && let Some(Value::Object(holder)) = object.pointer_mut(holder)
        {
            holder.insert(name.to_owned(), value);
        }
    }
    Ok(())
}
