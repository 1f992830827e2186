//! Reads QR codes for a desk, which loads this module only when staff scan a form.

#![cfg(target_arch = "wasm32")]

use wasm_bindgen::prelude::*;

/// The text of every QR code in a picture of RGBA pixels.
#[wasm_bindgen]
pub fn codes(pixels: &[u8], width: usize) -> Vec<String> {
    let (pixels, _) = pixels.as_chunks::<4>();
    let height = pixels.len().checked_div(width).unwrap_or(0);
    // Green is most of a pixel's brightness.
    let green = |x: usize, y: usize| pixels[y * width + x][1];
    let mut picture = rqrr::PreparedImage::prepare_from_greyscale(width, height, green);
    picture.detect_grids().iter().filter_map(|grid| Some(grid.decode().ok()?.1)).collect()
}
