//! Makes stored pixels into an upright picture.

use hayro::kurbo::Size;
use image::{
    DynamicImage, RgbImage,
    imageops::{self, FilterType},
    metadata::Orientation,
};

use crate::picture::{Picture, in_pixels};

/// What a file's header says about one page.
pub(super) struct Sheet {
    /// The size before turning, in square pixels.
    pub(super) size: Size,
    pub(super) orientation: Orientation,
}

impl Sheet {
    pub(super) fn upright_size(&self) -> Size {
        match self.orientation {
            Orientation::Rotate90
            | Orientation::Rotate270
            | Orientation::Rotate90FlipH
            | Orientation::Rotate270FlipH => Size::new(self.size.height, self.size.width),
            _ => self.size,
        }
    }

    pub(super) fn upright(&self, stored: DynamicImage, scale: f64) -> Picture {
        let (width, height) = in_pixels(self.size * scale);
        let mut image = DynamicImage::from(resized(on_white(stored), width, height));
        image.apply_orientation(self.orientation);
        Picture {
            width: image.width(),
            height: image.height(),
            rgba: image.into_rgba8().into_raw(),
        }
    }
}

fn on_white(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let mut image = image.into_rgba8();
    for [colour @ .., alpha] in image.as_chunks_mut::<4>().0 {
        for channel in colour {
            let [ink, _] = (u16::from(255 - *channel) * u16::from(*alpha) / 255).to_le_bytes();
            *channel = 255 - ink;
        }
    }
    DynamicImage::from(image).into_rgb8()
}

fn resized(image: RgbImage, width: u32, height: u32) -> RgbImage {
    if image.dimensions() == (width, height) {
        image
    } else if image.width() >= 2 * width && image.height() >= 2 * height {
        // Averaging blocks of pixels is as good at this ratio, and needs far less memory.
        imageops::thumbnail(&image, width, height)
    } else {
        imageops::resize(&image, width, height, FilterType::Triangle)
    }
}
