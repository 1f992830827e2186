//! An open file of any format.

use std::fmt;

use pagetext::{Format, MOST_BYTES, MOST_PAGES, Page, Unreadable};

use crate::{format, ocr::Ocr, pdf::Pdf, picture::Picture, plain::Plain, raster::Raster};

/// The longest side that is drawn. A square of this side is as large as a picture may be.
const LONGEST_SIDE: u32 = 8_000;

/// A file that has a known format and is within the limits. It keeps what its pages share, such as
/// fonts, so use one for all the pages of a file.
pub struct Document {
    format: Format,
    contents: Contents,
}

enum Contents {
    Pdf(Pdf),
    Raster(Raster),
    Plain(Plain),
}

impl Document {
    /// Opens a file, without decoding any page. A file that needs no password ignores one.
    pub fn open(bytes: Vec<u8>, password: Option<&str>) -> Result<Self, Unreadable> {
        if bytes.len() as u64 > MOST_BYTES {
            return Err(Unreadable::TooLarge);
        }
        let format = format::of(&bytes)?;
        let contents = match format {
            Format::Pdf => Contents::Pdf(Pdf::open(bytes, password)?),
            Format::Jpeg | Format::Png => Contents::Raster(Raster::photo(bytes)?),
            Format::Tiff => Contents::Raster(Raster::tiff(bytes)?),
            _ => Contents::Plain(Plain::open(&bytes)?),
        };
        let document = Self { format, contents };
        match document.page_count() {
            0 => Err(Unreadable::Damaged("it has no pages".into())),
            count if count > MOST_PAGES => Err(Unreadable::TooManyPages(count)),
            _ => Ok(document),
        }
    }

    /// The format, as the contents tell it.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How many pages there are, which is at least one.
    pub fn page_count(&self) -> usize {
        match &self.contents {
            Contents::Pdf(pdf) => pdf.page_count(),
            Contents::Raster(raster) => raster.page_count(),
            Contents::Plain(plain) => plain.page_count(),
        }
    }

    /// The words of the page at `index`, counted from 0. Without `ocr`, words that are only pixels
    /// are left out, and [`Page::pictures`] says so.
    pub fn read(&self, index: usize, ocr: Option<&Ocr>) -> Result<Page, Unreadable> {
        self.check(index)?;
        match &self.contents {
            Contents::Pdf(pdf) => pdf.read(index, ocr),
            Contents::Raster(raster) => raster.read(index, ocr),
            Contents::Plain(plain) => Ok(plain.read(index)),
        }
    }

    /// The page at `index` as pixels, with a longer side of `longest_side`, up to 8,000. A photo or
    /// a TIFF is never enlarged. A text file has no picture.
    pub fn draw(&self, index: usize, longest_side: u32) -> Result<Option<Picture>, Unreadable> {
        self.check(index)?;
        let longest_side = f64::from(longest_side.clamp(1, LONGEST_SIDE));
        match &self.contents {
            Contents::Pdf(pdf) => pdf.draw(index, longest_side).map(Some),
            Contents::Raster(raster) => raster.draw(index, longest_side).map(Some),
            Contents::Plain(_) => Ok(None),
        }
    }

    /// Gives `visit` each of a PDF's streams, decoded, apart from its pictures. Other formats have
    /// none.
    pub fn each_stream(&self, visit: &mut dyn FnMut(&[u8])) -> Result<(), Unreadable> {
        match &self.contents {
            Contents::Pdf(pdf) => pdf.each_stream(visit),
            _ => Ok(()),
        }
    }

    fn check(&self, index: usize) -> Result<(), Unreadable> {
        if index < self.page_count() {
            return Ok(());
        }
        Err(Unreadable::Damaged(format!("it has no page {}", index.saturating_add(1))))
    }
}

/// Leaves out the contents, which are private.
impl fmt::Debug for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Document({:?}, {} pages)", self.format, self.page_count())
    }
}
