//! Withdrawing a request at the workbench, and making a new one.

use std::rc::Rc;

use attest::{
    request::Request,
    text::{Language::En, counted},
};
use ui::{Confirm, Task};
use yew::prelude::*;

use crate::{
    labels::in_pack_words,
    paperless,
    state::{OpenCase, use_case, use_workbench},
};

#[derive(Properties, PartialEq)]
pub(super) struct WithdrawOrRequestProps {
    pub case: Rc<OpenCase>,
    pub agency: String,
    pub ended: bool,
    pub task: Task,
}

/// Withdraws a request that stands, or makes a new one where none does.
#[component]
pub(super) fn WithdrawOrRequest(
    WithdrawOrRequestProps { case, agency, ended, task }: &WithdrawOrRequestProps,
) -> Html {
    use_case(case);
    let (asking, ended, title) = (use_state(|| false), *ended, case.book.agency_title(agency, En));
    let workbench = use_workbench();
    let onanswer = {
        let (case, agency, task, asking) =
            (case.clone(), agency.clone(), task.clone(), asking.setter());
        move |yes| {
            asking.set(false);
            let (workbench, case, agency) = (workbench.clone(), case.clone(), agency.clone());
            let programs = case.findings().case().programs.clone();
            if yes {
                task.run(async move {
                    if ended {
                        case.request(&agency, &programs).await?;
                    } else {
                        case.screener.withdraw_here(&agency).await?;
                        paperless::send_now(workbench);
                    }
                    Ok(String::new())
                });
            }
        }
    };
    let days = counted(case.form_days().unsigned_abs() as usize, "day");
    let is_withdrawable = |request: &Request| request.commitment().is_some();
    let then = if case.writer().paperless(|it| it.standing(agency).is_some_and(is_withdrawable)) {
        "the withdrawal goes to the agency's site. If the site does not take it, you get a notice to send"
    } else {
        "you get a notice to send"
    };
    let (label, action, effect) = if ended {
        (
            if case.findings().case().requests.contains_key(agency) {
                "Make a new request"
            } else {
                "Make a request"
            },
            "Make the request",
            format!(
                "Go on only if the household agrees to sign a form for {title}. It lasts {days}."
            ),
        )
    } else {
        (
            "Withdraw here",
            "Withdraw permission",
            format!(
                "The household withdraws permission for {title}. The answers stop counting at once, and {then}."
            ),
        )
    };
    html! {
        <>
            if *asking { <Confirm title={format!("{label}?")} {action} danger={!ended} {onanswer}><p>{in_pack_words(&effect)}</p></Confirm> }
            <button onclick={move |_| asking.set(true)}>{label}</button>
        </>
    }
}
