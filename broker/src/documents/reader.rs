//! The worker that reads and draws one file. Each file has a worker of its own, so one that hangs
//! or crashes it costs nothing else.

use futures_channel::mpsc;
use futures_util::StreamExt;
use js_sys::Array;
use pagetext::{Format, Page, ReaderRequest, Unreadable};
use redaction::worker::RedactionRequest;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web::EventListener;
use web_sys::{Blob, ImageData, MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::setup::setup;

/// Starting includes the download, on what may be a slow line.
const START_PATIENCE_MS: u32 = 180_000;
const PATIENCE_MS: u32 = 60_000;
const OCR_PATIENCE_MS: u32 = 300_000;

/// Each message follows the file's name and a colon.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum ReadError {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error(
        "the part of this site that reads documents did not load. Check the connection. If the site has been updated, reload the page."
    )]
    NotLoaded,
    #[error("the browser could not read it. If it was moved or changed, choose it again.")]
    Moved,
    #[error("the reader failed on it. The file may be damaged, so ask for another copy.")]
    Crashed,
    #[error(
        "one page took too long, so reading was stopped. Ask for another copy, or print it to a new PDF."
    )]
    Hung,
}

/// Dropping it ends the worker at once, whatever it is doing.
pub(crate) struct Reader {
    worker: Worker,
    /// `None` is an error in the worker.
    replies: mpsc::UnboundedReceiver<Option<JsValue>>,
    has_ocr: bool,
    _listeners: [EventListener; 2],
}

impl Reader {
    /// Starts a worker for `file`. Gives the file's format and its number of pages too.
    pub(crate) async fn open(
        file: &Blob,
        password: Option<String>,
    ) -> Result<(Self, Format, usize), ReadError> {
        #[expect(clippy::cast_precision_loss, reason = "the limit is far below 2^53")]
        if file.size() > pagetext::MOST_BYTES as f64 {
            return Err(Unreadable::TooLarge.into());
        }
        let mut reader = Self::start().await?;
        let (format, pages) = reader.switch_to(file, password).await?;
        Ok((reader, format, pages))
    }

    /// Opens `file` in place of any that is open.
    pub(crate) async fn switch_to(
        &mut self,
        file: &Blob,
        password: Option<String>,
    ) -> Result<(Format, usize), ReadError> {
        let bytes = JsFuture::from(file.array_buffer()).await.map_err(|_| ReadError::Moved)?;
        result(&self.send(&ReaderRequest::Open { password }, &[bytes]).await?)
    }

    /// Gives the result of `request`, and whatever came with it.
    pub(crate) async fn redact<T: DeserializeOwned>(
        &mut self,
        request: &RedactionRequest,
        buffers: &[JsValue],
    ) -> Result<(T, JsValue), ReadError> {
        let reply = self.send(request, buffers).await?;
        Ok((result(&reply)?, reply.get(1)))
    }

    /// Starts a worker with no file open.
    pub(crate) async fn start() -> Result<Self, ReadError> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&setup().reader.worker, &options)
            .map_err(|_| ReadError::NotLoaded)?;
        let (on_message, replies) = mpsc::unbounded();
        let on_error = on_message.clone();
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                _ = on_message.unbounded_send(Some(event.unchecked_ref::<MessageEvent>().data()));
            }),
            EventListener::new(&worker, "error", move |_| _ = on_error.unbounded_send(None)),
        ];
        let mut reader = Self { worker, replies, has_ocr: false, _listeners: listeners };
        reader.receive(START_PATIENCE_MS).await.map_err(|_| ReadError::NotLoaded)?;
        Ok(reader)
    }

    /// Hands over the buffers of the OCR models. Says whether they work.
    pub(crate) async fn load_models(&mut self, models: &[JsValue]) -> Result<bool, ReadError> {
        let reply = self.send(&ReaderRequest::LoadModels, models).await?;
        self.has_ocr = parse::<Result<(), String>>(&reply)?.is_ok();
        Ok(self.has_ocr)
    }

    /// `index` counts from 0.
    pub(crate) async fn read(&mut self, index: usize) -> Result<Page, ReadError> {
        result(&self.send(&ReaderRequest::Read { index }, &[]).await?)
    }

    /// `None` for a text file, which has no picture.
    pub(crate) async fn draw(
        &mut self,
        index: usize,
        longest_side: u32,
    ) -> Result<Option<ImageData>, ReadError> {
        let reply = self.send(&ReaderRequest::Draw { index, longest_side }, &[]).await?;
        result::<()>(&reply)?;
        Ok(reply.get(1).dyn_into().ok())
    }

    async fn send(
        &mut self,
        request: &impl Serialize,
        buffers: &[JsValue],
    ) -> Result<Array, ReadError> {
        let buffers: Array = buffers.iter().collect();
        let message = Array::of1(&attest::encoding::to_json(request).into()).concat(&buffers);
        self.worker
            .post_message_with_transfer(&message, &buffers)
            .map_err(|_| ReadError::Crashed)?;
        let patience = if self.has_ocr { OCR_PATIENCE_MS } else { PATIENCE_MS };
        Ok(self.receive(patience).await?.unchecked_into())
    }

    async fn receive(&mut self, patience_ms: u32) -> Result<JsValue, ReadError> {
        let reply = web::within(patience_ms, self.replies.next()).await.ok_or(ReadError::Hung)?;
        reply.flatten().ok_or(ReadError::Crashed)
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn parse<T: DeserializeOwned>(reply: &Array) -> Result<T, ReadError> {
    let json = reply.get(0).as_string().ok_or(ReadError::Crashed)?;
    serde_json::from_slice(json.as_bytes()).map_err(|_| ReadError::Crashed)
}

fn result<T: DeserializeOwned>(reply: &Array) -> Result<T, ReadError> {
    Ok(parse::<Result<T, Unreadable>>(reply)??)
}
