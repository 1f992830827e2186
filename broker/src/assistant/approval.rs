//! The dialog in which the caseworker decides on an assistant's `request_release`.

use std::{cell::Cell, rc::Rc};

use attest::text::Language::En;
use facades::{Proposal, Verdict};
use ui::{Dialog, later::Later, use_task};
use yew::prelude::*;

use crate::{
    bench::{OpenCase, use_bench},
    later::Part,
};

const PATIENCE_MS: u32 = 120_000;

/// Shows on whichever page is open.
#[component]
pub(crate) fn Approval() -> Html {
    let Some(case) = use_bench().open_case() else { return Html::default() };
    let Some(proposal) = case.assistant().and_then(|access| access.surface.proposal()) else {
        return Html::default();
    };
    let key = format!("{} {}", proposal.agency, proposal.programs.join(" "));
    html!(<Later<Part> {key} part={Part::Approval(case, proposal)} />)
}

#[derive(Properties, PartialEq)]
pub(crate) struct AskProps {
    pub case: Rc<OpenCase>,
    pub proposal: Proposal,
}

fn settle(case: &OpenCase, verdict: Verdict) {
    if let Some(access) = case.assistant() {
        access.surface.settle(verdict);
    }
}

#[component]
pub(crate) fn Ask(AskProps { case, proposal }: &AskProps) -> Html {
    let task = use_task();
    use_effect_with(case.clone(), |case| {
        let (case, shown) = (case.clone(), Rc::new(Cell::new(true)));
        let still_shown = shown.clone();
        web::spawn(async move {
            web::Sleep::new(PATIENCE_MS).await;
            if still_shown.get() {
                settle(&case, Verdict::TimedOut);
            }
        });
        move || shown.set(false)
    });
    let answer = |verdict| {
        let case = case.clone();
        Callback::from(move |()| settle(&case, verdict))
    };
    let approve = {
        let (task, case, proposal) = (task.clone(), case.clone(), proposal.clone());
        move |_| {
            let (case, proposal) = (case.clone(), proposal.clone());
            task.run(async move {
                if proposal.needs_request {
                    case.request(&proposal.agency, &proposal.programs).await?;
                }
                settle(&case, Verdict::Approved);
                Ok(String::new())
            });
        }
    };
    let (book, agency) = (&case.book, &proposal.agency);
    let programs: Vec<_> = proposal
        .programs
        .iter()
        .filter_map(|name| Some(book.pack.program(name)?.title.en.as_str()))
        .collect();
    let title = book.agency_title(agency, En);
    html! {
        <Dialog title={format!("The assistant asks for a release from {title}")} onclose={answer(Verdict::Cancelled)}>
            <p>{format!("To screen for {}, it would ask for a yes or no to:", programs.join("; "))}</p>
            <ul>for question in &proposal.questions { <li>{book.wording(agency, question, En)}</li> }</ul>
            <p>{if proposal.needs_request {
                "Approving makes a new form, in place of any earlier one. Nothing is answered until the household signs it and the agency grants it."
            } else {
                "The present request already covers this, so approving makes no new form."
            }}</p>
            {task.notice()}
            <div class="actions">
                <button class="primary" onclick={approve}>{"Approve"}</button>
                <button autofocus=true onclick={answer(Verdict::Refused).reform(drop)}>{"Refuse"}</button>
            </div>
        </Dialog>
    }
}
