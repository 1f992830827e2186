//! The requests that wait, oldest first: those that can be granted together, and the exceptions.

mod exceptions;
mod form;
mod intake;
mod notices;
mod ready;

use std::rc::Rc;

use attest::{encoding::Hash, text::counted};
use issuer::queue::{Source, Triage, Verdict, Waiting};
use ui::{
    Page, bind,
    later::{Drawing, Later, NotLoaded, Part},
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use super::extract::LazyLoader;
use crate::{
    desk::{Desk, use_desk},
    inbox,
    wording::{day, time},
};
use exceptions::Exceptions;
use form::{FormDialog, OnFile};
use intake::Intake;
use ready::Ready;

/// What the queue shows, here and on a request's page. Its code is a download of its own.
#[derive(Clone, PartialEq)]
pub(crate) enum LazyQueue {
    Page,
    /// The form that came with this request, and why the request is an exception.
    Form(Hash),
}

impl LazyQueue {
    pub(crate) fn html(self) -> Html {
        html!(<Later<LazyQueue> part={self} />)
    }
}

impl Part for LazyQueue {
    fn draw(self) -> Drawing {
        Box::pin(draw_queue(self))
    }
}

#[wasm_split(queue, fallible)]
fn draw_queue(part: LazyQueue) -> Result<Html, NotLoaded> {
    Ok(match part {
        LazyQueue::Page => html!(<QueuePage />),
        LazyQueue::Form(locator) => html!(<OnFile {locator} />),
    })
}

type Verdicts = Rc<Vec<(Hash, Verdict)>>;

/// The verdicts, worked out again when anything that they rest on changes.
#[hook]
fn use_verdicts() -> Verdicts {
    let (desk, now) = (use_desk(), web::now());
    let (register, queue) = (desk.office.register(), desk.office.queue());
    // While many are being granted, each would have all the others judged again.
    let changes = desk.granting.get().is_none().then(|| (register.entries(), queue.revision()));
    let minute = now.unix() / 60;
    use_memo((desk.loaded(), changes, minute), |(loaded, ..)| {
        let triage = Triage::new(desk.schema(), &desk.site.packs, &register, &queue, now);
        match loaded.as_ref().and_then(|loaded| Some((loaded, loaded.as_of?))) {
            Some((loaded, as_of)) => {
                triage.verdicts(Some((&loaded.extract, as_of, &mut loaded.matches.borrow_mut())))
            }
            None => triage.verdicts(None),
        }
    })
}

#[component]
fn QueuePage() -> Html {
    let (desk, verdicts, shown) = (use_desk(), use_verdicts(), use_state(|| None::<Hash>));
    use_effect_with((), {
        let desk = desk.clone();
        move |()| web::spawn(async move { inbox::check(&desk, true).await })
    });
    let onshow = bind(&shown).reform(Some);
    let is_busy = desk.granting.get().is_some();
    let has_unmatched = verdicts.iter().any(|(_, verdict)| *verdict == Verdict::Unmatched);
    html! {
        <Page title="Queue">
            <p class="lead" role="status">{if is_busy { String::new() } else { summary(&desk, &verdicts) }}</p>
            <notices::Notices />
            if has_unmatched {
                <section class="card">
                    <h2>{"Match them to today's extract"}</h2>
                    <Later<LazyLoader> part={LazyLoader} />
                </section>
            }
            <Exceptions verdicts={&verdicts} onshow={&onshow}>
                <Ready verdicts={&verdicts} onshow={&onshow} />
            </Exceptions>
            if !is_busy { <notices::Withdrawn /> }
            <Intake />
            if let Some(locator) = *shown {
                <FormDialog {locator} {verdicts} onclose={bind(&shown).reform(|()| None)} />
            }
        </Page>
    }
}

fn summary(desk: &Desk, verdicts: &[(Hash, Verdict)]) -> String {
    let waiting = match verdicts.len() {
        0 => return "Nothing is waiting.".into(),
        1 => "1 request is waiting.".into(),
        count => format!("{} are waiting, oldest first.", counted(count, "request")),
    };
    match desk.loaded().and_then(|loaded| Some((loaded.as_of?, loaded.file_name))) {
        Some((as_of, file)) => {
            format!("{waiting} The records are as of {} ({file}).", day(as_of))
        }
        None => waiting,
    }
}

/// When and how a request came.
fn arrival(waiting: &Waiting) -> Html {
    let source = match &waiting.source {
        Source::File(name) => Some(name.clone()),
        Source::Scan { file, page } => Some(format!("{file}, page {page}")),
        Source::Barcode => Some("Barcode".to_owned()),
        _ => None,
    };
    html!(<>{time(waiting.received)}if let Some(source) = source { <div class="hint">{source}</div> }</>)
}

/// Leads to the request's own page.
fn case_link(waiting: &Waiting) -> Html {
    let request = &waiting.request;
    let link = if waiting.is_notice { request.withdrawal_link("") } else { request.link("") };
    html!(<a class="case" href={link.trim_start_matches('/').to_owned()}>{request.case_id.as_str()}</a>)
}

/// Whom a form that was signed on screen names.
fn applicant(waiting: &Waiting) -> Html {
    let Some(identity) = waiting.submission().map(|it| &it.identity) else {
        return html!(<span class="hint">{"On paper"}</span>);
    };
    html!(<>{&identity.name}<div class="hint">{format!("Born {}", day(identity.birth_date))}</div></>)
}

/// A button with a name that tells it from those of the other rows.
fn row_button(label: &str, waiting: &Waiting, onclick: &Callback<()>) -> Html {
    html! {
        <button type="button" class="small" onclick={onclick.reform(drop)}
            aria-label={format!("{label}, case {}", waiting.request.case_id)}>{label}</button>
    }
}
