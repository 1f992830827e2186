//! How far one request has come: signed, sent, received, answered, or withdrawn.

use std::{cell::Cell, rc::Rc};

use attest::{calendar::Timestamp, encoding::Hash, inbox::Progress, text::Language::En};
use casework::paperless::{Milestone, Paperless, Setback, Step};
use ui::{Notice, Task, Tone, use_task, use_watched};
use yew::prelude::*;

use super::{
    filing::save_file,
    hosts::origin,
    sending::{record, send, send_now, setbacks},
};
use crate::{
    labels::{status, time_of},
    state::{OpenCase, Workbench, use_case, use_workbench},
};

/// How often the host is asked whether a desk has fetched a request, while someone is looking.
const WATCH_MS: u32 = 3000;

#[derive(Properties, PartialEq)]
pub(super) struct StepsProps {
    pub case: Rc<OpenCase>,
    pub agency: String,
    /// The caseworker gives up on sending it, and wants the paper form.
    pub onpaper: Callback<()>,
}

/// One agency's card while it is drawn.
struct Card<'a> {
    props: &'a StepsProps,
    title: &'a str,
    workbench: Rc<Workbench>,
    task: Task,
}

#[component]
pub(super) fn Steps(props: &StepsProps) -> Html {
    let StepsProps { case, agency, .. } = props;
    use_case(case);
    let (workbench, task, setbacks) = (use_workbench(), use_task(), use_watched(&setbacks()));
    let outgoing = case.writer().paperless(|it: Paperless| it.outgoing());
    let unsent = outgoing.requests.iter().find(|it| it.request.agency == *agency);
    let unsent = unsent.map(|it| it.request.locator());
    let withdrawal =
        outgoing.withdrawals.iter().find(|it| it.agency == *agency).map(|it| it.locator);
    let title = case.book.agency_title(agency, En);
    let card = Card { props, title, workbench: workbench.clone(), task: task.clone() };

    // A correction is made on another page, and should not wait for the next round.
    use_effect_with(unsent, {
        let workbench = workbench.clone();
        move |unsent| unsent.iter().for_each(|_| send_now(workbench.clone()))
    });
    let signed = case.writer().paperless(|it| it.standing(agency).and(it.signed(agency)));
    let is_in_inbox = card.reached(Milestone::Sent).is_some()
        && card.reached(Milestone::Received).is_none()
        && !case.folder().is_answered(agency);
    let watched = signed.as_ref().filter(|_| is_in_inbox).map(|it| it.request.locator());
    use_effect_with((case.clone(), agency.clone(), watched), |(case, agency, watched)| {
        let is_shown = Rc::new(Cell::new(true));
        if let Some(locator) = watched {
            let step = Step::new(agency, *locator, Milestone::Received);
            web::spawn(watch(workbench, case.clone(), step, is_shown.clone()));
        }
        move || is_shown.set(false)
    });

    let setback = |locator: Option<Hash>| setbacks.get(&locator?);
    html! {
        <>
            if let Some(signed) = signed { {card.steps(signed.form.signed)} }
            if let Some(setback) = setback(unsent) { {card.unsent(setback)} }
            if let Some(setback) = setback(withdrawal) { {card.unwithdrawn(setback)} }
            if let Some(at) = card.reached(Milestone::Withdrawn) {
                <Notice tone={Tone::Good}>{format!("{title}'s site took the withdrawal on {}. No notice is needed.", time_of(at))}</Notice>
            }
            {task.notice()}
        </>
    }
}

/// Records `received` once the host says that a desk has fetched the request.
async fn watch(
    workbench: Rc<Workbench>,
    case: Rc<OpenCase>,
    received: Step,
    is_shown: Rc<Cell<bool>>,
) {
    let Ok(origin) = origin(&received.agency) else { return };
    while is_shown.get() {
        let progress = web::inbox::progress(&origin, &received.locator).await;
        if matches!(progress, Ok(Progress::Received | Progress::Replied)) {
            // If this cannot be stored, it is found out again.
            record(&workbench, &case.id, std::slice::from_ref(&received)).await.ok();
        }
        web::Sleep::new(WATCH_MS).await;
    }
}

impl Card<'_> {
    fn reached(&self, milestone: Milestone) -> Option<Timestamp> {
        self.props.case.writer().paperless(|it| it.reached(&self.props.agency, milestone))
    }

    fn steps(&self, signed: Timestamp) -> Html {
        let StepsProps { case, agency, .. } = self.props;
        let is_answered = case.folder().is_answered(agency);
        let (sent, received) = (case.folder().sent(agency), self.reached(Milestone::Received));
        let is_filed =
            self.reached(Milestone::Filed).is_some() && self.reached(Milestone::Sent).is_none();
        let step = |is_done: bool, [done, not_done]: [&'static str; 2], at: Option<Timestamp>| {
            let badge =
                if is_done { status(Tone::Good, done) } else { status(Tone::Waiting, not_done) };
            html!(<li>{badge}if let Some(at) = at { <div class="hint">{time_of(at)}</div> }</li>)
        };
        html! {
            <>
                <ol class="plain steps" aria-label="Progress" aria-live="polite">
                    {step(true, ["Signed", ""], Some(signed))}
                    {step(sent.is_some() || is_answered, [if is_filed { "Saved in a file" } else { "Sent" }, "Not sent yet"], sent)}
                    {step(received.is_some() || is_answered, ["Received", "Not received yet"], received)}
                    {step(is_answered, ["Answered", "Not answered yet"], None)}
                </ol>
                if is_filed && !is_answered { <p>{self.file_button("Save the file again".into(), true)}</p> }
            </>
        }
    }

    fn unsent(&self, setback: &Setback) -> Html {
        let title = self.title;
        if setback.is_static_host() {
            return html! {
                <Notice>
                    <p>{format!("{title} has no inbox. Send it one file with the requests that wait for it, from every case.")}</p>
                    {self.file_button(format!("Save the file for {title}"), false)}
                </Notice>
            };
        }
        html! {
            <Notice tone={Tone::Warning} title="Not sent">
                <p>{format!("{setback} The signed form is kept, and is sent again while the workbench is unlocked.")}</p>
                {self.retry_button()}{" "}
                <button onclick={self.props.onpaper.reform(drop)}>{"Use paper instead"}</button>
            </Notice>
        }
    }

    fn unwithdrawn(&self, setback: &Setback) -> Html {
        html! {
            <Notice tone={Tone::Warning} title={format!("{}'s site has not taken the withdrawal", self.title)}>
                if setback.is_static_host() {
                    <p>{format!("{setback} Send the agency the notice.")}</p>
                } else {
                    <p>{format!("{setback} It is sent again while the workbench is unlocked.")}</p>
                    {self.retry_button()}
                }
            </Notice>
        }
    }

    fn retry_button(&self) -> Html {
        let (workbench, task) = (self.workbench.clone(), self.task.clone());
        let onclick = move |_| {
            let sending = send(workbench.clone());
            task.run(async move { sending.await.map(|()| String::new()) });
        };
        html!(<button {onclick}>{if self.task.running() { "Sending" } else { "Send again now" }}</button>)
    }

    fn file_button(&self, label: String, is_repeat: bool) -> Html {
        let (agency, again) =
            (self.props.agency.clone(), is_repeat.then(|| self.props.case.id.clone()));
        let onclick = self.task.callback(&self.workbench, async move |workbench, _: MouseEvent| {
            save_file(workbench, &agency, again.as_ref()).await
        });
        html!(<button {onclick}>{label}</button>)
    }
}
