//! The invisible words that make a page searchable.
//!
//! They are never drawn, so the font's shapes do not matter and none is embedded. ASCII keeps its
//! own codes. Any other character takes a spare code of some copy of Courier, whose `ToUnicode` map
//! says what it is. That keeps every script searchable.

use std::collections::BTreeMap;

use pagetext::Area;
use pdf_writer::{
    Content, Name, Pdf, Ref, Str,
    types::{SystemInfo, TextRenderingMode, UnicodeCmap},
};

use crate::encoding::deflate;

/// The codes that each copy of the font has to spare.
const FIRST_SPARE: u8 = 161;
const SPARE: usize = 95;
/// Every letter of Courier is this wide, in thousandths of its size.
const ADVANCE: f32 = 600.0;
/// Places are whole numbers of these, to the point. The verifier searches the streams for removed
/// numbers, and decimals would look like amounts.
const UNITS: f32 = 5.0;
/// The share of a word's height that is below its baseline.
const DESCENT: f32 = 0.2;
/// The least gap after a word, as a share of its font's size. Poppler joins words that stand
/// closer, whatever space is written between them, and OCR's areas often touch.
const GAP: f32 = 0.25;
/// It wants more after a lone character, which may be part of a word in spaced-out letters.
const GAP_AFTER_ONE_LETTER: f32 = 0.5;

/// The characters beyond ASCII, each with its number in the order of first use.
#[derive(Default)]
pub(crate) struct TextLayer(BTreeMap<char, usize>);

impl TextLayer {
    /// Adds `words` to the `content` of a page that is `size` points wide and high.
    pub(crate) fn write(
        &mut self,
        content: &mut Content,
        size: [f32; 2],
        words: &[&(String, Area)],
    ) {
        content.transform([1.0 / UNITS, 0.0, 0.0, 1.0 / UNITS, 0.0, 0.0]);
        content.begin_text().set_text_rendering_mode(TextRenderingMode::Invisible);
        let mut current_font = None;
        for (index, (word, area)) in words.iter().enumerate() {
            let next = words.get(index + 1).map(|(_, area)| *area);
            content.set_text_matrix(placing(word, *area, next, size.map(|side| side * UNITS)));
            // The space tells every reader that the word has ended.
            let codes: Vec<_> = word.chars().chain([' ']).map(|letter| self.code(letter)).collect();
            for run in codes.chunk_by(|(font, _), (next, _)| font == next) {
                let font = run[0].0;
                if current_font.replace(font) != Some(font) {
                    content.set_font(Name(font_name(font).as_bytes()), 1.0);
                }
                content.show(Str(&run.iter().map(|(_, code)| *code).collect::<Vec<_>>()));
            }
        }
        content.end_text();
    }

    /// Writes the fonts that the words need, and the dictionary `fonts` that names them.
    pub(crate) fn write_fonts(&self, pdf: &mut Pdf, fonts: Ref, next_id: &mut Ref) {
        let count = self.0.len().div_ceil(SPARE).max(1);
        let ids: Vec<_> = (0..count).map(|_| (next_id.bump(), next_id.bump())).collect();
        for (number, &(font, map)) in ids.iter().enumerate() {
            pdf.type1_font(font)
                .base_font(Name(b"Courier"))
                .encoding_predefined(Name(b"WinAnsiEncoding"))
                .to_unicode(map);
            let identity =
                SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
            let mut characters = UnicodeCmap::<u8>::new(Name(b"Kept"), identity);
            let spare = self.0.iter().map(|(letter, index)| (*letter, spare_code(*index)));
            let ascii = (b' '..=b'~').map(|code| (char::from(code), (number, code)));
            for (letter, (_, code)) in ascii.chain(spare).filter(|(_, (font, _))| *font == number) {
                characters.pair(code, letter);
            }
            pdf.stream(map, &deflate(&characters.finish())).filter(pdf_writer::Filter::FlateDecode);
        }
        let mut names = pdf.indirect(fonts).dict();
        for (number, (font, _)) in ids.into_iter().enumerate() {
            names.pair(Name(font_name(number).as_bytes()), font);
        }
    }

    /// The number of a font that has `letter`, and its code there.
    fn code(&mut self, letter: char) -> (usize, u8) {
        if let Ok(code @ b' '..=b'~') = u8::try_from(letter) {
            return (0, code);
        }
        let next = self.0.len();
        spare_code(*self.0.entry(letter).or_insert(next))
    }
}

fn spare_code(index: usize) -> (usize, u8) {
    (index / SPARE, FIRST_SPARE + u8::try_from(index % SPARE).expect("it is under 95"))
}

fn font_name(number: usize) -> String {
    format!("F{number}")
}

/// The text matrix that stretches `word` over `area`, short of the `next` word, on a page of this `size`.
fn placing(word: &str, area: Area, next: Option<Area>, size: [f32; 2]) -> [f32; 6] {
    let [page_width, page_height] = size;
    let [left, top, right, bottom] = area.fractions();
    let (width, height) = ((right - left) * page_width, (bottom - top) * page_height);
    let (x, y) = (left * page_width, (1.0 - bottom) * page_height);
    let letters = f32::from(u16::try_from(word.chars().count()).unwrap_or(u16::MAX));
    let runs_upward = letters > 2.0 && height > 1.6 * width;
    let (length, thickness) = if runs_upward { (height, width) } else { (width, height) };
    let follows = |next: &Area| {
        !runs_upward && next.left > area.left && next.top < area.bottom && area.top < next.bottom
    };
    let room = next.filter(follows).map_or(f32::MAX, |it| (it.fractions()[0] - left) * page_width);
    let gap = if letters > 1.0 { GAP } else { GAP_AFTER_ONE_LETTER };
    // The gap takes at most half of the room. Past that, the letters are made smaller instead.
    let font_size = (thickness * (1.0 - DESCENT)).min(room / 2.0 / gap);
    let along = (length.min(room - gap * font_size) / letters * 1000.0 / ADVANCE).floor().max(1.0);
    // Readers take letters that are squeezed too thin for one letter printed many times.
    let across = font_size.min(3.0 * along).round().max(1.0);
    let rise = thickness * DESCENT;
    if runs_upward {
        [0.0, along, -across, 0.0, (x + width - rise).round(), y.round()]
    } else {
        [along, 0.0, 0.0, across, x.round(), (y + rise).round()]
    }
}
