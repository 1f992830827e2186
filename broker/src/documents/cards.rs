//! What an assistant has made of the documents, for the caseworker to decide on, and the pages that
//! it may read.

use std::rc::Rc;

use attest::text::Language::En;
use casework::{
    documents::{Challenge, CitedAnswer},
    history::Fields,
    place::Place,
};
use locker::{PageGate, PageRequest};
use screening::ledger::Actor;
use ui::{Notice, Tone, use_task};
use yew::prelude::*;

use super::{
    approval::ReleaseDialog,
    evidence, readings,
    sharing::use_gate,
    spot::{link, page_link},
};
use crate::{
    clicks::on_single_click,
    labels::{status, yes_or_no},
    private::Private,
    route::Tab,
    state::{OpenCase, use_case},
};

#[derive(Properties, PartialEq)]
pub(super) struct CardsProps {
    pub case: Rc<OpenCase>,
    /// How many documents have been loaded, and so can be quoted.
    pub arrived: usize,
}

#[component]
pub(super) fn Cards(CardsProps { case, .. }: &CardsProps) -> Html {
    use_case(case);
    let (gate, task, asked) = (use_gate(case), use_task(), use_state(|| None::<PageRequest>));
    let locker = case.locker();
    let accept = task.callback(case, async |case, cited: CitedAnswer| {
        evidence::accept(case, &cited, cited.proposal_decided()).await?;
        Ok("Accepted. The provisional results now use this answer.".into())
    });
    let ask = {
        let asked = asked.setter();
        Callback::from(move |request| asked.set(request))
    };
    html! {
        <div class="no-print">
            {task.notice()}
            <div>for cited in &locker.proposals { {proposal(case, cited, &accept)} }</div>
            <div>for each in &locker.challenges { {challenge(case, each, gate.as_deref(), &ask)} }</div>
            {for gate.iter().map(|gate| released(case, gate))}
            if let Some(request) = (*asked).clone() {
                <ReleaseDialog case={case.clone()} {request} onclose={ask.reform(|()| None)} />
            }
        </div>
    }
}

/// A click that stores `fields` as the caseworker.
fn setting(case: &Rc<OpenCase>, fields: Fields) -> Callback<MouseEvent> {
    let case = case.clone();
    on_single_click(move || {
        let (case, fields) = (case.clone(), fields.clone());
        web::spawn(async move {
            case.report(case.writer().set_fields(Actor::Caseworker, fields).await);
        });
    })
}

fn proposal(case: &Rc<OpenCase>, cited: &CitedAnswer, accept: &Callback<CitedAnswer>) -> Html {
    let wording = case.book.wording(&cited.agency, &cited.question, En);
    let questions = case.findings().single_questions();
    let still_fits =
        questions.iter().any(|it| it.agency == cited.agency && it.question == cited.question);
    let onaccept = {
        let (accept, cited) = (accept.clone(), cited.clone());
        on_single_click(move || accept.emit(cited.clone()))
    };
    html! {
        <section class="card question" aria-label={format!("Proposed answer: {wording}")}>
            <div class="spread"><h2>{"The assistant proposes an answer"}</h2>{status(Tone::Waiting, "Changes nothing yet")}</div>
            <p>{wording}{" "}<b>{yes_or_no(cited.answer)}</b></p>
            <blockquote><Private>{readings::quote(case, &cited.passage)}</Private></blockquote>
            <p class="hint">{"These words are in "}{link(case, &cited.passage)}{". Whether they show that answer is for you to judge."}</p>
            if !still_fits {
                <Notice tone={Tone::Warning}>{"The case's size or date has changed, so this question is no longer asked."}</Notice>
            }
            <div class="actions">
                if still_fits { <button class="primary" onclick={onaccept}>{"Accept"}</button> }
                <button onclick={setting(case, cited.proposal_decided())}>{"Reject"}</button>
            </div>
        </section>
    }
}

fn challenge(
    case: &Rc<OpenCase>,
    challenge: &Challenge,
    gate: Option<&PageGate>,
    ask: &Callback<Option<PageRequest>>,
) -> Html {
    let wording = case.book.wording(&challenge.agency, &challenge.question, En);
    let unread = |place: Place| {
        let is_released =
            gate.is_some_and(|gate| gate.released().iter().any(|it| it.place() == place));
        let exists = case.locker().document(place.document).is_some();
        let request = PageRequest::new(place, challenge.note.clone());
        html! {
            <li>
                <div>{page_link(case, place)}<div class="hint">{"The assistant had found this page, but not read it."}</div></div>
                if is_released {
                    {status(Tone::Info, "Released")}
                } else if gate.is_some() && exists {
                    <button class="small" onclick={ask.reform(move |_| Some(request.clone()))}>
                        {"Release…"}<span class="visually-hidden">{" "}{case.locker().cite(place)}</span>
                    </button>
                }
            </li>
        }
    };
    html! {
        <section class="card question" aria-label={format!("Challenge: {wording}")}>
            <div class="spread"><h2>{"The assistant challenges an answer"}</h2>{status(Tone::Warning, "Open")}</div>
            <p>{wording}</p>
            <blockquote dir="auto">{&challenge.note}</blockquote>
            <ul class="plain answers">
                for place in &challenge.cites {
                    <li><div>{page_link(case, *place)}<div class="hint">{"The assistant had read this page."}</div></div></li>
                }
                for place in &challenge.unread { {unread(*place)} }
            </ul>
            <div class="actions"><button onclick={setting(case, challenge.resolved())}>{"Mark as resolved"}</button></div>
        </section>
    }
}

fn released(case: &OpenCase, gate: &Rc<PageGate>) -> Html {
    let places: Vec<_> = gate.released().iter().map(|page| page.place()).collect();
    let item = |&place: &Place| {
        let gate = gate.clone();
        html! {
            <li>
                {page_link(case, place)}
                <button class="small" onclick={move |_| gate.end_release(place)}>
                    {"End the release"}<span class="visually-hidden">{" of "}{case.locker().cite(place)}</span>
                </button>
            </li>
        }
    };
    html! {
        if !places.is_empty() {
            <section class="card" aria-labelledby="released">
                <h2 id="released">{"Pages released to the assistant"}</h2>
                <ul class="plain answers">{for places.iter().map(item)}</ul>
                <p class="hint">{"Each release ends when you reload, lock or switch "}<a href={Tab::Assistant.href(&case.id)}>{"access"}</a>{" off."}</p>
            </section>
        }
    }
}
