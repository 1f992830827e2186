//! Writes release files straight into the folder that the agency deploys, where the browser can.

use attest::release::{FOLDER, ReleaseFile};
use js_sys::{JSON, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    FileSystemDirectoryHandle, FileSystemFileHandle, FileSystemGetDirectoryOptions,
    FileSystemGetFileOptions, FileSystemWritableFileStream,
};

#[wasm_bindgen]
extern "C" {
    /// web-sys has no stable binding for it.
    #[wasm_bindgen(js_name = showDirectoryPicker, catch)]
    fn show_directory_picker(options: &JsValue) -> Result<Promise, JsValue>;
}

pub(crate) fn is_available() -> bool {
    Reflect::has(&web::window(), &"showDirectoryPicker".into()).unwrap_or(false)
}

/// Asks for the site's folder, or its `releases`. Gives `false` if staff choose none.
pub(crate) async fn save(files: &[ReleaseFile]) -> Result<bool, &'static str> {
    let pick = async {
        let options = JSON::parse(r#"{"id":"site","mode":"readwrite"}"#)?;
        settled(show_directory_picker(&options)?).await
    };
    let Ok(folder) = pick.await else { return Ok(false) };
    write(folder, files)
        .await
        .map_err(|_| "The folder cannot be written to. Save a zip instead.")?;
    Ok(true)
}

async fn write(
    mut folder: FileSystemDirectoryHandle,
    files: &[ReleaseFile],
) -> Result<(), JsValue> {
    if folder.name() != FOLDER {
        let create = FileSystemGetDirectoryOptions::new();
        create.set_create(true);
        folder = settled(folder.get_directory_handle_with_options(FOLDER, &create)).await?;
    }
    let create = FileSystemGetFileOptions::new();
    create.set_create(true);
    for file in files {
        let handle: FileSystemFileHandle =
            settled(folder.get_file_handle_with_options(&file.locator().to_string(), &create))
                .await?;
        let stream: FileSystemWritableFileStream = settled(handle.create_writable()).await?;
        JsFuture::from(stream.write_with_buffer_source(&Uint8Array::from(file.as_bytes()))?)
            .await?;
        JsFuture::from(stream.close()).await?;
    }
    Ok(())
}

async fn settled<T: JsCast>(promise: Promise) -> Result<T, JsValue> {
    Ok(JsFuture::from(promise).await?.unchecked_into())
}
