//! One proposal, with its votes and what the caseworker can do about it.

use std::rc::Rc;

use attest::text::counted;
use casework::journal;
use review::{Proposal, Ratification, Review, Stand, State, Vote};
use sync::PersonId;
use ui::Tone;
use yew::prelude::*;

use super::{
    acting::heading_of,
    composing::Amending,
    ratifying::Ratifying,
    voting::Voting,
    words::{byline, citations, difference, quoted, ratification, written},
};
use crate::{
    labels::{status, table},
    state::OpenCase,
};

/// `me` is the person at this workbench, if they can act.
pub(super) fn card(
    case: &Rc<OpenCase>,
    review: &Review,
    proposal: &Proposal,
    me: Option<PersonId>,
) -> Html {
    let Proposal { id, number, by, conclusion, .. } = proposal;
    let amended = review.amended_by(proposal);
    let titled_by = review.proposal(proposal.original).map_or(by, |original| &original.by);
    let program = journal::programs(&case.book, conclusion.program.as_slice());
    let done =
        amended.map_or("Proposed".into(), |it| format!("Proposal {}, as amended", it.number));
    html! {
        <section key={id.to_string()} class="card" aria-label={format!("Proposal {number}")}>
            <div class="spread">
                <h2 id={heading_of(*id)} tabindex="-1">{format!("{number}. ")}{written(case, titled_by, &conclusion.title)}</h2>
                {state(proposal)}
            </div>
            <p class="hint">{byline(&done, by)}if !program.is_empty() { {" · "}{program} }</p>
            if let (Some(amended), Some(amendment)) = (amended, &proposal.amendment) {
                <p>{"Summary of the change: "}{written(case, by, &amendment.summary)}</p>
                <blockquote>{difference(&amended.conclusion.body, &conclusion.body)}</blockquote>
                <details><summary>{"Read it without the marks"}</summary>{quoted(case, by, &conclusion.body)}</details>
            } else {
                {quoted(case, by, &conclusion.body)}
            }
            {citations(case, proposal, amended)}
            <h3>{format!("Votes: {}", proposal.tally)}</h3>
            if !proposal.votes.is_empty() {
                <ul class="plain votes">{for proposal.votes.iter().map(|it| vote(case, it))}</ul>
            }
            {ratification(case, proposal)}
            <div>{for proposal.ratifications.iter().map(|it| record(proposal, it))}</div>
            if let Some(me) = me {
                <div class="no-print">
                    if proposal.is_ready() { <Ratifying case={case.clone()} proposal={*id} /> }
                    <Voting case={case.clone()} proposal={proposal.clone()} {me} />
                    <Amending case={case.clone()} proposal={proposal.clone()} />
                </div>
            }
        </section>
    }
}

fn state(proposal: &Proposal) -> Html {
    match (proposal.state, proposal.tally.needs()) {
        (State::Open, 0) => status(Tone::Info, "Ready to ratify"),
        (State::Open, needs) => {
            status(Tone::Waiting, format!("Needs {}", counted(needs, "more second")))
        }
        (State::Ratified, _) => status(Tone::Good, "Ratified"),
        (State::Superseded, _) => status(Tone::Neutral, "Superseded"),
        _ => status(Tone::Neutral, "From outside this office"),
    }
}

fn vote(case: &OpenCase, vote: &Vote) -> Html {
    let done = if vote.stand == Stand::Second { "Seconded" } else { "Objected to" };
    html! {
        <li>
            {byline(done, &vote.by)}
            if let Some(reason) = vote.weight.reason() { {" "}{status(Tone::Neutral, format!("Not counted: {reason}"))} }
            {quoted(case, &vote.by, &vote.rationale)}
        </li>
    }
}

/// The acts that a ratification counted, for whoever wants to check it.
fn record(proposal: &Proposal, ratification: &Ratification) -> Html {
    let votes = [(Stand::Second, "Second"), (Stand::Objection, "Objection")].into_iter().flat_map(
        |(stand, act)| proposal.counted_in(ratification, stand).map(move |it| (act, &it.by, it.id)),
    );
    let acts = [("Proposal", &proposal.by, proposal.id)].into_iter().chain(votes);
    let acts = acts.chain([("Ratification", &ratification.by, ratification.id)]);
    let rows = acts.map(|(act, by, id)| {
        vec![
            html!({ act }),
            html!(<bdi>{by.to_string()}</bdi>),
            html!(<code>{id.to_string()}</code>),
        ]
    });
    html! {
        <details>
            <summary>{"The acts that it counted"}</summary>
            <p class="hint">{format!(
                "This computer has checked each signature against the office's roster, and counted again: {}, with {} asked for.",
                ratification.tally,
                counted(ratification.tally.quorum, "second")
            )}</p>
            {table("Counted acts", &["Act", "Signed by", "Id"], rows.collect())}
        </details>
    }
}
