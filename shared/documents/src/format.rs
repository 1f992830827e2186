//! Tells a file's format from its first bytes, and words the refusals.

use pagetext::{Format, Unreadable};

const SAVE_AS_PDF: &str = "Open it, and save or print it as a PDF.";
const SAVE_AS_JPEG: &str = "Save it as a JPEG or PNG.";

/// The format that these bytes announce. A file that announces none may be text.
pub(crate) fn of(bytes: &[u8]) -> Result<Format, Unreadable> {
    let refuse = |kind, remedy| Err(unsupported(kind, remedy));
    match bytes {
        [0xFF, 0xD8, 0xFF, ..] => Ok(Format::Jpeg),
        [0x89, b'P', b'N', b'G', ..] => Ok(Format::Png),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Ok(Format::Tiff),
        [0, _, _, _, b'f', b't', b'y', b'p', brand @ ..] => match brand {
            [b'h', b'e', ..] | [b'm', b'i' | b's', b'f', b'1', ..] => refuse(
                "a HEIC photo",
                "Save it as a JPEG. On an iPhone, Settings > Camera > Formats > Most Compatible \
                 makes the camera take JPEGs.",
            ),
            [b'a', b'v', b'i', ..] => refuse("an AVIF picture", SAVE_AS_JPEG),
            _ => refuse("a video", "Take a photo of each page."),
        },
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            refuse("a WebP picture", SAVE_AS_JPEG)
        }
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => refuse("a GIF picture", SAVE_AS_JPEG),
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => refuse("a BMP picture", SAVE_AS_JPEG),
        [b'P', b'K', 3, 4, ..] if has(bytes, b"word/document") => {
            refuse("a Word document", SAVE_AS_PDF)
        }
        [b'P', b'K', 3, 4, ..] => refuse(
            "a ZIP archive or an office document",
            "Unpack an archive. Save or print a document as a PDF.",
        ),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => refuse("a Word or other Office document", SAVE_AS_PDF),
        [b'{', b'\\', b'r', b't', b'f', ..] => refuse("a Word document in RTF", SAVE_AS_PDF),
        [b'%', b'P', b'D', b'F', b'-', ..] => Ok(Format::Pdf),
        // PDF readers allow 1,024 bytes of anything before the header.
        _ if has(&bytes[..bytes.len().min(1024)], b"%PDF-") && has(bytes, b"endobj") => {
            Ok(Format::Pdf)
        }
        _ => Ok(Format::Text),
    }
}

pub(crate) fn unsupported(kind: &str, remedy: &str) -> Unreadable {
    Unreadable::Unsupported { kind: kind.into(), remedy: remedy.into() }
}

pub(crate) fn cut_short() -> Unreadable {
    Unreadable::Damaged("its end is missing".into())
}

/// Where `part` last starts in `bytes`.
pub(crate) fn last(bytes: &[u8], part: &[u8]) -> Option<usize> {
    bytes.windows(part.len()).rposition(|window| window == part)
}

pub(crate) fn has(bytes: &[u8], part: &[u8]) -> bool {
    last(bytes, part).is_some()
}
