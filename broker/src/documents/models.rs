//! The OCR models, which a site may or may not have.

use std::error::Error;

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use crate::setup::setup;

/// Reading it lists the demonstration's models. Writing to it has the demonstration fetch them.
const DEMO_PATH: &str = "/demo/models";

/// Where this site serves their files. There are none if it has no OCR.
pub(crate) async fn paths() -> Vec<String> {
    let setup = setup();
    if setup.site.demo.is_some() {
        web::fetch::json(DEMO_PATH).await.unwrap_or_default()
    } else {
        setup.reader.models.clone()
    }
}

/// A buffer for each file, or `None` if there is no OCR or a file did not arrive.
pub(crate) async fn download() -> Option<Vec<JsValue>> {
    let mut buffers = Vec::new();
    for path in paths().await {
        // Unlike `web::fetch`, this uses the browser's cache and keeps the bytes out of our memory.
        let response = JsFuture::from(web::window().fetch_with_str(&path)).await.ok()?;
        let response = Some(response.unchecked_into()).filter(web_sys::Response::ok)?;
        buffers.push(JsFuture::from(response.array_buffer().ok()?).await.ok()?);
    }
    (!buffers.is_empty()).then_some(buffers)
}

/// Has the demonstration's own server get the models from their publisher.
pub(crate) async fn install_in_demo() -> Result<(), Box<dyn Error>> {
    let response = web::fetch::put(DEMO_PATH, &[]).await;
    let response =
        response.ok_or("The demonstration did not answer. Run `attestry models` instead.")?;
    match response.status {
        ..300 => Ok(()),
        _ => Err(String::from_utf8_lossy(&response.body).into()),
    }
}
