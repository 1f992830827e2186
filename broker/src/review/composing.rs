//! The forms for a proposal and for an amendment.

use std::rc::Rc;

use attest::encoding::Hash;
use casework::journal;
use review::{Input, Proposal, State};
use ui::{Form, Select, TextField, focus, next_paint};
use yew::prelude::*;

use super::{
    acting::{heading_of, show, use_acting},
    citing,
    drafts::{Purpose, use_draft},
    words::difference,
};
use crate::state::{CaseProps, OpenCase, use_case, use_masked};

#[component]
pub(super) fn Proposing(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let draft = use_draft(case, Purpose::Proposal);
    let acting = use_acting(case, &draft);
    let conclusion = draft.get().conclusion;
    let named = case.book.pack.program_names().into_iter().map(Some);
    let programs: Vec<_> = [None].into_iter().chain(named).collect();
    let title = |program: &Option<String>| match program {
        Some(_) => journal::programs(&case.book, program.as_slice()).into(),
        None => AttrValue::from("The whole case"),
    };
    let options: Vec<_> = programs.iter().map(title).collect();
    let chosen = programs.iter().position(|program| *program == conclusion.program);
    let choose = draft.editor(move |typed, index: usize| {
        typed.conclusion.program.clone_from(&programs[index]);
    });
    html! {
        <section class="card no-print" aria-labelledby="proposing">
            <h2 id="proposing">{"Propose a conclusion"}</h2>
            <Form onsubmit={acting.on(|signer, typed| signer.propose(&typed.conclusion), heading_of)}>
                <TextField label="Title" class="wide" value={conclusion.title} error={acting.error(Input::Title)}
                    oninput={draft.editor(|typed, text| typed.conclusion.title = text)} />
                <TextField label="Conclusion" kind="multiline" value={conclusion.body} error={acting.error(Input::Body)}
                    hint="Say what it rests on. Once proposed, it can be amended but not erased."
                    oninput={draft.editor(|typed, text| typed.conclusion.body = text)} />
                <Select label="Program" {options} {chosen} onchange={choose} />
                {citing::choices(case, &draft, acting.error(Input::Citations))}
                {acting.notice()}
                <div class="actions"><button class="primary">{"Propose"}</button></div>
            </Form>
        </section>
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct AmendingProps {
    pub case: Rc<OpenCase>,
    pub proposal: Proposal,
}

#[component]
pub(super) fn Amending(AmendingProps { case, proposal }: &AmendingProps) -> Html {
    use_case(case);
    let id = proposal.id;
    let (draft, is_masked) = (use_draft(case, Purpose::Amendment(id)), use_masked());
    let acting = use_acting(case, &draft);
    if is_masked || (proposal.state == State::Superseded && !draft.is_started()) {
        return Html::default();
    }
    if !draft.is_started() {
        let conclusion = proposal.conclusion.clone();
        let start = draft.editor(move |typed, _: MouseEvent| {
            typed.conclusion = conclusion.clone();
            web::spawn(async move {
                next_paint().await;
                focus(&format!("#{} textarea", form_of(id)));
            });
        });
        return html!(<div class="actions"><button onclick={start}>{"Amend"}</button></div>);
    }
    let typed = draft.get();
    let amend = acting.on(
        move |signer, typed| {
            signer.amend(id, &typed.conclusion.body, &typed.note, &typed.conclusion.cites)
        },
        heading_of,
    );
    let cancel = {
        let draft = draft.clone();
        move |_| {
            draft.discard();
            web::spawn(async move { show(&heading_of(id)).await });
        }
    };
    let (before, after) = (&proposal.conclusion.body, &typed.conclusion.body);
    // Comparing takes long on a text that is far past the limit.
    let shows_change = before != after && after.chars().count() <= review::LONGEST_BODY;
    html! {
        <div id={form_of(id)}>
            <h3>{"Amend this proposal"}</h3>
            <Form onsubmit={amend}>
                <TextField label="Amended conclusion" kind="multiline" value={after.clone()} error={acting.error(Input::Body)}
                    hint="The amendment starts with no seconds."
                    oninput={draft.editor(|typed, text| typed.conclusion.body = text)} />
                if shows_change { <blockquote>{difference(before, after)}</blockquote> }
                <TextField label="Summary of the change" class="wide" value={typed.note.clone()} error={acting.error(Input::Summary)}
                    oninput={draft.editor(|typed, text| typed.note = text)} />
                {citing::choices(case, &draft, acting.error(Input::Citations))}
                {acting.notice()}
                <div class="actions">
                    <button class="primary">{"Propose the amendment"}</button>
                    <button type="button" onclick={cancel}>{"Cancel"}</button>
                </div>
            </Form>
        </div>
    }
}

fn form_of(proposal: Hash) -> String {
    format!("amending-{proposal}")
}
