//! One page of the packet at a time, with its marks to keep or remove.

use std::rc::Rc;

use attest::{encoding::Hash, text::counted};
use casework::place::{Passage, Place};
use locker::selection;
use packet::{Basis, Contents, Draft, FRONT};
use pagetext::Area;
use redaction::{
    detect::Kind,
    marks::{Mark, MarkedPage},
};
use ui::{Checkbox, Notice, Select, Tone};
use yew::prelude::*;

use super::{page::Shown, selecting::Selecting, state::Edit};
use crate::{
    documents::{
        readings,
        sheet::{self, Original, Sheet},
    },
    state::OpenCase,
};

#[derive(Properties, PartialEq)]
pub(super) struct MarkingProps {
    pub case: Rc<OpenCase>,
    pub basis: Rc<Basis>,
    pub shown: Shown,
    /// Its index, which may be past the end once a document is left out.
    pub page: usize,
    pub onturn: Callback<usize>,
    pub onedit: Callback<Edit>,
}

#[component]
pub(super) fn Marking(props: &MarkingProps) -> Html {
    let MarkingProps { case, basis, shown: Shown(contents), onturn, onedit, .. } = props;
    let chosen = use_state(|| None::<Passage>);
    let index = props.page.min(contents.pages.len() - 1);
    let (marked, source) = (&contents.pages[index], contents.source(index));
    let page = Rc::new(marked.page().clone());
    let place = source.map_or(Place::new(Hash::of(FRONT), index + 1), |(_, place)| place);
    let original = source.and_then(|(document, _)| {
        let loaded = readings::loaded(case, document)?.ok()?;
        Some(Original { case: case.clone(), document: *document, loaded })
    });

    let selected = (*chosen).clone().filter(|it| it.place == place);
    let mut marks = outlines(marked, place);
    marks.extend(
        selected.iter().flat_map(|it| &it.areas).map(|&area| (sheet::Mark::Selected, area)),
    );
    let choose = chosen.setter();
    let onselect = Callback::from(move |passage| choose.set(passage));
    let onpoint = onselect.reform({
        let page = page.clone();
        move |area| {
            // A signature may cross a few words, and its box must be the whole of what was dragged.
            let words = selection::pointed_at(place, &page, area);
            if selection::is_click(area) { words } else { Some(Passage::new(place, vec![area])) }
        }
    });
    html! {
        <section class="card" aria-labelledby="marking">
            <div class="spread">
                <h2 id="marking" tabindex="-1">{"2. Check each page"}</h2>
                {pager(contents, index, onturn)}
            </div>
            <p class="hint">{"What is shaded will be removed, and what has a dashed line is kept. The detector misses things, and knows no signature, face or barcode."}</p>
            {warnings(marked, place, &basis.draft, onedit)}
            <div class="viewer">
                <div><Sheet key={place.document.to_string()} page={page.clone()} {original} number={place.page} {marks} top={None} {onpoint} /></div>
                <div>
                    <section aria-labelledby="marks">
                        <h3 id="marks">{"Remove from this page"}</h3>
                        if marked.marks.is_empty() && marked.boxes.is_empty() { <p class="hint">{"Nothing is marked."}</p> }
                        <ul class="plain marks">
                            {for marked.marks.iter().map(|mark| choice(mark, &basis.draft, onedit))}
                            {for marked.boxes.iter().zip(1..).map(|(area, number)| drawn_box(place, *area, number, onedit))}
                        </ul>
                    </section>
                    <Selecting key={Draft::page_name(place)} {page} {place} takes_boxes={source.is_some()} {selected} {onselect} onedit={onedit.clone()} />
                </div>
            </div>
        </section>
    }
}

/// Such as "Document 2 (pay stub), page 1".
pub(super) fn page_title(contents: &Contents, index: usize) -> String {
    match contents.source(index) {
        Some((document, place)) => format!("{}, page {}", document.title(), place.page),
        None if index == 0 => "The cover".into(),
        None => format!(
            "The {}, page {index}",
            if contents.basis.draft.with_brief { "brief" } else { "cover" }
        ),
    }
}

/// Such as "Rosa Quintero (person)".
fn mark_label(mark: &Mark) -> String {
    format!("{} ({})", mark.text, mark.kind().map_or("your text", Kind::name).replace('_', " "))
}

fn outlines(marked: &MarkedPage, place: Place) -> Vec<(sheet::Mark, Area)> {
    let page = marked.page();
    let removed = (0..page.words.len()).filter(|&word| marked.removes_word(word));
    let kept = marked.marks.iter().flat_map(|mark| mark.words.clone());
    let kept = kept.filter(|&word| !marked.removes_word(word));
    let removed =
        Passage::of_words(place, page, removed).areas.into_iter().chain(marked.boxes.clone());
    let kept = Passage::of_words(place, page, kept).areas.into_iter();
    removed
        .map(|it| (sheet::Mark::Removed, it))
        .chain(kept.map(|it| (sheet::Mark::Kept, it)))
        .collect()
}

fn pager(contents: &Contents, index: usize, onturn: &Callback<usize>) -> Html {
    let count = contents.pages.len();
    let option =
        |index| format!("{} of {count}: {}", index + 1, page_title(contents, index)).into();
    let options: Vec<AttrValue> = (0..count).map(option).collect();
    let (previous, next) = (index.saturating_sub(1), (index + 1).min(count - 1));
    html! {
        <div class="actions pager">
            <button onclick={onturn.reform(move |_| previous)} aria-disabled={(previous == index).to_string()}>{"Previous page"}</button>
            <Select label="Page" {options} chosen={index} onchange={onturn.clone()} />
            <button onclick={onturn.reform(move |_| next)} aria-disabled={(next == index).to_string()}>{"Next page"}</button>
        </div>
    }
}

fn warnings(marked: &MarkedPage, place: Place, draft: &Draft, onedit: &Callback<Edit>) -> Html {
    let onchange = onedit.reform(move |has_looked| -> Edit {
        Box::new(move |draft| {
            draft.looked_at.retain(|it| *it != place);
            draft.looked_at.extend(Some(place).filter(|_| has_looked));
        })
    });
    let covered = marked.page().covered_words as usize;
    html! {
        <>
            if marked.has_unread_picture() {
                <Notice tone={Tone::Warning} title="This page needs your own look">
                    <p>{"It has a picture that OCR has not read, so nothing in the picture is marked. Draw a box over whatever must go."}</p>
                    <Checkbox label="I have looked at this page" checked={draft.looked_at.contains(&place)} {onchange} />
                </Notice>
            }
            if covered > 0 {
                <Notice tone={Tone::Warning}>
                    {format!("The original still holds {} under an earlier black box. The packet leaves that text out. Do not send the original.", counted(covered, "word"))}
                </Notice>
            }
        </>
    }
}

fn choice(mark: &Mark, draft: &Draft, onedit: &Callback<Edit>) -> Html {
    let meant = mark.clone();
    let onchange = onedit.reform(move |is_removed| -> Edit {
        let mark = meant.clone();
        Box::new(move |draft| draft.choices.set_mark(&mark, is_removed))
    });
    html!(<li><Checkbox label={mark_label(mark)} checked={draft.choices.removes(mark)} {onchange} /></li>)
}

fn drawn_box(place: Place, area: Area, number: usize, onedit: &Callback<Edit>) -> Html {
    let onclick = onedit.reform(move |_: MouseEvent| -> Edit {
        let drawn = (Draft::page_name(place), area);
        Box::new(move |draft| draft.choices.boxes.retain(|it| *it != drawn))
    });
    let label = format!("Undo box {number}, {}% down the page", area.top / 100);
    html!(<li><button class="small" {onclick}>{label}</button></li>)
}
