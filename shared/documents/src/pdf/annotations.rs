//! Annotations that a file leaves to the viewer to draw: a form's values, typed notes and filled
//! boxes that have no appearance stream, or an empty one. hayro passes over them.

use hayro::{
    hayro_interpret::{RectExt, TransformExt},
    hayro_syntax::{
        object::{self, Array, Dict, Name, Object},
        page::Page,
    },
    kurbo::{Affine, Point, Rect, Size},
};

use super::glyph::{Glyph, typed};
use crate::cast::{real, whole};

/// The width in ems of each letter of Courier, in which the values are set.
const PITCH: f64 = 0.6;
const LEADING: f64 = 1.15;
const LARGEST_SIZE: f64 = 10.0;
const SMALLEST_SIZE: f64 = 2.0;
/// The flags Hidden and `NoView`.
const NOT_SHOWN: u32 = 1 << 1 | 1 << 5;
const MULTILINE: u32 = 1 << 12;
const PASSWORD: u32 = 1 << 13;
/// Bounds the walk up a field's parents, which a damaged file can make endless.
const DEEPEST_FIELD: usize = 32;

#[derive(Default)]
pub(super) struct Undrawn {
    pub(super) glyphs: Vec<Glyph>,
    /// Each box, with its lightness.
    pub(super) boxes: Vec<(Rect, f64)>,
}

/// What is missing from `page`, where its annotations drew the glyphs `drawn`.
pub(super) fn undrawn(page: &Page<'_>, drawn: &[Glyph]) -> Undrawn {
    let to_page = page.initial_transform(true).to_kurbo();
    let mut undrawn = Undrawn::default();
    let Some(annotations) = page.raw().get::<Array>("Annots") else { return undrawn };
    for annotation in annotations.iter::<Dict>() {
        let Some(place) = annotation.get::<object::Rect>("Rect") else { continue };
        if annotation.get::<u32>("F").unwrap_or(0) & NOT_SHOWN != 0 {
            continue;
        }
        let place = place.to_kurbo().abs();
        let on_page = to_page.transform_rect_bbox(place);
        let has_appearance = annotation.contains_key("AP");
        let text = match annotation.get::<Name>("Subtype").as_deref() {
            Some(b"Widget") => value(&annotation),
            Some(b"FreeText") if !has_appearance => annotation.get("Contents").and_then(text),
            Some(b"Square") if !has_appearance => {
                undrawn.boxes.extend(fill(&annotation).map(|lightness| (on_page, lightness)));
                None
            }
            _ => None,
        };
        let is_drawn = || drawn.iter().any(|glyph| on_page.contains(glyph.centre()));
        if let Some(text) = text.filter(|text| !text.is_empty() && !is_drawn()) {
            undrawn.glyphs.extend(set(&text, &annotation, place, to_page));
        }
    }
    undrawn
}

fn value(field: &Dict<'_>) -> Option<String> {
    match inherited(field, "FT")?.into_name()?.as_ref() {
        b"Tx" | b"Ch" if flags(field) & PASSWORD == 0 => text(inherited(field, "V")?),
        b"Btn" if !field.contains_key("AP") => {
            let state = field.get::<Name>("AS").or_else(|| field.get("V"))?;
            (state.as_str() != "Off").then(|| "X".into())
        }
        _ => None,
    }
}

fn flags(field: &Dict<'_>) -> u32 {
    inherited(field, "Ff").and_then(Object::into_i32).unwrap_or(0).cast_unsigned()
}

fn inherited<'a>(field: &Dict<'a>, key: &str) -> Option<Object<'a>> {
    let ancestors = std::iter::successors(Some(field.clone()), |field| field.get("Parent"));
    ancestors.take(DEEPEST_FIELD).find_map(|field| field.get(key))
}

fn text(value: Object<'_>) -> Option<String> {
    // A string has a byte order mark, or else an encoding that has Windows-1252's accented letters.
    let decoded = |bytes: &[u8]| encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned();
    match value {
        Object::String(string) => Some(decoded(string.as_bytes())),
        Object::Stream(stream) => Some(decoded(&stream.decoded_data().ok()?)),
        Object::Array(choices) => {
            let choices = choices.iter::<object::String>().map(|choice| decoded(choice.as_bytes()));
            Some(choices.collect::<Vec<_>>().join(", "))
        }
        _ => None,
    }
}

/// The lightness of a box's inside, if that is opaque.
fn fill(square: &Dict<'_>) -> Option<f64> {
    let colour: Vec<f64> = square.get::<Array>("IC")?.iter().collect();
    let lightness = match colour[..] {
        [grey] => grey,
        [red, green, blue] => (red + green + blue) / 3.0,
        [cyan, magenta, yellow, black] => 1.0 - black - (cyan + magenta + yellow) / 3.0,
        _ => return None,
    };
    (square.get::<f64>("CA").unwrap_or(1.0) > 0.95).then_some(lightness.clamp(0.0, 1.0))
}

/// Sets `text` as large as it fits in `place`, which is in the file's own coordinates.
fn set(text: &str, field: &Dict<'_>, place: Rect, to_page: Affine) -> Vec<Glyph> {
    let degrees = field.get::<Dict>("MK").and_then(|look| look.get::<i32>("R")).unwrap_or(0);
    let room = match degrees % 180 {
        0 => place.size(),
        _ => Size::new(place.height(), place.width()),
    };
    let to_page = to_page
        * Affine::translate(place.center().to_vec2())
        * Affine::rotate(f64::from(degrees).to_radians());

    let is_multiline = flags(field) & MULTILINE != 0 || text.contains(['\r', '\n']);
    let mut size = LARGEST_SIZE.min(room.height).max(SMALLEST_SIZE);
    let lines = loop {
        let columns = whole((room.width - 2.0) / (PITCH * size) - 0.5) as usize;
        let lines = wrapped(text, if is_multiline { columns } else { usize::MAX });
        let height = (real(lines.len()) - 1.0) * LEADING * size + size;
        let is_narrow = lines.iter().all(|line| line.chars().count() <= columns);
        if (is_narrow && height <= room.height) || size <= SMALLEST_SIZE {
            break lines;
        }
        size *= 0.9;
    };

    let first_baseline = if is_multiline { room.height / 2.0 - 0.85 * size } else { -0.3 * size };
    let mut glyphs = Vec::new();
    for (row, line) in lines.iter().enumerate() {
        // The space ends the line's last word.
        for (column, letter) in line.chars().chain([' ']).enumerate() {
            let x = 1.0 - room.width / 2.0 + real(column) * PITCH * size;
            let y = first_baseline - real(row) * LEADING * size;
            let origin = to_page * Point::new(x, y);
            glyphs.push(Glyph {
                text: typed(letter.encode_utf8(&mut [0; 4])),
                origin,
                forward: to_page * Point::new(x + size, y) - origin,
                up: to_page * Point::new(x, y + size) - origin,
                advance: PITCH,
                ink: Some(0.0),
            });
        }
    }
    glyphs
}

/// Breaks `text` between words into lines of at most `columns` letters, but for a longer word.
fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.split(['\r', '\n']) {
        let mut room = 0;
        for word in paragraph.split_whitespace() {
            let length = word.chars().count();
            match lines.last_mut() {
                Some(line) if length < room => {
                    line.push(' ');
                    line.push_str(word);
                    room -= length + 1;
                }
                _ => {
                    lines.push(word.to_owned());
                    room = columns.saturating_sub(length);
                }
            }
        }
    }
    lines
}
