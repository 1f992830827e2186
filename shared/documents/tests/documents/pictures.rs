//! JPEG, PNG and TIFF, without OCR.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};
use pagetext::{Format, Pictures};
use specimens::{PAY_STUB, PAY_STUB_PHOTO, RENT_RECEIPT, Sheet, TWO_PAGE_TIFF};
use tiff::{
    encoder::{Rational, TiffEncoder, colortype},
    tags::Tag,
};

use crate::support::{assert_words_hold_the_ink, encoded, open, read};

#[test]
fn a_photo_is_turned_upright_and_never_enlarged() {
    let photo = open(PAY_STUB_PHOTO);
    let page = photo.read(0, None).unwrap();
    assert_eq!((photo.format(), page.pictures), (Format::Jpeg, Pictures::Unread));
    assert_eq!((page.width, page.height, page.text.as_str()), (640.0, 360.0, ""));
    for (asked, size) in [(160, (160, 90)), (480, (480, 270)), (2_000, (640, 360))] {
        let picture = photo.draw(0, asked).unwrap().unwrap();
        assert_eq!((picture.width, picture.height), size);
    }
}

#[test]
fn what_is_transparent_is_drawn_on_white() {
    let image = RgbaImage::from_raw(3, 1, vec![0, 0, 0, 0, 0, 0, 0, 51, 9, 8, 7, 255]).unwrap();
    let picture = open(encoded(image, ImageFormat::Png)).draw(0, 3).unwrap().unwrap();
    assert_eq!(picture.rgba, [255, 255, 255, 255, 204, 204, 204, 255, 9, 8, 7, 255]);
}

#[test]
fn both_fax_codings_are_drawn_in_any_order() {
    let fax = open(TWO_PAGE_TIFF);
    assert_eq!((fax.format(), fax.page_count()), (Format::Tiff, 2));
    for (index, text) in [(1, RENT_RECEIPT), (0, PAY_STUB)] {
        let original = read(Sheet::sized(320.0, 180.0).lines(text));
        assert_words_hold_the_ink(&original, &fax.draw(index, 400).unwrap().unwrap());
    }
}

#[test]
fn each_page_of_a_tiff_has_its_own_colours_turn_and_resolution() {
    let mut file = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut file).unwrap();
    tiff.write_image::<colortype::RGB8>(1, 1, &[10, 20, 30]).unwrap();
    tiff.write_image::<colortype::CMYK8>(1, 1, &[255, 0, 0, 0]).unwrap();
    let mut turned = tiff.new_image::<colortype::Gray16>(2, 1).unwrap();
    turned.encoder().write_tag(Tag::Orientation, 8_u16).unwrap();
    turned.write_data(&[0, 0xFFFF]).unwrap();
    let mut coarse = tiff.new_image::<colortype::Gray8>(1, 1).unwrap();
    coarse.x_resolution(Rational { n: 200, d: 1 });
    coarse.y_resolution(Rational { n: 100, d: 1 });
    coarse.write_data(&[7]).unwrap();

    let document = open(file.into_inner());
    let drawn = |index| document.draw(index, 10).unwrap().map(|it| (it.height, it.rgba)).unwrap();
    assert_eq!(drawn(0), (1, vec![10, 20, 30, 255]));
    assert_eq!(drawn(1), (1, vec![0, 255, 255, 255]));
    assert_eq!(drawn(2), (2, vec![255, 255, 255, 255, 0, 0, 0, 255]));
    assert_eq!(drawn(3), (2, vec![7, 7, 7, 255, 7, 7, 7, 255]));
}
