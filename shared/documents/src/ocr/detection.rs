//! Finds the lines of text in a picture. The constants are those that the model is published with.

use hayro::kurbo::{Affine, Point, Rect, Size, Vec2};
use rten::Model;
use rten_imageproc::{RetrievalMode, find_contours};
use rten_tensor::{NdTensor, prelude::*};

use super::{
    models::{self, BadModel, DETECTION},
    sampling::Strip,
};
use crate::{
    cast::{real, whole},
    picture::{Picture, scale_for},
};

/// Time and memory grow with the pixels, and this many show small print on a whole page.
const MOST_PIXELS: f64 = 2e6;
/// The sides of the model's input are multiples of this.
const BLOCK: usize = 32;
const MEANS_AND_DEVIATIONS: [(f32, f32); 3] = [(0.485, 0.229), (0.456, 0.224), (0.406, 0.225)];
/// The model marks the core of each line with probabilities above this.
const THRESHOLD: f32 = 0.2;
/// The least mean probability along the middle of a core.
const LEAST_SCORE: f64 = 0.4;
/// A core grows on every side by this times its area over its perimeter.
const GROWTH: f64 = 1.4;
const MOST_LINES: usize = 3_000;
/// A line must be this many times as long as it is high for its outline to show its direction.
const ELONGATED: f64 = 2.5;

pub(super) struct Detector(Model);

impl Detector {
    pub(super) fn new(onnx: Vec<u8>) -> Result<Self, BadModel> {
        let bad = |cause| BadModel { file: DETECTION, cause };
        let model = models::load(onnx).map_err(bad)?;
        let marks = models::run(&model, NdTensor::zeros([1, 3, BLOCK, BLOCK])).map_err(bad)?;
        if marks.shape() != [1, 1, BLOCK, BLOCK] {
            return Err(bad("it does not mark pixels".into()));
        }
        Ok(Self(model))
    }

    /// The lines that lie as most of the text does, and those that lie across them.
    pub(super) fn find(&self, picture: &Picture) -> Result<[Vec<Strip>; 2], String> {
        let size = picture.size();
        let scale = scale_for(size, MOST_PIXELS).min(1.0);
        let blocks = |side: f64| (whole(side * scale / real(BLOCK)) as usize).max(1) * BLOCK;
        let (columns, rows) = (blocks(size.width), blocks(size.height));
        let whole_picture = Strip {
            centre: size.to_rect().center(),
            direction: Vec2::new(1.0, 0.0),
            length: size.width,
            height: size.height,
        };
        let input = whole_picture.sample(picture, [columns, rows], MEANS_AND_DEVIATIONS);
        let marks = models::run::<4>(&self.0, input)?.into_data();
        let is_core = marks.iter().map(|&probability| probability > THRESHOLD).collect::<Vec<_>>();
        let is_core = NdTensor::from_data([rows, columns], is_core);

        let pixel = Vec2::new(size.width / real(columns), size.height / real(rows));
        let probability = |point: Point| {
            let column = (whole(point.x / pixel.x - 0.5) as usize).min(columns - 1);
            let row = (whole(point.y / pixel.y - 0.5) as usize).min(rows - 1);
            f64::from(marks[row * columns + column])
        };
        let in_picture = |point: &rten_imageproc::Point| {
            Point::new((f64::from(point.x) + 0.5) * pixel.x, (f64::from(point.y) + 0.5) * pixel.y)
        };
        let outlines = find_contours(is_core.view(), RetrievalMode::List);
        let cores = outlines
            .iter()
            .map(|outline| Core::new(outline.iter().map(in_picture).collect()))
            .filter(|core| core.strip.height >= 1.5 * pixel.y)
            .filter(|core| score(core.strip, probability) >= LEAST_SCORE);
        Ok(by_direction(&cores.take(MOST_LINES).collect::<Vec<_>>()))
    }
}

/// The middle of a line, as the model marks it.
struct Core {
    outline: Vec<Point>,
    /// The rectangle around it, along its longest axis.
    strip: Strip,
}

impl Core {
    /// Takes the outline's principal axis. `rten_imageproc::min_area_rect` would lose long tilted
    /// lines, since its convex hull cannot tell their nearly equal angles apart.
    fn new(outline: Vec<Point>) -> Self {
        let mean = outline.iter().map(|point| point.to_vec2()).sum::<Vec2>() / real(outline.len());
        let strip = around(&outline, axis(outline.iter().map(|point| point.to_vec2() - mean)));
        Self { outline, strip }
    }

    fn shows_its_direction(&self) -> bool {
        let line = grown(self.strip);
        line.length >= ELONGATED * line.height
    }
}

/// The unit vector that `vectors` most lie along, forwards or backwards. It does not point left.
fn axis(vectors: impl Iterator<Item = Vec2>) -> Vec2 {
    // Squaring them as complex numbers doubles their angles, so that opposites add up.
    let squares = vectors.map(|Vec2 { x, y }| Vec2::new(x * x - y * y, 2.0 * x * y));
    Vec2::from_angle(squares.sum::<Vec2>().atan2() / 2.0)
}

/// The least rectangle around `outline` that lies in `direction`.
fn around(outline: &[Point], direction: Vec2) -> Strip {
    let level = Affine::rotate(-direction.atan2());
    let points = outline.iter().map(|&point| Rect::from_origin_size(level * point, Size::ZERO));
    let bounds = points.reduce(|all, point| all.union(point)).unwrap_or_default();
    let centre = level.inverse() * bounds.center();
    Strip { centre, direction, length: bounds.width(), height: bounds.height() }
}

fn score(core: Strip, probability: impl Fn(Point) -> f64) -> f64 {
    const SAMPLES: usize = 16;
    let along = (0..SAMPLES).map(|at| ((real(at) + 0.5) / real(SAMPLES) - 0.5) * core.length);
    along.map(|along| probability(core.centre + core.direction * along)).sum::<f64>()
        / real(SAMPLES)
}

fn grown(core: Strip) -> Strip {
    let both_margins = GROWTH * core.length * core.height / (core.length + core.height);
    Strip { length: core.length + both_margins, height: core.height + both_margins, ..core }
}

fn by_direction(cores: &[Core]) -> [Vec<Strip>; 2] {
    let long = cores.iter().filter(|core| core.shows_its_direction());
    let main = axis(long.map(|core| core.strip.direction * core.strip.length));
    let facing = |line: Strip, direction: Vec2| {
        if line.direction.dot(direction) < 0.0 { line.reversed() } else { line }
    };
    let (mut along, mut across) = (Vec::new(), Vec::new());
    for core in cores {
        let line = grown(core.strip);
        if !core.shows_its_direction() {
            along.push(grown(around(&core.outline, main)));
        } else if line.direction.dot(main).abs() >= line.direction.cross(main).abs() {
            along.push(facing(line, main));
        } else {
            across.push(facing(line, -main.turn_90()));
        }
    }
    [along, across]
}
