//! What every page of a case says about its assistant.

use std::rc::Rc;

use attest::text::counted;
use screening::case::Flag;
use ui::{Notice, Tone};
use web::webmcp::ModelContext;
use yew::prelude::*;

use super::{
    Access,
    state::{end_access, use_access},
};
use crate::{
    labels::{date_of, in_pack_words},
    route::Tab,
    setup::setup,
    state::{CaseProps, OpenCase, use_case},
};

#[component]
pub(crate) fn Notices(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let access = use_access(case);
    html! {
        <div class="no-print">
            if let Some(access) = access {
                <p class="hint" role="status">
                    <a href={Tab::Assistant.href(&case.id)}>{"Assistant access is on"}</a>
                    {in_pack_words(&format!(". The household agreed on {}. {}", date_of(access.agreed), state(&access)))}
                </p>
            }
            {review(case)}
        </div>
    }
}

/// The number of tools is of interest only in a demonstration.
fn state(access: &Access) -> String {
    let registered = format!("{} registered", counted(access.registered(), "tool"));
    let is_demo = setup().site.demo.is_some();
    match (ModelContext::get(), access.has_been_called()) {
        (None, _) => "No assistant can connect to this browser.".to_owned(),
        (Some(_), false) if is_demo => format!("{registered}."),
        (Some(_), true) if is_demo => format!("{registered}, assistant active."),
        (Some(_), false) => "No assistant has used it yet.".to_owned(),
        (Some(_), true) => "An assistant has used it.".to_owned(),
    }
}

fn review(open: &Rc<OpenCase>) -> Html {
    let findings = open.findings();
    let case = findings.case();
    let (tone, title) = match case.closed {
        Some(closed) => (Tone::Neutral, format!("This case was closed on {}", date_of(closed))),
        None if case.in_review => {
            (Tone::Warning, "The assistant asks you to review this case".to_owned())
        }
        None if case.flags.is_empty() => return Html::default(),
        None => (Tone::Info, "The assistant flagged something".to_owned()),
    };
    let reopen = {
        let open = open.clone();
        move |_| open.edit(|case| (case.in_review, case.closed) = (false, None))
    };
    let close = {
        let open = open.clone();
        move |_| {
            end_access(&open);
            open.edit(|case| (case.in_review, case.closed) = (false, Some(web::now())));
        }
    };
    let flag = |flag: &Flag| {
        let Flag { program, note, .. } = flag;
        let program = open.book.pack.program(program).map_or(program, |program| &program.title.en);
        let (open, cleared) = (open.clone(), flag.clone());
        let clear = move |_| {
            let cleared = cleared.clone();
            open.edit(move |case| case.flags.retain(|flag| *flag != cleared));
        };
        html! {
            <li>
                <b>{program}</b>{", the assistant wrote: "}<q><bdi>{note}</bdi></q>{" "}
                <button class="small" onclick={clear}>{"Clear this flag"}</button>
            </li>
        }
    };
    html! {
        <Notice {tone} {title}>
            if !case.flags.is_empty() { <ul class="flags" aria-label="The assistant's flags">{for case.flags.iter().map(flag)}</ul> }
            if case.in_review { <p>{"Nothing was submitted. Until you reopen the case, the assistant can only read its stage and add flags."}</p> }
            if case.in_review || case.closed.is_some() {
                <div class="actions">
                    if case.in_review { <button class="primary" onclick={close}>{"Close the case"}</button> }
                    <button onclick={reopen}>{"Reopen the case"}</button>
                </div>
            }
        </Notice>
    }
}
