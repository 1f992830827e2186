//! One page as it looks, with marks over it. Dragging or clicking on it points at part of it.

use std::{cell::Cell, error::Error, rc::Rc};

use casework::documents::Document;
use futures_util::lock::Mutex;
use pagetext::{Area, Format, Page};
use redaction::typeset::LINE_HEIGHT;
use ui::{Notice, Progress, Tone};
use wasm_bindgen::JsCast;
use web_sys::{
    CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData, ScrollIntoViewOptions,
    ScrollLogicalPosition,
};
use yew::prelude::*;

use super::{
    drag::use_drag,
    reader::Reader,
    readings::{self, Loaded},
};
use crate::state::OpenCase;

/// Sharp on a laptop's screen at twice the pixel density, and when it is zoomed in.
const LONGEST_SIDE: u32 = 2000;

/// Why part of a page is marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Match,
    Evidence,
    /// Where a suggestion was read.
    Suggested,
    Selected,
    /// A packet leaves it out.
    Removed,
    /// It was found, and a packet keeps it.
    Kept,
}

/// The stored document that a page is from.
#[derive(Clone, PartialEq)]
pub(crate) struct Original {
    pub case: Rc<OpenCase>,
    pub document: Document,
    pub loaded: Rc<Loaded>,
}

#[derive(Properties, PartialEq)]
pub(crate) struct SheetProps {
    pub page: Rc<Page>,
    /// A packet's own pages have none. It must stay the same for as long as the sheet is shown.
    pub original: Option<Original>,
    /// Counted from 1.
    pub number: usize,
    pub marks: Vec<(Mark, Area)>,
    /// How far down the page to scroll.
    pub top: Option<u16>,
    pub onpoint: Callback<Area>,
}

/// Keeps one worker for as long as its document is shown.
#[derive(Default)]
struct Painter(Mutex<Option<Reader>>);

impl Painter {
    /// Draws nothing if the page `is_wanted` no longer by the time that its turn comes.
    async fn draw(
        &self,
        Original { case, document, loaded }: &Original,
        number: usize,
        is_wanted: &Cell<bool>,
    ) -> Result<Option<ImageData>, Box<dyn Error>> {
        let mut kept = self.0.lock().await;
        if !is_wanted.get() {
            return Ok(None);
        }
        // It is put back only after a success, so a worker that has failed is not used again.
        let mut reader = if let Some(reader) = kept.take() {
            reader
        } else {
            let file = readings::file(case, document).await?;
            Reader::open(&file, loaded.reading.password.clone()).await?.0
        };
        let picture = reader.draw(number - 1, LONGEST_SIDE).await?;
        *kept = Some(reader);
        Ok(picture)
    }
}

#[component]
pub(crate) fn Sheet(props: &SheetProps) -> Html {
    let SheetProps { page, original, number, marks, top, onpoint } = props;
    let pictured = original.clone().filter(|it| it.loaded.reading.file_format != Format::Text);
    let is_text = pictured.is_none();
    let (canvas, anchor, frame) = (use_node_ref(), use_node_ref(), use_node_ref());
    let painter = use_memo((), |()| Painter::default());
    // The page that was drawn last, and whether that worked.
    let drawn = use_state(|| (0, Ok::<(), String>(())));
    use_effect_with(*number, {
        let (canvas, drawn) = (canvas.clone(), drawn.setter());
        move |&number| {
            let is_wanted = Rc::new(Cell::new(true));
            let still_wanted = is_wanted.clone();
            web::spawn(async move {
                let Some(original) = pictured else { return };
                let picture = painter.draw(&original, number, &still_wanted).await;
                if still_wanted.get() {
                    let shown =
                        picture.map(|picture| _ = picture.and_then(|it| show(&canvas, &it)));
                    drawn.set((number, shown.map_err(|error| error.to_string())));
                }
            });
            move || is_wanted.set(false)
        }
    });
    use_effect_with((*number, *top, anchor.clone()), |(.., anchor)| {
        let centred = ScrollIntoViewOptions::new();
        centred.set_block(ScrollLogicalPosition::Center);
        anchor
            .cast::<Element>()
            .inspect(|it| it.scroll_into_view_with_scroll_into_view_options(&centred));
    });
    let drag = use_drag(&frame, onpoint);

    let state = (drawn.0 == *number).then_some(&drawn.1);
    let marks = marks.iter().copied().chain(drag.area.map(|area| (Mark::Selected, area)));
    html! {
        <div>
            <div class={classes!("sheet", original.is_none().then_some("typeset"))} ref={frame} onpointerdown={drag.start} onpointermove={drag.extend} onpointerup={drag.finish} onpointercancel={drag.cancel}>
                <canvas ref={canvas} aria-hidden="true" hidden={!matches!(state, Some(Ok(())))} />
                <svg role="img" aria-label={format!("Page {number}, as it looks")} viewBox={format!("0 0 {} {}", page.width, page.height)}>
                    if is_text { {typed(page)} }
                    for (mark, area) in marks { {rectangle(page, mark, area)} }
                    if let Some(top) = top { <rect ref={anchor} y={percent(*top)} width="1" height="1" fill="none" /> }
                </svg>
                <div class="sheet-state">
                    if let Some(Err(why)) = state {
                        <Notice tone={Tone::Bad}>{"This page cannot be drawn: "}{why}</Notice>
                    } else if state.is_none() && !is_text {
                        <Progress label="Drawing the page" />
                    }
                </div>
            </div>
            if !page.words.is_empty() {
                <details class="no-print"><summary>{"The words of this page"}</summary><pre dir="auto">{&page.text}</pre></details>
            }
        </div>
    }
}

fn show(canvas: &NodeRef, picture: &ImageData) -> Option<()> {
    let canvas: HtmlCanvasElement = canvas.cast()?;
    canvas.set_width(picture.width());
    canvas.set_height(picture.height());
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.put_image_data(picture, 0.0, 0.0).ok()
}

fn percent(part: u16) -> String {
    format!("{}%", f32::from(part) * 100.0 / f32::from(Area::FULL))
}

/// A little larger than `area`, so that its edge does not run through the letters.
fn rectangle(page: &Page, mark: Mark, area: Area) -> Html {
    let class = match mark {
        Mark::Match => "match",
        Mark::Evidence => "evidence",
        Mark::Suggested => "suggested",
        Mark::Selected => "selected",
        Mark::Removed => "removed",
        Mark::Kept => "kept",
    };
    let [left, top, right, bottom] = area.fractions();
    let margin = page.width.min(page.height) / 400.0;
    let length = |fraction: f32, whole: f32, more: f32| (fraction * whole + more).to_string();
    html! {
        <rect {class} x={length(left, page.width, -margin)} y={length(top, page.height, -margin)}
            width={length(right - left, page.width, 2.0 * margin)} height={length(bottom - top, page.height, 2.0 * margin)} />
    }
}

/// A text file has no picture, so its words are set where they stand.
fn typed(page: &Page) -> Html {
    html! {
        for word in &page.words {
            <text x={percent(word.area.left)} y={percent(word.area.top.midpoint(word.area.bottom))}
                font-size={(f32::from(word.area.height()) / f32::from(Area::FULL) * page.height / LINE_HEIGHT).to_string()}
                textLength={(f32::from(word.area.width()) / f32::from(Area::FULL) * page.width).to_string()} lengthAdjust="spacingAndGlyphs">
                {page.text_of(word)}
            </text>
        }
    }
}
