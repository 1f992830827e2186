//! Reads XLSX for a desk, which loads this module only when staff pick a workbook.

#![cfg(target_arch = "wasm32")]

use issuer::extract::workbook::sheets_with_pauses;
use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Each visible sheet as `[name, csv]`. It calls `pause` with its progress every so often, and
/// waits for the promise that this gives. The error is a message for staff.
#[wasm_bindgen]
pub async fn sheets(workbook: Vec<u8>, pause: Function) -> Result<Array, String> {
    let pause = async |done: f64| {
        if let Ok(promise) = pause.call1(&JsValue::NULL, &done.into()) {
            JsFuture::from(Promise::from(promise)).await.ok();
        }
    };
    let sheets = sheets_with_pauses(&workbook, pause).await.map_err(|error| error.to_string())?;
    Ok(sheets.into_iter().map(|sheet| Array::of2(&sheet.name.into(), &sheet.csv.into())).collect())
}
