//! Draws the pages of a PDF or TIFF in the site's reader, a worker with no key and no extract. A
//! file that hangs or crashes it costs nothing else.

use attest::encoding::{from_json, to_json};
use futures_channel::mpsc;
use futures_util::StreamExt;
use js_sys::Array;
use pagetext::{Format, ReaderRequest, Unreadable};
use serde::{Deserialize, de::DeserializeOwned};
use ui::files::File;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web::EventListener;
use web_sys::{ImageData, MessageEvent, Worker, WorkerOptions, WorkerType};

/// Starting includes the download, on what may be a slow line.
const START_PATIENCE_MS: u32 = 180_000;
const PATIENCE_MS: u32 = 60_000;

const NOT_LOADED: &str =
    "the part of this site that reads scans did not load. Check the connection, then reload.";
const FAILED: &str = "the reader failed on it. The file may be damaged, so scan it again.";

#[derive(Deserialize)]
struct Settings {
    /// The path of the worker's script.
    reader: String,
}

/// An open file. Dropping it ends the worker. Each error follows the file's name and a colon.
pub(crate) struct Pages {
    pub count: usize,
    worker: Worker,
    /// `None` is an error in the worker.
    replies: mpsc::UnboundedReceiver<Option<JsValue>>,
    _listeners: [EventListener; 2],
}

impl Pages {
    pub(crate) async fn open(file: &File) -> Result<Self, String> {
        #[expect(clippy::cast_precision_loss, reason = "the limit is far below 2^53")]
        if file.size() > pagetext::MOST_BYTES as f64 {
            return Err(Unreadable::TooLarge.to_string());
        }
        let bytes = JsFuture::from(file.array_buffer())
            .await
            .map_err(|_| "the browser could not read it. If it was moved, choose it again.")?;
        let mut pages = Self::start().await.ok_or(NOT_LOADED)?;
        let open = ReaderRequest::Open { password: None };
        let ((format, count), _) = pages.ask::<(Format, usize)>(&open, &Array::of1(&bytes)).await?;
        if format == Format::Text {
            return Err("it is not a scan. Choose a PDF, TIFF, JPEG or PNG.".into());
        }
        pages.count = count;
        Ok(pages)
    }

    /// `index` counts from 0.
    pub(crate) async fn draw(
        &mut self,
        index: usize,
        longest_side: u32,
    ) -> Result<ImageData, String> {
        let draw = ReaderRequest::Draw { index, longest_side };
        let ((), picture) = self.ask(&draw, &Array::new()).await?;
        picture.dyn_into().map_err(|_| FAILED.into())
    }

    async fn start() -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&web::site::<Settings>().reader, &options).ok()?;
        let (on_message, replies) = mpsc::unbounded();
        let on_error = on_message.clone();
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                _ = on_message.unbounded_send(Some(event.unchecked_ref::<MessageEvent>().data()));
            }),
            EventListener::new(&worker, "error", move |_| _ = on_error.unbounded_send(None)),
        ];
        let mut pages = Self { count: 0, worker, replies, _listeners: listeners };
        pages.receive(START_PATIENCE_MS).await?;
        Some(pages)
    }

    /// Gives the result of `request`, and whatever came with it.
    async fn ask<T: DeserializeOwned>(
        &mut self,
        request: &ReaderRequest,
        buffers: &Array,
    ) -> Result<(T, JsValue), String> {
        let message = Array::of1(&to_json(request).into()).concat(buffers);
        self.worker.post_message_with_transfer(&message, buffers).map_err(|_| FAILED)?;
        let reply: Array = self.receive(PATIENCE_MS).await.ok_or(FAILED)?.unchecked_into();
        let json = reply.get(0).as_string().unwrap_or_default();
        match from_json::<Result<T, Unreadable>>(json.as_bytes()).map_err(|_| FAILED)? {
            Ok(value) => Ok((value, reply.get(1))),
            Err(Unreadable::NeedsPassword) => {
                Err("it needs a password. Open it, and save a copy without one.".into())
            }
            Err(unreadable) => Err(unreadable.to_string()),
        }
    }

    /// A worker that has failed or hung is ended, so that no late reply is taken for a later one.
    async fn receive(&mut self, patience_ms: u32) -> Option<JsValue> {
        let reply = web::within(patience_ms, self.replies.next()).await.flatten().flatten();
        if reply.is_none() {
            self.worker.terminate();
            self.replies.close();
        }
        reply
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
