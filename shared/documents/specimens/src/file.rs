//! Writes sheets as a PDF.

use pdf_writer::{
    Content, Finish, Name, Pdf, Rect, Ref, TextStr,
    types::{FieldType, PaintType, TilingType},
};

use crate::sheet::{BOLD, HATCHING, REGULAR, Sheet};

/// A PDF of these pages.
pub fn pdf_of(sheets: &[Sheet]) -> Vec<u8> {
    let mut pdf = Pdf::new();
    let mut ids = Ref::new(1);
    let [catalog, tree, regular, bold, hatching] = [(); 5].map(|()| ids.bump());
    for (font, name) in [(regular, "Helvetica"), (bold, "Helvetica-Bold")] {
        let encoding = Name(b"WinAnsiEncoding");
        pdf.type1_font(font).base_font(Name(name.as_bytes())).encoding_predefined(encoding);
    }
    write_hatching(&mut pdf, hatching);

    let (mut pages, mut all_fields) = (Vec::new(), Vec::new());
    for sheet in sheets {
        let contents = ids.bump();
        pdf.stream(contents, &sheet.content);
        let pictures = write_pictures(&mut pdf, &mut ids, sheet);
        let fields = write_fields(&mut pdf, &mut ids, sheet);

        let id = ids.bump();
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, sheet.width, sheet.height));
        page.rotate(sheet.rotation).contents(contents).annotations(fields.iter().copied());
        let mut resources = page.resources();
        resources.fonts().pair(REGULAR, regular).pair(BOLD, bold);
        resources.patterns().pair(HATCHING, hatching);
        resources.x_objects().pairs(pictures);
        pages.push(id);
        all_fields.extend(fields);
    }
    let count = pages.len().try_into().expect("far fewer pages fit in memory");
    pdf.pages(tree).kids(pages).count(count);
    let mut catalog = pdf.catalog(catalog);
    catalog.pages(tree);
    if !all_fields.is_empty() {
        catalog.form().fields(all_fields).pair(Name(b"NeedAppearances"), true);
    }
    catalog.finish();
    pdf.finish()
}

fn write_hatching(pdf: &mut Pdf, id: Ref) {
    let mut tile = Content::new();
    tile.set_fill_gray(1.0).rect(0.0, 0.0, 2.0, 2.0).fill_nonzero();
    tile.set_fill_gray(0.0).rect(0.0, 0.0, 1.0, 2.0).fill_nonzero();
    pdf.tiling_pattern(id, &tile.finish())
        .paint_type(PaintType::Colored)
        .tiling_type(TilingType::ConstantSpacing)
        .bbox(Rect::new(0.0, 0.0, 2.0, 2.0))
        .x_step(2.0)
        .y_step(2.0)
        .resources();
}

fn write_pictures<'a>(pdf: &mut Pdf, ids: &mut Ref, sheet: &'a Sheet) -> Vec<(Name<'a>, Ref)> {
    let mut written = Vec::new();
    for picture in &sheet.pictures {
        let id = ids.bump();
        let mut image = pdf.image_xobject(id, &picture.rgb);
        image.width(picture.width.into()).height(picture.height.into()).bits_per_component(8);
        image.color_space().device_rgb();
        written.push((Name(picture.name.as_bytes()), id));
    }
    written
}

fn write_fields(pdf: &mut Pdf, ids: &mut Ref, sheet: &Sheet) -> Vec<Ref> {
    let mut written = Vec::new();
    for (place, value) in &sheet.fields {
        let id = ids.bump();
        let mut field = pdf.form_field(id);
        field.field_type(FieldType::Text).partial_name(TextStr(&format!("field{}", id.get())));
        field.text_value(TextStr(value));
        field.into_annotation().rect(*place);
        written.push(id);
    }
    written
}
