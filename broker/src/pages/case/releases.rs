//! Each agency's request: where it stands, its form, and withdrawing it.

use std::rc::Rc;

use attest::text::Language::En;
use screening::findings::ReleaseState;
use ui::{Confirm, Notice, Task, Tone, files, use_task};
use yew::prelude::*;

use super::{CaseProps, languages};
use crate::{
    bench::{OpenCase, use_bench},
    labels::{self, date_of},
    papers::{ReleaseForm, WithdrawalNotice},
    private::Confidential,
    route::Tab,
    setup::setup,
};

/// Whether an agency's desk can answer the version of the rules that the case uses.
#[derive(Clone, Copy, PartialEq)]
enum Support {
    Checking,
    Yes,
    No,
    Unreachable,
}

#[component]
pub(super) fn Releases(CaseProps { case }: &CaseProps) -> Html {
    use_bench();
    // One agency's paper, or with `Some(None)` every form that awaits a signature.
    let printing = use_state(|| None::<Option<String>>);
    use_effect_with((*printing).clone(), {
        let done = printing.setter();
        move |printing| {
            if printing.is_some() {
                files::print();
                done.set(None);
            }
        }
    });
    let onprint = Callback::from({
        let printing = printing.setter();
        move |which| printing.set(Some(which))
    });
    let findings = case.findings();
    let needed = findings.case().agencies(&case.book);
    let agencies = case.book.schemas.iter().map(|schema| &schema.agency);
    let agencies: Vec<_> = agencies
        .filter(|agency| {
            needed.contains(&agency.as_str()) || findings.case().requests.contains_key(*agency)
        })
        .collect();
    let awaited = |agency: &str| {
        matches!(
            findings.release(agency),
            ReleaseState::Awaiting | ReleaseState::Checking | ReleaseState::Unreachable
        )
    };
    let any_awaited = agencies.iter().any(|agency| awaited(agency));
    let on_paper = |agency: &String| match &*printing {
        Some(Some(only)) => only == agency,
        _ => awaited(agency) || !any_awaited,
    };
    html! {
        <>
            <div class="no-print">
                <p>{"The household signs one form for each agency. Send the agency its form, which carries the request as a QR code and a typed code."}</p>
                <div class="actions">
                    <button class="primary" onclick={onprint.reform(|_| None)}>{"Print the forms"}</button>
                    {languages(case)}
                    <a href={Tab::Interview.href(&case.id)}>{"Go on to the interview"}</a>
                </div>
            </div>
            for agency in &agencies {
                <Release key={agency.as_str()} case={case.clone()} agency={(*agency).clone()} on_paper={on_paper(agency)} onprint={&onprint} />
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ReleaseProps {
    case: Rc<OpenCase>,
    agency: String,
    on_paper: bool,
    onprint: Callback<Option<String>>,
}

#[hook]
fn use_support(case: &OpenCase, agency: &str, reachable: bool) -> Support {
    let (bench, support) = (use_bench(), use_state(|| Support::Checking));
    let setter = support.setter();
    use_effect_with(
        (agency.to_owned(), case.book.id.clone(), reachable),
        move |(agency, pack, _)| {
            let (agency, pack) = (agency.clone(), pack.clone());
            web::spawn(async move {
                setter.set(match bench.agencies.packs(&agency).await {
                    Some(packs) if packs.contains(&pack) => Support::Yes,
                    Some(_) => Support::No,
                    None => Support::Unreachable,
                });
            });
        },
    );
    *support
}

#[component]
fn Release(props: &ReleaseProps) -> Html {
    use ReleaseState::{Expired, NotRequested, Withdrawn, WithdrawnHere};
    let ReleaseProps { case, agency, .. } = props;
    let (task, state, title) =
        (use_task(), case.findings().release(agency), case.book.agency_title(agency, En));
    let support = use_support(case, agency, state != ReleaseState::Unreachable);
    let requested = case.findings().case().requests.get(agency).cloned();
    let ended = matches!(state, NotRequested | Expired | Withdrawn | WithdrawnHere);
    let link = requested
        .as_ref()
        .zip(setup().agency(agency))
        .map(|(requested, to)| requested.ticket.request.link(&to.origin));
    let link = link.filter(|_| !ended && support != Support::No);
    let paper = match support {
        _ if state == WithdrawnHere => Some((
            "Print the notice",
            html!(<WithdrawalNotice case={case.clone()} agency={agency.clone()} />),
        )),
        Support::Yes | Support::Unreachable if !ended => Some((
            "Print this form",
            html!(<ReleaseForm case={case.clone()} agency={agency.clone()} />),
        )),
        _ => None,
    };
    let (id, only) = (format!("release-{agency}"), Some(agency.clone()));
    html! {
        <section class={classes!("release", (!props.on_paper || paper.is_none()).then_some("no-print"))} aria-labelledby={id.clone()}>
            <div class="card no-print">
                <div class="spread"><h2 {id}>{title}</h2>{labels::release(state)}</div>
                if let Some(requested) = &requested {
                    <p class="hint">{format!("Requested on {}, until {}.", date_of(requested.made), date_of(requested.ticket.request.expires))}</p>
                }
                if state == WithdrawnHere {
                    <p>{format!("Its answers no longer count. Send {title} the notice, so that it withdraws the release too.")}</p>
                }
                {support_notice(support, title, &case.book.pack.version)}
                <div class="actions">
                    if let Some((label, _)) = &paper { <button onclick={props.onprint.reform(move |_| only.clone())}>{*label}</button> }
                    if let Some(link) = link {
                        <button onclick={copy(&task, link.clone())}>{"Copy the link"}</button>
                        <a href={link} target="_blank" rel="noreferrer">{format!("Request link for {title}")}</a>
                    }
                    <Change case={case.clone()} agency={agency.clone()} {ended} task={task.clone()} />
                </div>
                {task.notice()}
            </div>
            if let Some((_, paper)) = paper { <Confidential>{paper}</Confidential> }
        </section>
    }
}

fn support_notice(support: Support, title: &str, version: &str) -> Html {
    let (tone, text) = match support {
        Support::Checking | Support::Yes => return Html::default(),
        Support::No => (
            Tone::Bad,
            format!(
                "{title} does not have version {version} of the rules, so it could not answer this request and its form is not offered. Ask whoever runs the sites to bring both up to date."
            ),
        ),
        Support::Unreachable => (
            Tone::Warning,
            format!(
                "{title} cannot be reached, so it is not certain that it has version {version} of the rules."
            ),
        ),
    };
    html!(<Notice {tone}>{text}</Notice>)
}

fn copy(task: &Task, link: String) -> Callback<MouseEvent> {
    let task = task.clone();
    Callback::from(move |_| {
        let link = link.clone();
        task.run(async move {
            let copied = files::copy(&link).await.then(|| "The link is copied.".to_owned());
            Ok(copied
                .ok_or("The browser did not allow copying. Copy the link from its own menu.")?)
        });
    })
}

#[derive(Properties, PartialEq)]
struct ChangeProps {
    case: Rc<OpenCase>,
    agency: String,
    ended: bool,
    task: Task,
}

/// Withdraws a request that stands, or makes a new one where none does.
#[component]
fn Change(ChangeProps { case, agency, ended, task }: &ChangeProps) -> Html {
    let (asking, ended, title) = (use_state(|| false), *ended, case.book.agency_title(agency, En));
    let onanswer = {
        let (case, agency, task, asking) =
            (case.clone(), agency.clone(), task.clone(), asking.setter());
        move |yes| {
            asking.set(false);
            let (case, agency) = (case.clone(), agency.clone());
            let programs = case.findings().case().programs.clone();
            if yes {
                task.run(async move {
                    if ended {
                        case.request(&agency, &programs).await
                    } else {
                        case.screener.withdraw_here(&agency).await
                    }?;
                    Ok(String::new())
                });
            }
        }
    };
    let (label, action, effect) = if ended {
        (
            if case.findings().case().requests.contains_key(agency) {
                "Make a new request"
            } else {
                "Make a request"
            },
            "Make the request",
            format!("Go on only if the household agrees to sign a form for {title}."),
        )
    } else {
        (
            "Withdraw here",
            "Withdraw permission",
            format!(
                "The household withdraws its permission for {title}. The answers stop counting at once, and you get a notice to send."
            ),
        )
    };
    html! {
        <>
            if *asking { <Confirm title={format!("{label}?")} {action} danger={!ended} {onanswer}><p>{effect}</p></Confirm> }
            <button onclick={move |_| asking.set(true)}>{label}</button>
        </>
    }
}
