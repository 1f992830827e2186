//! One agency's request: where it stands, and what can be done about it.

use std::rc::Rc;

use attest::text::Language::En;
use casework::paperless::Paperless;
use screening::findings::ReleaseState;
use ui::{Task, files, use_task};
use yew::prelude::*;

use super::{
    printing::{Paper, Printing, drawn, has_ended},
    support::{Support, support_notice},
    withdrawing::WithdrawOrRequest,
};
use crate::{
    labels::{self, date_of},
    pages::case::ask_again,
    paperless,
    private::Confidential,
    setup::setup,
    state::{OpenCase, use_case, use_masked},
};

/// Marks the forms for `agencies` as signed and sent, or takes the mark back.
pub(super) fn mark(
    case: &Rc<OpenCase>,
    task: &Task,
    agencies: Vec<String>,
    sent: bool,
) -> Callback<MouseEvent> {
    task.callback(case, async move |case, _| {
        let when = sent.then(web::now);
        case.change_folder(&|folder| {
            for agency in &agencies {
                folder.set_sent(agency, when);
            }
        })
        .await?;
        Ok(String::new())
    })
}

#[derive(Properties, PartialEq)]
pub(super) struct ReleaseProps {
    pub case: Rc<OpenCase>,
    pub agency: String,
    pub support: Support,
    pub paper: Option<Paper>,
    pub can_print: bool,
    pub on_paper: bool,
    pub onprint: Callback<Printing>,
    pub onpaper: Callback<String>,
}

#[component]
pub(super) fn Release(props: &ReleaseProps) -> Html {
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

fn copy(task: &Task, link: String) -> Callback<MouseEvent> {
    task.callback(&(), async move |(), _| {
        let copied = files::copy(&link).await.then(|| "The link is copied.".to_owned());
        Ok(copied.ok_or("The browser did not allow copying. Copy the link from its own menu.")?)
    })
}
