//! One document, a page at a time, with the forms that make evidence of it.

use std::rc::Rc;

use attest::text::counted;
use casework::{
    documents::{Document, Kind},
    place::{Passage, Place},
};
use locker::selection;
use pagetext::{Area, Page, Pictures};
use screening::ledger::Actor;
use ui::{Notice, Select, Tone, route};
use yew::prelude::*;

use super::{
    evidence::{EvidenceForm, cited_on},
    pay::{PayStub, read_from},
    readings::Loaded,
    sheet::{Mark, Original, Sheet},
    spot::Spot,
};
use crate::state::{OpenCase, use_case};

#[derive(Properties, PartialEq)]
pub(super) struct ViewerProps {
    pub case: Rc<OpenCase>,
    pub document: Document,
    pub loaded: Rc<Loaded>,
    pub spot: Spot,
    /// The caseworker's search, whose matches are marked.
    pub query: String,
}

#[component]
pub(super) fn Viewer(ViewerProps { case, document, loaded, spot, query }: &ViewerProps) -> Html {
    use_case(case);
    let place = Place::new(document.file, spot.page);
    let (chosen, heading) = (use_state(|| None::<Passage>), use_node_ref());
    let suggestion = use_memo((loaded.clone(), spot.page), |(loaded, number)| {
        loaded.reading.page(*number).and_then(paystub::read)
    });
    // The link that had the focus is gone.
    use_effect_with(heading.clone(), |heading| {
        let is_lost = web::document().active_element().is_none_or(|it| it.tag_name() == "BODY");
        let options = web_sys::FocusOptions::new();
        options.set_prevent_scroll(true);
        heading
            .cast::<web_sys::HtmlElement>()
            .filter(|_| is_lost)
            .map(|it| it.focus_with_options(&options));
    });
    let Some(page) = loaded.reading.page(spot.page) else { return Html::default() };
    let selected = (*chosen).clone().filter(|passage| passage.place == place);
    let suggestion = (*suggestion).clone().filter(|_| case.book.guidance().income.is_some());
    let suggested = suggestion.as_ref().map(|it| read_from(place, page, it));

    let mut marks = marks(case, loaded, place, query);
    let mut mark = |mark, passage: Option<&Passage>| {
        marks.extend(passage.iter().flat_map(|it| &it.areas).map(|&area| (mark, area)));
    };
    mark(Mark::Suggested, suggested.as_ref());
    mark(Mark::Selected, selected.as_ref());
    let onselect = {
        let chosen = chosen.setter();
        Callback::from(move |passage| chosen.set(passage))
    };
    let onpoint = onselect.reform({
        let loaded = loaded.clone();
        move |area| selection::pointed_at(place, loaded.reading.page(place.page)?, area)
    });
    let original =
        Some(Original { case: case.clone(), document: *document, loaded: loaded.clone() });
    html! {
        <section class="card" aria-labelledby="viewer">
            <div class="spread">
                <h2 id="viewer" ref={heading} tabindex="-1">{document.title()}{" "}<bdi class="hint">{&loaded.reading.name}</bdi></h2>
                {pager(case, document, spot.page)}
            </div>
            {warnings(page)}
            <div class="viewer">
                <Sheet page={Rc::new(page.clone())} {original} number={spot.page} {marks} top={spot.top} {onpoint} />
                <div class="no-print">
                    <div key={spot.page}>
                        if let Some((suggestion, passage)) = suggestion.zip(suggested) {
                            <PayStub case={case.clone()} {suggestion} {passage} />
                        }
                        <EvidenceForm case={case.clone()} loaded={loaded.clone()} {place} {selected} {onselect} />
                        {cited_on(case, place)}
                    </div>
                    {kind(case, *document)}
                </div>
            </div>
        </section>
    }
}

/// The search's matches on this page, and what it is evidence for.
fn marks(case: &OpenCase, loaded: &Loaded, place: Place, query: &str) -> Vec<(Mark, Area)> {
    let mut marks = Vec::new();
    if let Some(page) = loaded.reading.page(place.page).filter(|_| !query.trim().is_empty()) {
        let matches =
            loaded.searchable().find(query).into_iter().filter(|it| it.page == place.page);
        let areas = matches.flat_map(|found| Passage::of_words(place, page, found.words).areas);
        marks.extend(areas.map(|area| (Mark::Match, area)));
    }
    let locker = case.locker();
    let answers = locker.evidence.iter().chain(&locker.proposals).map(|cited| &cited.passage);
    let cited = answers.chain(locker.pay_evidence.iter().map(|cited| &cited.passage));
    let areas = cited.filter(|passage| passage.place == place).flat_map(|passage| &passage.areas);
    marks.extend(areas.map(|&area| (Mark::Evidence, area)));
    marks
}

fn pager(case: &Rc<OpenCase>, document: &Document, page: usize) -> Html {
    if document.pages == 1 {
        return Html::default();
    }
    let go = Callback::from({
        let (case, number) = (case.clone(), document.number);
        move |page| route::replace(&Spot::page(number, page).route(&case))
    });
    let options: Vec<AttrValue> =
        (1..=document.pages).map(|it| format!("{it} of {}", document.pages).into()).collect();
    let (previous, next) = ((page - 1).max(1), (page + 1).min(document.pages));
    html! {
        <div class="actions pager">
            <button onclick={go.reform(move |_| previous)} aria-disabled={(previous == page).to_string()}>{"Previous page"}</button>
            <Select label="Page" {options} chosen={page - 1} onchange={go.reform(|index| index + 1)} />
            <button onclick={go.reform(move |_| next)} aria-disabled={(next == page).to_string()}>{"Next page"}</button>
        </div>
    }
}

fn warnings(page: &Page) -> Html {
    html! {
        <>
            if page.pictures == Pictures::Unread {
                <Notice tone={Tone::Warning}>{"This page has a picture that has not been read, so search cannot find its words. You can still cite it."}</Notice>
            } else if page.pictures == Pictures::Recognised {
                <p class="hint">{"This page was read from a picture. Check each figure against it."}</p>
            }
            if page.covered_words > 0 {
                <Notice tone={Tone::Warning}>
                    {format!("Someone drew a box over {} on this page, but left the text in the file. It is not searched, shown or released here. Anyone with the file itself could recover it.", counted(page.covered_words as usize, "word"))}
                </Notice>
            }
        </>
    }
}

fn kind(case: &Rc<OpenCase>, document: Document) -> Html {
    let options: Vec<_> = Kind::ALL.iter().map(|kind| AttrValue::Static(kind.label())).collect();
    let chosen = Kind::ALL.iter().position(|kind| *kind == document.kind);
    let case = case.clone();
    let onchange = move |index: usize| {
        let (case, fields) = (case.clone(), document.with_kind(Kind::ALL[index]));
        web::spawn(async move {
            case.report(case.writer().set_fields(Actor::Caseworker, fields).await);
        });
    };
    html!(<Select label="Kind of document" hint="An assistant is told this." {options} {chosen} {onchange} />)
}
