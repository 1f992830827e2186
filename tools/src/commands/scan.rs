//! `attestry scan`

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use attest::text::counted;
use pagetext::Format;
use redaction::detect::{Confidence, Detector, Kind};
use serde::Serialize;

use super::input::InputOptions;

#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    input: InputOptions,
    /// Print a line of JSON for each finding, with its offsets in characters
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct FindingLine<'a> {
    r#type: Kind,
    page: usize,
    start: usize,
    end: usize,
    confidence: Confidence,
    text: &'a str,
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let mut input = self.input.open()?;
        let (pages, detector) = (input.pages()?, Detector::new());
        let mut out = BufWriter::new(io::stdout().lock());
        let (mut count, mut page_start) = (0, 0);
        for (number, page) in (1..).zip(&pages) {
            // Findings come in order, so each offset is counted on from the last.
            let (mut byte, mut start) = (0, page_start);
            for finding in detector.find(page) {
                start += page.text[byte..finding.bytes.start].chars().count();
                byte = finding.bytes.start;
                let (text, confidence) = (&page.text[finding.bytes], finding.confidence);
                let end = start + text.chars().count();
                if self.json {
                    let line = FindingLine {
                        r#type: finding.kind,
                        page: number,
                        start,
                        end,
                        confidence,
                        text,
                    };
                    writeln!(out, "{}", serde_json::to_string(&line)?)?;
                } else {
                    // A control character could rewrite the terminal's screen.
                    let words: Vec<_> =
                        text.split(|it: char| it.is_whitespace() || it.is_control()).collect();
                    writeln!(
                        out,
                        "page {number}\t{:12}\t{}",
                        finding.kind.name(),
                        words.join(" ")
                    )?;
                }
                count += 1;
            }
            if input.document.format() == Format::Text {
                page_start += page.text.chars().count();
            }
        }
        out.flush()?;
        if !self.json {
            eprintln!("{} on {}.", counted(count, "finding"), counted(pages.len(), "page"));
        }
        Ok(())
    }
}
