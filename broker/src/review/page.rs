//! The Review page: opening a review, its proposals, and whatever was rejected.

use attest::text::counted;
use review::{DEFAULT_SECONDS, Input, Rejected, Review, SECONDS_SETTING};
use sync::Roster;
use ui::{Form, Notice, Progress, TextField, Tone};
use yew::prelude::*;

use super::{
    acting::{HEADING, use_acting},
    card::card,
    composing::Proposing,
    drafts::{Purpose, use_draft},
    words::{byline, quoted},
};
use crate::{
    labels::time_of,
    private::Reveal,
    state::{CaseProps, use_case, use_masked, use_team},
};

#[component]
pub(super) fn ReviewPage(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (overview, is_masked) = (use_team(), use_masked());
    let Some(overview) = overview else { return html!(<Progress label="Opening the review" />) };
    let review = case.review();
    let review = review.as_deref();
    let is_open = review.is_some_and(Review::is_open);
    let me = overview.roster.member(overview.me).map(|member| member.person).filter(|_| is_open);
    html! {
        <div class="review">
            <section class="card" aria-labelledby={HEADING}>
                <h2 id={HEADING} tabindex="-1">{"Case review"}</h2>
                for opening in review.iter().flat_map(|review| &review.openings) {
                    <div><p>{byline("Opened", &opening.by)}</p>{quoted(case, &opening.by, &opening.question)}</div>
                }
                if !is_open {
                    <p>{"For a result that needs judgement, colleagues and assistants propose a conclusion, and people vote on it. What is ratified goes in the brief and the packet. It changes no outcome."}</p>
                }
                <p class="hint">{rule(&overview.roster)}</p>
                if !is_open { <Opening case={case.clone()} /> }
            </section>
            {for review.map(|review| rejected(&review.rejected))}
            if is_masked && review.is_some() {
                <div class="no-print">
                    <Notice>
                        <p>{"What people wrote is hidden while assistant access is on. Reveal names to read it, or to write."}</p>
                        <Reveal />
                    </Notice>
                </div>
            }
            <div>
                if let Some(review) = review {
                    {for review.proposals.iter().map(|proposal| card(case, review, proposal, me))}
                }
            </div>
            if is_open && !is_masked { <Proposing case={case.clone()} /> }
        </div>
    }
}

#[component]
fn Opening(CaseProps { case }: &CaseProps) -> Html {
    let (draft, is_masked) = (use_draft(case, Purpose::Opening), use_masked());
    let acting = use_acting(case, &draft);
    // What is out of sight must not be signed.
    let open = acting.on(
        move |signer, typed| signer.open(if is_masked { "" } else { &typed.note }),
        |_| HEADING.into(),
    );
    html! {
        <Form onsubmit={open}>
            if !is_masked {
                <TextField label="What needs judgement?" hint="Optional." kind="multiline" value={draft.get().note}
                    oninput={draft.editor(|typed, text| typed.note = text)} error={acting.error(Input::Question)} />
            }
            {acting.notice()}
            <div class="actions"><button class="primary">{"Open review"}</button></div>
        </Form>
    }
}

fn rule(roster: &Roster) -> String {
    let wanted = roster.setting(SECONDS_SETTING).unwrap_or(DEFAULT_SECONDS).max(1) as usize;
    let seconds = match roster.people().len().saturating_sub(1) {
        0 => return "You work alone, so you ratify with no second, and the record says so.".into(),
        others if others < wanted => "a second from everyone in the office but its author".into(),
        _ => format!("{} from people other than its author", counted(wanted, "second")),
    };
    format!(
        "A proposal needs {seconds}, and more seconds than objections. An assistant's vote is shown, and never counts."
    )
}

fn rejected(rejected: &[Rejected]) -> Html {
    let item = |Rejected { at, named, fault, .. }: &Rejected| {
        let named = named.as_ref().map(|maker| format!("In the name of {maker}. "));
        let source = format!("{}{}.", named.unwrap_or_default(), time_of(*at));
        html!(<li>{fault.to_string()}<div class="hint"><bdi>{source}</bdi></div></li>)
    };
    html! {
        if !rejected.is_empty() {
            <Notice tone={Tone::Bad} title={format!("{} rejected, and not counted", counted(rejected.len(), "act"))}>
                <ul>{for rejected.iter().map(item)}</ul>
                <p>{"The History page shows which workbench says that it stored each."}</p>
            </Notice>
        }
    }
}
