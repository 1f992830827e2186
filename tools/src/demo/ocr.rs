//! Serves the OCR models from their folder, and gets them when the workbench asks, so that the demo
//! need not be started again.

use std::path::{Path, PathBuf};

use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    routing::get,
};
use documents::ModelFiles;

use crate::models;

const PATH: &str = "/demo/models";

/// Reading [`PATH`] lists the files' paths, or none. Writing to it downloads them into `folder`.
pub(super) fn routes(folder: Option<PathBuf>) -> Router {
    let paths = ModelFiles::NAMES.map(|name| format!("{PATH}/{name}"));
    let mut routes = Router::new();
    for (path, name) in paths.iter().zip(ModelFiles::NAMES) {
        let Some(file) = folder.as_ref().map(|folder| folder.join(name)) else { break };
        let read = async move || std::fs::read(&file).map_err(|_| StatusCode::NOT_FOUND);
        routes = routes.route(path, get(read));
    }
    let listed = folder.clone();
    let list = async move || {
        let paths = if listed.as_deref().is_some_and(is_complete) { &paths[..] } else { &[] };
        ([(CONTENT_TYPE, "application/json")], attest::encoding::to_json(&paths))
    };
    // A page from elsewhere cannot send a PUT without a preflight, which nothing here answers.
    let install = async move || match &folder {
        Some(folder) if is_complete(folder) => Ok(()),
        Some(folder) => {
            models::download(folder).await.map_err(|error| failure(&format!("{error:#}")))
        }
        None => Err(failure("this demo has no folder for them. Start it with --models DIR.")),
    };
    routes.route(PATH, get(list).put(install))
}

fn is_complete(folder: &Path) -> bool {
    models::find(Some(folder)).is_ok()
}

fn failure(why: &str) -> (StatusCode, String) {
    (StatusCode::BAD_GATEWAY, format!("The OCR models were not installed: {why}"))
}
