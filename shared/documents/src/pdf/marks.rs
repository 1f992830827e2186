//! Records what a page paints, in order, without drawing it.

use hayro::{
    hayro_interpret::{
        BlendMode, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageDrawProps, Paint,
        SoftMask,
        font::{self, GlyphRun, PositionedGlyph},
        hayro_cmap::{BfString, WritingMode},
    },
    kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape, Vec2},
};
use pagetext::Unreadable;

use super::glyph::{Glyph, typed};
use crate::picture::check_pixels;

/// Glyphs are measured in thousandths of an em.
const EM: f64 = 1000.0;
/// Anything thinner than this many points is a rule, and can neither hide nor show a word.
const THINNEST: f64 = 2.5;
/// Small shapes with this many curves between them, about ten letters' worth, may be words.
const CURVES_OF_WORDS: usize = 100;

/// Everything on a page that matters for reading it, in points from its top left corner.
pub(super) struct Marks {
    pub(super) page: Rect,
    pub(super) glyphs: Vec<Glyph>,
    pub(super) patches: Vec<Patch>,
    /// Why the page must not be drawn, if it has a picture that is too large.
    pub(super) refusal: Option<Unreadable>,
    pictures: Vec<Rect>,
    /// Glyphs whose font does not say what they are.
    unknown_glyphs: Vec<Rect>,
    /// Shapes that may be letters drawn as outlines.
    outlines: Vec<Rect>,
    curves: usize,
    /// Where the last run of glyphs starts in `glyphs`.
    last_run: usize,
    clips: Vec<Clip>,
    /// Whether each open transparency group is opaque.
    groups: Vec<bool>,
}

/// An area that was painted, and so may hide a glyph.
pub(super) struct Patch {
    pub(super) bounds: Rect,
    /// How many glyphs were painted before it.
    pub(super) glyphs_before: usize,
    pub(super) kind: PatchKind,
}

pub(super) enum PatchKind {
    Fill {
        /// Its outline, unless that is its bounds.
        shape: Option<(BezPath, FillRule)>,
        /// From 0 to 1, or `None` for a pattern.
        lightness: Option<f64>,
        /// False if something may show through, or if a clip gives it another shape.
        is_opaque: bool,
    },
    Stroke {
        width: f64,
    },
    Picture,
}

#[derive(Clone, Copy)]
struct Clip {
    bounds: Rect,
    is_rectangle: bool,
}

impl Marks {
    pub(super) fn new(page: Rect) -> Self {
        Self {
            page,
            glyphs: Vec::new(),
            patches: Vec::new(),
            refusal: None,
            pictures: Vec::new(),
            unknown_glyphs: Vec::new(),
            outlines: Vec::new(),
            curves: 0,
            last_run: 0,
            clips: Vec::new(),
            groups: Vec::new(),
        }
    }

    /// The places that may show words which are not in `glyphs`.
    pub(super) fn places_for_ocr(&self) -> Vec<Rect> {
        let mut places = self.pictures.clone();
        // A few are bullets and check boxes.
        if self.unknown_glyphs.len() > self.glyphs.len().min(200) / 20 {
            places.extend(&self.unknown_glyphs);
        }
        if self.curves >= CURVES_OF_WORDS {
            places.extend(&self.outlines);
        }
        places
    }

    pub(super) fn paint(&mut self, bounds: Rect, kind: PatchKind) {
        let bounds = bounds.intersect(self.clip().bounds);
        if bounds.size().min_side() >= THINNEST {
            self.patches.push(Patch { bounds, glyphs_before: self.glyphs.len(), kind });
        }
    }

    fn clip(&self) -> Clip {
        self.clips.last().copied().unwrap_or(Clip { bounds: self.page, is_rectangle: true })
    }

    fn fill(&mut self, path: &BezPath, props: &DrawProps<'_>, rule: FillRule) {
        let path = props.transform * path;
        let bounds = path.bounding_box();
        let is_curve = |part: &&PathEl| matches!(part, PathEl::CurveTo(..) | PathEl::QuadTo(..));
        let curves = path.elements().iter().filter(is_curve).count();
        // A circle or a rounded box has four curves, and a ring has eight.
        if curves > 8 && (THINNEST..40.0).contains(&bounds.size().min_side()) {
            self.curves += curves;
            self.outlines.push(bounds);
        }
        let (lightness, alpha) = lightness_and_alpha(&props.paint);
        let is_opaque = is_opaque(alpha, props.soft_mask.as_ref(), props.blend_mode)
            && self.groups.iter().all(|&is_opaque| is_opaque)
            && self.clip().is_rectangle;
        let shape = (!is_rectangle(&path, bounds)).then_some((path, rule));
        self.paint(bounds, PatchKind::Fill { shape, lightness, is_opaque });
    }

    fn stroke(&mut self, path: &BezPath, transform: Affine, width: f32) {
        let width = f64::from(width) * transform.determinant().abs().sqrt();
        if width >= THINNEST {
            let bounds = transform.transform_rect_bbox(path.bounding_box());
            self.paint(bounds.inflate(width / 2.0, width / 2.0), PatchKind::Stroke { width });
        }
    }

    /// Whether `run` is the last one again. Text is printed twice to outline it or to make it bold.
    fn repeats_last_run(&self, run: &[Glyph]) -> bool {
        let last = &self.glyphs[self.last_run..];
        self.patches.last().is_none_or(|patch| patch.glyphs_before <= self.last_run)
            && last.len() == run.len()
            && last.iter().zip(run).all(|(last, glyph)| {
                last.text == glyph.text && last.origin.distance(glyph.origin) < 0.1 * glyph.size()
            })
    }
}

impl<'a> Device<'a> for Marks {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let (lightness, alpha) = lightness_and_alpha(&props.paint);
        let is_visible = !matches!(mode, DrawMode::Invisible) && alpha > 0.0;
        let ink = is_visible.then_some(lightness.unwrap_or(0.0));
        let mut glyphs = Vec::with_capacity(run.glyphs().len());
        for drawn in run.glyphs() {
            let mut glyph = placed(drawn, props.transform, run.writing_mode(), ink);
            if !(self.page.contains(glyph.centre()) && glyph.size() > 0.0) {
                continue;
            }
            glyph.text = match drawn.as_unicode() {
                Some(BfString::Char(letter)) => typed(letter.encode_utf8(&mut [0; 4])),
                Some(BfString::String(letters)) => typed(&letters),
                None if glyph.advance == 0.0 => String::new(),
                None => {
                    if is_visible && has_ink(drawn) {
                        self.unknown_glyphs.push(glyph.core());
                    }
                    continue;
                }
            };
            glyphs.push(glyph);
        }
        close_up(&mut glyphs);
        if !glyphs.is_empty() && !self.repeats_last_run(&glyphs) {
            self.last_run = self.glyphs.len();
            self.glyphs.append(&mut glyphs);
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.fill(path, &props, *rule);
        }
        if let DrawMode::Stroke(stroke) | DrawMode::FillAndStroke(_, stroke) = mode {
            self.stroke(path, props.transform, stroke.line_width);
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        if let Err(refusal) = check_pixels(image.width(), image.height()) {
            self.refusal = Some(refusal);
        }
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let bounds = props.transform.transform_rect_bbox(pixels).intersect(self.clip().bounds);
        // The least that can show a short word.
        let holds_a_word = |place: Rect| place.size().min_side() >= 5.0 && place.area() >= 200.0;
        if holds_a_word(bounds) && holds_a_word(pixels) {
            self.pictures.push(bounds);
        }
        self.paint(bounds, PatchKind::Picture);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let (outer, bounds) = (self.clip(), clip.path.bounding_box());
        self.clips.push(Clip {
            bounds: outer.bounds.intersect(bounds),
            is_rectangle: outer.is_rectangle && is_rectangle(&clip.path, bounds),
        });
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(&mut self, alpha: f32, mask: Option<SoftMask<'a>>, mode: BlendMode) {
        self.groups.push(is_opaque(alpha, mask.as_ref(), mode));
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }
}

/// A glyph's place on the page, with no text yet.
fn placed(
    drawn: &PositionedGlyph<'_>,
    to_page: Affine,
    mode: WritingMode,
    ink: Option<f64>,
) -> Glyph {
    let to_page = to_page * drawn.transform();
    let origin = to_page * Point::ZERO;
    let forward = to_page * Point::new(EM, 0.0) - origin;
    let up = to_page * Point::new(0.0, EM) - origin;
    if mode == WritingMode::Vertical {
        // A column of square characters is read as a line that runs downwards.
        let origin = origin + forward * 0.2 + up * 0.88;
        return Glyph { text: String::new(), origin, forward: -up, up: forward, advance: 1.0, ink };
    }
    let advance = match &**drawn {
        font::Glyph::Outline(glyph) => glyph.advance_width(),
        font::Glyph::Type3(glyph) => glyph.advance_width(),
    };
    let advance = advance.map_or(0.5, |advance| f64::from(advance) / EM);
    Glyph { text: String::new(), origin, forward, up, advance, ink }
}

fn has_ink(drawn: &PositionedGlyph<'_>) -> bool {
    match &**drawn {
        font::Glyph::Outline(glyph) => !glyph.outline().is_empty(),
        font::Glyph::Type3(_) => true,
    }
}

/// Widens the glyphs of letter-spaced text until they touch, so that it keeps its words whole.
fn close_up(run: &mut [Glyph]) {
    let gaps = run.windows(2).map(|pair| {
        let gap: Vec2 = pair[1].origin - pair[0].point(1.0, 0.0);
        gap.dot(pair[0].forward) / pair[0].forward.length_squared()
    });
    let spacing = gaps.fold(f64::INFINITY, f64::min);
    if run.len() > 2 && (0.05..0.35).contains(&spacing) {
        for glyph in run {
            glyph.advance += spacing;
        }
    }
}

fn lightness_and_alpha(paint: &Paint<'_>) -> (Option<f64>, f32) {
    let Paint::Color(colour) = paint else { return (None, 1.0) };
    let [red, green, blue, alpha] = colour.to_rgba().components();
    (Some(f64::from(0.3 * red + 0.59 * green + 0.11 * blue)), alpha)
}

fn is_opaque(alpha: f32, mask: Option<&SoftMask<'_>>, mode: BlendMode) -> bool {
    alpha > 0.95 && mask.is_none() && mode == BlendMode::Normal
}

fn is_rectangle(path: &BezPath, bounds: Rect) -> bool {
    path.elements().len() <= 6 && path.area().abs() > 0.99 * bounds.area()
}
