//! Getting things into and out of the page: files, the clipboard and the printer.

use gloo_timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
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

/// Hands `contents` to the browser as a download.
pub fn download(name: &str, media_type: &str, contents: &[u8]) -> Result<(), FileError> {
    let start = || -> Result<(), JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type(media_type);
        let parts = Array::of1(&Uint8Array::from(contents));
        let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &options)?;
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
