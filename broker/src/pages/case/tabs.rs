//! The pages of a case: what each is called and how it is drawn.

use std::rc::Rc;

use yew::prelude::*;

use super::{details, handout, history, interview, ledger, releases, results};
use crate::{
    assistant, caseload, documents, lazy::lazy_view, packets, review, route::Tab, state::OpenCase,
};

pub(super) fn title(tab: Tab) -> &'static str {
    match tab {
        Tab::Results => "Results",
        Tab::Releases => "Releases",
        Tab::Interview => "Interview",
        Tab::Documents => "Documents",
        Tab::Handout => "Handout",
        Tab::Brief => "Brief",
        Tab::Packet => "Packet",
        Tab::Review => "Review",
        Tab::FollowUp => "Follow-up",
        Tab::Ledger => "Ledger",
        Tab::History => "History",
        Tab::Assistant => "Assistant",
        Tab::Details => "Details",
    }
}

pub(super) fn page(tab: Tab, case: Rc<OpenCase>) -> Html {
    match tab {
        Tab::Results => html!(<results::Results {case} />),
        Tab::Releases => html!(<releases::Releases {case} />),
        Tab::Interview => interview_page(case),
        Tab::Documents => documents_page(case),
        Tab::Handout => handout::page(case),
        Tab::Brief => documents::brief(case),
        Tab::Packet => packets::page(case),
        Tab::Review => review::page(case),
        Tab::FollowUp => caseload::follow_up(case),
        Tab::Ledger => ledger::page(case),
        Tab::History => history::page(case),
        Tab::Assistant => assistant::page(case),
        Tab::Details => details::page(case),
    }
}

lazy_view!(fn interview_page(case: Rc<OpenCase>) in paperwork { html!(<interview::Interview {case} />) });

lazy_view!(fn documents_page(case: Rc<OpenCase>) in documents {
    let open = case.clone();
    let ondelete = move |file| packets::forget_document(open.clone(), file);
    html!(<documents::DocumentsPage {case} {ondelete} />)
});
