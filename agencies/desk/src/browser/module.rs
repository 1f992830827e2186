//! Code that most visits never need, fetched from this site when one does.

use js_sys::{Array, Function, Object, Promise, Reflect};
use screening::site::DeskSite;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = import)]
    fn import_script(url: &str) -> Promise;
}

/// The exports of one of the site's wasm modules.
pub(super) struct Module(JsValue);

impl Module {
    pub(super) async fn load(site: &DeskSite, name: &str) -> Result<Self, String> {
        let load = async {
            let paths = site.modules.get(name).ok_or(JsValue::NULL)?;
            let module = Self(JsFuture::from(import_script(&paths.script)).await?);
            let options = Object::new();
            Reflect::set(&options, &"module_or_path".into(), &paths.wasm.as_str().into())?;
            module.call("default", &Array::of1(&options)).await?;
            Ok::<_, JsValue>(module)
        };
        load.await.map_err(|_| {
            format!("The {name} part of this site did not load. Check the connection, then reload.")
        })
    }

    pub(super) async fn call(&self, name: &str, arguments: &Array) -> Result<JsValue, JsValue> {
        let function: Function = Reflect::get(&self.0, &name.into())?.dyn_into()?;
        let result = function.apply(&JsValue::NULL, arguments)?;
        // A module that runs out of memory in an async function never settles its promise.
        let mut listener = None;
        let crash = Promise::new(&mut |_, reject| {
            let fail = move |_: &_| drop(reject.call0(&JsValue::NULL));
            listener = Some(web::EventListener::once(&web::window(), "error", fail));
        });
        JsFuture::from(Promise::race(&Array::of2(&result, &crash))).await
    }
}
