//! Builds the PDF, a page at a time.

use documents::{Document, Picture};
use pagetext::{Format, Unreadable};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use redaction::{REMOVED, RedactedPage};

use crate::{
    encoding::{Treatment, deflate, write_picture},
    pixels::{has_ink, paint_black},
    text_layer::TextLayer,
    typed,
};

const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const FONTS: Ref = Ref::new(3);
const PICTURE: Name = Name(b"P");

/// 150 to the inch.
const PIXELS_TO_THE_POINT: f32 = 150.0 / 72.0;
const MOST_PIXELS: f32 = 6e6;
/// A photo has no size in points, so its longer side gets that of letter paper, with this many pixels.
const PHOTO_POINTS: f32 = 792.0;
const PHOTO_PIXELS: f32 = 2000.0;
/// A small page, such as a card, is drawn with at least this many pixels along its longer side.
const FEWEST_PIXELS: f32 = 1200.0;
/// The longest side that PDF readers must accept.
const MOST_POINTS: f32 = 14_400.0;

/// A redacted PDF that is being written.
pub struct Writer {
    pdf: Pdf,
    next_id: Ref,
    pages: Vec<Ref>,
    text: TextLayer,
}

impl Default for Writer {
    fn default() -> Self {
        Self {
            pdf: Pdf::new(),
            next_id: FONTS.next(),
            pages: Vec::new(),
            text: TextLayer::default(),
        }
    }
}

impl Writer {
    /// Adds `page`, which looks like the page at an index of `original`, or else is only text.
    ///
    /// A word that cannot be seen, such as white on white or one under a scan's own black box, is
    /// left out: nobody has been able to check it. This gives how many those were.
    pub fn add_page(
        &mut self,
        page: &RedactedPage,
        original: Option<(&Document, usize)>,
        in_grey: bool,
    ) -> Result<usize, Unreadable> {
        let is_photo =
            original.is_some_and(|(it, _)| !matches!(it.format(), Format::Pdf | Format::Text));
        let longest = page.width.max(page.height);
        let mut picture =
            draw(page, original, if is_photo { PHOTO_PIXELS } else { pixels_along(page) })?;
        let is_seen =
            |(word, area): &&(String, _)| word.starts_with(REMOVED) || has_ink(&picture, *area);
        let words: Vec<_> = page.words.iter().filter(is_seen).collect();
        for &area in &page.boxes {
            paint_black(&mut picture, area);
        }

        let scale = if is_photo { PHOTO_POINTS } else { longest.min(MOST_POINTS) } / longest;
        let [width, height] = [page.width, page.height].map(|side| (side * scale).round().max(1.0));
        let mut content = Content::new();
        content.save_state().transform([width, 0.0, 0.0, height, 0.0, 0.0]);
        content.x_object(PICTURE).restore_state();
        self.text.write(&mut content, [width, height], &words);

        let [id, content_id, picture_id] = [(); 3].map(|()| self.next_id.bump());
        let is_jpeg = original.is_some_and(|(it, _)| it.format() == Format::Jpeg);
        let treatment = Treatment { drops_colour: in_grey, is_photo: is_jpeg };
        write_picture(&mut self.pdf, picture_id, &picture, treatment);
        self.pdf.stream(content_id, &deflate(&content.finish())).filter(Filter::FlateDecode);
        let mut sheet = self.pdf.page(id);
        sheet.parent(PAGE_TREE).media_box(Rect::new(0.0, 0.0, width, height)).contents(content_id);
        let mut resources = sheet.resources();
        resources.pair(Name(b"Font"), FONTS);
        resources.x_objects().pair(PICTURE, picture_id);
        self.pages.push(id);
        Ok(page.words.len() - words.len())
    }

    /// The finished file. `attachment` is the name and the text of a JSON file that it carries.
    pub fn finish(self, attachment: Option<(&str, &str)>) -> Vec<u8> {
        let Self { mut pdf, mut next_id, pages, text } = self;
        text.write_fonts(&mut pdf, FONTS, &mut next_id);
        let count = i32::try_from(pages.len()).expect("a file has far fewer pages");
        pdf.pages(PAGE_TREE).kids(pages).count(count);
        let [file, description] = [(); 2].map(|()| next_id.bump());
        if let Some((name, json)) = attachment {
            pdf.embedded_file(file, json.as_bytes()).subtype(Name(b"application/json"));
            pdf.file_spec(description)
                .path(Str(name.as_bytes()))
                .unic_file(TextStr(name))
                .embedded_file(file);
        }
        let mut catalog = pdf.catalog(CATALOG);
        catalog.pages(PAGE_TREE);
        if let Some((name, _)) = attachment {
            catalog.names().embedded_files().names().insert(Str(name.as_bytes()), description);
        }
        drop(catalog);
        pdf.finish()
    }
}

/// How many pixels the longer side of a page that is measured in points gets.
fn pixels_along(page: &RedactedPage) -> f32 {
    let scale = PIXELS_TO_THE_POINT.min((MOST_PIXELS / page.width / page.height).sqrt());
    (page.width.max(page.height) * scale).max(FEWEST_PIXELS)
}

fn draw(
    page: &RedactedPage,
    original: Option<(&Document, usize)>,
    pixels: f32,
) -> Result<Picture, Unreadable> {
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a few thousand")]
    let pixels = pixels.round() as u32;
    if let Some((document, index)) = original
        && let Some(picture) = document.draw(index, pixels)?
    {
        return Ok(picture);
    }
    let typed = Document::open(typed::pdf_of(page), None)?;
    Ok(typed.draw(0, pixels)?.expect("a PDF has a picture"))
}
