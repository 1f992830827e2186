//! A case's Review page, and its conclusions beside the results.

mod acting;
mod card;
mod citing;
mod composing;
mod conclusions;
mod drafts;
mod page;
mod ratifying;
mod voting;
mod words;

use std::rc::Rc;

use yew::prelude::*;

use crate::{lazy::lazy_view, state::OpenCase};

lazy_view!(pub(crate) fn page(case: Rc<OpenCase>) in records { html!(<page::ReviewPage {case} />) });

/// What the office has concluded. A case with no review downloads nothing for it.
pub(crate) fn conclusions(case: &Rc<OpenCase>) -> Html {
    html!(if review::has_acts(&case.writer().history()) {
        { concluded(case.clone()) }
    })
}

lazy_view!(fn concluded(case: Rc<OpenCase>) in records { html!(<conclusions::Conclusions {case} />) });
