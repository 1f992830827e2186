//! What the verifier is told to look for, what it reports, and the packet that has passed.

use std::{cmp::Reverse, collections::BTreeSet, fmt};

use pagetext::Area;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    marks::{MarkedPage, Marker},
    mentions::plain,
};

/// In bytes. Shorter text turns up by chance among a file's own numbers and compressed bytes.
const SHORTEST_IN_STREAMS: usize = 6;
const FEWEST_DIGITS_IN_STREAMS: usize = 7;
/// OCR may misread one, so there are several.
const CONTROLS_ON_A_PAGE: usize = 5;

/// What a redacted file must and must not hold. It has the removed values, so it stays private.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Expectations {
    /// [Plain](plain) values that may be nowhere, unless a person kept them there.
    pub values: BTreeSet<String>,
    /// Removed words as they were written, which may be nowhere in the file's bytes or streams.
    pub literals: BTreeSet<String>,
    /// For each page of the file.
    pub pages: Vec<PageExpectations>,
}

/// What one page must and must not hold.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PageExpectations {
    /// Each removed word, [plain](plain), with the place where it must no longer be.
    pub removed: Vec<(String, Area)>,
    /// Where marks were kept.
    pub kept: Vec<Area>,
    /// What must be black.
    pub boxes: Vec<Area>,
    /// Kept words as they were written. A search that finds none of them proves nothing.
    pub controls: Vec<String>,
}

impl Expectations {
    /// For a file of these pages, which `marker` has marked.
    pub fn new(marker: &Marker, pages: &[MarkedPage]) -> Self {
        let words = |removed| pages.iter().flat_map(move |page| page.words(removed)).map(|it| it.0);
        let kept = words(false).collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        let removed: BTreeSet<_> = words(true).map(bare).collect();
        let is_literal = |word: &&str| {
            let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
            word.len() >= if is_number { FEWEST_DIGITS_IN_STREAMS } else { SHORTEST_IN_STREAMS }
                && !crate::detect::is_common_word(&plain(word))
                && !kept.contains(&word.to_ascii_lowercase())
        };
        Self {
            values: marker.removed_values(pages),
            literals: removed.into_iter().filter(is_literal).map(str::to_owned).collect(),
            pages: pages.iter().map(PageExpectations::new).collect(),
        }
    }
}

impl PageExpectations {
    fn new(page: &MarkedPage) -> Self {
        let kept = page.marks.iter().filter(|mark| !mark.is_removed);
        let kept = kept.flat_map(|mark| &page.page().words[mark.words.clone()]);
        let removed = page.words(true).map(|(word, area)| (plain(word), area));
        let mut controls: Vec<_> = page.words(false).map(|(word, _)| bare(word)).collect();
        controls.retain(|word| !word.is_empty());
        let is_simple = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric());
        controls.sort_by_key(|&word| (Reverse(is_simple(word)), Reverse(word.len()), word));
        controls.dedup();
        Self {
            removed: removed.filter(|(word, _)| !word.is_empty()).collect(),
            kept: kept.map(|word| word.area).collect(),
            boxes: page.redacted().boxes,
            controls: controls.into_iter().take(CONTROLS_ON_A_PAGE).map(str::to_owned).collect(),
        }
    }
}

/// `word` without the punctuation around it.
fn bare(word: &str) -> &str {
    word.trim_matches(|letter: char| !letter.is_alphanumeric())
}

/// Where in a file the verifier looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layer {
    /// What a reader can select and search.
    Text,
    /// The file's bytes, and its streams once they are decoded. That takes in any attachment.
    Streams,
    /// What OCR reads in the pictures.
    Pixels,
}

/// A reason not to let a file out.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fault {
    /// A removed value is still there.
    Leak {
        /// Counted from 1. The streams have no page.
        page: Option<usize>,
        /// Where it was found.
        layer: Layer,
        /// As it was found.
        value: String,
    },
    /// A box on this page, counted from 1, is not black all over.
    OpenBox(usize),
    /// No kept word was found, so finding no removed one means nothing.
    NothingKept(Layer),
    /// The file has more or fewer pages than were marked, or some were not checked.
    WrongPages,
}

impl Fault {
    /// The page that it is on, counted from 1.
    pub fn page(&self) -> Option<usize> {
        match self {
            Self::Leak { page, .. } => *page,
            Self::OpenBox(page) => Some(*page),
            Self::NothingKept(_) | Self::WrongPages => None,
        }
    }
}

/// What the verifier found in one file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    sha256: [u8; 32],
    /// With none, the file has passed.
    pub faults: BTreeSet<Fault>,
    /// Where it looked and did find a kept word.
    pub checked: BTreeSet<Layer>,
}

impl Report {
    /// An empty report on `file`, which passes only once its text has been checked.
    pub fn on(file: &[u8]) -> Self {
        Self {
            sha256: Sha256::digest(file).into(),
            faults: BTreeSet::new(),
            checked: BTreeSet::new(),
        }
    }

    /// Whether the file may leave.
    pub fn has_passed(&self) -> bool {
        self.faults.is_empty() && self.checked.contains(&Layer::Text)
    }
}

/// A file that the verifier has passed. Nothing else can be exported.
pub struct VerifiedPacket {
    bytes: Vec<u8>,
    report: Report,
}

impl VerifiedPacket {
    /// Gives the report back unless it is a pass, and is about exactly these bytes.
    pub fn new(bytes: Vec<u8>, report: Report) -> Result<Self, Report> {
        if report.has_passed() && report.sha256 == Report::on(&bytes).sha256 {
            Ok(Self { bytes, report })
        } else {
            Err(report)
        }
    }

    /// The PDF.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether OCR looked at its pictures too.
    pub fn has_checked_pixels(&self) -> bool {
        self.report.checked.contains(&Layer::Pixels)
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Text => "text",
            Self::Streams => "raw data",
            Self::Pixels => "pixels",
        })
    }
}

/// It names the value, so it is not for an assistant.
impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Leak { page: Some(page), layer, value } => {
                write!(formatter, "“{value}” is still in the {layer} of page {page}.")
            }
            Self::Leak { page: None, layer, value } => {
                write!(formatter, "“{value}” is still in the file's {layer}, or in its attachment.")
            }
            Self::OpenBox(page) => write!(formatter, "A box on page {page} is not black all over."),
            Self::NothingKept(layer) => write!(
                formatter,
                "No kept word was found in the file's {layer}, so finding no removed one proves nothing."
            ),
            Self::WrongPages => {
                formatter.write_str("The file does not have the pages that were marked.")
            }
        }
    }
}
