//! A case's "Follow-up" page, with its owner and its closing.

use std::rc::Rc;

use casework::caseload::{FollowUp, Office, Owner};
use screening::ledger::Actor;
use ui::ConfirmedButton;
use yew::prelude::*;

use super::{
    duplicate_warning,
    form::{ApplicationsForm, FollowUpForm},
    notes::Notes,
    reassigning::Reassign,
    use_duplicates, use_office,
};
use crate::{
    assistant::end_access,
    labels::date_of,
    lazy::lazy_view,
    private::Confidential,
    state::{CaseProps, OpenCase, use_case},
};

lazy_view!(pub(crate) fn follow_up(case: Rc<OpenCase>) in paperwork { html!(<FollowUpPage {case} />) });

#[component]
fn FollowUpPage(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (office, duplicates) = (use_office(), use_duplicates());
    html! {
        <div class="follow-up">
            {duplicate_warning(&case.id, &duplicates)}
            <Confidential>
                <FollowUpForm case={case.clone()} />
                <Notes case={case.clone()} />
                <ApplicationsForm case={case.clone()} />
            </Confidential>
            <div class="grid">
                if let Some(office) = office.as_ref().filter(|it| it.has_colleagues()) { {ownership(case, office)} }
                {closing(case, office.as_ref())}
            </div>
        </div>
    }
}

fn ownership(case: &Rc<OpenCase>, office: &Office) -> Html {
    let owner = office.owner(&FollowUp::of(&case.writer().history()));
    let take = {
        let (case, fields) = (case.clone(), office.assign(office.my_person()));
        move |_| {
            let (case, fields) = (case.clone(), fields.clone());
            web::spawn(async move {
                case.report(case.writer().set_fields(Actor::Caseworker, fields).await);
            });
        }
    };
    html! {
        <section class="card" aria-labelledby="owner">
            <h2 id="owner">{"Owner"}</h2>
            <p role="status">{"This case belongs to: "}<b><bdi>{owner.label()}</bdi></b></p>
            if office.is_supervisor() {
                <Reassign office={office.clone()} ids={Rc::from([case.id.clone()])} />
            } else if matches!(owner, Owner::Present(_)) {
                <p class="hint">{"Everyone in the office can work on it. A supervisor can reassign it."}</p>
            } else {
                <button onclick={take}>{"Take this case"}</button>
            }
        </section>
    }
}

/// A closed case is reopened from the notice that each of its pages has.
fn closing(case: &Rc<OpenCase>, office: Option<&Office>) -> Html {
    let closed = case.findings().case().closed;
    let deletion = office.and_then(Office::retention).map(|rule| {
        let day = date_of(rule.end(closed.unwrap_or_else(web::now)));
        html!(<p>{format!("Unless it is reopened, it will be erased for everyone on {day}.")}</p>)
    });
    let onconfirm = {
        let case = case.clone();
        move |()| {
            end_access(&case);
            case.edit(|case| (case.in_review, case.closed) = (false, Some(web::now())));
            ui::focus("main h1");
        }
    };
    html! {
        <section class="card no-print" aria-labelledby="closing">
            <h2 id="closing">{"Closing"}</h2>
            if let Some(closed) = closed {
                <p>{format!("The case was closed on {}.", date_of(closed))}</p>
                {deletion}
            } else {
                <p>{"Close the case when there is nothing more to do. It can be reopened."}</p>
                <ConfirmedButton label="Close case" title="Close this case?" action="Close it" {onconfirm}>
                    <p>{"Its follow-up is no longer due, its releases are no longer checked, and any assistant's access ends. This withdraws nothing."}</p>
                    {deletion}
                </ConfirmedButton>
            }
        </section>
    }
}
