//! The routes by which the broker's self-test gets a case of its own and has a release withdrawn.
//! They take `PUT`, which no page on another origin can send.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::Context;
use attest::{
    encoding::to_json,
    release::Decision,
    request::{CaseId, Request},
};
use axum::{Router, extract::Path, http::StatusCode, routing::put};
use screening::site::REHEARSAL_PATH;

use super::Samples;

/// A rehearsal is a copy of `model` under a new id.
pub(super) fn routes(samples: &Arc<Samples>, model: CaseId) -> Router {
    let requests = Arc::new(Mutex::new(BTreeMap::<(CaseId, String), Request>::new()));
    let fault = |error: anyhow::Error| (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}\n"));
    let begin = {
        let (samples, requests) = (samples.clone(), requests.clone());
        async move || {
            let sample = samples.copy_of(&model).map_err(fault)?;
            let made = sample.case.requests.iter().map(|(agency, requested)| {
                ((sample.case.id.clone(), agency.clone()), requested.ticket.request.clone())
            });
            requests.lock().unwrap_or_else(PoisonError::into_inner).extend(made);
            Ok::<_, (StatusCode, String)>(to_json(&sample))
        }
    };
    let samples = samples.clone();
    let withdraw = async move |Path(key): Path<(CaseId, String)>| {
        let request = requests.lock().unwrap_or_else(PoisonError::into_inner).remove(&key);
        let published = request
            .context("there is no such rehearsal")
            .and_then(|request| samples.publish(&request, &Decision::Withdrawn));
        published.map(|()| StatusCode::NO_CONTENT).map_err(fault)
    };
    Router::new()
        .route(REHEARSAL_PATH, put(begin))
        .route(&format!("{REHEARSAL_PATH}/{{case}}/{{agency}}"), put(withdraw))
}
