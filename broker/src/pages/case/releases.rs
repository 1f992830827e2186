//! Each agency's request: where it stands, signing its form, and withdrawing it.

use std::{collections::BTreeMap, rc::Rc};

use attest::{
    request::Request,
    text::{Language::En, counted},
};
use casework::{
    folder::Folder,
    paperless::{Paperless, Stage},
};
use screening::findings::ReleaseState;
use ui::{Confirm, Notice, Task, Tone, files, use_task};
use yew::prelude::*;

use super::{CaseProps, ask_again, languages};
use crate::{
    labels::{self, date_of},
    lazy::lazy_view,
    paperless,
    papers::{ReleaseForm, SignedCopy, WithdrawalNotice},
    private::Confidential,
    route::Tab,
    setup::setup,
    state::{OpenCase, use_case, use_masked, use_workbench},
};

/// Whether an agency's desk can answer the version of the rules that the case uses.
#[derive(Clone, Copy, PartialEq)]
enum Support {
    Checking,
    Yes,
    No,
    Unreachable,
}

/// The paper that there is to print for one agency.
#[derive(Clone, Copy, PartialEq)]
enum Paper {
    Form,
    /// The household's copy of a form that it signed on screen.
    Copy,
    Notice,
}

impl Paper {
    fn of(case: &OpenCase, agency: &str, support: Support) -> Option<Self> {
        let state = case.findings().release(agency);
        case.writer().paperless(|paperless| match support {
            _ if state == ReleaseState::WithdrawnHere => {
                paperless.reached(agency, Stage::Withdrawn).is_none().then_some(Self::Notice)
            }
            _ if has_ended(state) => None,
            _ if paperless.signed(agency).is_some() => Some(Self::Copy),
            Support::Yes | Support::Unreachable => Some(Self::Form),
            Support::Checking | Support::No => None,
        })
    }

    fn print_label(self) -> &'static str {
        match self {
            Self::Form => "Print this form",
            Self::Copy => "Print this copy",
            Self::Notice => "Print the notice",
        }
    }
}

/// Which papers go to the printer.
#[derive(Clone, PartialEq)]
enum Printing {
    /// Those that await a signature or an answer, or all if none does.
    Forms,
    Copies,
    Only(String),
}

lazy_view!(fn drawn(paper: Paper, case: Rc<OpenCase>, agency: String) in paperwork {
    match paper {
        Paper::Form => html!(<ReleaseForm {case} {agency} />),
        Paper::Copy => html!(<SignedCopy {case} {agency} />),
        Paper::Notice => html!(<WithdrawalNotice {case} {agency} />),
    }
});

lazy_view!(
    /// Loads the papers' code, and then calls `onload`. A withdrawal does not wait for this.
    fn load_papers(onload: Callback<()>) in paperwork {
        onload.emit(());
        Html::default()
    }
);

fn has_ended(state: ReleaseState) -> bool {
    use ReleaseState::{Expired, NotRequested, Withdrawn, WithdrawnHere};
    matches!(state, NotRequested | Expired | Withdrawn | WithdrawnHere)
}

/// The requests, or in their place the screen on which the household signs.
#[component]
pub(super) fn Releases(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (signing, has_signed) = (use_state(Vec::new), use_state(|| false));
    if signing.is_empty() {
        let onsign = move |agencies| signing.set(agencies);
        return html!(<Requests case={case.clone()} has_signed={*has_signed} {onsign} />);
    }
    let agencies = (*signing).clone();
    let onclose = Callback::from(move |signed| {
        has_signed.set(signed);
        signing.set(Vec::new());
        ui::focus("main h1");
    });
    html! {
        <>
            <div class="actions">{languages(case)}</div>
            {paperless::signing(case.clone(), agencies, onclose)}
        </>
    }
}

#[derive(Properties, PartialEq)]
struct RequestsProps {
    case: Rc<OpenCase>,
    /// The household has just signed on screen.
    has_signed: bool,
    onsign: Callback<Vec<String>>,
}

#[component]
fn Requests(RequestsProps { case, has_signed, onsign }: &RequestsProps) -> Html {
    use_case(case);
    let (masked, task, supports) = (use_masked(), use_task(), use_supports(case));
    let can_print = use_state_eq(|| false);
    let onload = can_print.setter();
    let printing = use_state(|| None::<Printing>);
    // The agencies whose forms go on paper after all, though they were signed on screen.
    let on_paper_after_all = use_state(Vec::<String>::new);
    let onpaper = Callback::from({
        let agencies = on_paper_after_all.clone();
        move |agency| agencies.set(agencies.iter().cloned().chain([agency]).collect())
    });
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
    let support = |agency: &str| supports.get(agency).copied().unwrap_or(Support::Checking);
    let paper = |agency: &str| match Paper::of(case, agency, support(agency)) {
        Some(Paper::Copy) if on_paper_after_all.iter().any(|it| it == agency) => Some(Paper::Form),
        paper => paper,
    };
    let awaited = |agency: &str| {
        use ReleaseState::{Awaiting, Checking, Unreachable};
        paper(agency) == Some(Paper::Form)
            && matches!(findings.release(agency), Awaiting | Checking | Unreachable)
    };
    let any_awaited = agencies.iter().any(|agency| awaited(agency));
    let on_paper = |agency: &String| match &*printing {
        Some(Printing::Only(only)) => only == agency,
        Some(Printing::Copies) => paper(agency) == Some(Paper::Copy),
        Some(Printing::Forms) | None => awaited(agency) || !any_awaited,
    };
    let is_checking = agencies.iter().any(|agency| support(agency) == Support::Checking);
    let any_paper = agencies.iter().any(|agency| paper(agency).is_some());
    let any_copy = agencies.iter().any(|agency| paper(agency) == Some(Paper::Copy));
    let has_only_copies = any_copy && !any_awaited;
    let unsigned: Vec<_> = agencies
        .iter()
        .filter(|agency| paper(agency) == Some(Paper::Form))
        .filter(|agency| case.writer().paperless(|it| it.needs_signature(agency, web::now())))
        .map(|agency| ((*agency).clone(), case.book.agency_title(agency, En).to_owned()))
        .collect();
    let unsent: Vec<String> = agencies
        .iter()
        .filter(|agency| awaited(agency) && is_unsent(&case.folder(), agency))
        .map(|agency| (*agency).clone())
        .collect();
    html! {
        <>
            <div class="no-print">
                if *has_signed {
                    <Notice tone={Tone::Good}>{"The household has signed. Give it its copy, which has the QR code of its own page."}</Notice>
                }
                if *can_print && !unsigned.is_empty() { {paperless::invitation(unsigned, onsign.clone())} }
                if !has_only_copies {
                    <p>{"On paper, the household signs one form for each agency. Send the agency its form, which carries the request as a QR code and a typed code. Then mark it as signed and sent."}</p>
                }
                <div class="actions">
                    if *can_print && any_copy {
                        <button class="primary" disabled={masked} onclick={onprint.reform(|_| Printing::Copies)}>{"Print the household's copy"}</button>
                    }
                    if *can_print && !has_only_copies {
                        <button class={classes!((!any_copy).then_some("primary"))} disabled={!any_paper || masked} onclick={onprint.reform(|_| Printing::Forms)}>{"Print the forms"}</button>
                    }
                    if unsent.len() > 1 { <button onclick={mark(case, &task, unsent, true)}>{"Mark all as signed and sent"}</button> }
                    {languages(case)}
                    <a href={Tab::Interview.href(&case.id)}>{"Go on to the interview"}</a>
                </div>
                {task.notice()}
                if !*can_print { {load_papers(Callback::from(move |()| onload.set(true)))} }
            </div>
            if !any_paper && !is_checking {
                <Notice>{"There is no form to print, since no agency has a request that it can answer."}</Notice>
            }
            for agency in &agencies {
                <Release key={agency.as_str()} case={case.clone()} agency={(*agency).clone()} support={support(agency)}
                    paper={paper(agency)} can_print={*can_print} on_paper={on_paper(agency)} onprint={&onprint} onpaper={&onpaper} />
            }
        </>
    }
}

fn is_unsent(folder: &Folder, agency: &str) -> bool {
    folder.sent(agency).is_none() && !folder.is_answered(agency)
}

/// Marks the forms for `agencies` as signed and sent, or takes the mark back.
fn mark(
    case: &Rc<OpenCase>,
    task: &Task,
    agencies: Vec<String>,
    sent: bool,
) -> Callback<MouseEvent> {
    let (case, task) = (case.clone(), task.clone());
    Callback::from(move |_| {
        let (case, agencies) = (case.clone(), agencies.clone());
        task.run(async move {
            let when = sent.then(web::now);
            case.change_folder(&|folder| {
                for agency in &agencies {
                    folder.set_sent(agency, when);
                }
            })
            .await?;
            Ok(String::new())
        });
    })
}

#[derive(Properties, PartialEq)]
struct ReleaseProps {
    case: Rc<OpenCase>,
    agency: String,
    support: Support,
    paper: Option<Paper>,
    can_print: bool,
    on_paper: bool,
    onprint: Callback<Printing>,
    onpaper: Callback<String>,
}

/// Each agency's support for the case's rules, as its frame replies. The frames are asked again
/// when one of them comes back or goes.
#[hook]
fn use_supports(case: &OpenCase) -> BTreeMap<String, Support> {
    let (workbench, found, redraw) =
        (use_workbench(), use_mut_ref(BTreeMap::new), use_force_update());
    let reachable = |agency: &String| {
        (agency.clone(), case.findings().release(agency) != ReleaseState::Unreachable)
    };
    let agencies: Vec<_> =
        case.book.schemas.iter().map(|schema| reachable(&schema.agency)).collect();
    use_effect_with((agencies, case.book.id.clone()), {
        let found = found.clone();
        move |(agencies, pack)| {
            for (agency, _) in agencies.clone() {
                let (workbench, found, redraw) = (workbench.clone(), found.clone(), redraw.clone());
                let pack = pack.clone();
                web::spawn(async move {
                    let support = match workbench.agencies.packs(&agency).await {
                        Some(packs) if packs.contains(&pack) => Support::Yes,
                        Some(_) => Support::No,
                        None => Support::Unreachable,
                    };
                    found.borrow_mut().insert(agency, support);
                    redraw.force_update();
                });
            }
        }
    });
    found.borrow().clone()
}

#[component]
fn Release(props: &ReleaseProps) -> Html {
    use ReleaseState::{Declined, NoRecord};
    let ReleaseProps { case, agency, support, .. } = props;
    use_case(case);
    let (task, state, title) =
        (use_task(), case.findings().release(agency), case.book.agency_title(agency, En));
    let requested = case.findings().case().requests.get(agency).cloned();
    let (ended, kind) = (has_ended(state), props.paper);
    let request = requested.as_ref().map(|requested| &requested.ticket.request);
    let link = request.zip(setup().agency(agency)).and_then(|(request, to)| match state {
        _ if kind == Some(Paper::Notice) => {
            Some(("Withdrawal", request.withdrawal_link(&to.origin)))
        }
        _ if ended || *support == Support::No || kind == Some(Paper::Copy) => None,
        _ => Some(("Request", request.link(&to.origin))),
    });
    let paper = kind.filter(|_| props.can_print);
    let paper = paper.map(|kind| (kind.print_label(), drawn(kind, case.clone(), agency.clone())));
    let has_steps = props.can_print && case.writer().paperless(|it: Paperless| it.is_used());
    let onpaper = props.onpaper.reform({
        let agency = agency.clone();
        move |()| agency.clone()
    });
    let masked = use_masked();
    let (id, only) = (format!("release-{agency}"), Printing::Only(agency.clone()));
    html! {
        <section class={classes!("release", (!props.on_paper || paper.is_none()).then_some("no-print"))} aria-labelledby={id.clone()}>
            <div class="card no-print">
                <div class="spread"><h2 {id}>{title}</h2>{labels::release_of(case, agency)}</div>
                if let Some(requested) = &requested {
                    <p class="hint">{format!("Requested on {}, until {}.", date_of(requested.made), date_of(requested.ticket.request.expires))}</p>
                }
                if has_steps { {paperless::steps(case.clone(), agency.clone(), onpaper)} }
                if kind == Some(Paper::Form) { {signature(case, agency, &task)} }
                if state == NoRecord {
                    <p>{"The record may be in another adult's name, such as a spouse's. If so, ask again in that name."}</p>
                }
                if kind == Some(Paper::Notice) {
                    <p>{format!("Its answers no longer count. Send {title} the notice, so that it withdraws the release too. Send it even if {title} has not answered, since the form may still arrive.")}</p>
                }
                {support_notice(*support, title, &case.book.pack.version)}
                <div class="actions">
                    if let Some((label, _)) = &paper { <button disabled={masked} onclick={props.onprint.reform(move |_| only.clone())}>{*label}</button> }
                    if let Some((purpose, link)) = link {
                        <button onclick={copy(&task, link.clone())}>{"Copy the link"}</button>
                        <a href={link} target="_blank" rel="noreferrer">{format!("{purpose} link for {title}")}</a>
                    }
                    if matches!(state, Declined | NoRecord) { {ask_again::button(case.clone(), agency.clone())} }
                    <WithdrawOrRequest case={case.clone()} agency={agency.clone()} {ended} task={task.clone()} />
                </div>
                {task.notice()}
            </div>
            if let Some((_, paper)) = paper { <Confidential>{paper}</Confidential> }
        </section>
    }
}

/// Whether the form has gone out, with a button to say so. An agency's answer shows that by itself.
fn signature(case: &Rc<OpenCase>, agency: &str, task: &Task) -> Html {
    let folder = case.folder();
    let (text, label) = match (folder.sent(agency).map(date_of), folder.is_corrected(agency)) {
        (Some(day), false) => (format!("Marked as signed and sent on {day}."), "Undo the mark"),
        (Some(day), true) => {
            (format!("The correction was marked as sent on {day}."), "Undo the mark")
        }
        (None, _) if folder.is_answered(agency) => return Html::default(),
        (None, false) => ("Not marked as signed and sent.".to_owned(), "Mark as signed and sent"),
        (None, true) => ("The correction is not marked as sent.".to_owned(), "Mark as sent"),
    };
    let onclick = mark(case, task, vec![agency.to_owned()], folder.sent(agency).is_none());
    html! {
        <p>
            <span role="status">{text}</span>
            if !folder.is_answered(agency) { {" "}<button class="small" {onclick}>{label}</button> }
        </p>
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
struct WithdrawOrRequestProps {
    case: Rc<OpenCase>,
    agency: String,
    ended: bool,
    task: Task,
}

/// Withdraws a request that stands, or makes a new one where none does.
#[component]
fn WithdrawOrRequest(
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
                "The household withdraws its permission for {title}. The answers stop counting at once, and {then}."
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
