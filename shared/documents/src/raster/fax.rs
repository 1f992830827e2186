//! TIFF pages in the fax codings. The `tiff` crate has only Group 4, and only in one bit order,
//! while fax machines mostly write Group 3 in the other.

use std::io::Cursor;

use hayro_ccitt::{DecodeSettings, DecoderContext, EncodingMode};
use image::GrayImage;
use tiff::{TiffError, TiffFormatError, TiffResult, decoder::Decoder, tags::Tag};

/// Says whether Group 3 is coded in two dimensions, in its lowest bit.
const T4_OPTIONS: Tag = Tag::Unknown(292);
const HUFFMAN: u16 = 2;
const GROUP_3: u16 = 3;
const GROUP_4: u16 = 4;

/// The decoder's current page, if it is a fax.
pub(super) fn decode(tiff: &mut Decoder<Cursor<Vec<u8>>>) -> TiffResult<Option<GrayImage>> {
    let mut tag = |tag| tiff.find_tag_unsigned::<u16>(tag).map(Option::unwrap_or_default);
    let compression = tag(Tag::Compression)?;
    let encoding = match compression {
        GROUP_3 if tag(T4_OPTIONS)? & 1 == 1 => EncodingMode::Group3_2D,
        GROUP_3 | HUFFMAN => EncodingMode::Group3_1D,
        GROUP_4 => EncodingMode::Group4,
        _ => return Ok(None),
    };
    let lowest_bit_first = tag(Tag::FillOrder)? == 2;
    let paper = if tag(Tag::PhotometricInterpretation)? == 1 { 0 } else { 255 };
    let (width, height) = tiff.dimensions()?;
    let rows_in_strip = tiff.chunk_dimensions().1.clamp(1, height);
    let offsets = tiff.get_tag_u32_vec(Tag::StripOffsets)?;
    let lengths = tiff.get_tag_u32_vec(Tag::StripByteCounts)?;

    let mut image = GrayImage::from_pixel(width, height, [paper].into());
    let strips = image.chunks_mut(width as usize * rows_in_strip as usize);
    for (pixels, (offset, length)) in strips.zip(offsets.into_iter().zip(lengths)) {
        let file = tiff.inner().get_ref();
        let coded = file.iter().skip(offset as usize).take(length as usize);
        let coded: Vec<u8> =
            coded.map(|&byte| if lowest_bit_first { byte.reverse_bits() } else { byte }).collect();
        let mut context = DecoderContext::new(DecodeSettings {
            columns: width,
            rows: rows_in_strip,
            end_of_block: true,
            end_of_line: compression == GROUP_3,
            rows_are_byte_aligned: compression == HUFFMAN,
            encoding,
            strict: false,
        });
        let mut strip = Strip { rows: pixels.chunks_mut(width as usize), ink: !paper };
        // The last strip may be short, so an error matters only if it leaves rows undrawn.
        if hayro_ccitt::decode(&coded, &mut strip, &mut context).is_err() && strip.rows.len() > 0 {
            let fault = TiffFormatError::CompressedDataCorrupt("bad fax coding".into());
            return Err(TiffError::FormatError(fault));
        }
    }
    Ok(Some(image))
}

struct Strip<'a> {
    rows: std::slice::ChunksMut<'a, u8>,
    ink: u8,
}

impl hayro_ccitt::Decoder for Strip<'_> {
    fn push_row(&mut self, changes: &[u32]) {
        let Some(row) = self.rows.next() else { return };
        for stroke in changes.chunks(2) {
            let end = stroke.get(1).map_or(row.len(), |&end| end as usize);
            row[stroke[0] as usize..end].fill(self.ink);
        }
    }
}
