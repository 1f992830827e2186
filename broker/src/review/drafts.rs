//! What is typed into the review's forms. It lasts while the case is open, so that a colleague's
//! act or a look at a document loses none of it.

use std::collections::BTreeMap;

use attest::encoding::Hash;
use review::Conclusion;
use ui::{Watched, use_watched};
use yew::prelude::*;

use crate::state::{CaseFeature, OpenCase};

/// One of the forms. A proposal's go by its id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Purpose {
    Opening,
    Proposal,
    Amendment(Hash),
    Vote(Hash),
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Typed {
    pub conclusion: Conclusion,
    /// A question, a summary or a reason.
    pub note: String,
}

#[derive(Default)]
struct Drafts(Watched<BTreeMap<Purpose, Typed>>);

impl CaseFeature for Drafts {}

/// One form's text.
#[derive(Clone)]
pub(super) struct Draft {
    all: Watched<BTreeMap<Purpose, Typed>>,
    purpose: Purpose,
}

#[hook]
pub(super) fn use_draft(case: &OpenCase, purpose: Purpose) -> Draft {
    let all = case.feature::<Drafts>().0.clone();
    use_watched(&all);
    Draft { all, purpose }
}

impl Draft {
    pub(super) fn is_started(&self) -> bool {
        self.all.borrow().contains_key(&self.purpose)
    }

    pub(super) fn get(&self) -> Typed {
        self.all.borrow().get(&self.purpose).cloned().unwrap_or_default()
    }

    /// A callback that puts its value into the draft.
    pub(super) fn editor<T: 'static>(&self, edit: impl Fn(&mut Typed, T) + 'static) -> Callback<T> {
        let draft = self.clone();
        Callback::from(move |value| {
            let mut all = draft.all.get();
            edit(all.entry(draft.purpose).or_default(), value);
            draft.all.set(all);
        })
    }

    pub(super) fn discard(&self) {
        let mut all = self.all.get();
        all.remove(&self.purpose);
        self.all.set(all);
    }
}
