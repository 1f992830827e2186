//! Calls to a worker that answers one request at a time, as the reader of documents does.
//!
//! A message is an array: JSON first, and then any buffers or pictures. The worker sends one
//! message unasked, when it is ready.

use attest::encoding::{from_json, to_json};
use futures_channel::mpsc;
use futures_util::StreamExt;
use gloo_events::EventListener;
use js_sys::Array;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, WorkerOptions, WorkerType};

/// Starting includes the download, on what may be a slow line.
const START_PATIENCE_MS: u32 = 180_000;

/// Why a worker gave no reply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WorkerError {
    Crashed,
    Hung,
}

/// Dropping it ends the worker at once, whatever it is doing.
pub struct Worker {
    thread: web_sys::Worker,
    /// `None` is an error in the worker.
    replies: mpsc::UnboundedReceiver<Option<JsValue>>,
    _listeners: [EventListener; 2],
}

impl Worker {
    /// Starts the module at `path`, and waits until it is ready. `None` if it does not load.
    pub async fn start(path: &str) -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let thread = web_sys::Worker::new_with_options(path, &options).ok()?;
        let (on_message, replies) = mpsc::unbounded();
        let on_error = on_message.clone();
        let listeners = [
            EventListener::new(&thread, "message", move |event| {
                _ = on_message.unbounded_send(Some(event.unchecked_ref::<MessageEvent>().data()));
            }),
            EventListener::new(&thread, "error", move |_| _ = on_error.unbounded_send(None)),
        ];
        let mut worker = Self { thread, replies, _listeners: listeners };
        worker.receive(START_PATIENCE_MS).await.ok()?;
        Some(worker)
    }

    /// Sends `request`, and hands over `buffers`. Gives the reply, and whatever came with it.
    pub async fn ask<T: DeserializeOwned>(
        &mut self,
        request: &impl Serialize,
        buffers: &[JsValue],
        patience_ms: u32,
    ) -> Result<(T, JsValue), WorkerError> {
        let buffers: Array = buffers.iter().collect();
        let message = Array::of1(&to_json(request).into()).concat(&buffers);
        let posted = self.thread.post_message_with_transfer(&message, &buffers);
        posted.map_err(|_| WorkerError::Crashed)?;
        let reply: Array = self.receive(patience_ms).await?.unchecked_into();
        let json = reply.get(0).as_string().unwrap_or_default();
        Ok((from_json(json.as_bytes()).map_err(|_| WorkerError::Crashed)?, reply.get(1)))
    }

    /// A worker that has failed or hung is ended, so that no late reply is taken for a later one.
    async fn receive(&mut self, patience_ms: u32) -> Result<JsValue, WorkerError> {
        let error = match web::within(patience_ms, self.replies.next()).await {
            Some(Some(Some(reply))) => return Ok(reply),
            Some(_) => WorkerError::Crashed,
            None => WorkerError::Hung,
        };
        self.thread.terminate();
        self.replies.close();
        Err(error)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.thread.terminate();
    }
}
