//! One request: where its release stands, and the steps to decide it.

mod adults;
mod basis;
mod decide;
mod finder;
mod preview;
mod same_case;
mod standing;
mod typed;
mod undecided;

use std::rc::Rc;

use attest::{
    code::{ROUTE, is_withdrawal_link},
    request::Request,
    text::{Language::En, dollars},
};
use issuer::{
    answers::admit,
    register::{Release, Stage},
};
use screening::pack::Pack;
use ui::{Notice, Page, Progress, Tone, bind, route, use_task};
use yew::prelude::*;

use crate::{
    controls::{button, facts, focus_soon},
    demo,
    desk::{Desk, use_desk},
    pages::queue::LazyQueue,
    wording::{day, time},
};
use decide::Decide;
use same_case::SameCase;
use standing::Standing;
use undecided::{RECORD_WITHDRAWAL, WithdrawUndecided};

#[derive(Properties, PartialEq)]
pub(crate) struct Named {
    /// What follows the route's first part.
    pub name: String,
}

#[component]
pub(crate) fn ByCode(Named { name }: &Named) -> Html {
    match Request::from_code(name) {
        Ok(request) => opened_from(request, is_withdrawal_link(&format!("{ROUTE}{name}"))),
        Err(error) => unopened(&error.to_string()),
    }
}

#[component]
pub(crate) fn ByLocator(Named { name }: &Named) -> Html {
    let desk = use_desk();
    match name.parse().ok().and_then(|locator| desk.release(&locator)) {
        Some(release) => opened(release.request().clone()),
        None => unopened("This desk's register has no such release."),
    }
}

#[component]
pub(crate) fn BySample(Named { name }: &Named) -> Html {
    let (desk, task, request) = (use_desk(), use_task(), use_state(|| None));
    let fetch = desk.action(&task, {
        let request = request.setter();
        async move |desk, name: String| {
            let sample = demo::sample(&name.parse()?).await;
            let sample = sample.ok_or("The demonstration has no such sample household.")?;
            let found = sample.request().clone();
            demo::adopt(desk, vec![sample]).await?;
            request.set(Some(found));
            Ok(String::new())
        }
    });
    use_effect_with(name.clone(), move |name| fetch.emit(name.clone()));
    match ((*request).clone(), task.error()) {
        (Some(request), _) => opened(request),
        (None, Some(error)) => unopened(&error),
        (None, None) => html!(<Progress label="Opening the sample" />),
    }
}

fn opened(request: Request) -> Html {
    opened_from(request, false)
}

fn opened_from(request: Request, is_notice: bool) -> Html {
    // As the one item of a list, a new key discards all that was entered for the last request.
    let key = format!("{} {is_notice}", request.locator());
    [html!(<RequestPage {key} request={Rc::new(request)} {is_notice} />)].into_iter().collect()
}

fn unopened(reason: &str) -> Html {
    html! {
        <Page title="This request cannot be opened">
            <Notice tone={Tone::Bad}>{reason}</Notice>
            <a href="#/">{"Open another request"}</a>
        </Page>
    }
}

#[derive(Properties, PartialEq)]
struct RequestProps {
    request: Rc<Request>,
    /// It was opened from a withdrawal notice, so the page offers no way to grant it.
    is_notice: bool,
}

#[component]
fn RequestPage(RequestProps { request, is_notice }: &RequestProps) -> Html {
    let (desk, changing, colleague) = (use_desk(), use_state(|| false), use_state(|| None));
    let (locator, now) = (request.locator(), web::now());
    let (release, expired) = (desk.release(&locator), request.expires <= now);
    let admitted = use_memo(expired, |_| {
        let admitted = admit(request, &desk.site.packs, desk.schema(), now);
        admitted.map(|(pack, questions)| (terms(&desk, request, pack), Rc::new(questions)))
    });
    let seen = release.as_ref().map(|release| (release.history().len(), release.on_host()));
    use_effect_with(seen, {
        let (desk, request, colleague) = (desk.clone(), request.clone(), colleague.setter());
        move |_| {
            web::spawn(async move {
                // If the host does not answer, a colleague's file is detected when publishing.
                colleague.set(desk.office.colleagues_file(&request).await.ok().flatten());
            });
        }
    });
    use_effect_with(release.is_some() && !expired, {
        let desk = desk.clone();
        move |&known| {
            if known && !desk.sending.borrow().contains(&locator) {
                web::spawn(async move { desk.office.publish(&locator).await });
            }
        }
    });
    let stage = release.as_ref().map(|release| release.stage(now));
    let ended = release.as_ref().and_then(Release::household_withdrawal);
    let is_queued = desk.office.queue().get(&locator).is_some();
    let has_form = is_queued || release.as_ref().is_some_and(|it| it.submission().is_some());
    let form = if has_form { LazyQueue::Form(locator).html() } else { Html::default() };
    // A notice may have come in a stack of paper, while the link that was followed is the form's.
    let is_notice = *is_notice || desk.office.queue().get(&locator).is_some_and(|it| it.is_notice);
    let may_grant = !is_notice && ended.is_none();
    let deciding = may_grant && (*changing || matches!(stage, None | Some(Stage::Withdrawn)));
    let change = bind(&changing).reform(|()| {
        focus_soon("decide");
        true
    });
    let ondecide = bind(&changing).reform(|()| {
        focus_soon("standing");
        false
    });
    let is_decided = release.is_some() || (colleague.is_some() && !expired);
    // A request under rules that this desk lacks can be withdrawn: a colleague's desk may have them.
    let is_open = !is_decided && !expired && request.agency == desk.schema().agency;
    let withdraw = if is_notice { RECORD_WITHDRAWAL } else { "Withdraw release" };
    let came_from_queue = use_state(|| is_queued);
    let case = request.case_id.to_string();
    html! {
        <Page title={format!("Case {case}")}>
            if is_notice && stage != Some(Stage::Withdrawn) {
                <Notice tone={Tone::Warning} title="This is a withdrawal notice">
                    <p>{"The household has withdrawn its permission for this request."}</p>
                </Notice>
            }
            if let Some(at) = ended {
                <Notice tone={Tone::Warning} title="The household has withdrawn this request">
                    <p>{format!("It did so by itself, on {}, and the answers stopped at once. This request can never be granted. If it consents again, the caseworker sends a new one.", time(at))}</p>
                </Notice>
            }
            if is_decided {
                <Standing {request} {withdraw} ondecide={&ondecide}>
                    if !deciding && may_grant && admitted.is_ok() { {button("", "Change this decision", &change)} }
                    if *came_from_queue || has_form { <a href="#/queue">{"Back to the queue"}</a> }
                    {button("link", "Open the next request", &Callback::from(|()| route::go("")))}
                </Standing>
            }
            if is_open && is_notice {
                <section class="card"><WithdrawUndecided {request} ondecide={&ondecide} /></section>
            }
            if is_notice { <SameCase {request} /> }
            if is_open && !is_notice && desk.submission(&locator).is_none() {
                <details>
                    <summary>{"Is your paper a withdrawal notice? Record the withdrawal here"}</summary>
                    <WithdrawUndecided {request} ondecide={&ondecide} />
                </details>
            }
            {match &*admitted {
                Err(refusal) => html! {
                    <><Notice tone={Tone::Bad} title="This request cannot be granted">{refusal.to_string()}</Notice>{form}</>
                },
                Ok((terms, questions)) if deciding => html! {
                    <Decide {request} {questions} terms={html!(<>{terms.clone()}{form}</>)} over={*colleague}
                        oncancel={changing.then(|| ondecide.clone())} ondecide={&ondecide} />
                },
                Ok((terms, _)) => html!(<section class="card"><h2>{"The request"}</h2>{terms.clone()}{form}</section>),
            }}
        </Page>
    }
}

/// What staff compare with the signed form.
fn terms(desk: &Desk, request: &Request, pack: &Pack) -> Html {
    let broker = Some(&desk.site.broker_contact.name).filter(|name| !name.is_empty());
    let mut terms = vec![
        ("Case".into(), request.case_id.to_string()),
        ("Asked by".into(), broker.unwrap_or(&desk.site.broker_origin).clone()),
        ("Rules".into(), format!("{} ({})", pack.title.get(En), pack.version)),
        ("Screening date".into(), day(request.terms.screening_date)),
    ];
    terms.extend(pack.terms.iter().filter_map(|term| {
        let value = *request.terms.declared.get(&term.name)?;
        let shown = if term.dollars { dollars(value.into()) } else { value.to_string() };
        Some((term.label.get(En).to_owned(), shown))
    }));
    terms.push(("Lasts until".into(), time(request.expires)));
    facts(terms)
}
