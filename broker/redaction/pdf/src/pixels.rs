//! Painting and inspecting parts of a page's picture.

use std::ops::Range;

use documents::Picture;
use pagetext::Area;

/// A place whose pixels differ by less than this, out of 255, is blank.
const LEAST_CONTRAST: u8 = 20;
/// Compression leaves a black box a little uneven, and blurs its edges by a few pixels.
const LIGHTEST_BLACK: u8 = 80;
const BLURRED_PIXELS: usize = 3;

/// The brightness of a pixel's red, green and blue.
pub(crate) fn brightness(pixel: &[u8]) -> u8 {
    let sum = 77 * u16::from(pixel[0]) + 150 * u16::from(pixel[1]) + 29 * u16::from(pixel[2]);
    sum.to_be_bytes()[0]
}

pub(crate) fn paint_black(picture: &mut Picture, area: Area) {
    for row in rows(picture, area, 0) {
        picture.rgba[row].chunks_exact_mut(4).for_each(|pixel| pixel[..3].fill(0));
    }
}

/// Whether anything can be seen at `area`.
pub(crate) fn has_ink(picture: &Picture, area: Area) -> bool {
    let (mut darkest, mut lightest) = (u8::MAX, 0);
    levels(picture, area, 0).any(|level| {
        (darkest, lightest) = (darkest.min(level), lightest.max(level));
        lightest - darkest >= LEAST_CONTRAST
    })
}

pub(crate) fn is_black(picture: &Picture, area: Area) -> bool {
    levels(picture, area, BLURRED_PIXELS).all(|level| level <= LIGHTEST_BLACK)
}

fn levels(picture: &Picture, area: Area, inset: usize) -> impl Iterator<Item = u8> {
    rows(picture, area, inset).flat_map(|row| picture.rgba[row].chunks_exact(4).map(brightness))
}

/// The bytes of each row of pixels that `area` touches, less `inset` pixels all round.
fn rows(picture: &Picture, area: Area, inset: usize) -> impl Iterator<Item = Range<usize>> + use<> {
    let span = |from: u16, to: u16, pixels: usize| {
        let full = usize::from(Area::FULL);
        let end = (usize::from(to) * pixels).div_ceil(full).min(pixels).saturating_sub(inset);
        (usize::from(from) * pixels / full + inset).min(end)..end
    };
    let width = picture.width as usize;
    let Range { start, end } = span(area.left, area.right, width);
    let rows = span(area.top, area.bottom, picture.height as usize);
    rows.map(move |row| 4 * (row * width + start)..4 * (row * width + end))
}
