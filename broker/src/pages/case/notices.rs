//! What needs the caseworker's attention on a case, whichever of its pages is open.

use attest::{request::CaseId, text::Language::En};
use casework::{folder::Changes, phrase::Phrase, summary::is_ending};
use screening::{findings::ReleaseState, rules::Rulebook};
use ui::{ConfirmedButton, Notice, Tone, route, use_task};
use yew::prelude::*;

use super::{CaseProps, changes};
use crate::{
    bench::{OpenCase, use_bench},
    labels::{date, date_of},
    later::Part,
    route::Tab,
};

#[component]
pub(super) fn Notices(CaseProps { case }: &CaseProps) -> Html {
    let (bench, findings, pack) = (use_bench(), case.findings(), &case.book.pack);
    let for_new_cases = bench.book();
    let reopen = {
        let id = case.id.clone();
        move |_| bench.open(&id)
    };
    html! {
        <div class="case-notices">
            if let Some(fault) = case.fault() {
                <Notice tone={Tone::Bad}><p>{fault}</p><button onclick={reopen}>{"Open the case again"}</button></Notice>
            }
            if pack.is_overdue(findings.case().terms.screening_date, web::today()) {
                <Notice tone={Tone::Warning}>{Phrase::RulesOverdue.fill(En, &[("date", &date(pack.review_by))])}</Notice>
            }
            if findings.has_size_mismatch() {
                <Notice tone={Tone::Warning} title="An agency's record differs from what the household declared">
                    <p>{"Check the number with the household. If it was wrong, change it to make corrected requests, which a signed form already covers."}</p>
                    <a href={Tab::Details.href(&case.id)}>{"Correct the details"}</a>
                </Notice>
            }
            {renewal(case, &for_new_cases)}
        </div>
    }
}

/// Offers fresh requests when a release is ending or the rules have a newer version.
fn renewal(case: &OpenCase, for_new_cases: &Rulebook) -> Html {
    let (findings, now) = (case.findings(), web::now());
    let renewable = |agency| {
        matches!(
            findings.release(agency),
            ReleaseState::Granted | ReleaseState::Awaiting | ReleaseState::Expired
        )
    };
    let requests = findings.case().requests.iter().filter(|(agency, _)| renewable(agency));
    let ending = requests
        .map(|(_, requested)| requested.ticket.request.expires)
        .min()
        .filter(|end| is_ending(*end, now));
    let (tone, text, label) = match ending {
        Some(end) if now >= end => {
            (Tone::Warning, format!("A release expired on {}.", date_of(end)), "Renew the releases")
        }
        Some(end) => {
            (Tone::Warning, format!("A release expires on {}.", date_of(end)), "Renew the releases")
        }
        None if for_new_cases.id != case.book.id => {
            let (used, newer) = (&case.book.pack.version, &for_new_cases.pack.version);
            (
                Tone::Info,
                format!(
                    "This case keeps the rules it was made with, {used}. New cases use {newer}."
                ),
                "Make fresh requests",
            )
        }
        None => return Html::default(),
    };
    html!(<Notice {tone}><p>{text}</p>{Part::Renew(case.id.clone(), label).html()}</Notice>)
}

#[derive(Properties, PartialEq)]
pub(crate) struct RenewProps {
    pub id: CaseId,
    pub label: &'static str,
}

#[component]
pub(crate) fn Renew(props: &RenewProps) -> Html {
    let (bench, task) = (use_bench(), use_task());
    let onconfirm = {
        let (task, id) = (task.clone(), props.id.clone());
        move |()| {
            let (bench, id) = (bench.clone(), id.clone());
            task.run(async move {
                bench
                    .revise(&id, &|folder| {
                        folder.renew(&bench.book(), web::today(), web::now(), &mut web::rng())
                    })
                    .await?;
                route::go(&Tab::Releases.route(&id));
                Ok(String::new())
            });
        }
    };
    html! {
        <>
            <ConfirmedButton label={props.label} title="Make new forms?" action="Make new forms" {onconfirm}>
                <p>{"The case moves to today's date and the current rules. The household signs new forms, and the present answers stop counting. The ledger keeps them."}</p>
                <p>{"An agency that the household has withdrawn from is left out."}</p>
                <DroppedByRenewal id={props.id.clone()} />
            </ConfirmedButton>
            {task.notice()}
        </>
    }
}

#[derive(Properties, PartialEq)]
struct DroppedProps {
    id: CaseId,
}

/// The interview's answers that renewing would drop.
#[component]
fn DroppedByRenewal(DroppedProps { id }: &DroppedProps) -> Html {
    let bench = use_bench();
    let Some(case) = bench.open_case().filter(|case| case.id == *id) else {
        return html!(<p>{"The household's own answers about a limit that has changed are dropped."}</p>);
    };
    let before = case.folder().clone();
    let mut after = before.clone();
    // A renewal that fails here fails when it is confirmed too, which says why.
    let trial = after.renew(&bench.book(), web::today(), web::now(), &mut web::rng());
    let changes = trial.map(|()| Changes::between(&before, &after)).unwrap_or_default();
    changes::dropped(&case.book, &changes.dropped)
}
