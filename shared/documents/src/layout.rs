//! Puts words in reading order by where they stand, whatever order they were found in.
//!
//! A page is read row by row, right across its columns, so that a label stays with its amount. Text
//! that runs in another direction, such as a note up the margin, follows the main text.

use std::ops::Range;

use hayro::kurbo::{Affine, Point, Rect, Size, Vec2};
use pagetext::{Area, PageBuilder};

use crate::cast::{real, single};

/// Runs whose directions differ by less than this many radians (15°) can share a line.
const SAME_DIRECTION: f64 = 0.26;

/// Words on one straight line. The page's y axis points down.
pub(crate) struct Run {
    /// The point from which the words are measured, halfway up the letters.
    pub(crate) origin: Point,
    /// A unit vector in the direction of reading.
    pub(crate) direction: Vec2,
    pub(crate) height: f64,
    pub(crate) words: Vec<RunWord>,
    pub(crate) source: Source,
}

pub(crate) struct RunWord {
    pub(crate) text: String,
    /// How far from the run's origin it starts and ends.
    pub(crate) along: Range<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    /// A PDF's own text, whose places are exact.
    Text,
    /// OCR, whose boxes have a margin around the ink.
    Ocr,
}

impl Run {
    /// The upright rectangle around one of its words.
    pub(crate) fn bounds(&self, word: &RunWord) -> Rect {
        let half = self.height / 2.0;
        let ends = [word.along.start, word.along.end].map(|at| self.origin + self.direction * at);
        Rect::from_points(ends[0], ends[1])
            .inflate(half * self.direction.y.abs(), half * self.direction.x.abs())
    }

    fn extent(&self) -> Range<f64> {
        let start = self.words.first().map_or(0.0, |word| word.along.start);
        start..self.words.last().map_or(start, |word| word.along.end)
    }

    fn length(&self) -> f64 {
        self.extent().end - self.extent().start
    }

    fn centre(&self) -> Point {
        self.origin + self.direction * self.extent().start.midpoint(self.extent().end)
    }

    /// How far to trust its direction: a long run shows a tilt far better than a short one.
    fn weight(&self) -> f64 {
        self.length().powi(2) + f64::EPSILON
    }
}

/// A page of this size with the words of `runs`.
pub(crate) fn arrange(runs: &[Run], size: Size) -> PageBuilder {
    let mut page = PageBuilder::new(single(size.width), single(size.height));
    for group in by_direction(runs) {
        let direction: Vec2 = group.iter().map(|run| run.direction * run.weight()).sum();
        let level = Affine::rotate(-direction.atan2());
        for line in lines(&group, level) {
            write_line(&mut page, &line, level, size);
        }
    }
    page
}

/// `place` as a part of a page of this `size`.
pub(crate) fn area_of(place: Rect, size: Size) -> Area {
    let Rect { x0, y0, x1, y1 } = place;
    let edges = [x0 / size.width, y0 / size.height, x1 / size.width, y1 / size.height];
    Area::from_fractions(edges.map(single))
}

/// The runs of each direction, the direction with the most text first.
fn by_direction(runs: &[Run]) -> Vec<Vec<&Run>> {
    let mut longest_first: Vec<&Run> = runs.iter().collect();
    longest_first.sort_by(|a, b| b.length().total_cmp(&a.length()));
    let mut groups: Vec<Vec<&Run>> = Vec::new();
    let least_cosine = SAME_DIRECTION.cos();
    for run in longest_first {
        match groups.iter_mut().find(|group| group[0].direction.dot(run.direction) > least_cosine) {
            Some(group) => group.push(run),
            None if run.direction.is_finite() => groups.push(vec![run]),
            None => {}
        }
    }
    let length = |group: &[&Run]| group.iter().map(|run| run.length()).sum::<f64>();
    groups.sort_by(|a, b| length(b).total_cmp(&length(a)));
    groups
}

/// The runs of each line, from the top. `level` turns the page until the runs are level.
fn lines<'a>(runs: &[&'a Run], level: Affine) -> Vec<Vec<&'a Run>> {
    let fan = Fan::fit(runs, level);
    let mut rows: Vec<_> = runs.iter().map(|run| (fan.row(level * run.centre()), *run)).collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut lines: Vec<Vec<&Run>> = Vec::new();
    // The mean row and the mean height of the last line's runs.
    let (mut line_row, mut line_height) = (0.0, 0.0);
    for (row, run) in rows {
        match lines.last_mut() {
            Some(line) if row - line_row < 0.45 * run.height.min(line_height) => {
                line.push(run);
                line_row += (row - line_row) / real(line.len());
                line_height += (run.height - line_height) / real(line.len());
            }
            _ => {
                lines.push(vec![run]);
                (line_row, line_height) = (row, run.height);
            }
        }
    }
    lines
}

/// How lines fan out in a photo that was taken from one side: their slope changes steadily from the
/// top of the page to the bottom. On a flat page it does not change at all.
struct Fan {
    /// Where the lines are level.
    middle: Point,
    slope_per_row: f64,
}

impl Fan {
    /// The weighted least-squares fit to the slopes of `runs`.
    fn fit(runs: &[&Run], level: Affine) -> Self {
        let total: f64 = runs.iter().map(|run| run.weight()).sum();
        let centres = runs.iter().map(|run| (level * run.centre()).to_vec2() * run.weight());
        let middle = (centres.sum::<Vec2>() / total).to_point();
        let (mut covariance, mut variance) = (0.0, 0.0);
        for run in runs {
            let below = (level * run.centre()).y - middle.y;
            let direction = level * run.direction.to_point();
            covariance += run.weight() * below * direction.y / direction.x;
            // The height keeps a single line from giving a wild fit.
            variance += run.weight() * (below.powi(2) + (3.0 * run.height).powi(2));
        }
        Self { middle, slope_per_row: covariance / variance }
    }

    /// How far down the page the line through `point` is, where it passes the middle.
    fn row(&self, point: Point) -> f64 {
        let offset = point - self.middle;
        offset.y / (1.0 + self.slope_per_row * offset.x).max(0.5)
    }
}

/// A word on a level line.
struct Placed<'a> {
    run: &'a Run,
    text: String,
    across: Range<f64>,
    bounds: Rect,
}

fn write_line(page: &mut PageBuilder, line: &[&Run], level: Affine, size: Size) {
    let mut words = Vec::new();
    for run in line {
        let left = (level * run.origin).x;
        words.extend(run.words.iter().map(|word| Placed {
            run,
            text: word.text.clone(),
            across: left + word.along.start..left + word.along.end,
            bounds: run.bounds(word),
        }));
    }
    words.sort_by(|a, b| a.across.start.total_cmp(&b.across.start));
    words.dedup_by(|word, before| before.absorb(word));

    let mut reached = f64::INFINITY;
    for (index, word) in words.iter().enumerate() {
        let wide = if word.run.source == Source::Text { 1.2 } else { 0.6 };
        if word.across.start - reached > wide * word.run.height {
            page.gap();
        }
        reached = if index == 0 { word.across.end } else { reached.max(word.across.end) };
        page.word(&word.text, area_of(word.bounds, size));
    }
    page.end_line();
}

impl Placed<'_> {
    /// Takes in the next word if it is this one again, printed twice for a bold or a shadow, or if
    /// it is the rest of this one, drawn at another time.
    fn absorb(&mut self, next: &Self) -> bool {
        if self.run.source != Source::Text || next.run.source != Source::Text {
            return false;
        }
        let height = self.run.height;
        if next.text == self.text && next.across.start - self.across.start < 0.1 * height {
            return true;
        }
        let touches = (next.across.start - self.across.end).abs() < 0.04 * height
            && (next.run.origin - self.run.origin).cross(self.run.direction).abs() < 0.04 * height;
        if touches {
            self.text.push_str(&next.text);
            self.across.end = next.across.end;
            self.bounds = self.bounds.union(next.bounds);
        }
        touches
    }
}
