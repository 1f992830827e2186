//! The controls that take files, and each file's progress.

use std::rc::Rc;

use pagetext::{MOST_BYTES, MOST_PAGES, MOST_PIXELS};
use ui::{FilesPicker, Form, Notice, Progress, TextField, Tone, chosen_files, use_watched};
use yew::prelude::*;

use super::queue::{self, Job, Queue, Stage};
use crate::{
    private::Private,
    state::{CaseProps, OpenCase, use_masked},
};

#[component]
pub(super) fn Adding(CaseProps { case }: &CaseProps) -> Html {
    let (jobs, is_masked) = (use_watched(&case.feature::<Queue>().jobs), use_masked());
    let onpick = Callback::from({
        let case = case.clone();
        move |files| queue::add(&case, files)
    });
    let hint = format!(
        "PDF, JPEG, PNG, TIFF or plain text, up to {} MB, {MOST_PAGES} pages and {} megapixels. \
         Each is read on this computer and stored encrypted with the case.",
        MOST_BYTES / 1_000_000,
        MOST_PIXELS / 1_000_000
    );
    html! {
        <>
            <FilesPicker label="Add documents" {hint} onpick={onpick.clone()} />
            <label class="button camera">
                {"Take a photo"}
                <input class="visually-hidden" type="file" accept="image/jpeg" capture="environment" onchange={onpick.reform(|event| chosen_files(&event))} />
            </label>
            <div>for job in &jobs { <div key={job.id}>{progress(case, job, is_masked)}</div> }</div>
        </>
    }
}

fn progress(case: &Rc<OpenCase>, job: &Job, is_masked: bool) -> Html {
    let remove = {
        let (queue, id) = (case.feature::<Queue>(), job.id);
        Callback::from(move |_: MouseEvent| queue.remove(id))
    };
    let name = if is_masked { "a file" } else { &job.name };
    let (label, fraction) = match &job.stage {
        Stage::Waiting => (format!("Waiting to read {name}"), Some(0.0)),
        Stage::Opening => (format!("Opening {name}"), None),
        #[expect(clippy::cast_precision_loss, reason = "there are few pages")]
        &Stage::Reading { done, pages } => (
            format!("Reading {name}, page {} of {pages}", done + 1),
            (pages > 1).then_some(done as f64 / pages as f64),
        ),
        Stage::Saving => return html!(<Progress label={format!("Saving {name}")} />),
        &Stage::NeedsPassword { was_wrong } => {
            return html!(<Password case={case.clone()} job={job.clone()} {was_wrong} oncancel={remove} />);
        }
        Stage::Refused(why) => {
            return html! {
                <Notice tone={Tone::Bad}>
                    <p><Private>{&job.name}</Private>{": "}{why}</p>
                    <button class="small" onclick={remove}>{"Dismiss"}</button>
                </Notice>
            };
        }
    };
    html! {
        <div class="job">
            <Progress {label} {fraction} />
            <button class="small" onclick={remove}>{"Cancel"}<span class="visually-hidden">{" reading "}{name}</span></button>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct PasswordProps {
    case: Rc<OpenCase>,
    job: Job,
    was_wrong: bool,
    oncancel: Callback<MouseEvent>,
}

#[component]
fn Password(PasswordProps { case, job, was_wrong, oncancel }: &PasswordProps) -> Html {
    let password = use_state(String::new);
    let onsubmit = {
        let (case, id, password) = (case.clone(), job.id, password.clone());
        move |()| queue::try_password(&case, id, (*password).clone())
    };
    let error = was_wrong.then_some(AttrValue::Static("That password does not open it."));
    let typed = password.setter();
    html! {
        <Notice tone={Tone::Warning}>
            <p><Private>{&job.name}</Private>{" needs a password."}</p>
            <Form {onsubmit}>
                <TextField label="Document's password" kind="password" value={(*password).clone()} oninput={move |text| typed.set(text)} {error}
                    hint="It is kept with the case, encrypted, so that the document can be viewed later." />
                <div class="actions">
                    <button class="primary">{"Open the document"}</button>
                    <button type="button" onclick={oncancel}>{"Cancel"}</button>
                </div>
            </Form>
        </Notice>
    }
}
