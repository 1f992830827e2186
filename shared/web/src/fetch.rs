//! HTTP requests that bypass every cache, follow no redirect and time out.

use attest::{calendar::Moment, encoding::from_json};
use futures_util::future::LocalBoxFuture;
use js_sys::Uint8Array;
pub use polling::Response;
use polling::{Header, Runtime};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, AbortSignal, Headers, RequestCache, RequestInit, RequestRedirect};

const PATIENCE_MS: u32 = 15_000;
const UPLOAD_PATIENCE_MS: u32 = 30_000;
/// A host may have the browser ask for a password first.
const PUT_PATIENCE_MS: u32 = 120_000;
/// Enough for a few megabytes on a slow line.
const POST_PATIENCE_MS: u32 = 60_000;

/// This page's clock, tasks and network, for [`polling`].
#[derive(Debug, Clone, Copy)]
pub struct Browser;

impl Runtime for Browser {
    fn now(&self) -> Moment {
        crate::moment()
    }

    fn sleep(&self, milliseconds: u32) -> impl Future<Output = ()> {
        crate::Sleep::new(milliseconds)
    }

    fn spawn(&self, task: LocalBoxFuture<'static, ()>) {
        crate::spawn(task);
    }

    async fn get(&self, url: &str, headers: &[Header]) -> Option<Response> {
        let request = AbortOnDrop(AbortController::new().ok()?);
        let options = options("GET", &request.0.signal());
        let sent = Headers::new().ok()?;
        for (name, value) in headers {
            sent.set(name, value).ok()?;
        }
        options.set_headers(&sent);
        send(url, &options).await.ok()
    }
}

struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// `None` means that the host could not be reached.
pub async fn get(url: &str) -> Option<Response> {
    get_within(PATIENCE_MS, url).await
}

pub async fn get_within(milliseconds: u32, url: &str) -> Option<Response> {
    send(url, &options("GET", &AbortSignal::timeout_with_u32(milliseconds))).await.ok()
}

/// The JSON at `url`, if the host serves it and it is a `T`.
pub async fn json<T: DeserializeOwned>(url: &str) -> Option<T> {
    from_json(&get(url).await.filter(|response| response.status == 200)?.body).ok()
}

pub async fn put(url: &str, body: &[u8]) -> Option<Response> {
    put_within(PUT_PATIENCE_MS, url, body).await
}

/// Sends `body` as `application/octet-stream`.
pub async fn post(url: &str, body: &[u8]) -> Option<Response> {
    let options = options("POST", &AbortSignal::timeout_with_u32(POST_PATIENCE_MS));
    let headers = Headers::new().ok()?;
    headers.set("Content-Type", "application/octet-stream").ok()?;
    options.set_headers(&headers);
    options.set_body(&Uint8Array::from(body));
    send(url, &options).await.ok()
}

/// Like [`put`], for a route that asks for no password.
pub(crate) async fn upload(url: &str, body: &[u8]) -> Option<Response> {
    put_within(UPLOAD_PATIENCE_MS, url, body).await
}

async fn put_within(milliseconds: u32, url: &str, body: &[u8]) -> Option<Response> {
    let options = options("PUT", &AbortSignal::timeout_with_u32(milliseconds));
    options.set_body(&Uint8Array::from(body));
    send(url, &options).await.ok()
}

fn options(method: &str, signal: &AbortSignal) -> RequestInit {
    let options = RequestInit::new();
    options.set_method(method);
    options.set_cache(RequestCache::NoStore);
    options.set_redirect(RequestRedirect::Error);
    options.set_signal(Some(signal));
    options
}

async fn send(url: &str, options: &RequestInit) -> Result<Response, JsValue> {
    let response: web_sys::Response =
        JsFuture::from(crate::window().fetch_with_str_and_init(url, options))
            .await?
            .unchecked_into();
    let body = Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?).to_vec();
    let date = response
        .headers()
        .get("date")?
        .map(|date| js_sys::Date::parse(&date))
        .filter(|date| date.is_finite());
    Ok(Response {
        status: response.status(),
        body,
        date: date.map(|date| crate::from_milliseconds(date).timestamp()),
    })
}
