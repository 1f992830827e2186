//! Getting things into and out of the page: files, the clipboard and the printer.

use std::{io, mem};

use gloo_timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use vault::stream::Source;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

pub use web_sys::File;

use crate::{document, window};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("The browser could not read {0}. If it was moved or changed, choose it again.")]
    Unreadable(String),
    #[error("{0} is too large to be the right file. Check which one you chose.")]
    TooLarge(String),
    #[error("The browser could not save {0}. Check that downloads are allowed for this site.")]
    Unsaved(String),
}

/// The contents of a file of at most `megabytes`.
pub async fn read(file: &File, megabytes: u32) -> Result<Vec<u8>, FileError> {
    if file.size() > f64::from(megabytes) * 1e6 {
        return Err(FileError::TooLarge(file.name()));
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    Ok(Uint8Array::new(&buffer.map_err(|_| FileError::Unreadable(file.name()))?).to_vec())
}

/// A chosen file, read in parts so that its size does not matter.
pub struct FileSource(pub File);

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "a file's size is a whole number far below 2^53"
)]
impl Source for FileSource {
    fn size(&self) -> u64 {
        self.0.size() as u64
    }

    async fn read_at(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let unreadable = |_| io::Error::other(FileError::Unreadable(self.0.name()));
        let (start, end) = (offset as f64, (offset + length as u64) as f64);
        let part = self.0.slice_with_f64_and_f64(start, end).map_err(unreadable)?;
        let buffer = JsFuture::from(part.array_buffer()).await.map_err(unreadable)?;
        Ok(Uint8Array::new(&buffer).to_vec())
    }
}

/// A download of any size. What is written goes to the browser in parts, which it may keep on disk.
pub struct Download {
    name: String,
    parts: Array,
    pending: Vec<u8>,
}

impl Download {
    const PART_BYTES: usize = 4 << 20;

    pub fn new(name: String) -> Self {
        Self { name, parts: Array::new(), pending: Vec::new() }
    }

    /// Hands what was written to the browser, once the browser has shown that it kept all of it.
    pub async fn save(mut self, media_type: &str) -> Result<(), FileError> {
        let unsaved = FileError::Unsaved(self.name.clone());
        io::Write::flush(&mut self).map_err(|_| unsaved.clone())?;
        // A browser that runs out of room reports it only when the bytes are read.
        let whole = Blob::new_with_blob_sequence(&self.parts).map_err(|_| unsaved.clone())?;
        let last_byte = whole.slice_with_i32(-1).map_err(|_| unsaved.clone())?;
        JsFuture::from(last_byte.array_buffer()).await.map_err(|_| unsaved)?;
        offer(&self.name, media_type, &self.parts)
    }
}

impl io::Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= Self::PART_BYTES {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let bytes = Uint8Array::from(&mem::take(&mut self.pending)[..]);
        let part = Blob::new_with_u8_array_sequence(&Array::of1(&bytes));
        let part = part.map_err(|_| io::Error::other(FileError::Unsaved(self.name.clone())))?;
        self.parts.push(&part);
        Ok(())
    }
}

/// Hands `contents` to the browser as a download.
pub fn download(name: &str, media_type: &str, contents: &[u8]) -> Result<(), FileError> {
    offer(name, media_type, &Array::of1(&Uint8Array::from(contents)))
}

fn offer(name: &str, media_type: &str, parts: &Array) -> Result<(), FileError> {
    let start = || -> Result<(), JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type(media_type);
        let blob = Blob::new_with_u8_array_sequence_and_options(parts, &options)?;
        let url = Url::create_object_url_with_blob(&blob)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        // The browser may first ask where to save it.
        Timeout::new(120_000, move || drop(Url::revoke_object_url(&url))).forget();
        Ok(())
    };
    start().map_err(|_| FileError::Unsaved(name.to_owned()))
}

/// Whether the browser let `text` be copied.
pub async fn copy(text: &str) -> bool {
    JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

pub fn print() {
    // Only a sandboxed frame is refused, and these pages cannot be framed.
    window().print().ok();
}
