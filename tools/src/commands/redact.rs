//! `attestry redact`

use std::{fs, path::PathBuf, rc::Rc};

use anyhow::{Context, Result, anyhow, bail, ensure};
use attest::{encoding::Hash, text::counted};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::ProgressIterator;
use pagetext::{Page, Pictures};
use redacted_pdf::{Verifier, Writer};
use redaction::{
    detect::{Detector, Kind},
    marks::{Choices, MarkedPage, Marker, ScannedPage},
    mentions::plain,
    proof::{Expectations, VerifiedPacket},
};

use super::input::{Input, InputOptions, guarded, numbers, progress_bar};

/// A page is a scan or a photo if pictures cover this much of it, and it has fewer words than this.
const PICTURES_OF_A_SCAN: f32 = 0.25;
const WORDS_OF_A_TEXT_PAGE: usize = 25;
const MOST_FAULTS_LISTED: usize = 10;

#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    input: InputOptions,
    /// The PDF to write
    #[arg(long, value_name = "OUT.pdf")]
    out: PathBuf,
    /// Types to remove as well. By default, all but amount and date are removed
    #[arg(long, value_name = "TYPE,…", value_delimiter = ',', ignore_case = true, value_parser = kind())]
    remove: Vec<Kind>,
    /// Types to keep
    #[arg(long, value_name = "TYPE,…", value_delimiter = ',', ignore_case = true, value_parser = kind())]
    keep: Vec<Kind>,
    /// Also remove this text, in any letter case and across line breaks. May be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    term: Vec<String>,
    /// Leave out colours, for a smaller file
    #[arg(long, alias = "gray")]
    grey: bool,
}

fn kind() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.map(Kind::name)).map(|name| {
        let named = Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&name));
        named.expect("clap allows only these names")
    })
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let choices = self.choices()?;
        let (file, out) = (&self.input.file, &self.out);
        let is_original =
            fs::canonicalize(out).is_ok_and(|out| fs::canonicalize(file).is_ok_and(|it| it == out));
        ensure!(
            !is_original,
            "--out names the original, which would be lost. Choose another file."
        );
        let mut input = self.input.open()?;
        let pages = input.pages()?;
        if let Some(scans) = numbers(&pages, is_unread_scan) {
            bail!(
                "{}: nothing can be removed from a picture that has not been read ({scans}), so no \
                 file was written. Get the OCR models, or mark it by eye in the workbench.",
                file.display()
            );
        }

        let detector = Detector::new();
        let scanned: Vec<_> =
            pages.into_iter().map(|it| Rc::new(ScannedPage::new(&detector, it))).collect();
        let marker = Marker::new(&choices, "", scanned.iter().map(Rc::as_ref));
        // No choice here is about one page, so the pages need no names.
        let pages: Vec<_> = scanned.into_iter().map(|page| marker.mark("", page)).collect();
        warn_of_unused_terms(&choices, &pages);

        let bytes = self.write(&input, &pages)?;
        let verified = self.verify(&mut input, bytes, Expectations::new(&marker, &pages))?;
        site::durable::replace(out, verified.bytes())
            .with_context(|| format!("cannot write {}", out.display()))?;
        self.report(&pages, &verified);
        Ok(())
    }

    fn choices(&self) -> Result<Choices> {
        let mut choices = Choices::default();
        for &kind in &self.remove {
            ensure!(!self.keep.contains(&kind), "{} is in both --remove and --keep.", kind.name());
            choices.set_kind(kind, true);
        }
        for &kind in &self.keep {
            choices.set_kind(kind, false);
        }
        for term in &self.term {
            ensure!(choices.add_term(term), "--term {term:?} has no letter or digit to look for.");
        }
        Ok(choices)
    }

    fn write(&self, input: &Input, pages: &[MarkedPage]) -> Result<Vec<u8>> {
        let (mut writer, mut unseen) = (Writer::default(), 0);
        for (index, page) in
            pages.iter().enumerate().progress_with(progress_bar("Writing", pages.len()))
        {
            let original = Some((&input.document, index));
            unseen += guarded(&self.input.file, || {
                writer.add_page(&page.redacted(), original, self.grey)
            })?;
        }
        if unseen > 0 {
            eprintln!(
                "warning: left out {} that cannot be seen on the page.",
                counted(unseen, "word")
            );
        }
        Ok(writer.finish(None))
    }

    fn verify(
        &self,
        input: &mut Input,
        bytes: Vec<u8>,
        expected: Expectations,
    ) -> Result<VerifiedPacket> {
        let (ocr, pages) = (input.ocr()?, expected.pages.len());
        let mut verifier = guarded(&self.out, || Verifier::open(bytes.clone(), expected))?;
        for _ in (0..pages).progress_with(progress_bar("Verifying", pages)) {
            guarded(&self.out, || verifier.check_page(ocr))?;
        }
        VerifiedPacket::new(bytes, verifier.finish()).map_err(|report| {
            let faults = report.faults.iter().take(MOST_FAULTS_LISTED);
            let faults: Vec<_> = faults.map(ToString::to_string).collect();
            anyhow!(
                "the redacted file did not pass, so {} was not written.\n{}",
                self.out.display(),
                faults.join("\n")
            )
        })
    }

    fn report(&self, pages: &[MarkedPage], verified: &VerifiedPacket) {
        let removed = pages.iter().flat_map(|page| &page.marks).filter(|mark| mark.is_removed);
        println!(
            "Wrote {}: {}, with {} removed. SHA-256 {}",
            self.out.display(),
            counted(pages.len(), "page"),
            counted(removed.count(), "value"),
            Hash::of(verified.bytes())
        );
        if verified.has_checked_pixels() {
            println!("Verified: no removed value is in its text, raw data or pixels.");
        } else {
            println!("Verified: no removed value is in its text or raw data.");
            eprintln!("warning: the pixels were not checked, because that needs the OCR models.");
        }
        println!("Look at each page before it leaves. The detector can miss things.");
    }
}

fn is_unread_scan(page: &Page) -> bool {
    let pictures: f32 = page.picture_areas.iter().map(|area| area.share_of_page()).sum();
    let is_mostly_picture =
        pictures >= PICTURES_OF_A_SCAN && page.words.len() < WORDS_OF_A_TEXT_PAGE;
    page.pictures == Pictures::Unread && (page.words.is_empty() || is_mostly_picture)
}

fn warn_of_unused_terms(choices: &Choices, pages: &[MarkedPage]) {
    for term in choices.terms() {
        let mut marks = pages.iter().flat_map(|page| &page.marks);
        if !marks.any(|mark| plain(&mark.text) == plain(term)) {
            eprintln!("warning: --term {term:?} was not found.");
        }
    }
}
