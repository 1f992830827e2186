//! Joins glyphs into words.

use super::glyph::Glyph;
use crate::layout::{Run, RunWord, Source};

/// A gap of more than this many ems parts two words. A space is about a quarter of an em.
const WORD_GAP: f64 = 0.13;
/// A line's height in ems, from its descenders to its accents.
const HEIGHT: f64 = 1.15;

/// The words that show, and how many are hidden wholly or in part. `hidden` has a flag for each of
/// `glyphs`, which are in the order of drawing.
pub(super) fn join(glyphs: &[Glyph], hidden: &[bool]) -> (Vec<Run>, u32) {
    let flagged: Vec<(&Glyph, bool)> = glyphs.iter().zip(hidden.iter().copied()).collect();
    let words = flagged
        .split(|(glyph, _)| glyph.is_space())
        .flat_map(|unspaced| unspaced.chunk_by(|(glyph, _), (next, _)| continues(glyph, next)));
    let mut runs = Vec::new();
    let mut covered_words = 0;
    for word in words {
        // A filled-in field often paints over the underscores of its blank, which is no secret.
        let is_covered =
            word.iter().any(|(glyph, is_hidden)| *is_hidden && glyph.is_alphanumeric());
        covered_words += u32::from(is_covered);
        runs.extend(word.split(|(_, is_hidden)| *is_hidden).filter_map(run));
    }
    (runs, covered_words)
}

fn continues(glyph: &Glyph, next: &Glyph) -> bool {
    let em = glyph.forward.length();
    let direction = glyph.forward / em;
    let step = next.origin - glyph.point(1.0, 0.0);
    // An accent steps back over its letter, but no further.
    let back = (glyph.advance + 0.2) * em;
    direction.dot(next.forward.normalize()) > 0.98
        && step.cross(direction).abs() < 0.2 * glyph.size().max(next.size())
        && (-back..WORD_GAP * em.max(next.forward.length())).contains(&step.dot(direction))
}

fn run(glyphs: &[(&Glyph, bool)]) -> Option<Run> {
    let glyphs = glyphs.iter().map(|&(glyph, _)| glyph);
    let text: String = glyphs.clone().map(|glyph| glyph.text.as_str()).collect();
    let first = glyphs.clone().next().filter(|_| !text.is_empty())?;
    let direction = first.forward.normalize();
    let size = glyphs.clone().map(Glyph::size).fold(0.0, f64::max);
    let ends = glyphs.map(|glyph| (glyph.point(1.0, 0.0) - first.origin).dot(direction));
    Some(Run {
        origin: first.origin + first.up * (0.33 * size / first.size()),
        direction,
        height: HEIGHT * size,
        words: vec![RunWord { text, along: 0.0..ends.fold(0.0, f64::max) }],
        source: Source::Text,
    })
}
