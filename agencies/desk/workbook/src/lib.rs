//! Reads XLSX for a desk, which loads this module only when staff pick a workbook.

#![cfg(target_arch = "wasm32")]

use issuer::extract::{Worksheet, workbook::worksheets_with_pauses};
use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Each sheet as `[name, csv, hidden, counts_from_1904]`. It calls `pause` with its progress every
/// so often, and waits for the promise that this gives. The error is a message for staff.
#[wasm_bindgen]
pub async fn sheets(workbook: Vec<u8>, pause: Function) -> Result<Array, String> {
    let pause = async |done: f64| {
        if let Ok(promise) = pause.call1(&JsValue::NULL, &done.into()) {
            JsFuture::from(Promise::from(promise)).await.ok();
        }
    };
    let sheets =
        worksheets_with_pauses(&workbook, pause).await.map_err(|error| error.to_string())?;
    let array = |Worksheet { sheet, hidden, counts_from_1904, .. }| {
        Array::of4(&sheet.name.into(), &sheet.csv.into(), &hidden.into(), &counts_from_1904.into())
    };
    Ok(sheets.into_iter().map(array).collect())
}
