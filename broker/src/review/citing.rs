//! Choosing the pages and answers that a proposal cites.

use casework::documents::Document;
use review::{Citation, Evidence};
use ui::Checkbox;
use yew::prelude::*;

use super::drafts::Draft;
use crate::state::OpenCase;

/// A longer document's pages are folded away.
const MOST_PAGES_SHOWN: usize = 3;

pub(super) fn choices(case: &OpenCase, draft: &Draft, error: Option<AttrValue>) -> Html {
    let (findings, locker) = (case.findings(), case.locker());
    let evidence = Evidence::new(&findings, &locker);
    let chosen = draft.get().conclusion.cites;
    let choice = |citation: Citation| {
        let problem = evidence.standing(&citation).problem().map(|it| format!(" ({it})"));
        let label = evidence.describe(&citation) + &problem.unwrap_or_default();
        let checked = chosen.contains(&citation);
        let onchange = draft.editor(move |typed, is_cited: bool| {
            typed.conclusion.cites.retain(|other| *other != citation);
            typed.conclusion.cites.extend(is_cited.then(|| citation.clone()));
        });
        html!(<Checkbox {label} {checked} {onchange} />)
    };
    let pages = |document: &Document| {
        let places = (1..=document.pages).filter_map(|page| document.place(page));
        let pages: Html = places.map(Citation::Page).map(choice).collect();
        if document.pages <= MOST_PAGES_SHOWN {
            return pages;
        }
        html!(<details><summary>{format!("Pages of {}", document.title())}</summary>{pages}</details>)
    };
    let answers = evidence.answers();
    let is_offered = |citation: &Citation| match citation {
        Citation::Page(place) => locker.document(place.document).is_some(),
        answer => answers.contains(answer),
    };
    let gone: Vec<_> = chosen.iter().filter(|it| !is_offered(it)).cloned().collect();
    html! {
        <fieldset class={classes!("field", error.is_some().then_some("invalid"))}>
            <legend>{"Evidence to cite"}</legend>
            if let Some(error) = error { <p class="error" role="alert">{error}</p> }
            if locker.documents.is_empty() && answers.is_empty() {
                <p class="hint">{"The case has no document and no agency's answer to cite."}</p>
            }
            <div>{for locker.documents.iter().map(pages)}</div>
            <div>{for answers.iter().cloned().chain(gone).map(choice)}</div>
        </fieldset>
    }
}
