//! Makes of a typed stub what OCR would make of a photo of it.

use pagetext::{Area, Page, PageBuilder, Pictures};

/// `text` turned by `degrees`, with each word as `misread` gives it. An empty word is lost.
pub(crate) fn of(text: &str, degrees: f32, mut misread: impl FnMut(&str) -> String) -> Page {
    let typed = Page::typed(text);
    let (sin, cos) = degrees.to_radians().sin_cos();
    let margin = 100.0;
    let (width, height) = (typed.width + 2.0 * margin, typed.height + 2.0 * margin);
    let mut page = PageBuilder::new(width, height);
    let mut end = 0;
    for word in &typed.words {
        match &text[end..word.bytes.start] {
            gap if gap.contains('\n') => page.end_line(),
            " " => {}
            _ => page.gap(),
        }
        end = word.bytes.end;
        let [left, top, right, bottom] = word.area.fractions();
        let turned = |x: f32, y: f32| {
            let (x, y) = (x * typed.width, y * typed.height);
            ((margin + x * cos - y * sin) / width, (margin + x * sin + y * cos) / height)
        };
        let ((left, top), (right, bottom)) = (turned(left, top), turned(right, bottom));
        let read = misread(typed.text_of(word));
        if !read.is_empty() {
            page.word(&read, Area::from_fractions([left, top, right, bottom]));
        }
    }
    page.finish(Pictures::Recognised, 0)
}
