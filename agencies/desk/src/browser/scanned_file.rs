//! Draws the pages of a PDF or TIFF in the site's reader, a worker with no key and no extract. A
//! file that hangs or crashes it costs nothing else.

use pagetext::{Format, ReaderRequest, Unreadable};
use serde::{Deserialize, de::DeserializeOwned};
use ui::{files::File, worker::Worker};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::ImageData;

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
pub(crate) struct ScannedFile {
    pub pages: usize,
    worker: Worker,
}

impl ScannedFile {
    pub(crate) async fn open(file: &File) -> Result<Self, String> {
        #[expect(clippy::cast_precision_loss, reason = "the limit is far below 2^53")]
        if file.size() > pagetext::MOST_BYTES as f64 {
            return Err(Unreadable::TooLarge.to_string());
        }
        let bytes = JsFuture::from(file.array_buffer())
            .await
            .map_err(|_| "the browser could not read it. If it was moved, choose it again.")?;
        let mut worker = Worker::start(&web::site::<Settings>().reader).await.ok_or(NOT_LOADED)?;
        let open = ReaderRequest::Open { password: None };
        let ((format, pages), _) = ask::<(Format, usize)>(&mut worker, &open, &[bytes]).await?;
        if format == Format::Text {
            return Err("it is not a scan. Choose a PDF, TIFF, JPEG or PNG.".into());
        }
        Ok(Self { pages, worker })
    }

    /// `index` counts from 0.
    pub(crate) async fn draw(
        &mut self,
        index: usize,
        longest_side: u32,
    ) -> Result<ImageData, String> {
        let draw = ReaderRequest::Draw { index, longest_side };
        let ((), picture) = ask(&mut self.worker, &draw, &[]).await?;
        picture.dyn_into().map_err(|_| FAILED.into())
    }
}

/// Gives the result of `request`, and whatever came with it.
async fn ask<T: DeserializeOwned>(
    worker: &mut Worker,
    request: &ReaderRequest,
    buffers: &[JsValue],
) -> Result<(T, JsValue), String> {
    let reply = worker.ask::<Result<T, Unreadable>>(request, buffers, PATIENCE_MS).await;
    match reply.map_err(|_| FAILED)? {
        (Ok(value), attached) => Ok((value, attached)),
        (Err(Unreadable::NeedsPassword), _) => {
            Err("it needs a password. Open it, and save a copy without one.".into())
        }
        (Err(unreadable), _) => Err(unreadable.to_string()),
    }
}
