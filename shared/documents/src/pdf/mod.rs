//! PDFs.

mod annotations;
mod covered;
mod drawing;
mod glyph;
mod marks;
mod opening;
mod words;

use hayro::{
    RenderCache,
    hayro_interpret::{
        Context, InterpreterCache, InterpreterSettings, RenderContent, TransformExt, interpret_page,
    },
    hayro_syntax::{
        self,
        object::{Name, Object, Stream},
        page::Page,
    },
    kurbo::{Rect, Size},
};
use pagetext::{Area, Pictures, Unreadable};

use self::{
    annotations::Undrawn,
    marks::{Marks, PatchKind},
};
use crate::{
    layout::{Run, area_of, arrange},
    ocr::{self, Ocr},
    picture::{Picture, scale_for},
};

/// The pixels of the page that is drawn to look for covered text: 144 to the inch on letter paper.
const PIXELS_FOR_COVERS: f64 = 2e6;
/// OCR needs some paper around the words, in points.
const MARGIN_FOR_OCR: f64 = 12.0;
/// The most pixels to the point that OCR is given, which is 216 to the inch.
const SCALE_FOR_OCR: f64 = 3.0;

/// Fonts and the like, parsed once for all the pages.
#[derive(Default)]
struct Caches<'a> {
    reading: InterpreterCache<'a>,
    drawing: RenderCache<'a>,
}

self_cell::self_cell!(
    struct Cached {
        owner: hayro_syntax::Pdf,
        #[not_covariant]
        dependent: Caches,
    }
);

pub(crate) struct Pdf(Cached);

impl Pdf {
    pub(crate) fn open(bytes: Vec<u8>, password: Option<&str>) -> Result<Self, Unreadable> {
        Ok(Self(Cached::new(opening::open(bytes, password)?, |_| Caches::default())))
    }

    pub(crate) fn page_count(&self) -> usize {
        self.0.borrow_owner().pages().len()
    }

    pub(crate) fn each_stream(&self, visit: &mut dyn FnMut(&[u8])) -> Result<(), Unreadable> {
        let streams = self.0.borrow_owner().objects().into_iter().filter_map(Object::into_stream);
        for stream in streams {
            if stream.dict().get::<Name>("Subtype").is_none_or(|it| &*it != b"Image") {
                let damaged = |_| Unreadable::Damaged("a stream cannot be decoded".into());
                visit(&stream.decoded().map_err(damaged)?);
            }
        }
        Ok(())
    }

    pub(crate) fn read(
        &self,
        index: usize,
        ocr: Option<&Ocr>,
    ) -> Result<pagetext::Page, Unreadable> {
        self.0.with_dependent(|pdf, caches| Surveyed::new(&pdf.pages()[index], caches)?.read(ocr))
    }

    pub(crate) fn draw(&self, index: usize, longest_side: f64) -> Result<Picture, Unreadable> {
        self.0.with_dependent(|pdf, caches| {
            let page = Surveyed::new(&pdf.pages()[index], caches)?;
            Ok(page.draw(page.marks.page, longest_side / page.marks.page.size().max_side()))
        })
    }
}

/// A page whose marks are known, and which is safe to draw.
struct Surveyed<'a, 'c> {
    page: &'a Page<'a>,
    caches: &'c Caches<'a>,
    marks: Marks,
    undrawn: Undrawn,
}

impl<'a, 'c> Surveyed<'a, 'c> {
    fn new(page: &'a Page<'a>, caches: &'c Caches<'a>) -> Result<Self, Unreadable> {
        let contents = || page.raw().get::<Stream>("Contents");
        if page.page_stream().is_none() && contents().is_some_and(|it| !it.raw_data().is_empty()) {
            return Err(Unreadable::Damaged("a page's contents cannot be decoded".into()));
        }
        let (width, height) = page.render_dimensions();
        let bounds = Size::new(width.into(), height.into()).to_rect();
        let record = |render_content, marks: &mut Marks| {
            let settings = InterpreterSettings { render_content, ..Default::default() };
            let to_page = page.initial_transform(true).to_kurbo();
            let mut context = Context::new(to_page, bounds, &caches.reading, page.xref(), settings);
            interpret_page(page, &mut context, marks);
        };
        let mut marks = Marks::new(bounds);
        record(RenderContent::PAGE, &mut marks);
        let printed = marks.glyphs.len();
        record(RenderContent::ANNOTATIONS, &mut marks);
        if let Some(refusal) = marks.refusal {
            return Err(refusal);
        }

        let undrawn = annotations::undrawn(page, &marks.glyphs[printed..]);
        marks.glyphs.extend(undrawn.glyphs.iter().cloned());
        for &(place, lightness) in &undrawn.boxes {
            let lightness = Some(lightness);
            marks.paint(place, PatchKind::Fill { shape: None, lightness, is_opaque: true });
        }
        Ok(Self { page, caches, marks, undrawn })
    }

    fn draw(&self, shown: Rect, scale: f64) -> Picture {
        drawing::draw(self.page, &self.caches.drawing, &self.undrawn, shown, scale)
    }

    fn read(&self, ocr: Option<&Ocr>) -> Result<pagetext::Page, Unreadable> {
        let bounds = self.marks.page;
        let draw = || self.draw(bounds, scale_for(bounds.size(), PIXELS_FOR_COVERS));
        let hidden = covered::find(&self.marks, ocr.is_some(), draw);
        let (mut runs, covered_words) = words::join(&self.marks.glyphs, &hidden);

        let places = self.marks.places_for_ocr();
        let pictures = match (places.iter().copied().reduce(|all, place| all.union(place)), ocr) {
            (None, _) => Pictures::None,
            (Some(_), None) => Pictures::Unread,
            (Some(all), Some(ocr)) => {
                let shown = all.inflate(MARGIN_FOR_OCR, MARGIN_FOR_OCR).intersect(bounds);
                let scale = scale_for(shown.size(), ocr::MOST_USEFUL_PIXELS).min(SCALE_FOR_OCR);
                let wanted = |line: Rect| places.iter().any(|place| place.overlaps(line));
                let recognised = ocr.read(&self.draw(shown, scale), shown, &wanted)?;
                add_new_words(&mut runs, recognised);
                Pictures::Recognised
            }
        };
        let mut page = arrange(&runs, bounds.size()).finish(pictures, covered_words);
        page.picture_areas = areas_of(&places, bounds.size());
        Ok(page)
    }
}

/// `places` as parts of a page of this `size`. Many are given as one that holds them all.
fn areas_of(places: &[Rect], size: Size) -> Vec<Area> {
    const MOST_AREAS: usize = 16;
    let areas = places.iter().map(|place| area_of(*place, size));
    if places.len() > MOST_AREAS {
        areas.reduce(Area::union).into_iter().collect()
    } else {
        areas.collect()
    }
}

/// Adds the words that OCR found where the page's own text has none.
fn add_new_words(runs: &mut Vec<Run>, recognised: Vec<Run>) {
    let known: Vec<Rect> =
        runs.iter().flat_map(|run| run.words.iter().map(|word| run.bounds(word))).collect();
    for mut run in recognised {
        let mut words = std::mem::take(&mut run.words);
        words.retain(|word| {
            let bounds = run.bounds(word);
            let shared = known.iter().map(|known| (known.intersect(bounds).area(), known.area()));
            // A narrow word, such as "I", fills little of the box that OCR gives it.
            let is_inside = shared.clone().any(|(shared, known)| shared > 0.7 * known);
            !is_inside && shared.map(|(shared, _)| shared).sum::<f64>() < 0.3 * bounds.area()
        });
        run.words = words;
        if !run.words.is_empty() {
            runs.push(run);
        }
    }
}
