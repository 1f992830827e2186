//! The worker in which the workbench reads and draws a document, and writes and verifies a
//! redacted PDF. [`ReaderRequest`] and [`RedactionRequest`] describe its messages.
//!
//! It makes no request of its own and has no key. Each request is answered within its event, so a
//! panic or a lack of memory reaches the page as the worker's `error` event.

#![cfg(target_arch = "wasm32")]

mod redacting;

use documents::{Document, ModelFiles, Ocr, Picture};
use js_sys::{Array, Uint8Array, Uint8ClampedArray};
use pagetext::ReaderRequest;
use redaction::worker::RedactionRequest;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, ImageData, MessageEvent};

#[derive(Default)]
struct Reader {
    document: Option<Document>,
    ocr: Option<Ocr>,
    redacting: redacting::Redacting,
}

#[wasm_bindgen(start)]
fn start() -> Result<(), JsValue> {
    let mut reader = Reader::default();
    let on_message = Closure::<dyn FnMut(_) -> _>::new(move |event: MessageEvent| {
        scope().post_message(&reader.answer(&event.data().unchecked_into())?.into())
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    scope().post_message(&JsValue::NULL)
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

impl Reader {
    fn answer(&mut self, message: &Array) -> Result<Array, JsValue> {
        let request = message.get(0).as_string().unwrap_or_default();
        let bytes = |position| Uint8Array::new(&message.get(position)).to_vec();
        let Ok(reading) = serde_json::from_str(&request) else {
            let request: RedactionRequest =
                serde_json::from_str(&request).map_err(JsError::from)?;
            return self.redacting.answer(
                request,
                self.document.as_ref(),
                self.ocr.as_ref(),
                || bytes(1),
            );
        };
        match reading {
            ReaderRequest::Open { password } => {
                let opened = Document::open(bytes(1), password.as_deref());
                let reply = reply(&opened.as_ref().map(|it| (it.format(), it.page_count())));
                self.document = opened.ok();
                reply
            }
            ReaderRequest::LoadModels => {
                let loaded = Ocr::new(ModelFiles::new([1, 2, 3].map(bytes)));
                let reply = reply(&loaded.as_ref().map(drop).map_err(ToString::to_string));
                self.ocr = loaded.ok();
                reply
            }
            ReaderRequest::Read { index } => {
                reply(&self.document()?.read(index, self.ocr.as_ref()))
            }
            ReaderRequest::Draw { index, longest_side } => {
                let drawn = self.document()?.draw(index, longest_side);
                let reply = reply(&drawn.as_ref().map(drop))?;
                if let Ok(Some(Picture { width, rgba, .. })) = drawn {
                    // A view in place of this copy would send all of the module's memory along.
                    let copy = Uint8ClampedArray::from(&rgba[..]);
                    reply.push(&ImageData::new_with_js_u8_clamped_array(&copy, width)?.into());
                }
                Ok(reply)
            }
        }
    }

    fn document(&self) -> Result<&Document, JsError> {
        self.document.as_ref().ok_or_else(|| JsError::new("No document is open."))
    }
}

fn reply(result: &impl Serialize) -> Result<Array, JsValue> {
    Ok(Array::of1(&serde_json::to_string(result).map_err(JsError::from)?.into()))
}
