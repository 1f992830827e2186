//! What needs the caseworker's attention on a case, whichever of its pages is open.

use std::collections::BTreeMap;

use attest::{
    calendar::Day,
    text::{Language::En, counted},
};
use casework::{journal, summary::is_ending};
use screening::{findings::ReleaseState, rules::Rulebook, sentences};
use ui::{Notice, Tone};
use yew::prelude::*;

use super::{CaseProps, renew};
use crate::{
    labels::{date, date_of},
    route::Tab,
    state::{OpenCase, use_case, use_rules, use_workbench},
};

#[component]
pub(super) fn Notices(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (workbench, for_new_cases) = (use_workbench(), use_rules());
    let findings = case.findings();
    let conflicts = case.writer().conflicts();
    let reopen = {
        let id = case.id.clone();
        move |_| workbench.current.open(&id)
    };
    html! {
        <div class="case-notices">
            if let Some(fault) = case.fault() {
                <Notice tone={Tone::Bad}><p>{fault}</p><button onclick={reopen}>{"Open the case again"}</button></Notice>
            }
            if conflicts > 0 {
                <Notice tone={Tone::Warning}>
                    {format!("Two people gave different values to {} of this case. ", counted(conflicts, "detail"))}
                    <a href={Tab::History.href(&case.id)}>{"Choose what to keep"}</a>
                </Notice>
            }
            {out_of_date(case)}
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

/// Names the chosen programs that rest on a figure whose time has run out.
fn out_of_date(case: &OpenCase) -> Html {
    let findings = case.findings();
    let day = web::today().max(findings.case().terms.screening_date);
    let mut by_date = BTreeMap::<_, Vec<String>>::new();
    for warning in case.book.warnings(&findings.case().programs, day) {
        by_date.entry(warning.through).or_default().push(warning.program);
    }
    let sentence = |(through, programs): (Day, Vec<String>)| {
        let values =
            [("program", &journal::programs(&case.book, &programs)[..]), ("date", &date(through))];
        html!(<p>{sentences::OUT_OF_DATE.fill(case.book.guidance(), En, &values)}</p>)
    };
    html!(if !by_date.is_empty() { <Notice tone={Tone::Warning}>{for by_date.into_iter().map(sentence)}</Notice> })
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
    html!(<Notice {tone}><p>{text}</p>{renew::button(case.id.clone(), label)}</Notice>)
}
