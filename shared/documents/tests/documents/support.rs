//! Shorthands for the tests.

use std::{fs, io::Cursor, path::Path, sync::LazyLock};

use documents::{Document, ModelFiles, Ocr, Picture};
use image::{DynamicImage, ImageFormat, RgbaImage};
use pagetext::{Area, Page};
use specimens::{Sheet, pdf_of};

pub(crate) static OCR: LazyLock<Ocr> =
    LazyLock::new(|| Ocr::new(ModelFiles::new(model_files())).unwrap());

pub(crate) fn model_files() -> [Vec<u8>; 3] {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/models");
    ModelFiles::NAMES.map(|name| fs::read(folder.join(name)).expect("run smoke/setup.sh"))
}

pub(crate) fn open(bytes: impl Into<Vec<u8>>) -> Document {
    Document::open(bytes.into(), None).unwrap()
}

pub(crate) fn read(sheet: Sheet) -> Page {
    open(pdf_of(&[sheet])).read(0, None).unwrap()
}

pub(crate) fn draw(sheet: Sheet, longest_side: u32) -> Picture {
    open(pdf_of(&[sheet])).draw(0, longest_side).unwrap().unwrap()
}

pub(crate) fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub(crate) fn png(picture: Picture) -> Vec<u8> {
    let image = RgbaImage::from_raw(picture.width, picture.height, picture.rgba).unwrap();
    encoded(image, ImageFormat::Png)
}

/// The text that reading a specimen of `source` should give.
pub(crate) fn text_of(source: &str) -> String {
    source.replace("# ", "")
}

pub(crate) fn area_of(page: &Page, text: &str) -> Area {
    let word = page.words.iter().find(|word| page.text_of(word) == text);
    word.unwrap_or_else(|| panic!("{text:?} is not a word of {:?}", page.text)).area
}

/// The place of each dark pixel, as an area of no size.
pub(crate) fn ink(picture: &Picture) -> Vec<Area> {
    let share = |at: u32, of: u32| u16::try_from((2 * at + 1) * 5_000 / of).unwrap();
    let dark = (0..).zip(picture.rgba.chunks(4)).filter(|(_, pixel)| pixel[1] < 128);
    dark.map(|(index, _)| {
        let x = share(index % picture.width, picture.width);
        let y = share(index / picture.width, picture.height);
        Area::from([x, y, x, y])
    })
    .collect()
}

/// Fails unless each word's area has ink, and no ink is outside them all.
#[track_caller]
pub(crate) fn assert_words_hold_the_ink(page: &Page, picture: &Picture) {
    let ink = ink(picture);
    let holds = |area: Area, dot: Area| area.union(dot) == area;
    assert!(!page.words.is_empty());
    for word in &page.words {
        assert!(ink.iter().any(|&dot| holds(word.area, dot)), "{} is blank", page.text_of(word));
    }
    let stray = ink.iter().filter(|&&dot| !page.words.iter().any(|word| holds(word.area, dot)));
    assert_eq!(stray.count(), 0, "of {} dark pixels, some are in no word", ink.len());
}
