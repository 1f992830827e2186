//! What matters most to the household: its weights, the order that they give, and the scores.

use attest::text::{Language::En, counted};
use casework::{
    journal::programs,
    plan::{self, Criterion, Decision, Plan, Proposal, RankedProgram, Rating, Score, Weight},
    verdict::Advice,
};
use screening::rules::Rulebook;
use ui::{ConfirmedButton, Radios, Select};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::CaseProps;
use crate::{
    clicks::on_single_click,
    labels::in_pack_words,
    state::{OpenCase, use_case},
};

const SCORE_LABELS: [&str; 5] = ["1, the worst", "2", "3, the middle", "4", "5, the best"];

#[component]
pub(super) fn PlanSection(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let heading = use_node_ref();
    let decide = Callback::from({
        let (case, heading) = (case.clone(), heading.clone());
        move |decision: Decision| {
            // Any other decision removes the button that made it, which would lose the focus.
            let keeps_control = matches!(decision, Decision::Weigh(..) | Decision::Score(..));
            let next_focus = heading.cast::<HtmlElement>().filter(|_| !keeps_control);
            let case = case.clone();
            web::spawn(async move {
                case.report(plan::decide(case.writer(), &decision).await);
                if let Some(heading) = next_focus {
                    heading.focus().ok();
                }
            });
        }
    });
    let plan = Plan::of(&case.writer().history());
    html! {
        <section class="card plan no-print" aria-labelledby="plan">
            <div class="spread">
                <h2 id="plan" tabindex="-1" ref={heading}>{in_pack_words("What matters most to the household")}</h2>
                if plan.is_some() {
                    <ConfirmedButton label="Remove the plan" title="Remove the plan?" action="Remove it" onconfirm={decide.reform(|()| Decision::Remove)}>
                        <p>{in_pack_words("The handout goes back to its usual order. What the household cares about, your scores and any proposals are dropped.")}</p>
                    </ConfirmedButton>
                } else {
                    <button onclick={decide.reform(|_| Decision::Make)}>{"Make a plan"}</button>
                }
            </div>
            if let Some(plan) = &plan {
                {contents(case, plan, &decide)}
            } else {
                <p class="hint">{in_pack_words("With a plan, the handout puts first what the household cares about most: value, speed or little effort.")}</p>
            }
        </section>
    }
}

fn contents(case: &OpenCase, plan: &Plan, decide: &Callback<Decision>) -> Html {
    let (book, order) = (&case.book, plan.order(&case.findings(), web::today()));
    let ratings = || order.iter().flat_map(|place| &place.ratings);
    let unknown = ratings().filter(|rating| rating.score().is_none()).count();
    // The scores stay in the pack's order, so that a control does not move while it is in use.
    let in_pack_order = book
        .pack
        .programs
        .iter()
        .filter_map(|it| order.iter().find(|place| place.program == it.name));
    html! {
        <>
            <p class="hint">{"Ask how much each of these matters. This section is not printed."}</p>
            <div class="grid">for criterion in Criterion::ALL { {weight(plan, criterion, decide)} }</div>
            <div role="status">
                if !plan.proposals().is_empty() {
                    <h3>{"The assistant proposes"}</h3>
                    <ul class="plain answers" aria-label="Proposed scores">
                        {for plan.proposals().iter().map(|it| proposal(book, it, &order, decide))}
                    </ul>
                }
            </div>
            <h3>{"The order on the handout"}</h3>
            if order.is_empty() {
                <p>{"There is nothing to apply for now, so there is nothing to put in order."}</p>
            } else {
                <ol aria-label="The order on the handout">for it in &order { {place(book, it)} }</ol>
                if unknown > 0 {
                    <p class="hint">{format!("The rules give no figure for {unknown} of the {} scores. An unknown score counts as 3, the middle, until you set it.", ratings().count())}</p>
                }
                <details>
                    <summary>{"See or change the scores"}</summary>
                    <p class="hint">{in_pack_words("A higher score is better for the household, so 5 is the most value, the shortest wait or the least effort.")}</p>
                    {for in_pack_order.map(|it| scores(book, it, decide))}
                </details>
            }
        </>
    }
}

fn weight(plan: &Plan, criterion: Criterion, decide: &Callback<Decision>) -> Html {
    let (label, hint) = criterion_words(criterion);
    let options: Vec<_> = Weight::ALL.iter().map(|it| AttrValue::Static(it.label())).collect();
    let chosen = Weight::ALL.iter().position(|it| *it == plan.weight(criterion));
    let onchange = decide.reform(move |option| Decision::Weigh(criterion, Weight::ALL[option]));
    html!(<Radios {label} {hint} {options} {chosen} {onchange} />)
}

/// Its label, and what it means to the household.
fn criterion_words(criterion: Criterion) -> (&'static str, &'static str) {
    match criterion {
        Criterion::Value => ("Value", "Getting the most money"),
        Criterion::Speed => ("Speed", "Getting an answer soon"),
        Criterion::Effort => ("Effort", "Having little to do"),
        other => (other.name(), ""),
    }
}

fn title(book: &Rulebook, program: &str) -> String {
    programs(book, &[program.to_owned()])
}

fn proposal(
    book: &Rulebook,
    proposal: &Proposal,
    order: &[RankedProgram],
    decide: &Callback<Decision>,
) -> Html {
    let Proposal { program, criterion, score, reason, .. } = proposal;
    let subject =
        format!("{} of 5 for the {} of {}", score.get(), criterion.name(), title(book, program));
    let ratings = order.iter().filter(|it| it.program == *program).flat_map(|it| &it.ratings);
    let now = match ratings.filter(|it| it.criterion == *criterion).map(Rating::score).next() {
        Some(Some(score)) => format!("It is {} now.", score.get()),
        Some(None) => "It is unknown now.".to_owned(),
        None => "This program is not in the order now.".to_owned(),
    };
    let button = |label: &str, decision: Decision| {
        let decide = decide.clone();
        let onclick = on_single_click(move || {
            decide.emit(decision.clone());
        });
        html!(<button class="small" {onclick}>{label}<span class="visually-hidden">{" "}{&subject}</span></button>)
    };
    html! {
        <li key={format!("{subject} {reason}")}>
            <div>
                <b>{&subject}</b>{". "}{now}
                <div>{"The assistant wrote: "}<q><bdi>{reason}</bdi></q></div>
                <div class="actions">
                    {button("Accept", Decision::Accept(proposal.clone()))}
                    {button("Dismiss", Decision::Dismiss(proposal.clone()))}
                </div>
            </div>
        </li>
    }
}

fn place(book: &Rulebook, place: &RankedProgram) -> Html {
    html! {
        <li>
            <b>{title(book, &place.program)}</b>
            if place.advice == Advice::NotSure { {" (undecided)"} }
            {": "}{place.reason().text(book, En)}
        </li>
    }
}

fn scores(book: &Rulebook, place: &RankedProgram, decide: &Callback<Decision>) -> Html {
    html! {
        <fieldset class="field" key={place.program.as_str()}>
            <legend>{title(book, &place.program)}<span class="hint">{" · "}{counted(place.points().into(), "point")}</span></legend>
            <div class="grid">for rating in &place.ratings { {score(&place.program, rating, decide)} }</div>
        </fieldset>
    }
}

/// The first option leaves the score to the rules.
fn score(program: &str, rating: &Rating, decide: &Callback<Decision>) -> Html {
    let (program, criterion) = (program.to_owned(), rating.criterion);
    let (unset, hint) = match &rating.default {
        Some(default) => {
            (format!("{}, from the rules", default.score.get()), default.basis.clone())
        }
        None => ("Unknown".to_owned(), "The rules give no figure.".to_owned()),
    };
    let options: Vec<_> =
        [unset.into()].into_iter().chain(SCORE_LABELS.map(AttrValue::Static)).collect();
    let chosen = rating.chosen.map_or(0, |score| usize::from(score.get()));
    let onchange = decide.reform(move |option: usize| {
        let score = option.checked_sub(1).map(|index| Score::ALL[index]);
        Decision::Score(program.clone(), criterion, score)
    });
    html!(<Select label={criterion_words(criterion).0} {hint} {options} {chosen} {onchange} />)
}
