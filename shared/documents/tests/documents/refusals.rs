//! Files that cannot be read.

use documents::Document;
use pagetext::{MOST_BYTES, MOST_PAGES, Unreadable};
use specimens::{LOCKED_PDF, PAY_STUB, PAY_STUB_PHOTO, Sheet, TWO_PAGE_TIFF, pdf};

use crate::support::{draw, open, png};

fn refusal(file: impl Into<Vec<u8>>) -> Unreadable {
    Document::open(file.into(), None).unwrap_err()
}

#[test]
fn another_kind_of_file_is_named() {
    let files: [(&[u8], &str); 7] = [
        (b"\0\0\0\x18ftypheic\0\0\0\0", "a HEIC photo"),
        (b"PK\x03\x04\x14\0word/document.xml", "a Word document"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "a Word or other"),
        (b"PK\x03\x04\x14\0stub.pdf%PDF-1.7 endobj", "a ZIP archive"),
        (b"RIFF\x10\0\0\0WEBPVP8 ", "a WebP picture"),
        (b"\x7FELF\x02\x01\0\0", "an unknown kind"),
        (b"a\xF1o", "save it as UTF-8"),
    ];
    for (file, words) in files {
        let refusal = refusal(file);
        assert!(matches!(refusal, Unreadable::Unsupported { .. }), "{refusal}");
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
}

#[test]
fn an_empty_file_is_refused() {
    assert_eq!(refusal(""), Unreadable::Empty);
    assert_eq!(refusal("\u{FEFF}"), Unreadable::Empty);
}

#[test]
fn a_file_that_is_cut_short_is_damaged() {
    let drawn = png(draw(Sheet::new().lines(PAY_STUB), 200));
    for file in [&pdf(&[PAY_STUB; 3]), LOCKED_PDF, PAY_STUB_PHOTO, TWO_PAGE_TIFF, &drawn] {
        for tenths in 1..10 {
            let refusal = refusal(&file[..file.len() * tenths / 10]);
            assert!(matches!(refusal, Unreadable::Damaged(_)), "{tenths} tenths: {refusal}");
        }
    }
    assert!(matches!(refusal("%PDF-1.7\nnothing\n%%EOF"), Unreadable::Damaged(_)));
}

#[test]
fn a_file_past_a_limit_is_refused_unread() {
    assert_eq!(refusal(vec![0; usize::try_from(MOST_BYTES).unwrap() + 1]), Unreadable::TooLarge);

    assert_eq!(open(pdf(&[""; MOST_PAGES])).page_count(), MOST_PAGES);
    assert_eq!(refusal(pdf(&[""; MOST_PAGES + 1])), Unreadable::TooManyPages(MOST_PAGES + 1));
    assert_eq!(refusal("\x0C".repeat(2_000)), Unreadable::TooManyPages(2_000));

    // A JPEG's frame header has its height and then its width, five bytes in.
    let mut photo = PAY_STUB_PHOTO.to_vec();
    let frame = photo.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    photo[frame + 5..frame + 9].copy_from_slice([9_000_u16.to_be_bytes(); 2].as_flattened());
    assert_eq!(refusal(photo), Unreadable::TooManyPixels(81_000_000));
}
