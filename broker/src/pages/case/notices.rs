//! Warnings about a case and its rules, whichever of its pages is open.

use std::collections::BTreeMap;

use attest::{calendar::Day, text::Language::En};
use casework::journal;
use screening::{rules::Rulebook, sentences};
use ui::{Notice, Tone};
use yew::prelude::*;

use super::{CaseProps, renew};
use crate::{
    labels::date,
    state::{OpenCase, use_case, use_rules, use_workbench},
};

#[component]
pub(super) fn Notices(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (workbench, for_new_cases) = (use_workbench(), use_rules());
    let reopen = {
        let id = case.id.clone();
        move |_| workbench.current.open(&id)
    };
    html! {
        <div class="case-notices">
            if let Some(fault) = case.fault() {
                <Notice tone={Tone::Bad}><p>{fault}</p><button onclick={reopen}>{"Open the case again"}</button></Notice>
            }
            {out_of_date(case)}
            {newer_rules(case, &for_new_cases)}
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

/// Offers fresh requests when the rules have a newer version.
fn newer_rules(case: &OpenCase, for_new_cases: &Rulebook) -> Html {
    let (used, newer) = (&case.book.pack.version, &for_new_cases.pack.version);
    html! {
        if for_new_cases.id != case.book.id {
            <Notice>
                <p>{format!("This case keeps the rules it was made with, {used}. New cases use {newer}.")}</p>
                {renew::button(case.id.clone(), "Make fresh requests")}
            </Notice>
        }
    }
}
