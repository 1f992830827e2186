//! Marking more of a page: a line, a dragged area, or a box whose edges are typed.

use std::rc::Rc;

use casework::place::{Passage, Place};
use packet::Draft;
use pagetext::{Area, Page};
use ui::TextField;
use yew::prelude::*;

use super::state::Edit;
use crate::documents::line_choice;

const EDGES: [&str; 4] = ["From the left", "From the top", "Width", "Height"];

#[derive(Properties, PartialEq)]
pub(super) struct SelectingProps {
    pub page: Rc<Page>,
    pub place: Place,
    /// The cover and the brief take none, since their text can shift.
    pub takes_boxes: bool,
    pub selected: Option<Passage>,
    pub onselect: Callback<Option<Passage>>,
    pub onedit: Callback<Edit>,
}

#[component]
pub(super) fn Selecting(props: &SelectingProps) -> Html {
    let SelectingProps { page, place, takes_boxes, selected, onselect, onedit } = props;
    let edges = use_state(|| ["40", "45", "20", "10"].map(String::from));
    let quote = selected.as_ref().map(|it| it.quote(page)).unwrap_or_default();
    let (term, areas) = (quote.clone(), selected.iter().flat_map(|it| it.areas.clone()));
    let boxes: Vec<_> = areas.map(|area| (Draft::page_name(*place), area)).collect();
    let marking = |edit: Rc<dyn Fn(&mut Draft)>| {
        let (onedit, onselect) = (onedit.clone(), onselect.clone());
        move |_: MouseEvent| {
            let edit = edit.clone();
            onedit.emit(Box::new(move |draft| edit(draft)));
            onselect.emit(None);
        }
    };
    let remove_text = marking(Rc::new(move |draft| _ = draft.choices.add_term(&term)));
    let black_out = marking(Rc::new(move |draft| draft.choices.boxes.extend(boxes.clone())));

    let place = *place;
    let select_typed =
        onselect.reform(move |typed: [String; 4]| Some(Passage::new(place, vec![area(&typed)?])));
    let edge = |(index, label): (usize, &'static str)| {
        let (all, select_typed) = (edges.clone(), select_typed.clone());
        let oninput = move |text| {
            let mut typed = (*all).clone();
            typed[index] = text;
            select_typed.emit(typed.clone());
            all.set(typed);
        };
        html!(<TextField {label} kind="number" value={edges[index].clone()} {oninput} />)
    };
    let typed = (*edges).clone();
    html! {
        <section aria-labelledby="selecting">
            <h3 id="selecting">{"Mark something else"}</h3>
            {line_choice(page, place, "Nothing selected", selected.as_ref(), onselect)}
            if !quote.is_empty() { <blockquote aria-label="Selected passage" dir="auto">{&quote}</blockquote> }
            if *takes_boxes {
                <details>
                    <summary onclick={select_typed.reform(move |_| typed.clone())}>{"Place a box without a pointer"}</summary>
                    <p class="hint">{"In percent of the page. The arrow keys change a number."}</p>
                    <div class="edges">{for EDGES.into_iter().enumerate().map(edge)}</div>
                </details>
            }
            // They stay in place while they do nothing, so that the keyboard's focus is not lost.
            <div class="actions">
                if *takes_boxes {
                    <button onclick={black_out} aria-disabled={selected.is_none().to_string()}>{"Black out this place"}</button>
                }
                <button onclick={remove_text} aria-disabled={quote.is_empty().to_string()}>{"Remove this text everywhere"}</button>
            </div>
        </section>
    }
}

/// The area with these [`EDGES`], if they are numbers and leave it some size.
fn area(typed: &[String; 4]) -> Option<Area> {
    let [left, top, width, height] =
        typed.each_ref().map(|text| Some(f32::from(text.parse::<u8>().ok()?) / 100.0));
    let area = Area::from_fractions([left?, top?, left? + width?, top? + height?]);
    (area.share_of_page() > 0.0).then_some(area)
}
