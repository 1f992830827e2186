//! Gives a page that is only text something to draw. Removed words are never set.

use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use redaction::{Face, REMOVED, RedactedPage, typeset::LINE_HEIGHT};

/// The share of a word's area that is below its baseline.
const DESCENT: f32 = 0.23;

/// A PDF of one page, with the kept words in ink.
pub(crate) fn pdf_of(page: &RedactedPage) -> Vec<u8> {
    let font = Name(if page.face == Face::Helvetica { b"Helvetica" } else { b"Courier" });
    let mut content = Content::new();
    content.begin_text().set_font(font, 1.0);
    for (word, area) in page.words.iter().filter(|(word, _)| !word.starts_with(REMOVED)) {
        let [left, top, _, bottom] = area.fractions();
        let height = (bottom - top) * page.height;
        let (size, baseline) =
            (height / LINE_HEIGHT, (1.0 - bottom) * page.height + height * DESCENT);
        content.set_text_matrix([size, 0.0, 0.0, size, left * page.width, baseline]);
        content.show(Str(&word
            .chars()
            .filter(|it| !it.is_control())
            .map(code)
            .collect::<Vec<_>>()));
    }
    content.end_text();

    let [catalog, tree, sheet, contents, font_id] = [1, 2, 3, 4, 5].map(Ref::new);
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([sheet]).count(1);
    let paper = Rect::new(0.0, 0.0, page.width, page.height);
    pdf.page(sheet)
        .parent(tree)
        .media_box(paper)
        .contents(contents)
        .resources()
        .fonts()
        .pair(font, font_id);
    pdf.type1_font(font_id).base_font(font).encoding_predefined(Name(b"WinAnsiEncoding"));
    pdf.stream(contents, &content.finish());
    pdf.finish()
}

/// The built-in fonts have only Windows-1252. Another letter loses its accents, or becomes `?`.
fn code(letter: char) -> u8 {
    let encoded = |text: &str| match encoding_rs::WINDOWS_1252.encode(text) {
        (codes, _, false) => codes.first().copied(),
        _ => None,
    };
    let letter = letter.to_string();
    encoded(&letter).or_else(|| encoded(&unicode::without_marks(&letter))).unwrap_or(b'?')
}
