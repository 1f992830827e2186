//! The document that a command is given, and reading its pages.

use std::{
    fs::File,
    io::Read,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use attest::text::counted;
use documents::{Document, Ocr};
use indicatif::{ProgressBar, ProgressIterator, ProgressStyle};
use pagetext::{MOST_BYTES, Page, Pictures, Unreadable};

use crate::models;

/// For the commands that read a document.
#[derive(clap::Args)]
pub(super) struct InputOptions {
    /// A PDF, JPEG, PNG, TIFF or text file
    pub(super) file: PathBuf,
    /// The password of a locked PDF
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    password: Option<String>,
    /// A folder of OCR models, for scans and photos [default: where `attestry models` puts them]
    #[arg(long, value_name = "DIR", env = models::VARIABLE)]
    models: Option<PathBuf>,
}

pub(super) struct Input {
    file: PathBuf,
    pub(super) document: Document,
    models: Option<PathBuf>,
    /// Loaded for the first page that needs it.
    ocr: Option<Ocr>,
}

impl InputOptions {
    pub(super) fn open(&self) -> Result<Input> {
        let models = models::find(self.models.as_deref())?;
        let mut bytes = Vec::new();
        // One byte past the limit is enough to have the file refused.
        File::open(&self.file)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", self.file.display()))?;
        let document = guarded(&self.file, || Document::open(bytes, self.password.as_deref()))?;
        Ok(Input { file: self.file.clone(), document, models, ocr: None })
    }
}

impl Input {
    /// Reads every page, with OCR if there are models, and warns of what was left out.
    pub(super) fn pages(&mut self) -> Result<Vec<Page>> {
        let progress = progress_bar("Reading", self.document.page_count());
        let pages = (0..self.document.page_count()).progress_with(progress).map(|it| self.page(it));
        let pages = pages.collect::<Result<Vec<_>>>()?;
        let file = self.file.display();
        if let Some(unread) = numbers(&pages, |page| page.pictures == Pictures::Unread) {
            eprintln!(
                "warning: {file}: words in pictures were not read ({unread}). That needs the OCR \
                 models: run `attestry models`, or name their folder with --models."
            );
        }
        if let Some(covered) = numbers(&pages, |page| page.covered_words > 0) {
            let count = pages.iter().map(|page| page.covered_words as usize).sum();
            eprintln!(
                "warning: {file}: left out {} that a box covers ({covered}). Other programs can \
                 still copy covered text from this file.",
                counted(count, "word")
            );
        }
        Ok(pages)
    }

    /// The models, if there are any.
    pub(super) fn ocr(&mut self) -> Result<Option<&Ocr>> {
        if let Some(folder) = self.models.as_ref().filter(|_| self.ocr.is_none()) {
            self.ocr = Some(models::load(folder)?);
        }
        Ok(self.ocr.as_ref())
    }

    fn page(&mut self, index: usize) -> Result<Page> {
        let page = guarded(&self.file, || self.document.read(index, self.ocr.as_ref()))?;
        match &self.models {
            Some(folder) if page.pictures == Pictures::Unread => {
                let ocr = self.ocr.insert(models::load(folder)?);
                guarded(&self.file, || self.document.read(index, Some(ocr)))
            }
            _ => Ok(page),
        }
    }
}

/// It draws only if standard error is a terminal, and is cleared at its end.
pub(super) fn progress_bar(verb: &'static str, pages: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:9} {wide_bar} {pos}/{len} pages, {eta} left");
    let style = style.expect("the template is sound");
    ProgressBar::new(pages as u64).with_style(style).with_message(verb)
}

/// Runs a decoder on `file`. A refusal, or a panic, becomes an error that names the file.
pub(super) fn guarded<T>(file: &Path, decode: impl FnOnce() -> Result<T, Unreadable>) -> Result<T> {
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    panic::set_hook(print_panic);
    let crashed = |_| Err(Unreadable::Damaged("it made the reader crash".into()));
    outcome.unwrap_or_else(crashed).map_err(|refusal| {
        let hint =
            if refusal == Unreadable::NeedsPassword { " Give it with --password." } else { "" };
        anyhow!("{}: {refusal}{hint}", file.display())
    })
}

/// Such as "pages 1, 4", if any page is `meant`.
pub(super) fn numbers(pages: &[Page], meant: impl Fn(&Page) -> bool) -> Option<String> {
    const MOST_LISTED: usize = 10;
    let numbers = (1_usize..).zip(pages).filter(|(_, page)| meant(page));
    let numbers: Vec<String> = numbers.map(|(number, _)| number.to_string()).collect();
    match &numbers[..] {
        [] => None,
        [number] => Some(format!("page {number}")),
        _ if numbers.len() <= MOST_LISTED => Some(format!("pages {}", numbers.join(", "))),
        [first, ..] => Some(format!("{} pages, from page {first}", numbers.len())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decoder_that_panics_gives_an_error_about_the_file() {
        let error = guarded::<()>("stub.pdf".as_ref(), || panic!("out of range")).unwrap_err();
        assert!(error.to_string().starts_with("stub.pdf: the file is damaged"), "{error}");
    }
}
