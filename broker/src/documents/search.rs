//! The caseworker's own search, which has every word and is not in the ledger.

use std::rc::Rc;

use casework::documents::{Document, Locker};
use locker::{Match, selection::text_of};
use ui::TextField;
use yew::prelude::*;

use super::{
    readings::{self, Loaded},
    spot::Spot,
};
use crate::state::OpenCase;

const MOST_LISTED: usize = 30;
/// On each side of a match.
const WORDS_OF_CONTEXT: usize = 5;

pub(super) fn search(
    case: &OpenCase,
    locker: &Locker,
    query: &str,
    oninput: Callback<String>,
) -> Html {
    let mut total = 0;
    let mut listed = Vec::new();
    for document in locker.documents.iter().filter(|_| !query.trim().is_empty()) {
        let Some(Ok(loaded)) = readings::loaded(case, document) else { continue };
        let matches = loaded.searchable().find(query);
        total += matches.len();
        let room = MOST_LISTED - listed.len();
        listed.extend(matches.iter().take(room).map(|it| found(case, document, &loaded, it)));
    }
    let summary = match total {
        _ if query.trim().is_empty() => String::new(),
        0 => "No matches.".to_owned(),
        1 => "1 match.".to_owned(),
        2..=MOST_LISTED => format!("{total} matches."),
        _ => format!("{total} matches. The first {MOST_LISTED} are listed."),
    };
    html! {
        <div role="search" aria-label="Documents">
            <TextField label="Search the documents" kind="search" value={query.to_owned()} {oninput} />
            <p class="hint" role="status">{summary}</p>
            if !listed.is_empty() { <ul class="plain matches" aria-label="Matches">{listed}</ul> }
        </div>
    }
}

fn found(case: &OpenCase, document: &Document, loaded: &Rc<Loaded>, found: &Match) -> Html {
    let Some(page) = loaded.reading.page(found.page) else { return Html::default() };
    let (start, end) = (found.words.start, found.words.end);
    let top = page.words.get(start).map(|word| word.area.top);
    html! {
        <li>
            <a href={Spot { document: document.number, page: found.page, top }.href(case)}>
                {format!("{}, page {}", document.title(), found.page)}
            </a>
            {" "}
            <bdi class="hint">
                {text_of(page, start.saturating_sub(WORDS_OF_CONTEXT)..start)}{" "}
                <mark>{text_of(page, start..end)}</mark>
                {" "}{text_of(page, end..end + WORDS_OF_CONTEXT)}
            </bdi>
        </li>
    }
}
