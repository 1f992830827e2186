//! The dialog in which the caseworker decides on an assistant's `request_release`.

use std::{cell::Cell, rc::Rc};

use attest::text::{Language::En, counted};
use facades::{Proposal, Verdict};
use screening::{findings::ReleaseState, screener::EditError};
use ui::{Notice, Tone, UnpromptedDialog, use_task};
use yew::prelude::*;

use super::state::{access, use_access};
use crate::{
    labels::{date_of, in_pack_words},
    lazy::lazy_view,
    state::{CaseProps, OpenCase, use_case},
};

const PATIENCE_MS: u32 = 120_000;

/// Shows on whichever page is open.
#[component]
pub(crate) fn Approval(CaseProps { case }: &CaseProps) -> Html {
    let proposal = use_access(case).and_then(|access| access.surface.proposal());
    proposal.map(|proposal| dialog(case.clone(), proposal)).unwrap_or_default()
}

lazy_view!(fn dialog(case: Rc<OpenCase>, proposal: Proposal) in assistant {
    let key = format!("{} {}", proposal.agency, proposal.programs.join(" "));
    html!(<Ask {key} {case} {proposal} />)
});

#[derive(Properties, PartialEq)]
struct AskProps {
    case: Rc<OpenCase>,
    proposal: Proposal,
}

fn settle(case: &OpenCase, verdict: Verdict) {
    if let Some(access) = access(case) {
        access.surface.settle(verdict);
    }
}

#[component]
fn Ask(AskProps { case, proposal }: &AskProps) -> Html {
    // A release can change while the dialog is open, and the dialog must say what is true now.
    use_case(case);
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
    let onapprove = task.callback(
        &(case.clone(), proposal.clone()),
        async |(case, proposal), _: MouseEvent| {
            approve(case, proposal).await?;
            Ok(String::new())
        },
    );
    let (book, agency) = (&case.book, &proposal.agency);
    let title = book.agency_title(agency, En);
    let unchosen = proposal.unchosen(&case.findings());
    let replaced = proposal.replaces(&case.findings());
    html! {
        <UnpromptedDialog title={format!("The assistant asks for a release from {title}")} onclose={answer(Verdict::Cancelled)}>
            if !unchosen.is_empty() {
                <Notice tone={Tone::Warning} title={in_pack_words("This goes beyond what the household chose")}>
                    <p>{in_pack_words(&format!("The household did not choose {}. Approving adds that to the case, and lets the assistant screen for it. Ask the household first.", titles(case, &unchosen)))}</p>
                </Notice>
            }
            {for replaced.map(|state| replacement(state, title))}
            <p>{format!("To screen for {}, it would ask for a yes or no to:", titles(case, &proposal.programs))}</p>
            <ul>for question in &proposal.questions { <li>{book.wording(agency, question, En)}</li> }</ul>
            <p>{duration(case, proposal)}</p>
            {task.notice()}
            <div class="actions">
                <button class="primary" onclick={onapprove}>{"Approve"}</button>
                <button onclick={answer(Verdict::Refused).reform(drop)}>{"Refuse"}</button>
            </div>
        </UnpromptedDialog>
    }
}

async fn approve(case: &Rc<OpenCase>, proposal: &Proposal) -> Result<(), EditError> {
    if proposal.needs_request {
        case.request(&proposal.agency, &proposal.programs).await?;
    }
    if !proposal.unchosen(&case.findings()).is_empty() {
        let added = case.screener.edit(|stored| {
            proposal.add_programs(stored, &case.book);
            Ok(())
        });
        added.await?;
    }
    // While that was being saved, the assistant may have given up and proposed something else.
    let waiting = access(case).and_then(|access| access.surface.proposal());
    if waiting.as_ref() == Some(proposal) {
        settle(case, Verdict::Approved);
    }
    Ok(())
}

fn titles(case: &OpenCase, programs: &[String]) -> String {
    let titles = programs.iter().filter_map(|name| case.book.pack.program(name));
    titles.map(|program| program.title.en.as_str()).collect::<Vec<_>>().join("; ")
}

/// What is lost when a new form takes the place of a request in this state.
fn replacement(state: ReleaseState, agency: &str) -> Html {
    let (title, text) = match state {
        ReleaseState::Granted => (
            "This replaces a granted release",
            format!("The answers that {agency} has given stop counting as soon as you approve."),
        ),
        ReleaseState::Withdrawn => (
            "This replaces a withdrawn release",
            format!(
                "The household withdrew the release at {agency}. Approve only after a change of mind."
            ),
        ),
        ReleaseState::WithdrawnHere => (
            "This replaces a withdrawn release",
            format!(
                "The household withdrew the release here. Approve only after a change of mind, and only after you have sent {agency} the withdrawal notice."
            ),
        ),
        ReleaseState::Checking | ReleaseState::Unreachable | ReleaseState::Invalid => (
            "This replaces a release that cannot be checked just now",
            format!(
                "It may be granted or withdrawn. Any answers that {agency} has given will not count again."
            ),
        ),
        ReleaseState::Awaiting => (
            "This replaces a request that is still waiting",
            format!("If {agency} grants the earlier form, that release will not count."),
        ),
        ReleaseState::Declined => {
            return html!(<p>{format!("This replaces a request that {agency} declined.")}</p>);
        }
        ReleaseState::NoRecord => {
            return html!(<p>{format!("This replaces a request for which {agency} found no record.")}</p>);
        }
        ReleaseState::Expired => return html!(<p>{"This replaces a request that has expired."}</p>),
        ReleaseState::NotRequested => return Html::default(),
    };
    html!(<Notice tone={Tone::Warning} {title}><p>{in_pack_words(&text)}</p></Notice>)
}

/// How long the form lasts that these questions would be asked under.
fn duration(case: &OpenCase, proposal: &Proposal) -> String {
    let present = case
        .findings()
        .case()
        .requests
        .get(&proposal.agency)
        .map(|requested| requested.ticket.request.expires);
    if let Some(expires) = present.filter(|_| !proposal.needs_request) {
        return format!(
            "The present request already covers this, so approving makes no new form. It lasts until {}.",
            date_of(expires)
        );
    }
    let days = case.form_days();
    format!(
        "Approving makes a new form that lasts {}, until {}. Nothing is answered until it is signed and the agency grants it.",
        counted(days.unsigned_abs() as usize, "day"),
        date_of(web::now().plus_days(days))
    )
}
