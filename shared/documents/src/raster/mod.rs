//! Files that are only pixels: JPEG, PNG and TIFF.

mod fax;
mod photo;
mod sheet;
mod tiff;

use pagetext::{Area, Page, Pictures, Unreadable};

use self::{sheet::Sheet, tiff::Tiff};
use crate::{
    layout::arrange,
    ocr::{self, Ocr},
    picture::{Picture, scale_for},
};

pub(crate) struct Raster {
    sheets: Vec<Sheet>,
    file: File,
}

enum File {
    Photo(Vec<u8>),
    Tiff(Box<Tiff>),
}

impl Raster {
    pub(crate) fn photo(bytes: Vec<u8>) -> Result<Self, Unreadable> {
        Ok(Self { sheets: vec![photo::measure(&bytes)?], file: File::Photo(bytes) })
    }

    pub(crate) fn tiff(bytes: Vec<u8>) -> Result<Self, Unreadable> {
        let (tiff, sheets) = Tiff::open(bytes)?;
        Ok(Self { sheets, file: File::Tiff(Box::new(tiff)) })
    }

    pub(crate) fn page_count(&self) -> usize {
        self.sheets.len()
    }

    pub(crate) fn read(&self, index: usize, ocr: Option<&Ocr>) -> Result<Page, Unreadable> {
        let size = self.sheets[index].upright_size();
        let mut page = match ocr {
            None => arrange(&[], size).finish(Pictures::Unread, 0),
            Some(ocr) => {
                let picture = self.scaled(index, scale_for(size, ocr::MOST_USEFUL_PIXELS))?;
                let runs = ocr.read(&picture, size.to_rect(), &|_| true)?;
                arrange(&runs, size).finish(Pictures::Recognised, 0)
            }
        };
        page.picture_areas = vec![Area::PAGE];
        Ok(page)
    }

    pub(crate) fn draw(&self, index: usize, longest_side: f64) -> Result<Picture, Unreadable> {
        self.scaled(index, longest_side / self.sheets[index].upright_size().max_side())
    }

    fn scaled(&self, index: usize, scale: f64) -> Result<Picture, Unreadable> {
        let stored = match &self.file {
            File::Photo(bytes) => photo::decode(bytes)?,
            File::Tiff(tiff) => tiff.decode(index)?,
        };
        Ok(self.sheets[index].upright(stored, scale.min(1.0)))
    }
}
