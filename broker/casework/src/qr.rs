//! A request's link as a QR code, drawn as an SVG path.

use std::fmt::Write;

use qrcodegen::{QrCode, QrCodeEcc, QrSegment};

/// The blank margin that the standard asks for, in modules.
const QUIET_ZONE: i32 = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    /// The width and height, in modules.
    pub side: i32,
    /// One line, a module thick, for each run of dark modules.
    pub path: String,
}

/// `None` if the link is too long for any QR code.
pub fn draw(link: &str) -> Option<Picture> {
    // The code that ends the link is capitals and digits, which pack into larger, surer modules.
    let (start, code) = link.split_at(link.rfind('/').map_or(0, |slash| slash + 1));
    let segments = [QrSegment::make_segments(start), QrSegment::make_segments(code)].concat();
    let qr = QrCode::encode_segments(&segments, QrCodeEcc::Medium).ok()?;
    let mut path = String::new();
    for y in 0..qr.size() {
        let starts = (0..qr.size()).filter(|&x| qr.get_module(x, y) && !qr.get_module(x - 1, y));
        for x in starts {
            let run = (x..qr.size()).take_while(|&x| qr.get_module(x, y)).count();
            write!(path, "M{} {}.5h{run}", x + QUIET_ZONE, y + QUIET_ZONE).ok()?;
        }
    }
    Some(Picture { side: qr.size() + 2 * QUIET_ZONE, path })
}
