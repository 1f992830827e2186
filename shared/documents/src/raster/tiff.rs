//! TIFF, of one page or many.

use std::{cell::RefCell, io::Cursor};

use hayro::kurbo::Size;
use image::{DynamicImage, RgbaImage, metadata::Orientation};
use pagetext::Unreadable;
use tiff::{
    ColorType, TiffError, TiffResult,
    decoder::{Decoder, DecodingResult, ifd::Value},
    tags::Tag,
};

use super::{fax, sheet::Sheet};
use crate::{
    cast::whole,
    format::{cut_short, unsupported},
    picture::check_pixels,
};

type FileDecoder = Decoder<Cursor<Vec<u8>>>;

pub(super) struct Tiff {
    decoder: RefCell<FileDecoder>,
    /// Each page's place among the file's images, some of which may be thumbnails.
    images: Vec<usize>,
}

impl Tiff {
    /// Reads each page's header.
    pub(super) fn open(bytes: Vec<u8>) -> Result<(Self, Vec<Sheet>), Unreadable> {
        let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(refusal)?;
        let (mut images, mut sheets) = (Vec::new(), Vec::new());
        for image in 0.. {
            let is_thumbnail = image > 0 && number(&mut decoder, Tag::NewSubfileType) & 1 == 1;
            if !is_thumbnail {
                images.push(image);
                sheets.push(measure(&mut decoder)?);
            }
            if !decoder.more_images() {
                break;
            }
            decoder.next_image().map_err(refusal)?;
        }
        Ok((Self { decoder: RefCell::new(decoder), images }, sheets))
    }

    pub(super) fn decode(&self, index: usize) -> Result<DynamicImage, Unreadable> {
        let decoder = &mut *self.decoder.borrow_mut();
        decoder.seek_to_image(self.images[index]).map_err(refusal)?;
        match fax::decode(decoder).map_err(refusal)? {
            Some(fax) => Ok(fax.into()),
            None => pixels(decoder).map_err(refusal)?.map(DynamicImage::from).ok_or_else(rare),
        }
    }
}

fn measure(decoder: &mut FileDecoder) -> Result<Sheet, Unreadable> {
    let (width, height) = decoder.dimensions().map_err(refusal)?;
    check_pixels(width, height)?;
    let colour = decoder.colortype().map_err(refusal)?;
    let is_in_planes = number(decoder, Tag::PlanarConfiguration) == 2 && colour.num_samples() > 1;
    if is_in_planes || to_rgba(colour).is_none() {
        return Err(rare());
    }
    let mut list = |tag| decoder.get_tag_u64_vec(tag).unwrap_or_default();
    let strips = list(Tag::StripOffsets).into_iter().zip(list(Tag::StripByteCounts));
    let end = strips.map(|(offset, length)| offset.saturating_add(length)).max();
    if end > Some(decoder.inner().get_ref().len() as u64) {
        return Err(cut_short());
    }

    // A fax in standard mode has pixels twice as tall as they are wide.
    let mut resolution = |tag| match decoder.find_tag(tag) {
        Ok(Some(Value::Rational(dots @ 1.., per @ 1..))) => Some(f64::from(dots) / f64::from(per)),
        _ => None,
    };
    let across_and_down = resolution(Tag::XResolution).zip(resolution(Tag::YResolution));
    let stretch = across_and_down.map_or(1.0, |(across, down)| (across / down).clamp(0.25, 4.0));
    let orientation = u8::try_from(number(decoder, Tag::Orientation)).ok();
    Ok(Sheet {
        size: Size::new(width.into(), (f64::from(height) * stretch).ceil()),
        orientation: orientation
            .and_then(Orientation::from_exif)
            .unwrap_or(Orientation::NoTransforms),
    })
}

/// A tag's value, or 0 if it has none.
fn number(decoder: &mut FileDecoder, tag: Tag) -> u32 {
    decoder.find_tag_unsigned(tag).ok().flatten().unwrap_or(0)
}

/// The current page, unless its samples are of a kind that scanners do not write.
fn pixels(decoder: &mut FileDecoder) -> TiffResult<Option<RgbaImage>> {
    let (width, height) = decoder.dimensions()?;
    let colour = decoder.colortype()?;
    let samples = match (decoder.read_image()?, colour) {
        (DecodingResult::U8(packed), ColorType::Gray(bits @ (1 | 2 | 4))) => {
            unpacked(&packed, bits, width as usize)
        }
        (DecodingResult::U8(samples), _) => samples,
        (DecodingResult::U16(samples), _) => {
            samples.into_iter().map(|sample| sample.to_be_bytes()[0]).collect()
        }
        _ => return Ok(None),
    };
    Ok(to_rgba(colour).and_then(|to_rgba| {
        let rgba = samples.chunks_exact(colour.num_samples().into()).flat_map(to_rgba);
        RgbaImage::from_raw(width, height, rgba.collect())
    }))
}

/// A byte for each sample, from rows that pack several samples into a byte.
fn unpacked(packed: &[u8], bits: u8, width: usize) -> Vec<u8> {
    let brightest = (1 << bits) - 1;
    let bits = usize::from(bits);
    let mut samples = Vec::new();
    for row in packed.chunks_exact((width * bits).div_ceil(8)) {
        samples.extend(
            (0..width * bits)
                .step_by(bits)
                .map(|at| (row[at / 8] >> (8 - bits - at % 8) & brightest) * (255 / brightest)),
        );
    }
    samples
}

/// Converts the samples of one pixel.
type ToRgba = fn(&[u8]) -> [u8; 4];

fn to_rgba(colour: ColorType) -> Option<ToRgba> {
    Some(match colour {
        ColorType::Gray(1 | 2 | 4 | 8 | 16) => |grey| [grey[0], grey[0], grey[0], 255],
        ColorType::Multiband { bit_depth: 8 | 16, num_samples: 2 } => {
            |grey| [grey[0], grey[0], grey[0], grey[1]]
        }
        ColorType::RGB(8 | 16) => |rgb| [rgb[0], rgb[1], rgb[2], 255],
        ColorType::RGBA(8 | 16) => |rgba| [rgba[0], rgba[1], rgba[2], rgba[3]],
        ColorType::CMYK(8 | 16) => |inks| {
            let light = |ink: u8| (255 - ink).saturating_sub(inks[3]);
            [light(inks[0]), light(inks[1]), light(inks[2]), 255]
        },
        ColorType::YCbCr(8) => |pixel| {
            let [blue, red] = [pixel[1], pixel[2]].map(|difference| f64::from(difference) - 128.0);
            let channel = |shift| u8::try_from(whole(f64::from(pixel[0]) + shift)).unwrap_or(255);
            [channel(1.402 * red), channel(-0.344 * blue - 0.714 * red), channel(1.772 * blue), 255]
        },
        _ => return None,
    })
}

fn rare() -> Unreadable {
    unsupported("a rare kind of TIFF", "Open it, and save it as a PDF, JPEG or PNG.")
}

fn refusal(error: TiffError) -> Unreadable {
    match error {
        TiffError::UnsupportedError(_) | TiffError::LimitsExceeded => rare(),
        TiffError::IoError(_) => cut_short(),
        error => Unreadable::Damaged(error.to_string()),
    }
}
