//! Finds text that is in the file but hidden on the page, as under a box that was drawn to redact
//! it. Whoever hid it did not mean it to be searched, quoted or written into another file.
//!
//! An opaque shape painted over a glyph settles the matter. In other cases, such as black text on a
//! black box, only the pixels can tell: the glyph is hidden if its place is one flat colour. Drawing
//! costs far more than reading, so the pixels are looked at only where there is a doubt.

use hayro::{
    hayro_interpret::FillRule,
    kurbo::{Point, Rect, Shape},
};

use super::{
    glyph::Glyph,
    marks::{Marks, Patch, PatchKind},
};
use crate::{
    cast::{real, whole},
    picture::Picture,
};

/// Patches are indexed by the horizontal bands of the page that they touch.
const BANDS: usize = 128;
/// Pixels within this many levels of each other, out of 255, are one colour.
const FLAT: u8 = 20;
const DARK: u8 = 70;

/// What is known of a glyph, from least to most hidden.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cover {
    None,
    /// The text layer of a scan lies only roughly on the ink, so blank paper proves nothing.
    IfFlatAndDark,
    IfFlat,
    Certain,
}

/// Whether each glyph is hidden. `draw` gives the whole page, and is called only if it is needed.
/// The text layer of a scan is checked against the scan only if `check_scans`.
pub(super) fn find(marks: &Marks, check_scans: bool, draw: impl FnOnce() -> Picture) -> Vec<bool> {
    let band = |y: f64| (whole(y / marks.page.height() * real(BANDS)) as usize).min(BANDS);
    let mut bands = vec![Vec::new(); BANDS + 1];
    for patch in &marks.patches {
        for touched in &mut bands[band(patch.bounds.y0)..=band(patch.bounds.y1)] {
            touched.push(patch);
        }
    }
    let cover_of = |(index, glyph): (usize, &Glyph)| {
        let centre = glyph.centre();
        let here = bands[band(centre.y)].iter().filter(|patch| patch.bounds.contains(centre));
        let covers = here.map(|patch| match patch.kind {
            PatchKind::Picture if is_large(patch, marks.page) => {
                let is_text_layer = glyph.ink.is_none() || index < patch.glyphs_before;
                if check_scans && is_text_layer { Cover::IfFlatAndDark } else { Cover::None }
            }
            _ if index < patch.glyphs_before => painted_over(glyph, patch, marks.page),
            _ => painted_under(glyph, patch),
        });
        covers.max().filter(|_| !glyph.is_space()).unwrap_or(Cover::None)
    };
    let covers: Vec<Cover> = marks.glyphs.iter().enumerate().map(cover_of).collect();

    let in_doubt = covers.iter().any(|cover| matches!(cover, Cover::IfFlat | Cover::IfFlatAndDark));
    let picture = in_doubt.then(draw);
    let flat_level = |glyph: &Glyph| {
        let picture = picture.as_ref()?;
        flat_level(
            picture,
            glyph.core().scale_from_origin(picture.size().width / marks.page.width()),
        )
    };
    let is_hidden = |(glyph, cover): (&Glyph, Cover)| match cover {
        Cover::None => false,
        Cover::Certain => true,
        // A full stop or an underscore has no ink in its core, even when it shows.
        Cover::IfFlat if glyph.ink.is_some() && glyph.is_alphanumeric() => {
            flat_level(glyph).is_some()
        }
        Cover::IfFlat | Cover::IfFlatAndDark => flat_level(glyph).is_some_and(|level| level < DARK),
    };
    marks.glyphs.iter().zip(covers).map(is_hidden).collect()
}

fn painted_over(glyph: &Glyph, patch: &Patch, page: Rect) -> Cover {
    match patch.kind {
        PatchKind::Fill { .. } if !fills_core(patch, glyph) => Cover::None,
        // Hatching hides a word, but a pattern over much of the page is a watermark.
        PatchKind::Fill { lightness: None, .. } if is_large(patch, page) => Cover::IfFlat,
        PatchKind::Fill { is_opaque: true, .. } => Cover::Certain,
        PatchKind::Stroke { width } if width < 0.4 * glyph.size() => Cover::None,
        PatchKind::Fill { .. } | PatchKind::Stroke { .. } | PatchKind::Picture => Cover::IfFlat,
    }
}

fn painted_under(glyph: &Glyph, patch: &Patch) -> Cover {
    let Some(ink) = glyph.ink else { return Cover::None };
    let may_match_ink = match patch.kind {
        PatchKind::Fill { lightness: Some(lightness), .. } => {
            lightness < 0.9 && (lightness - ink).abs() < 0.1 && fills_core(patch, glyph)
        }
        PatchKind::Fill { lightness: None, .. } => false,
        // A bar of about the text's own height.
        PatchKind::Stroke { width } => width > 0.7 * glyph.size(),
        PatchKind::Picture => patch.bounds.size().min_side() < 2.0 * glyph.size(),
    };
    if may_match_ink { Cover::IfFlat } else { Cover::None }
}

fn is_large(patch: &Patch, page: Rect) -> bool {
    patch.bounds.area() > page.area() / 3.0
}

fn fills_core(patch: &Patch, glyph: &Glyph) -> bool {
    let is_filled = |point: Point| {
        patch.bounds.contains(point)
            && match &patch.kind {
                PatchKind::Fill { shape: Some((shape, FillRule::NonZero)), .. } => {
                    shape.contains(point)
                }
                PatchKind::Fill { shape: Some((shape, FillRule::EvenOdd)), .. } => {
                    shape.winding(point) % 2 != 0
                }
                _ => true,
            }
    };
    let points = [(0.5, 0.3), (0.3, 0.15), (0.7, 0.15), (0.3, 0.5), (0.7, 0.5)];
    points.into_iter().all(|(across, above)| is_filled(glyph.point(across, above)))
}

/// The brightest level in `place`, if all of it is one colour. A place too small to tell is not.
fn flat_level(picture: &Picture, place: Rect) -> Option<u8> {
    let (mut least, mut most) = ([u8::MAX; 3], [u8::MIN; 3]);
    let columns = whole(place.x0 - 0.5)..=whole(place.x1 - 0.5);
    for y in whole(place.y0 - 0.5)..=whole(place.y1 - 0.5) {
        for x in columns.clone() {
            for (channel, level) in picture.pixel(x, y).into_iter().enumerate() {
                least[channel] = least[channel].min(level);
                most[channel] = most[channel].max(level);
            }
        }
    }
    let is_flat = least.iter().zip(most).all(|(&least, most)| most.saturating_sub(least) < FLAT);
    let brightest = most.into_iter().max()?;
    // The thin stem of an "l" can fill its core, or miss it, so that only darkness is telling.
    (is_flat && (place.size().min_side() >= 2.0 || brightest < DARK)).then_some(brightest)
}
