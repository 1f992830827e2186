//! Compresses a page's picture.

use documents::Picture;
use image::{ExtendedColorType, codecs::jpeg::JpegEncoder};
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::{Filter, Pdf, Ref};

use crate::pixels::brightness;

/// The bytes to aim for, in grey and in colour. They leave room for the page's text.
const GREY_BUDGET: usize = 135_000;
const COLOUR_BUDGET: usize = 300_000;
const PHOTO_QUALITY: u8 = 75;
/// Tried in turn for a page that is over its budget.
const JPEG_QUALITIES: [u8; 3] = [60, 35, 18];
const DEFLATE_LEVEL: u8 = 4;
/// A page is in colour if one pixel in so many is this far from grey.
const COLOURED_ONE_IN: usize = 2000;
const FAR_FROM_GREY: u8 = 40;

pub(crate) fn deflate(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec_zlib(bytes, DEFLATE_LEVEL)
}

/// How a page's picture is to be stored.
#[derive(Clone, Copy)]
pub(crate) struct Treatment {
    pub(crate) drops_colour: bool,
    /// A photo's soft shading would show as bands in sixteen levels, so it is always a JPEG.
    pub(crate) is_photo: bool,
}

/// Adds `picture` to `pdf` as the object `id`.
pub(crate) fn write_picture(pdf: &mut Pdf, id: Ref, picture: &Picture, treatment: Treatment) {
    let is_grey = treatment.drops_colour || !has_colour(picture);
    let pixels = picture.rgba.chunks_exact(4);
    let (samples, layout, most_bytes): (Vec<u8>, _, _) = if is_grey {
        (pixels.map(brightness).collect(), ExtendedColorType::L8, GREY_BUDGET)
    } else {
        (
            pixels.flat_map(|it| [it[0], it[1], it[2]]).collect(),
            ExtendedColorType::Rgb8,
            COLOUR_BUDGET,
        )
    };
    let row = samples.len() / picture.height as usize;
    let jpeg = |quality| {
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, quality)
            .encode(&samples, picture.width, picture.height, layout)
            .expect("a page is within the sizes that JPEG allows");
        (jpeg, Filter::DctDecode, 8)
    };
    let (mut bytes, mut filter, mut depth) = if treatment.is_photo {
        jpeg(PHOTO_QUALITY)
    } else {
        (deflate(&in_four_bits(&samples, row)), Filter::FlateDecode, 4)
    };
    for quality in JPEG_QUALITIES {
        if bytes.len() <= most_bytes {
            break;
        }
        let smaller = jpeg(quality);
        if smaller.0.len() < bytes.len() {
            (bytes, filter, depth) = smaller;
        }
    }

    let mut image = pdf.image_xobject(id, &bytes);
    image.filter(filter);
    image.width(picture.width.cast_signed()).height(picture.height.cast_signed());
    image.bits_per_component(depth);
    if is_grey {
        image.color_space().device_gray();
    } else {
        image.color_space().device_rgb();
    }
}

fn has_colour(picture: &Picture) -> bool {
    let is_coloured =
        |it: &&[u8]| it[0].max(it[1]).max(it[2]) - it[0].min(it[1]).min(it[2]) > FAR_FROM_GREY;
    let pixels = picture.rgba.chunks_exact(4);
    pixels.clone().filter(is_coloured).count() > pixels.len() / COLOURED_ONE_IN
}

/// Sixteen levels keep the edges of letters smooth. Each row of `row` samples starts a new byte.
fn in_four_bits(samples: &[u8], row: usize) -> Vec<u8> {
    let pack = |pair: &[u8]| pair[0] & 0xF0 | pair.get(1).map_or(0, |second| second >> 4);
    samples.chunks(row).flat_map(|row| row.chunks(2).map(pack)).collect()
}
