//! Lists what the detector finds in text files, and how long it takes. A form feed ends a page.

use std::{env, fs, time::Instant};

use anyhow::{Context, Result};
use pagetext::Page;
use redaction::detect::Detector;

fn main() -> Result<()> {
    for path in env::args().skip(1) {
        let text = fs::read_to_string(&path).with_context(|| format!("{path} cannot be read"))?;
        for (number, page) in (1..).zip(text.split_terminator('\u{c}').map(Page::typed)) {
            let start = Instant::now();
            let findings = Detector::new().find(&page);
            let time = start.elapsed();
            println!("{path}, page {number}: {} words in {time:.2?}", page.words.len());
            for finding in findings {
                let value = &page.text[finding.bytes];
                println!("  {} ({:?}): {value:?}", finding.kind.name(), finding.confidence);
            }
        }
    }
    Ok(())
}
