//! Finds the lines of text in a picture. The constants are those that the model is published with.

use hayro::kurbo::{Point, Vec2};
use rten::Model;
use rten_imageproc::{PointF, RetrievalMode, find_contours, min_area_rect};
use rten_tensor::{NdTensor, prelude::*};

use super::{
    models::{self, BadModel, DETECTION},
    sampling::Strip,
};
use crate::{
    cast::{real, single, whole},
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
        let outlines = find_contours(is_core.view(), RetrievalMode::List);
        let lines = outlines
            .iter()
            .filter_map(|outline| core(outline, pixel))
            .filter(|&core| score(core, probability) >= LEAST_SCORE)
            .map(grown);
        Ok(by_direction(lines.take(MOST_LINES).collect()))
    }
}

/// The least rectangle around an outline, unless it is a speck. `pixel` is the size in the picture
/// of one of the outline's pixels.
fn core(outline: &[rten_imageproc::Point], pixel: Vec2) -> Option<Strip> {
    let in_picture = |at: i32, pixel: f64| single((f64::from(at) + 0.5) * pixel);
    let points: Vec<PointF> = outline
        .iter()
        .map(|point| PointF::from_yx(in_picture(point.y, pixel.y), in_picture(point.x, pixel.x)))
        .collect();
    let rectangle = min_area_rect(&points)?;
    let (centre, up) = (rectangle.center(), rectangle.up_axis());
    let strip = Strip {
        centre: Point::new(centre.x.into(), centre.y.into()),
        direction: Vec2::new(up.x.into(), up.y.into()).turn_90(),
        length: rectangle.width().into(),
        height: rectangle.height().into(),
    };
    let strip = if strip.length < strip.height { strip.turned() } else { strip };
    (strip.height >= 2.0 * pixel.y && strip.direction.is_finite()).then_some(strip)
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

fn by_direction(lines: Vec<Strip>) -> [Vec<Strip>; 2] {
    // Doubling the angles makes opposite directions add up.
    let doubled = |line: &Strip| Vec2::from_angle(2.0 * line.direction.atan2());
    let sum: Vec2 = lines
        .iter()
        .filter(|line| line.length >= ELONGATED * line.height)
        .map(|line| doubled(line) * line.length.powi(2))
        .sum();
    let main = Vec2::from_angle(sum.atan2() / 2.0);
    let facing = |line: Strip, direction: Vec2| {
        if line.direction.dot(direction) < 0.0 { line.reversed() } else { line }
    };

    let (mut along, mut across) = (Vec::new(), Vec::new());
    for line in lines {
        let is_across = line.direction.dot(main).abs() < line.direction.cross(main).abs();
        match (line.length >= ELONGATED * line.height, is_across) {
            (true, false) => along.push(facing(line, main)),
            (true, true) => across.push(facing(line, -main.turn_90())),
            (false, false) => along.push(Strip { direction: main, ..line }),
            (false, true) => along.push(Strip { direction: main, ..line.turned() }),
        }
    }
    [along, across]
}
