//! Whether an assistant has access to the open case.

use std::rc::Rc;

use casework::history::Occurrence;
use screening::ledger::Actor;
use ui::{Watched, use_watched};
use yew::prelude::*;

use super::Access;
use crate::state::{CaseFeature, Masking, OpenCase};

#[derive(Default)]
struct AssistantState {
    /// It also signals each change to the tools, their activity and the waiting proposal.
    access: Watched<Option<Rc<Access>>>,
}

impl CaseFeature for AssistantState {
    fn close(&self) {
        if let Some(access) = self.access.replace(None) {
            access.end();
        }
    }
}

pub(super) fn access(case: &OpenCase) -> Option<Rc<Access>> {
    case.feature::<AssistantState>().access.get()
}

/// The names of the tools that the case offers an assistant now.
pub(crate) fn tool_names(case: &OpenCase) -> Vec<String> {
    let Some(access) = access(case) else { return Vec::new() };
    access.surface.facades().iter().map(|facade| facade.name.clone()).collect()
}

/// The case's assistant access. The component is drawn again when anything about it changes.
#[hook]
pub(super) fn use_access(case: &OpenCase) -> Option<Rc<Access>> {
    use_watched(&case.feature::<AssistantState>().access)
}

/// Switches access on. Names are hidden first.
pub(crate) fn give_access(case: &Rc<OpenCase>) {
    let state = case.feature::<AssistantState>();
    state.close();
    case.masking.set(Masking::Hidden);
    case.record(Actor::Caseworker, Occurrence::AccessGiven);
    let signal = state.access.clone();
    let access = Access::begin(case, move || signal.notify());
    state.access.replace(Some(access));
}

pub(crate) fn end_access(case: &Rc<OpenCase>) {
    if access(case).is_some() {
        case.feature::<AssistantState>().close();
        case.masking.set(Masking::NotNeeded);
        case.record(Actor::Caseworker, Occurrence::AccessEnded);
    }
}
