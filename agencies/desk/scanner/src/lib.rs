//! Reads QR codes for a desk, which loads this module only when staff scan a form.

#![cfg(target_arch = "wasm32")]

use rxing::{
    BinaryBitmap, DecodeHints, Luma8LuminanceSource, common::HybridBinarizer,
    multi::MultipleBarcodeReader, qrcode::cpp_port::QrReader,
};
use wasm_bindgen::prelude::*;

/// The text of every QR code in a picture of RGBA pixels.
#[wasm_bindgen]
pub fn codes(pixels: &[u8], width: u32) -> Vec<String> {
    // Green is most of a pixel's brightness.
    let green: Vec<u8> = pixels.as_chunks::<4>().0.iter().map(|pixel| pixel[1]).collect();
    let height = u32::try_from(green.len()).ok().and_then(|all| all.checked_div(width));
    let Ok(picture) = Luma8LuminanceSource::new(green, width, height.unwrap_or(0)) else {
        return Vec::new();
    };
    let mut picture = BinaryBitmap::new(HybridBinarizer::new(picture));
    let hints = DecodeHints { TryHarder: Some(true), ..DecodeHints::default() };
    let found = QrReader.decode_multiple_with_hints(&mut picture, &hints).unwrap_or_default();
    found.iter().map(|code| code.getText().to_owned()).collect()
}
