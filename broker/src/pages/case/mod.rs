//! The pages of one case, under its name and its steps.

mod ask_again;
mod band;
mod changes;
mod conflicts;
mod details;
mod handout;
mod history;
mod income;
mod inferable;
mod interview;
mod language_switch;
mod ledger;
mod next_action;
mod notices;
mod plan;
mod program;
mod releases;
mod renew;
mod results;
mod tabs;
mod tracker;
mod without_rules;

use std::rc::Rc;

use attest::request::CaseId;
use casework::StorageError;
use screening::case::CaseError;
use ui::{Notice, Page, Progress, Tone, later::NotLoaded, use_watched};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use self::language_switch::languages;
pub(crate) use self::results::Reasoning;
use crate::{
    assistant,
    labels::date,
    lazy::lazy_view,
    papers,
    private::{Private, Reveal},
    route::Tab,
    state::{CaseProps, OpenCase, OpenError, Slot, use_case, use_workbench},
};

lazy_view!(pub(crate) fn page(id: CaseId, tab: Tab) in case { html!(<Case {id} {tab} />) });

/// Downloads the code of a case's pages, so that it can come while the passphrase is typed.
#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(case, fallible)]
pub(crate) fn preload() -> Result<(), NotLoaded> {
    Ok(())
}

#[derive(Properties, PartialEq)]
struct RouteProps {
    id: CaseId,
    tab: Tab,
}

/// Shows the open case only while it is the one that the address names.
#[component]
fn Case(RouteProps { id, tab }: &RouteProps) -> Html {
    let current = use_workbench().current.clone();
    let slot = use_watched(&current.slot);
    use_effect_with(id.clone(), {
        let current = current.clone();
        move |id| {
            let slot = current.slot.get();
            if !matches!(slot, Slot::Opening(_) | Slot::Open(_)) || slot.id() != Some(id) {
                current.open(id);
            }
        }
    });
    match Some(slot).filter(|slot| slot.id() == Some(id)) {
        Some(Slot::Open(case)) => html!(<Opened key={id.as_str()} {case} tab={*tab} />),
        Some(Slot::Failed(id, error)) => {
            let reopen = {
                let id = id.clone();
                move |_| current.open(&id)
            };
            failed(&id, &error, reopen.into())
        }
        _ => html!(<Progress label="Opening the case" />),
    }
}

fn failed(id: &CaseId, error: &OpenError, onclick: Callback<MouseEvent>) -> Html {
    let elsewhere = *error == OpenError::Elsewhere;
    let lacks_rules = matches!(error, OpenError::Case(CaseError::OtherPack(_)));
    // A case from a newer version is whole, and must not be offered for deletion as if it were not.
    let can_be_deleted = !elsewhere
        && !matches!(error, OpenError::Storage(StorageError::Missing(_) | StorageError::Newer));
    html! {
        <Page title={format!("Case {id}")}>
            <Notice tone={if elsewhere { Tone::Info } else { Tone::Bad }}>{error.to_string()}</Notice>
            <div class="actions">
                <button class="primary" {onclick}>{if elsewhere { "Use it here" } else { "Try again" }}</button>
                if lacks_rules { {renew::button(id.clone(), "Make fresh requests")} }
                if can_be_deleted { {details::delete_button(id.clone())} }
                <a href="#/">{"Go to your cases"}</a>
            </div>
            if lacks_rules { {without_rules::view(id.clone())} }
        </Page>
    }
}

#[derive(Properties, PartialEq)]
struct OpenedProps {
    case: Rc<OpenCase>,
    tab: Tab,
}

#[component]
fn Opened(OpenedProps { case, tab }: &OpenedProps) -> Html {
    use_case(case);
    use_effect_with(case.clone(), OpenCase::mark_news_read);
    let page = tabs::page(*tab, case.clone());
    // On these pages only the papers are printed.
    let paper = matches!(tab, Tab::Releases | Tab::Handout | Tab::Brief);
    html! {
        <div class={classes!(paper.then_some("papers-only"))}>
            <Page title={format!("{}, case {}", tabs::title(*tab), case.id)} heading={html!(<><Private>{&case.applicant.name}</Private>{" "}<span class="case-id">{case.id.as_str()}</span></>)}>
                <div class="spread case-facts"><p class="hint">{"Born "}<Private>{date(case.applicant.birth_date)}</Private>{terms(case)}</p><Reveal /></div>
                <tracker::Tracker case={case.clone()} tab={*tab} />
                <assistant::Notices case={case.clone()} />
                <notices::Notices case={case.clone()} />
                {page}
            </Page>
        </div>
    }
}

/// " · Household size: 3 · As of December 25, 2026"
fn terms(case: &OpenCase) -> String {
    let terms = case.findings().case().terms.clone();
    let declared = papers::declared(&case.book.pack, &terms)
        .map(|(label, value)| format!(" · {}: {value}", label.en));
    declared.chain([format!(" · As of {}", date(terms.screening_date))]).collect()
}
