//! Draws a page.

use hayro::{
    RenderCache, RenderSettings,
    hayro_interpret::{InterpreterSettings, TransformExt},
    hayro_syntax::{Pdf, page::Page},
    kurbo::{Affine, Rect},
    vello_cpu::{
        Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit,
        color::palette::css::WHITE,
    },
};
use pdf_writer::{Content, Name, Ref, Str};

use super::annotations::Undrawn;
use crate::{
    cast::single,
    picture::{Picture, in_pixels},
};

/// The part `shown` of a page, at `scale` pixels to the point, with what hayro leaves `undrawn`.
pub(super) fn draw<'a>(
    page: &'a Page<'a>,
    cache: &RenderCache<'a>,
    undrawn: &Undrawn,
    shown: Rect,
    scale: f64,
) -> Picture {
    let (width, height) = in_pixels(shown.size() * scale);
    let [width, height] = [width, height].map(|side| u16::try_from(side).unwrap_or(u16::MAX));
    let to_pixels = Affine::scale_non_uniform(
        f64::from(width) / shown.width(),
        f64::from(height) / shown.height(),
    ) * Affine::translate(-shown.origin().to_vec2());

    let mut canvas = RenderContext::new(width, height);
    paint(page, cache, &mut canvas, to_pixels * page.initial_transform(true).to_kurbo());
    if !(undrawn.glyphs.is_empty() && undrawn.boxes.is_empty()) {
        let overlay = overlay(undrawn, page.render_dimensions());
        let overlay = Pdf::new(overlay).expect("the overlay is a sound PDF");
        paint(&overlay.pages()[0], &RenderCache::new(), &mut canvas, to_pixels);
    }
    canvas.flush();

    let mut pixmap = Pixmap::new(width, height);
    let settings =
        RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..Default::default() };
    canvas.render_with(&mut pixmap, &mut Resources::default(), settings);
    Picture { width: width.into(), height: height.into(), rgba: pixmap.data_as_u8_slice().to_vec() }
}

fn paint<'a>(page: &'a Page<'a>, cache: &RenderCache<'a>, canvas: &mut RenderContext, to: Affine) {
    let (interpreting, rendering) = (InterpreterSettings::default(), RenderSettings::default());
    hayro::render_into(page, cache, &interpreting, &rendering, canvas, to);
}

/// A PDF of one page that has only `undrawn`, since a PDF is the only thing that hayro draws. Its
/// coordinates are those of the upright page.
fn overlay(undrawn: &Undrawn, (width, height): (f32, f32)) -> Vec<u8> {
    const FONT: Name = Name(b"Courier");
    let mut content = Content::new();
    content.begin_text().set_font(FONT, 1.0);
    for glyph in &undrawn.glyphs {
        let (codes, _, is_not_in_font) = encoding_rs::WINDOWS_1252.encode(&glyph.text);
        let (forward, up, origin) = (glyph.forward, glyph.up, glyph.origin);
        content.set_text_matrix([forward.x, forward.y, up.x, up.y, origin.x, origin.y].map(single));
        content.show(Str(if is_not_in_font { b"?" } else { &codes }));
    }
    content.end_text();
    for &(place, lightness) in &undrawn.boxes {
        let [x, y, width, height] = [place.x0, place.y0, place.width(), place.height()].map(single);
        content.set_fill_gray(single(lightness)).rect(x, y, width, height).fill_nonzero();
    }

    let [catalog, tree, page, contents, font] = [1, 2, 3, 4, 5].map(Ref::new);
    let mut pdf = pdf_writer::Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([page]).count(1);
    pdf.page(page)
        .parent(tree)
        .media_box(pdf_writer::Rect::new(0.0, 0.0, width, height))
        .contents(contents)
        .resources()
        .fonts()
        .pair(FONT, font);
    pdf.type1_font(font).base_font(FONT).encoding_predefined(Name(b"WinAnsiEncoding"));
    pdf.stream(contents, &content.finish());
    pdf.finish()
}
