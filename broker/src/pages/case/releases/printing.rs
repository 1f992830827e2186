//! Which paper there is for each agency, and which of them go to the printer.

use std::rc::Rc;

use casework::paperless::Milestone;
use screening::findings::ReleaseState;
use yew::prelude::*;

use super::support::Support;
use crate::{
    lazy::lazy_view,
    papers::{ReleaseForm, SignedCopy, WithdrawalNotice},
    state::OpenCase,
};

/// The paper that there is to print for one agency.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paper {
    Form,
    /// The household's copy of a form that it signed on screen.
    Copy,
    Notice,
}

impl Paper {
    pub(super) fn of(case: &OpenCase, agency: &str, support: Support) -> Option<Self> {
        let state = case.findings().release(agency);
        case.writer().paperless(|paperless| match support {
            _ if state == ReleaseState::WithdrawnHere => {
                paperless.reached(agency, Milestone::Withdrawn).is_none().then_some(Self::Notice)
            }
            _ if has_ended(state) => None,
            _ if paperless.signed(agency).is_some() => Some(Self::Copy),
            Support::Yes | Support::Unreachable => Some(Self::Form),
            Support::Checking | Support::No => None,
        })
    }

    pub(super) fn print_label(self) -> &'static str {
        match self {
            Self::Form => "Print this form",
            Self::Copy => "Print this copy",
            Self::Notice => "Print the notice",
        }
    }
}

/// Which papers go to the printer.
#[derive(Clone, PartialEq)]
pub(super) enum Printing {
    /// Those that await a signature or an answer, or all if none does.
    Forms,
    Copies,
    Only(String),
}

lazy_view!(pub(super) fn drawn(paper: Paper, case: Rc<OpenCase>, agency: String) in paperwork {
    match paper {
        Paper::Form => html!(<ReleaseForm {case} {agency} />),
        Paper::Copy => html!(<SignedCopy {case} {agency} />),
        Paper::Notice => html!(<WithdrawalNotice {case} {agency} />),
    }
});

lazy_view!(
    /// Loads the papers' code, and then calls `onload`. A withdrawal does not wait for this.
    pub(super) fn load_papers(onload: Callback<()>) in paperwork {
        onload.emit(());
        Html::default()
    }
);

pub(super) fn has_ended(state: ReleaseState) -> bool {
    use ReleaseState::{Expired, NotRequested, Withdrawn, WithdrawnHere};
    matches!(state, NotRequested | Expired | Withdrawn | WithdrawnHere)
}
