//! Opens a PDF, or says why it does not open.

use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf, PdfData};
use pagetext::Unreadable;

use crate::format::{cut_short, has, last, unsupported};

const PRINT_IT: &str = "Open it in a PDF viewer, and print it to a new PDF.";

pub(super) fn open(bytes: Vec<u8>, password: Option<&str>) -> Result<Pdf, Unreadable> {
    // hayro would make do with the objects that are left, and pages would go missing unseen.
    let tail = &bytes[last(&bytes, b"endobj").unwrap_or(0)..];
    if !has(tail, b"startxref") && !has(tail, b"%%EOF") {
        return Err(cut_short());
    }
    let data = PdfData::from(bytes);
    let locked = LoadPdfError::Decryption(DecryptionError::PasswordProtected);
    // Many files are encrypted with an empty password, which any other would fail to open.
    let opened = match (Pdf::new(data.clone()), password) {
        (Err(error), Some(password)) if error == locked => {
            Pdf::new_with_password(data.clone(), password)
        }
        (opened, _) => opened,
    };
    opened.map_err(|error| match (error, password) {
        (LoadPdfError::Invalid, _) => Unreadable::Damaged("its pages cannot be found".into()),
        _ if error != locked => unsupported("a PDF with an unusual kind of encryption", PRINT_IT),
        (_, None | Some("")) => Unreadable::NeedsPassword,
        // Before AES-256 a password was not UTF-8, and hayro takes nothing else.
        (_, Some(password)) if !password.is_ascii() && !has(data.as_ref(), b"/AESV3") => {
            unsupported("an older PDF with an accent or a special sign in its password", PRINT_IT)
        }
        _ => Unreadable::WrongPassword,
    })
}
