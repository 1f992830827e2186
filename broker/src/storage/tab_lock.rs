//! Keeps a case live in one tab at a time, with a Web Lock. The store refuses a stale tab's writes
//! in any case: the lock lets that tab say so at once, before a write has failed.

use attest::request::CaseId;
use futures_channel::oneshot;
use js_sys::{Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], catch)]
    fn request(name: &str, options: &Object, while_held: &JsValue) -> Result<Promise, JsValue>;
}

/// Lasts until it is dropped, the tab closes, or another tab takes the case.
pub(crate) struct TabLock {
    _held: oneshot::Sender<()>,
}

impl TabLock {
    /// Takes the case from any tab that has it. `lost` is called if another takes it in turn.
    pub(crate) async fn take(id: &CaseId, lost: impl FnOnce() + 'static) -> Option<Self> {
        Self::request(id, "steal", Box::new(lost)).await
    }

    /// `None` if the case is open in any tab, this one included.
    pub(crate) async fn if_free(id: &CaseId) -> Option<Self> {
        Self::request(id, "ifAvailable", Box::new(|| ())).await
    }

    async fn request(id: &CaseId, how: &str, lost: Box<dyn FnOnce()>) -> Option<Self> {
        let ((held, dropped), (tell, granted)) = (oneshot::channel(), oneshot::channel());
        let while_held = Closure::once_into_js(move |lock: JsValue| {
            tell.send(!lock.is_null()).ok();
            future_to_promise(async move {
                dropped.await.ok();
                Ok(JsValue::UNDEFINED)
            })
        });
        let options = Object::new();
        Reflect::set(&options, &how.into(), &true.into()).ok()?;
        let ended = JsFuture::from(request(&format!("case/{id}"), &options, &while_held).ok()?);
        web::spawn(async move {
            if ended.await.is_err() {
                lost();
            }
        });
        granted.await.ok()?.then_some(Self { _held: held })
    }
}
