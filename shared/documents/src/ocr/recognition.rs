//! Reads one line of text, and finds where each of its words is.

use rten::Model;
use rten_tensor::{NdTensor, prelude::*};

use super::{
    models::{self, BadModel, RECOGNITION, SETTINGS},
    sampling::Strip,
};
use crate::{
    cast::{real, whole},
    layout::{Run, RunWord, Source},
    picture::Picture,
};

/// The height in pixels of the model's input.
const ROWS: usize = 48;
const MOST_COLUMNS: usize = 4_800;
/// The model gives a character, or a blank, for each step of this many columns.
const STEP: usize = 8;
/// Letters whose middles are this many line heights apart are in two words, space or no space.
const WORD_GAP: f64 = 1.3;

pub(super) struct Recogniser {
    model: Model,
    /// The text of each of the model's classes. The first is the blank.
    classes: Vec<String>,
}

/// A character that was read.
struct Letter<'a> {
    text: &'a str,
    /// How far along the line its middle is.
    along: f64,
    probability: f64,
}

impl Recogniser {
    pub(super) fn new(onnx: Vec<u8>, alphabet: Vec<String>) -> Result<Self, BadModel> {
        let bad = |cause| BadModel { file: RECOGNITION, cause };
        let model = models::load(onnx).map_err(bad)?;
        let trial = models::run(&model, NdTensor::zeros([1, 3, ROWS, ROWS])).map_err(bad)?;
        let [_, _, class_count] = trial.shape();
        let mut classes = vec![String::new()];
        classes.extend(alphabet.into_iter().map(|letter| letter.chars().map(narrow).collect()));
        classes.push(" ".into());
        if classes.len() != class_count {
            let cause = format!("its alphabet is not that of {RECOGNITION}");
            return Err(BadModel { file: SETTINGS, cause });
        }
        Ok(Self { model, classes })
    }

    /// The words in `strip`, and the mean probability of their letters.
    pub(super) fn read(&self, picture: &Picture, strip: Strip) -> Result<(Run, f64), String> {
        let columns = whole(real(ROWS) * strip.length / strip.height) as usize;
        let columns = columns.next_multiple_of(STEP).clamp(2 * STEP, MOST_COLUMNS);
        let input = strip.sample(picture, [columns, ROWS], [(0.5, 0.5); 3]);
        let probabilities = models::run::<3>(&self.model, input)?.into_data();
        let letters = self.letters(&probabilities, strip.length);

        let inked = letters.iter().filter(|letter| !letter.is_space());
        let sum: f64 = inked.clone().map(|letter| letter.probability).sum();
        let run = Run {
            origin: strip.centre - strip.direction * (strip.length / 2.0),
            direction: strip.direction,
            height: strip.height,
            words: words(&letters, strip),
            source: Source::Ocr,
        };
        Ok((run, sum / real(inked.count().max(1))))
    }

    /// Greedy CTC decoding: the likeliest class at each step, without repeats and blanks.
    fn letters(&self, probabilities: &[f32], length: f64) -> Vec<Letter<'_>> {
        let steps = probabilities.chunks_exact(self.classes.len());
        let step_length = length / real(steps.len());
        let mut letters: Vec<Letter> = Vec::new();
        let mut previous = 0;
        for (step, probabilities) in steps.enumerate() {
            let class = likeliest(probabilities);
            let probability = f64::from(probabilities[class]);
            match letters.last_mut() {
                _ if class == 0 => {}
                Some(letter) if class == previous => {
                    letter.along += step_length / 2.0;
                    letter.probability = letter.probability.max(probability);
                }
                _ => letters.push(Letter {
                    text: &self.classes[class],
                    along: (real(step) + 0.5) * step_length,
                    probability,
                }),
            }
            previous = class;
        }
        letters
    }
}

impl Letter<'_> {
    fn is_space(&self) -> bool {
        self.text.trim().is_empty()
    }
}

fn likeliest(probabilities: &[f32]) -> usize {
    // No other can beat one above a half, and the blank and the Latin letters come first.
    probabilities.iter().position(|&probability| probability > 0.5).unwrap_or_else(|| {
        let classes = 0..probabilities.len();
        classes.max_by(|&a, &b| probabilities[a].total_cmp(&probabilities[b])).unwrap_or(0)
    })
}

fn words(letters: &[Letter], strip: Strip) -> Vec<RunWord> {
    let mut words: Vec<RunWord> = letters
        .split(Letter::is_space)
        .flat_map(|word| word.chunk_by(|a, b| b.along - a.along < WORD_GAP * strip.height))
        .map(|word| RunWord {
            text: word.iter().map(|letter| letter.text).collect(),
            along: word[0].along..word[word.len() - 1].along,
        })
        .collect();
    // So far each word runs from the middle of its first letter to the middle of its last. It grows
    // enough to hold the widest letter, but not into its neighbour.
    let reach = 0.55 * strip.height;
    let mut boundary = 0.0_f64;
    for index in 0..words.len() {
        let next = words.get(index + 1).map(|next| next.along.start);
        let along = &mut words[index].along;
        along.start = boundary.max(along.start - reach);
        boundary = next.map_or(strip.length, |next| along.end.midpoint(next));
        along.end = boundary.min(along.end + reach);
    }
    words
}

/// The ASCII for a full-width form. The model knows Chinese too, and mixes the two up.
fn narrow(letter: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match letter {
        '！'..='～' => char::from_u32(u32::from(letter) - FULL_WIDTH_OFFSET).unwrap_or(letter),
        '。' => '.',
        '、' => ',',
        letter => letter,
    }
}
