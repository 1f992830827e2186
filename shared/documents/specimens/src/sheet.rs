//! One page of an invented PDF.

use pdf_writer::{Content, Name, Str, types::TextRenderingMode};

use crate::typesetting;

pub(crate) const REGULAR: Name = Name(b"Regular");
pub(crate) const BOLD: Name = Name(b"Bold");
pub(crate) const HATCHING: Name = Name(b"Hatching");

/// The left edge, top edge, width and height of a rectangle, in points from the page's top left.
pub type Place = [f32; 4];

/// A page, painted in the order of the calls. Its text may have the letters of Windows-1252.
#[derive(Debug, Clone)]
#[must_use]
pub struct Sheet {
    pub(crate) width: f32,
    pub(crate) height: f32,
    pub(crate) rotation: i32,
    pub(crate) content: Vec<u8>,
    pub(crate) pictures: Vec<Pixels>,
    pub(crate) fields: Vec<(pdf_writer::Rect, String)>,
}

#[derive(Debug, Clone)]
pub(crate) struct Pixels {
    pub(crate) name: String,
    pub(crate) width: u16,
    pub(crate) height: u16,
    pub(crate) rgb: Vec<u8>,
}

impl Default for Sheet {
    fn default() -> Self {
        Self::new()
    }
}

impl Sheet {
    /// A blank letter-size page.
    pub fn new() -> Self {
        Self::sized(612.0, 792.0)
    }

    /// A blank page of this size in points.
    pub fn sized(width: f32, height: f32) -> Self {
        let (content, pictures, fields) = Default::default();
        Self { width, height, rotation: 0, content, pictures, fields }
    }

    /// Sets `text` from the top in Helvetica. A tab moves to the next column, and a line that starts
    /// with `# ` is a bold heading. Text that would not fit is made smaller.
    pub fn lines(self, text: &str) -> Self {
        self.set(text, TextRenderingMode::Fill)
    }

    /// As [`Self::lines`], but invisible, like the text layer that OCR adds to a scan.
    pub fn invisible_lines(self, text: &str) -> Self {
        self.set(text, TextRenderingMode::Invisible)
    }

    /// Writes `text` in 11 points, with its baseline starting at `x` and `y` from the top left.
    pub fn text(self, x: f32, y: f32, text: &str) -> Self {
        self.turned_text(x, y, 0.0, text)
    }

    /// As [`Self::text`], turned anticlockwise by `degrees`.
    pub fn turned_text(self, x: f32, y: f32, degrees: f32, text: &str) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let matrix = [cosine, sine, -sine, cosine, x, self.height - y];
        self.paint(|content| show(content, REGULAR, 11.0, matrix, text))
    }

    /// Paints a black box.
    pub fn black_box(self, place: Place) -> Self {
        self.grey_box(place, 0.0)
    }

    /// Paints a box whose `lightness` is from 0 for black to 1 for white.
    pub fn grey_box(self, place: Place, lightness: f32) -> Self {
        let [x, y, width, height] = self.upward(place);
        self.paint(|content| {
            content.set_fill_gray(lightness).rect(x, y, width, height).fill_nonzero();
        })
    }

    /// Paints a box of black and white stripes.
    pub fn hatched_box(self, place: Place) -> Self {
        let [x, y, width, height] = self.upward(place);
        self.paint(|content| {
            content.set_fill_color_space(Name(b"Pattern")).set_fill_pattern([], HATCHING);
            content.rect(x, y, width, height).fill_nonzero();
        })
    }

    /// Paints a picture, given as red, green, blue and an ignored alpha for each pixel.
    pub fn picture(mut self, place: Place, width: u16, height: u16, rgba: &[u8]) -> Self {
        let name = format!("Picture{}", self.pictures.len());
        let rgb = rgba.chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        let [x, y, across, down] = self.upward(place);
        self = self.paint(|content| {
            content.transform([across, 0.0, 0.0, down, x, y]).x_object(Name(name.as_bytes()));
        });
        self.pictures.push(Pixels { name, width, height, rgb });
        self
    }

    /// Adds a form field that has a value, and leaves drawing it to the viewer.
    pub fn field(mut self, place: Place, value: &str) -> Self {
        let [x, y, width, height] = self.upward(place);
        self.fields.push((pdf_writer::Rect::new(x, y, x + width, y + height), value.to_owned()));
        self
    }

    /// Has the viewer turn the finished page clockwise, by a multiple of 90 degrees.
    pub fn rotated(self, degrees: i32) -> Self {
        Self { rotation: degrees, ..self }
    }

    fn set(self, text: &str, mode: TextRenderingMode) -> Self {
        let margin = self.width.min(self.height) / 11.0;
        let cells = typesetting::set(text, self.width - 2.0 * margin, self.height - 2.0 * margin);
        let top = self.height - margin;
        self.paint(|content| {
            content.set_text_rendering_mode(mode);
            for cell in cells {
                let font = if cell.is_bold { BOLD } else { REGULAR };
                let matrix = [1.0, 0.0, 0.0, 1.0, margin + cell.x, top - cell.y];
                show(content, font, cell.size, matrix, cell.text);
            }
        })
    }

    fn paint(mut self, paint: impl FnOnce(&mut Content)) -> Self {
        let mut content = Content::new();
        content.save_state();
        paint(&mut content);
        content.restore_state();
        self.content.extend(content.finish().as_slice());
        self.content.push(b'\n');
        self
    }

    /// The same place in a PDF's coordinates, which start at the bottom left.
    fn upward(&self, [left, top, width, height]: Place) -> [f32; 4] {
        [left, self.height - top - height, width, height]
    }
}

fn show(content: &mut Content, font: Name, size: f32, matrix: [f32; 6], text: &str) {
    let (codes, _, _) = encoding_rs::WINDOWS_1252.encode(text);
    content.begin_text().set_font(font, size).set_text_matrix(matrix).show(Str(&codes)).end_text();
}
