//! The worker that reads and draws one file. Each file has a worker of its own, so one that hangs
//! or crashes it costs nothing else.

use pagetext::{Format, Page, ReaderRequest, Unreadable};
use redaction::worker::RedactionRequest;
use serde::{Serialize, de::DeserializeOwned};
use ui::worker::{Worker, WorkerError};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, ImageData};

use crate::setup::setup;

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

impl From<WorkerError> for ReadError {
    fn from(error: WorkerError) -> Self {
        match error {
            WorkerError::Crashed => Self::Crashed,
            WorkerError::Hung => Self::Hung,
        }
    }
}

/// Dropping it ends the worker at once, whatever it is doing.
pub(crate) struct Reader {
    worker: Worker,
    has_ocr: bool,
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
        Ok(self.ask(&ReaderRequest::Open { password }, &[bytes]).await?.0)
    }

    /// Gives the result of `request`, and whatever came with it.
    pub(crate) async fn redact<T: DeserializeOwned>(
        &mut self,
        request: &RedactionRequest,
        buffers: &[JsValue],
    ) -> Result<(T, JsValue), ReadError> {
        self.ask(request, buffers).await
    }

    /// Starts a worker with no file open.
    pub(crate) async fn start() -> Result<Self, ReadError> {
        let worker = Worker::start(&setup().reader.worker).await.ok_or(ReadError::NotLoaded)?;
        Ok(Self { worker, has_ocr: false })
    }

    /// Hands over the buffers of the OCR models. Says whether they work.
    pub(crate) async fn load_models(&mut self, models: &[JsValue]) -> Result<bool, ReadError> {
        let (loaded, _): (Result<(), String>, _) =
            self.worker.ask(&ReaderRequest::LoadModels, models, PATIENCE_MS).await?;
        self.has_ocr = loaded.is_ok();
        Ok(self.has_ocr)
    }

    /// `index` counts from 0.
    pub(crate) async fn read(&mut self, index: usize) -> Result<Page, ReadError> {
        Ok(self.ask(&ReaderRequest::Read { index }, &[]).await?.0)
    }

    /// `None` for a text file, which has no picture.
    pub(crate) async fn draw(
        &mut self,
        index: usize,
        longest_side: u32,
    ) -> Result<Option<ImageData>, ReadError> {
        let ((), picture) = self.ask(&ReaderRequest::Draw { index, longest_side }, &[]).await?;
        Ok(picture.dyn_into().ok())
    }

    async fn ask<T: DeserializeOwned>(
        &mut self,
        request: &impl Serialize,
        buffers: &[JsValue],
    ) -> Result<(T, JsValue), ReadError> {
        let patience = if self.has_ocr { OCR_PATIENCE_MS } else { PATIENCE_MS };
        let (result, attached): (Result<T, Unreadable>, _) =
            self.worker.ask(request, buffers, patience).await?;
        Ok((result?, attached))
    }
}
