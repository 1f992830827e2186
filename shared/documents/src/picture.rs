//! A page as pixels.

use std::fmt;

use hayro::kurbo::Size;
use pagetext::{MOST_PIXELS, Unreadable};

use crate::cast::whole;

/// An upright page on a white background.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// How many pixels are in a row.
    pub width: u32,
    /// How many rows there are.
    pub height: u32,
    /// Red, green, blue and alpha for each pixel, row by row from the top. Alpha is always 255.
    pub rgba: Vec<u8>,
}

impl Picture {
    pub(crate) fn size(&self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }

    /// The pixel at this place, or the nearest one to it.
    pub(crate) fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let row = y.min(self.height - 1) as usize * self.width as usize;
        let at = 4 * (row + x.min(self.width - 1) as usize);
        [self.rgba[at], self.rgba[at + 1], self.rgba[at + 2]]
    }
}

/// Leaves out the pixels, which are many and may be private.
impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Picture({} × {})", self.width, self.height)
    }
}

/// The width and height of a picture of this size, which has at least one pixel.
pub(crate) fn in_pixels(size: Size) -> (u32, u32) {
    (whole(size.width).max(1), whole(size.height).max(1))
}

/// The scale at which something of this size has this many pixels.
pub(crate) fn scale_for(size: Size, pixels: f64) -> f64 {
    (pixels / size.area()).sqrt()
}

/// Refuses a picture that would take too much memory to decode.
pub(crate) fn check_pixels(width: u32, height: u32) -> Result<(), Unreadable> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Unreadable::Damaged("a picture has no pixels".into())),
        pixels if pixels > MOST_PIXELS => Err(Unreadable::TooManyPixels(pixels)),
        _ => Ok(()),
    }
}
