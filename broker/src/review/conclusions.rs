//! The office's conclusions, beside the screening.

use attest::text::counted;
use casework::journal;
use review::{Proposal, State};
use yew::prelude::*;

use super::words::{quoted, ratification, written};
use crate::{
    route::Tab,
    state::{CaseProps, use_case},
};

#[component]
pub(super) fn Conclusions(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let Some(review) = case.review().filter(|it| it.is_open()) else { return Html::default() };
    let conclusion = |proposal: &Proposal| {
        let Proposal { by, conclusion, .. } = proposal;
        let titled_by = review.proposal(proposal.original).map_or(by, |original| &original.by);
        let program = journal::programs(&case.book, conclusion.program.as_slice());
        html! {
            <div>
                <h3>if !program.is_empty() { {program}{": "} }{written(case, titled_by, &conclusion.title)}</h3>
                {quoted(case, by, &conclusion.body)}
                {ratification(case, proposal)}
            </div>
        }
    };
    let concluded: Vec<_> = review.in_state(State::Ratified).map(conclusion).collect();
    let note = match (concluded.len(), review.in_state(State::Open).count()) {
        (0, open) => {
            format!("Nothing is ratified yet. The review has {}.", counted(open, "open proposal"))
        }
        (_, 0) => "It changes no outcome.".into(),
        (_, open) => {
            format!("It changes no outcome. The review has {}.", counted(open, "open proposal"))
        }
    };
    html! {
        <section class="card review" aria-labelledby="concluded">
            <h2 id="concluded">{"The office's conclusion"}</h2>
            {for concluded}
            <p class="hint">{note}{" "}<a class="no-print" href={Tab::Review.href(&case.id)}>{"Go to the review"}</a></p>
        </section>
    }
}
