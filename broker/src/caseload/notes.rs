//! A case's notes, and the box for the next one.

use std::rc::Rc;

use attest::encoding::{Hash, random_bytes};
use casework::caseload::{Note, Office};
use screening::ledger::Actor;
use ui::{ConfirmedButton, Form, Task, TextField, Watched, use_task, use_watched};
use yew::prelude::*;

use super::use_office;
use crate::{
    labels::time_of,
    state::{CaseFeature, CaseProps, OpenCase, use_case},
};

/// The note that is being typed. It outlasts a visit to another of the case's pages.
#[derive(Default)]
struct Unsaved(Watched<String>);

impl CaseFeature for Unsaved {}

#[component]
pub(super) fn Notes(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (office, adding, removing) = (use_office(), use_task(), use_task());
    let unsaved = case.feature::<Unsaved>().0.clone();
    let value = use_watched(&unsaved);
    let onsubmit = {
        let (case, adding, unsaved) = (case.clone(), adding.clone(), unsaved.clone());
        let by = office.as_ref().map_or("", Office::my_name).to_owned();
        move |()| {
            let (case, unsaved, typed) = (case.clone(), unsaved.clone(), unsaved.get());
            let note = Note::add(&typed, &by, Hash(random_bytes(&mut web::rng())));
            adding.run(async move {
                case.writer().set_fields(Actor::Caseworker, note?).await?;
                if unsaved.get() == typed {
                    unsaved.set(String::new());
                }
                case.notify();
                Ok(String::new())
            });
        }
    };
    let oninput = {
        let adding = adding.clone();
        move |typed| {
            unsaved.set(typed);
            adding.clear();
        }
    };
    let notes = Note::all(&case.writer().history());
    html! {
        <section class="card" aria-labelledby="notes">
            <h2 id="notes" tabindex="-1">{"Notes"}</h2>
            <div class="no-print">
                <Form {onsubmit}>
                    <TextField label="New note" kind="multiline" {value} error={adding.error()} {oninput} />
                    <div class="actions"><button>{"Add note"}</button></div>
                </Form>
            </div>
            {removing.notice()}
            <ul class="plain notes">{for notes.iter().rev().map(|it| item(case, &removing, it))}</ul>
        </section>
    }
}

fn item(case: &Rc<OpenCase>, task: &Task, written: &Note) -> Html {
    let removal = written.remove();
    // A colleague's note may arrive above this one while its dialog is open.
    let key = removal.keys().next().cloned().unwrap_or_default();
    let onconfirm = task.callback(case, async move |case, ()| {
        case.writer().set_fields(Actor::Caseworker, removal.clone()).await?;
        case.notify();
        ui::focus("#notes");
        Ok(String::new())
    });
    html! {
        <li {key}>
            <div>
                <div class="hint">if !written.by.is_empty() { <bdi>{&written.by}</bdi>{", "} }{time_of(written.at)}</div>
                <p dir="auto">{&written.text}</p>
            </div>
            <ConfirmedButton label="Remove" title="Remove this note?" action="Remove note" {onconfirm}>
                <p>{"It leaves this page. The case's history keeps its words until the case is deleted."}</p>
            </ConfirmedButton>
        </li>
    }
}
