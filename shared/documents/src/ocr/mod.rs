//! Reads words from pixels with the PP-OCR models: one finds the lines, and another reads each.

mod detection;
mod models;
mod recognition;
mod sampling;

use std::fmt;

use hayro::kurbo::{Affine, Rect};
use pagetext::{Page, Pictures, Unreadable};

pub use self::models::{BadModel, ModelFiles};
use self::{detection::Detector, recognition::Recogniser, sampling::Strip};
use crate::{
    layout::{Run, arrange},
    picture::Picture,
};

/// A letter-size page at about 250 dots to the inch. More would only cost time.
pub(crate) const MOST_USEFUL_PIXELS: f64 = 6e6;
/// A line read with less confidence than this is a smudge or a drawing.
const LEAST_CONFIDENCE: f64 = 0.5;
/// Lines read with this confidence are not upside down.
const SURE: f64 = 0.95;
/// How many lines are tried to see which way up the text is.
const LINES_TRIED: usize = 3;

/// The OCR models, loaded. Loading takes time, so keep one for every file.
pub struct Ocr {
    detector: Detector,
    recogniser: Recogniser,
}

impl Ocr {
    /// Loads the models, and runs each once to see that they work and belong together.
    pub fn new(files: ModelFiles) -> Result<Self, BadModel> {
        let [detection, recognition, settings] = files.into_contents();
        let alphabet = models::alphabet(&settings)?;
        Ok(Self {
            detector: Detector::new(detection)?,
            recogniser: Recogniser::new(recognition, alphabet)?,
        })
    }

    /// The words that can be seen in `picture`, whatever text its page has.
    pub fn read_picture(&self, picture: &Picture) -> Result<Page, Unreadable> {
        let runs = self.read(picture, picture.size().to_rect(), &|_| true)?;
        Ok(arrange(&runs, picture.size()).finish(Pictures::Recognised, 0))
    }

    /// The lines in `picture`, which shows the part `shown` of a page. Only lines whose place on the
    /// page is `wanted` are read.
    pub(crate) fn read(
        &self,
        picture: &Picture,
        shown: Rect,
        wanted: &dyn Fn(Rect) -> bool,
    ) -> Result<Vec<Run>, Unreadable> {
        let scale = shown.size().max_side() / picture.size().max_side();
        let to_page = Affine::scale(scale).then_translate(shown.origin().to_vec2());
        let failed = |error| Unreadable::Damaged(format!("OCR failed on it: {error}"));
        let mut runs = Vec::new();
        for mut strips in self.detector.find(picture).map_err(failed)? {
            strips.retain(|strip| wanted(to_page.transform_rect_bbox(strip.bounds())));
            runs.extend(self.read_either_way_up(picture, strips).map_err(failed)?);
        }
        for run in &mut runs {
            run.origin = to_page * run.origin;
            run.height *= scale;
            for word in &mut run.words {
                word.along = word.along.start * scale..word.along.end * scale;
            }
        }
        Ok(runs)
    }

    /// Reads parallel lines. Their outlines do not show which way up they are, so the longest are
    /// tried both ways.
    fn read_either_way_up(
        &self,
        picture: &Picture,
        mut strips: Vec<Strip>,
    ) -> Result<Vec<Run>, String> {
        strips.sort_by(|a, b| b.length.total_cmp(&a.length));
        let (longest, rest) = strips.split_at(strips.len().min(LINES_TRIED));
        let read = |strips: &[Strip], turn: fn(Strip) -> Strip| {
            let readings = strips.iter().map(|&strip| self.recogniser.read(picture, turn(strip)));
            readings.collect::<Result<Vec<_>, _>>()
        };
        let total = |readings: &[(Run, f64)]| readings.iter().map(|(_, sure)| sure).sum::<f64>();

        let mut turn: fn(Strip) -> Strip = |strip| strip;
        let mut readings = read(longest, turn)?;
        if readings.iter().any(|&(_, confidence)| confidence < SURE) {
            let upside_down = read(longest, Strip::reversed)?;
            // A near tie is a line such as "689", which is most likely upright.
            if total(&upside_down) > 1.05 * total(&readings) {
                turn = Strip::reversed;
                readings = upside_down;
            }
        }
        readings.extend(read(rest, turn)?);
        readings.retain(|&(_, confidence)| confidence >= LEAST_CONFIDENCE);
        Ok(readings.into_iter().map(|(run, _)| run).collect())
    }
}

impl fmt::Debug for Ocr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Ocr")
    }
}
