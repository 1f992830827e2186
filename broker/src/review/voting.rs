//! Seconding, objecting, and taking a vote back.

use std::rc::Rc;

use review::{Input, Proposal, Stand};
use sync::PersonId;
use ui::{Form, TextField};
use yew::prelude::*;

use super::{
    acting::{heading_of, use_acting},
    drafts::{Purpose, use_draft},
};
use crate::{
    clicks::on_single_click,
    state::{OpenCase, use_masked},
};

#[derive(Properties, PartialEq)]
pub(super) struct VotingProps {
    pub case: Rc<OpenCase>,
    pub proposal: Proposal,
    pub me: PersonId,
}

#[component]
pub(super) fn Voting(VotingProps { case, proposal, me }: &VotingProps) -> Html {
    let id = proposal.id;
    let (draft, is_masked) = (use_draft(case, Purpose::Vote(id)), use_masked());
    let acting = use_acting(case, &draft);
    let heading = move |_| heading_of(id);
    let on_click = |act: Callback<()>| on_single_click(move || act.emit(()));
    if !proposal.takes(Stand::Objection) {
        return Html::default();
    }
    if proposal.votes_of(*me).next().is_some() {
        let retract = acting.on(move |signer, _| signer.retract(id), heading);
        return html! {
            <>
                {acting.notice()}
                <div class="actions"><button onclick={on_click(retract)}>{"Take back my vote"}</button></div>
            </>
        };
    }
    // What is out of sight must not be signed.
    let second = acting.on(
        move |signer, typed| signer.second(id, if is_masked { "" } else { &typed.note }),
        heading,
    );
    let object = acting.on(move |signer, typed| signer.object(id, &typed.note), heading);
    let can_second = proposal.takes(Stand::Second) && proposal.by.person() != Some(*me);
    let hint = can_second.then_some("Needed to object, and optional with a second.");
    let form = html! {
        <Form onsubmit={Callback::noop()}>
            if !is_masked {
                <TextField label="Reason" {hint} kind="multiline" class="brief" value={draft.get().note}
                    oninput={draft.editor(|typed, text| typed.note = text)} error={acting.error(Input::Rationale)} />
            }
            {acting.notice()}
            <div class="actions">
                if can_second { <button type="button" class="primary" onclick={on_click(second)}>{"Second"}</button> }
                if !is_masked { <button type="button" onclick={on_click(object)}>{"Object"}</button> }
            </div>
        </Form>
    };
    html! {
        if can_second {
            {form}
        } else if !is_masked {
            <details open={draft.is_started()}><summary>{"I disagree with this"}</summary>{form}</details>
        }
    }
}
