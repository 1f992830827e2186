//! `attestry read`

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use pagetext::{Page, Pictures};
use serde::Serialize;

use super::input::InputOptions;

const FORM_FEED: char = '\x0C';

#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    input: InputOptions,
    /// Print a line of JSON for each page, with the place of each word
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct PageLine<'a> {
    page: usize,
    width: f32,
    height: f32,
    pictures: Pictures,
    covered_words: u32,
    text: &'a str,
    words: Vec<WordEntry<'a>>,
}

#[derive(Serialize)]
struct WordEntry<'a> {
    text: &'a str,
    area: [f32; 4],
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let pages = self.input.open()?.pages()?;
        let mut out = BufWriter::new(io::stdout().lock());
        for (number, page) in (1..).zip(&pages) {
            if self.json {
                writeln!(out, "{}", serde_json::to_string(&PageLine::new(number, page))?)?;
            } else {
                // A text file's page may end in a form feed of its own.
                let text = page.text.strip_suffix(FORM_FEED).unwrap_or(&page.text);
                write!(out, "{text}{FORM_FEED}")?;
            }
        }
        Ok(out.flush()?)
    }
}

impl<'a> PageLine<'a> {
    fn new(number: usize, page: &'a Page) -> Self {
        let words = page.words.iter();
        let words =
            words.map(|word| WordEntry { text: page.text_of(word), area: word.area.fractions() });
        Self {
            page: number,
            width: page.width,
            height: page.height,
            pictures: page.pictures,
            covered_words: page.covered_words,
            text: &page.text,
            words: words.collect(),
        }
    }
}
