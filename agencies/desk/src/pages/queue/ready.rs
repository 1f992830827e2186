//! The requests with one exact match, a sound record and no warning, and granting them together.

use std::{collections::BTreeSet, rc::Rc};

use attest::{
    encoding::Hash,
    text::{counted, counted_as},
};
use issuer::{
    office::Granted,
    queue::{Proposal, Verdict},
};
use screening::site::Publishing;
use ui::{ActionResult, Confirm, Progress, bind, use_task};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Verdicts, applicant, arrival, case_link, row_button};
use crate::{
    controls::{button, focus_soon, table},
    desk::{Desk, use_desk},
    inbox,
};

#[derive(Properties, PartialEq)]
pub(super) struct ReadyProps {
    pub verdicts: Verdicts,
    /// Shows a request's signed form.
    pub onshow: Callback<Hash>,
}

#[component]
pub(super) fn Ready(ReadyProps { verdicts, onshow }: &ReadyProps) -> Html {
    let (desk, task) = (use_desk(), use_task());
    let left_out = use_state(BTreeSet::<Hash>::new);
    // What the clerk is asked to confirm is fixed, so that a new arrival is not granted unseen.
    let asking = use_state(|| None::<Rc<[Proposal]>>);
    let grant = desk.action(&task, grant_together);
    if let Some((done, all)) = desk.granting.get() {
        let [done_so_far, in_all] = [done, all].map(|n| f64::from(u32::try_from(n).unwrap_or(0)));
        let label = format!("Granting {}. Keep the desk open", counted(all, "request"));
        return html!(<Progress {label} fraction={done_so_far / in_all} />);
    }
    let ready = || {
        verdicts.iter().filter_map(|(locator, verdict)| match verdict {
            Verdict::Ready(proposal) => Some((locator, &**proposal)),
            _ => None,
        })
    };
    let rows: Vec<_> =
        ready().filter_map(|(locator, it)| row(&desk, *locator, it, &left_out, onshow)).collect();
    let ticked = ready().filter(|(locator, _)| !left_out.contains(locator));
    let ticked: Rc<[Proposal]> = ticked.map(|(_, proposal)| proposal.clone()).collect();
    let (label, ask) = (format!("Grant {}", counted(ticked.len(), "request")), bind(&asking));
    let headings = ["Grant", "Received", "Case", "On the form", "Record", "Answers", "Form"];
    html! {
        <>
            <div id="granted" tabindex="-1">{task.notice()}</div>
            if !rows.is_empty() {
                <section class="card" aria-labelledby="ready">
                    <div class="spread">
                        <h2 id="ready">{format!("Ready to grant ({})", rows.len())}</h2>
                        if !ticked.is_empty() { {button("primary", &label, &ask.reform(move |()| Some(ticked.clone())))} }
                    </div>
                    <p>{"Each has exactly one record with the name and birth date on its form, and no problem or warning. Untick any that you want to decide by itself."}</p>
                    {table("queue", &headings, rows)}
                </section>
            }
            if let Some(proposals) = (*asking).clone() {
                <Confirm title={format!("Grant {}?", counted(proposals.len(), "request"))} action="Grant them"
                    onanswer={move |yes| { ask.emit(None); if yes { grant.emit(proposals.clone()); } }}>
                    <p>{"The broker gets the answers to every question that they ask, and nothing else from the records. You can withdraw each afterwards, but not take back an answer that has been read."}</p>
                </Confirm>
            }
        </>
    }
}

fn row(
    desk: &Desk,
    locator: Hash,
    proposal: &Proposal,
    left_out: &UseStateHandle<BTreeSet<Hash>>,
    onshow: &Callback<Hash>,
) -> Option<Vec<Html>> {
    let queue = desk.office.queue();
    let waiting = queue.get(&locator)?;
    let onchange = {
        let left_out = left_out.clone();
        move |event: Event| {
            let mut changed = (*left_out).clone();
            if event.target_unchecked_into::<HtmlInputElement>().checked() {
                changed.remove(&locator);
            } else {
                changed.insert(locator);
            }
            left_out.set(changed);
        }
    };
    let tick = html! {
        <input type="checkbox" checked={!left_out.contains(&locator)} {onchange}
            aria-label={format!("Grant case {}", waiting.request.case_id)} />
    };
    let records = proposal.subjects().iter().filter(|subject| !subject.record_id.is_empty());
    let (answered, missing) =
        (proposal.grant().answers.len(), proposal.grant().not_on_record.len());
    let answers = html! {
        <>{answered}if missing > 0 { <div class="hint">{format!("{missing} not on record")}</div> }</>
    };
    Some(vec![
        tick,
        arrival(waiting),
        case_link(waiting),
        applicant(waiting),
        records.map(|subject| html!(<>{&subject.name}<div class="hint">{format!("Record {}", subject.record_id)}</div></>)).collect(),
        answers,
        row_button("Signed form", waiting, &onshow.reform(move |()| locator)),
    ])
}

async fn grant_together(desk: &Desk, proposals: Rc<[Proposal]>) -> ActionResult {
    // The office may have disowned a key since these were opened.
    inbox::read_offer(desk).await.map_err(|error| format!("Nothing was granted. {error}"))?;
    let locators: Vec<_> = proposals.iter().map(|it| it.request().locator()).collect();
    let onprogress = |done| desk.granting.set(Some((done, proposals.len())));
    onprogress(0);
    desk.sending.borrow_mut().extend(&locators);
    desk.refresh();
    let clerk = desk.settings().clerk.clone();
    let granted = desk.office.grant_together(&proposals, desk.schema(), &clerk, &onprogress).await;
    desk.sending.borrow_mut().retain(|locator| !locators.contains(locator));
    inbox::check(desk, false).await;
    desk.granting.set(None);
    desk.refresh();
    focus_soon("granted");
    let report = report(&granted, desk.site.publishing);
    match granted.stopped {
        Some(error) => Err(format!("{report} The rest still wait. {error}").into()),
        None => Ok(report),
    }
}

fn report(granted: &Granted, publishing: Publishing) -> String {
    let Granted { live, prepared, by_colleagues, withdrawn, held_back, .. } = *granted;
    let not_live = match publishing {
        Publishing::Put => "not live yet, and the desk keeps trying.",
        Publishing::Files => "to be saved under Publishing, and deployed.",
    };
    let others = [
        (prepared, "is", "are", not_live),
        (by_colleagues, "was", "were", "decided by a colleague first."),
        (withdrawn, "was", "were", "withdrawn by the household."),
        (held_back, "was", "were", "held back, because something changed since you looked."),
    ];
    let others = others.into_iter().filter(|(count, ..)| *count > 0);
    let others =
        others.map(|(count, one, many, what)| format!("{} {what}", counted_as(count, one, many)));
    let first = format!("Granted {}.", counted(live + prepared, "request"));
    [first].into_iter().chain(others).collect::<Vec<_>>().join(" ")
}
