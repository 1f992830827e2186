//! Withdrawing a request that nobody has decided, so that its form cannot be granted unawares.

use std::rc::Rc;

use attest::{release::Decision, request::Request};
use ui::use_task;
use yew::prelude::*;

use crate::{
    controls::{bind_clearing, button},
    desk::use_desk,
    person::TypedPerson,
};

/// The button that a withdrawal notice tells staff to press.
pub(super) const RECORD_WITHDRAWAL: &str = "Record the withdrawal";

#[derive(Properties, PartialEq)]
pub(super) struct WithdrawUndecidedProps {
    pub request: Rc<Request>,
    pub ondecide: Callback<()>,
}

#[component]
pub(super) fn WithdrawUndecided(props: &WithdrawUndecidedProps) -> Html {
    let (desk, task, person) = (use_desk(), use_task(), use_state(TypedPerson::default));
    let withdraw = desk.action(&task, {
        let (request, ondecide, person) =
            (props.request.clone(), props.ondecide.clone(), (*person).clone());
        async move |desk, ()| {
            desk.decide(&request, Decision::Withdrawn, person.subject()?.as_slice(), None).await?;
            ondecide.emit(());
            Ok(String::new())
        }
    });
    html! {
        <>
            <p>{"This desk has not decided the request. Record the withdrawal all the same, so that nobody grants the form unawares. The name is optional, and helps you find it again."}</p>
            {person.fields(&bind_clearing(&person, &task))}
            {task.notice()}
            <div class="actions">{button("danger", RECORD_WITHDRAWAL, &withdraw)}</div>
        </>
    }
}
