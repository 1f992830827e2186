//! Small pieces of markup and wiring that several pages use.

use attest::{calendar::Day, release::Grant, schema::Schema, text::Language::En};
use issuer::{
    extract::read_date,
    register::{Publication, Release, Stage},
};
use ui::{Status, Task, Tone, bind};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::desk::Desk;

/// Like [`bind`], and takes away `task`'s error, whose cause the change may have mended.
pub(crate) fn bind_clearing<T: 'static>(state: &UseStateHandle<T>, task: &Task) -> Callback<T> {
    let task = task.clone();
    bind(state).reform(move |value| {
        task.clear();
        value
    })
}

pub(crate) fn button(class: &'static str, label: &str, onclick: &Callback<()>) -> Html {
    html!(<button type="button" {class} onclick={onclick.reform(drop)}>{label}</button>)
}

pub(crate) fn facts(facts: Vec<(String, String)>) -> Html {
    html! {
        <dl class="facts">
            for (term, value) in facts { <dt>{term}</dt><dd>{value}</dd> }
        </dl>
    }
}

pub(crate) fn bullets(items: Vec<String>) -> Html {
    html!(<ul>for item in items { <li>{item}</li> }</ul>)
}

/// A table whose rows become blocks on a phone.
pub(crate) fn table(class: &'static str, headings: &[&'static str], rows: Vec<Vec<Html>>) -> Html {
    html! {
        <table class={classes!("stack", class)}>
            <thead><tr>for heading in headings { <th scope="col">{*heading}</th> }</tr></thead>
            <tbody>
                for row in rows {
                    <tr>for (cell, label) in row.into_iter().zip(headings) { <td data-label={*label}>{cell}</td> }</tr>
                }
            </tbody>
        </table>
    }
}

pub(crate) fn status(tone: Tone, text: &str) -> Html {
    html!(<Status {tone}>{text}</Status>)
}

pub(crate) fn yes_or_no(answer: Option<bool>) -> Html {
    match answer {
        Some(true) => status(Tone::Good, "Yes"),
        Some(false) => status(Tone::Neutral, "No"),
        None => status(Tone::Warning, "Not on record"),
    }
}

/// Each question of a grant with its answer.
pub(crate) fn answers_table(schema: &Schema, grant: &Grant) -> Html {
    let answered = grant.answers.iter().map(|(question, yes)| (question, Some(*yes)));
    let all = answered.chain(grant.not_on_record.iter().map(|question| (question, None)));
    let row = |(question, yes)| vec![html!({ schema.wording(question, En) }), yes_or_no(yes)];
    table("answers", &["Question", "Answer"], all.map(row).collect())
}

pub(crate) fn stage_tone(stage: Stage) -> Tone {
    match stage {
        Stage::Granted => Tone::Good,
        Stage::Withdrawn => Tone::Warning,
        Stage::Declined | Stage::NoRecord | Stage::Expired => Tone::Neutral,
    }
}

/// What was decided and, unless it has expired, whether the host serves it.
pub(crate) fn statuses(desk: &Desk, release: &Release) -> Html {
    let stage = release.stage(web::now());
    let check_failed = desk.office.failure(&release.request().locator()).is_some();
    let (tone, publication) = match release.publication(&desk.office.live_keys()) {
        Publication::Live if check_failed => (Tone::Warning, "Not confirmed"),
        Publication::Live => (Tone::Info, "Live"),
        Publication::Prepared => (Tone::Waiting, "Prepared"),
        Publication::Collided => (Tone::Bad, "Not published"),
        Publication::Superseded => (Tone::Bad, "Replaced by a colleague"),
        Publication::Lost => (Tone::Bad, "Lost by the site"),
    };
    html! {
        <span class="statuses">
            {status(stage_tone(stage), stage.word())}
            if !release.has_expired(web::now()) { {" "}{status(tone, publication)} }
        </span>
    }
}

pub(crate) fn release_link(release: &Release) -> Html {
    let request = release.request();
    html!(<a class="case" href={format!("#/release/{}", request.locator())}>{request.case_id.as_str()}</a>)
}

/// The date that staff give for how recent their data is.
pub(crate) fn read_as_of(typed: &str) -> Result<Day, String> {
    let day = read_date(typed)?;
    (day <= web::today()).then_some(day).ok_or_else(|| "That date is still to come.".to_owned())
}

/// Moves the focus, once the page has rendered, from a control that is about to go.
pub(crate) fn focus_soon(id: &'static str) {
    web::spawn(async move {
        web::Sleep::new(0).await;
        let element = web::document().get_element_by_id(id);
        element.map(|element| element.unchecked_into::<HtmlElement>().focus());
    });
}
