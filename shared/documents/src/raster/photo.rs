//! JPEG and PNG.

use std::io::Cursor;

use hayro::kurbo::Size;
use image::{
    DynamicImage, ImageDecoder, ImageError,
    codecs::{jpeg::JpegDecoder, png::PngDecoder},
    metadata::Orientation,
};
use pagetext::Unreadable;

use super::sheet::Sheet;
use crate::{
    format::{cut_short, has, unsupported},
    picture::check_pixels,
};

/// Reads the header alone.
pub(super) fn measure(bytes: &[u8]) -> Result<Sheet, Unreadable> {
    let mut decoder = decoder(bytes).map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    check_pixels(width, height)?;
    // The JPEG decoder would fill in a missing end with grey, and the page would lose words unseen.
    let is_whole = if is_jpeg(bytes) {
        has(after_jpeg_header(bytes), &[0xFF, 0xD9])
    } else {
        has(bytes, b"IEND")
    };
    if !is_whole {
        return Err(cut_short());
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok(Sheet { size: Size::new(width.into(), height.into()), orientation })
}

pub(super) fn decode(bytes: &[u8]) -> Result<DynamicImage, Unreadable> {
    decoder(bytes).and_then(DynamicImage::from_decoder).map_err(refusal)
}

fn decoder(bytes: &[u8]) -> Result<Box<dyn ImageDecoder + '_>, ImageError> {
    Ok(if is_jpeg(bytes) {
        Box::new(JpegDecoder::new(Cursor::new(bytes))?)
    } else {
        Box::new(PngDecoder::new(Cursor::new(bytes))?)
    })
}

fn is_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0xFF])
}

/// Skips the segments before the pixels, since one may hold a thumbnail with an end of its own.
fn after_jpeg_header(bytes: &[u8]) -> &[u8] {
    let mut rest = &bytes[2..];
    while let &[0xFF, 0xC0..=0xCF | 0xDB..=0xFE, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest
}

fn refusal(error: ImageError) -> Unreadable {
    match error {
        ImageError::Unsupported(_) => {
            unsupported("a rare kind of picture", "Open it, and save it as a new JPEG or PNG.")
        }
        ImageError::IoError(_) => cut_short(),
        error => Unreadable::Damaged(error.to_string().trim_end().to_owned()),
    }
}
