//! Searching, filtering and paging the list of cases.

use std::{cell::RefCell, collections::BTreeSet};

use attest::request::CaseId;
use casework::summary::{Circumstances, Search, Summary, View};
use ui::TextField;
use yew::prelude::*;

use crate::{caseload, state::use_masked};

/// How many cases are shown at first, and how many more each time.
pub(super) const PAGE: u32 = 25;
const ALL: u32 = u32::MAX;

thread_local! {
    /// The filters as they were left, for coming back from a case. No typed text is kept here, since
    /// this outlasts locking.
    static LAST_VIEW: RefCell<View> = RefCell::default();
}

/// The cases that a supervisor has ticked, while they are choosing cases to reassign.
pub(super) type Ticked = UseStateHandle<Option<BTreeSet<CaseId>>>;

/// What the user has asked the list to show.
pub(super) struct Controls {
    typed: UseStateHandle<String>,
    pub shown: UseStateHandle<u32>,
    view: View,
    pub set_view: Callback<View>,
    has_filters_open: UseStateHandle<bool>,
    pub ticked: Ticked,
    masked: bool,
}

#[hook]
pub(super) fn use_controls() -> Controls {
    let (masked, view) = (use_masked(), use_state(|| LAST_VIEW.with_borrow(View::clone)));
    let has_filters_open = use_state(|| *view != View::default());
    let set_view = Callback::from({
        let (view, has_filters_open) = (view.setter(), has_filters_open.setter());
        move |new: View| {
            LAST_VIEW.with_borrow_mut(|last| {
                last.clone_from(&new);
                last.noted.clear();
            });
            view.set(new);
            has_filters_open.set(true);
        }
    });
    Controls {
        typed: use_state(String::new),
        shown: use_state(|| PAGE),
        view: if masked { (*view).clone().masked() } else { (*view).clone() },
        set_view,
        has_filters_open,
        ticked: use_state(|| None),
        masked,
    }
}

impl Controls {
    fn is_searching(&self) -> bool {
        !self.typed.trim().is_empty()
    }

    pub(super) fn is_narrowed(&self) -> bool {
        self.is_searching() || self.view != View::default()
    }

    /// One more than is shown tells whether there are more.
    pub(super) fn cases_to_read(&self) -> u32 {
        if self.is_narrowed() || self.ticked.is_some() { ALL } else { *self.shown + 1 }
    }

    pub(super) fn find<'a>(&self, cases: &'a [Summary], now: Circumstances) -> Vec<&'a Summary> {
        let search = self.is_searching().then(|| Search::new(&self.typed));
        let finds = if self.masked { Search::finds_by_number } else { Search::finds };
        let is_found = |case: &&Summary| search.as_ref().is_none_or(|search| finds(search, case));
        self.view.apply(cases.iter().filter(is_found), now)
    }

    pub(super) fn draw(&self, can_reassign: bool) -> Html {
        let hint = if self.masked {
            "A case number. Reveal names to search by anything else."
        } else {
            "A name, a birth date, an address, a phone number, an email or a case number."
        };
        let (typing, is_open) = (self.typed.setter(), *self.has_filters_open);
        let toggle_filters = {
            let has_filters_open = self.has_filters_open.setter();
            move |_| has_filters_open.set(!is_open)
        };
        let clear = self.set_view.reform(|_| {
            ui::focus("#filter-and-sort");
            View::default()
        });
        let toggle_ticking = {
            let ticked = self.ticked.clone();
            move |_| ticked.set(ticked.is_none().then(BTreeSet::new))
        };
        html! {
            <>
                <TextField label="Search" kind="search" {hint}
                    value={(*self.typed).clone()} oninput={move |text| typing.set(text)} />
                <div class="actions">
                    <button id="filter-and-sort" class="small" aria-expanded={is_open.to_string()} onclick={toggle_filters}>{"Filter and sort"}</button>
                    if self.view != View::default() { <button class="small" onclick={clear}>{"Clear the filters"}</button> }
                    if can_reassign {
                        <button class="small" aria-expanded={self.ticked.is_some().to_string()} onclick={toggle_ticking}>{"Reassign cases"}</button>
                    }
                </div>
                if is_open { {caseload::filters(self.view.clone(), self.set_view.clone())} }
            </>
        }
    }
}
