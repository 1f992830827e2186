//! Invented documents, for tests and the demo.
//!
//! [`pdf`] sets plain text. A [`Sheet`] makes the harder cases: turned pages, forms, black boxes and
//! pictures. The constants are files that take another program to make.

#![warn(missing_docs)]

mod file;
mod sheet;
mod typesetting;

pub use crate::{
    file::pdf_of,
    sheet::{Place, Sheet},
};

/// The text of [`PAY_STUB_PHOTO`], of [`LOCKED_PDF`] and of the first page of [`TWO_PAGE_TIFF`].
pub const PAY_STUB: &str = include_str!("../samples/pay-stub.txt");
/// The text of the second page of [`TWO_PAGE_TIFF`].
pub const RENT_RECEIPT: &str = include_str!("../samples/rent-receipt.txt");

/// A JPEG of [`PAY_STUB`], a little tilted and shaded. It is stored on its side, and its Exif
/// orientation turns it upright, to 640 by 360 pixels.
pub const PAY_STUB_PHOTO: &[u8] = include_bytes!("../samples/pay-stub.jpg");
/// Two black-and-white pages of 800 by 450 pixels: [`PAY_STUB`] in the Group 4 fax coding, and
/// [`RENT_RECEIPT`] as a fax machine stores it, in Group 3 with its bits reversed.
pub const TWO_PAGE_TIFF: &[u8] = include_bytes!("../samples/two-pages.tif");
/// A PDF of [`PAY_STUB`], encrypted with AES-128 under [`PASSWORD`].
pub const LOCKED_PDF: &[u8] = include_bytes!("../samples/locked.pdf");
/// Opens [`LOCKED_PDF`].
pub const PASSWORD: &str = "marigold";

/// A PDF with a letter-size page for each text, set as [`Sheet::lines`] sets it.
pub fn pdf(pages: &[&str]) -> Vec<u8> {
    pdf_of(&pages.iter().map(|text| Sheet::new().lines(text)).collect::<Vec<_>>())
}

/// A PDF whose one page is this picture and nothing else, at 144 pixels to the inch.
pub fn scan(width: u16, height: u16, rgba: &[u8]) -> Vec<u8> {
    let (across, down) = (f32::from(width) / 2.0, f32::from(height) / 2.0);
    pdf_of(&[Sheet::sized(across, down).picture([0.0, 0.0, across, down], width, height, rgba)])
}
