//! The requests that need a clerk of their own, each with its reason.

use attest::encoding::Hash;
use issuer::queue::{Exception, Reason, Source, Verdict, Waiting};
use ui::{Confirm, Tone, bind, use_task};
use yew::prelude::*;

use super::{Verdicts, applicant, arrival, case_link, row_button};
use crate::{
    controls::{status, table},
    desk::use_desk,
    inbox,
};

#[derive(Properties, PartialEq)]
pub(super) struct ExceptionsProps {
    pub verdicts: Verdicts,
    /// Shows a request's signed form.
    pub onshow: Callback<Hash>,
    /// Shown after the withdrawal notices, which come before all else.
    pub children: Html,
}

/// A request to take out of the queue, and whether it is in the inbox.
type Removal = (Hash, bool);

#[component]
pub(super) fn Exceptions(ExceptionsProps { verdicts, onshow, children }: &ExceptionsProps) -> Html {
    let (desk, task, removing) = (use_desk(), use_task(), use_state(|| None::<Removal>));
    let remove = desk.action(&task, async |desk, (locator, is_in_inbox): Removal| {
        inbox::remove(desk, locator, is_in_inbox).await?;
        Ok("Removed from the queue.".into())
    });
    let (queue, ask) = (desk.office.queue(), bind(&removing));
    let (mut notices, mut exceptions, mut unmatched) = (Vec::new(), Vec::new(), Vec::new());
    // Each grant redraws the page, so the lists wait until all are done.
    for (locator, verdict) in verdicts.iter().filter(|_| desk.granting.get().is_none()) {
        let Some(waiting) = queue.get(locator) else { continue };
        let (list, exception) = match verdict {
            Verdict::Exception(exception) if waiting.is_notice => (&mut notices, Some(exception)),
            Verdict::Exception(exception) => (&mut exceptions, Some(exception)),
            Verdict::Unmatched => (&mut unmatched, None),
            _ => continue,
        };
        list.push(row(*locator, waiting, exception, onshow, &ask));
    }
    let refused = queue.refused().map(|(&locator, reason)| {
        let address = locator.to_string().split_off(52);
        let remove = html! {
            <button type="button" class="small" aria-label={format!("Remove request {address}")}
                onclick={ask.reform(move |_| Some((locator, true)))}>{"Remove"}</button>
        };
        vec![
            html!(<code>{address}</code>),
            html!({ format!("Refused, because {reason}.") }),
            remove,
        ]
    });
    let headings = ["Received", "Case", "On the form", "Why", "Form"];
    let (refused, refused_headings) = (refused.collect(), ["Address ends in", "Why", "Action"]);
    html! {
        <>
            {card("notices", "Withdrawal notices", "The broker can still get answers until you record these.", &headings, notices)}
            {children.clone()}
            {card("unmatched", "Not matched yet", "Load the extract above, or open a case and type its record in.", &headings, unmatched)}
            {card("exceptions", "Exceptions", "Open each case to decide it.", &headings, exceptions)}
            {card("refused", "Refused", "These are in the inbox, and this desk will not open them. A missing key comes from a colleague, through your team or their backup. Otherwise tell the office.", &refused_headings, refused)}
            {task.notice()}
            if let Some(removal) = *removing {
                <Confirm title="Remove it with no decision?" action="Remove it" danger=true
                    onanswer={move |yes| { ask.emit(None); if yes { remove.emit(removal); } }}>
                    <p>{if removal.1 {
                        "It leaves the inbox for every clerk, and the office must make a new request. The office is not told."
                    } else {
                        "It leaves this desk's queue, and can be added again. The office is not told."
                    }}</p>
                </Confirm>
            }
        </>
    }
}

fn card(
    id: &'static str,
    title: &str,
    advice: &str,
    headings: &[&'static str],
    rows: Vec<Vec<Html>>,
) -> Html {
    html! {
        if !rows.is_empty() {
            <section class="card" aria-labelledby={id}>
                <h2 {id}>{format!("{title} ({})", rows.len())}</h2>
                <p>{advice}</p>
                {table("queue", headings, rows)}
            </section>
        }
    }
}

fn row(
    locator: Hash,
    waiting: &Waiting,
    exception: Option<&Exception>,
    onshow: &Callback<Hash>,
    ask: &Callback<Option<Removal>>,
) -> Vec<Html> {
    let why = match exception {
        Some(Exception { reason, detail, .. }) => {
            html!(<>{status(tone(*reason), reason.title())}<div class="hint">{detail}</div></>)
        }
        None => status(Tone::Waiting, "No extract"),
    };
    let form = match waiting.source {
        _ if waiting.submission().is_some() => Some("Signed form"),
        Source::Scan { .. } => Some("Scan"),
        _ => None,
    };
    // A request in the inbox that can be decided must be, so that the office hears of it.
    let is_in_inbox = waiting.source == Source::Inbox;
    let is_inadmissible = exception.is_some_and(|it| it.reason == Reason::Inadmissible);
    let buttons = html! {
        <div class="row-actions">
            {for form.map(|label| row_button(label, waiting, &onshow.reform(move |()| locator)))}
            if !is_in_inbox || is_inadmissible {
                {row_button("Remove", waiting, &ask.reform(move |()| Some((locator, is_in_inbox))))}
            }
        </div>
    };
    vec![arrival(waiting), case_link(waiting), applicant(waiting), why, buttons]
}

fn tone(reason: Reason) -> Tone {
    match reason {
        Reason::Notice | Reason::Inadmissible => Tone::Bad,
        Reason::Paper | Reason::NoMatch => Tone::Neutral,
        _ => Tone::Warning,
    }
}
