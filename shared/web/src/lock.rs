//! Web Locks, which a site's tabs share.

use futures_channel::oneshot;
use js_sys::{Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], catch)]
    fn request(name: &str, options: &Object, while_held: &JsValue) -> Result<Promise, JsValue>;
}

/// Lasts until it is dropped, the tab closes, or another tab takes it.
pub struct Lock {
    _held: oneshot::Sender<()>,
}

impl Lock {
    /// Waits until no tab has the lock.
    pub async fn wait(name: &str) -> Option<Self> {
        Self::request(name, None, Box::new(|| ())).await
    }

    /// Takes the lock from any tab that has it. `lost` is called if another takes it in turn.
    pub async fn take(name: &str, lost: impl FnOnce() + 'static) -> Option<Self> {
        Self::request(name, Some("steal"), Box::new(lost)).await
    }

    /// `None` if any tab has the lock, this one included.
    pub async fn if_free(name: &str) -> Option<Self> {
        Self::request(name, Some("ifAvailable"), Box::new(|| ())).await
    }

    async fn request(name: &str, how: Option<&str>, lost: Box<dyn FnOnce()>) -> Option<Self> {
        let (held, dropped) = oneshot::channel();
        let (tell, granted) = oneshot::channel();
        let while_held = Closure::once_into_js(move |lock: JsValue| {
            tell.send(!lock.is_null()).ok();
            future_to_promise(async move {
                dropped.await.ok();
                Ok(JsValue::UNDEFINED)
            })
        });
        let options = Object::new();
        if let Some(how) = how {
            Reflect::set(&options, &how.into(), &true.into()).ok()?;
        }
        let ended = JsFuture::from(request(name, &options, &while_held).ok()?);
        crate::spawn(async move {
            if ended.await.is_err() {
                lost();
            }
        });
        granted.await.ok()?.then_some(Self { _held: held })
    }
}
