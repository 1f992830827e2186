//! The pages of one case, under its name and its tabs.

mod ask_again;
mod band;
mod changes;
mod details;
mod inferable;
mod interview;
mod ledger;
mod notices;
mod program;
mod releases;
mod results;

use std::rc::Rc;

use attest::{request::CaseId, text::Language};
use casework::phrase::language_name;
use screening::case::CaseError;
use ui::{Notice, Page, Progress, Tone, files};
use yew::prelude::*;

pub(crate) use self::{
    ask_again::AskAgain,
    details::{Delete, Details},
    ledger::LedgerPage,
    notices::Renew,
    results::{Reasoning, save_receipt},
};
use crate::{
    assistant,
    bench::{OpenCase, OpenError, Slot, use_bench},
    labels::date,
    later::Part,
    papers,
    private::{Confidential, Private, Reveal},
    route::Tab,
    storage::CabinetError,
};

#[derive(Properties, PartialEq)]
pub(crate) struct RouteProps {
    pub id: CaseId,
    pub tab: Tab,
}

/// What each of a case's pages is given.
#[derive(Properties, PartialEq)]
pub(crate) struct CaseProps {
    pub case: Rc<OpenCase>,
}

/// Shows the open case only while it is the one that the address names.
#[component]
pub(crate) fn Case(RouteProps { id, tab }: &RouteProps) -> Html {
    let bench = use_bench();
    use_effect_with(id.clone(), {
        let bench = bench.clone();
        move |id| {
            if !matches!(bench.slot(), Slot::Opening(_) | Slot::Open(_))
                || bench.slot().id() != Some(id)
            {
                bench.open(id);
            }
        }
    });
    match Some(bench.slot()).filter(|slot| slot.id() == Some(id)) {
        Some(Slot::Open(case)) => html!(<Opened key={id.as_str()} {case} tab={*tab} />),
        Some(Slot::Failed(id, error)) => {
            let reopen = {
                let id = id.clone();
                move |_| bench.open(&id)
            };
            failed(&id, &error, reopen.into())
        }
        _ => html!(<Progress label="Opening the case" />),
    }
}

fn failed(id: &CaseId, error: &OpenError, onclick: Callback<MouseEvent>) -> Html {
    let elsewhere = *error == OpenError::Elsewhere;
    html! {
        <Page title={format!("Case {id}")}>
            <Notice tone={if elsewhere { Tone::Info } else { Tone::Bad }}>{error.to_string()}</Notice>
            <div class="actions">
                <button class="primary" {onclick}>{if elsewhere { "Use it here" } else { "Try again" }}</button>
                if matches!(error, OpenError::Case(CaseError::OtherPack(_))) {
                    {Part::Renew(id.clone(), "Make fresh requests").html()}
                }
                if !elsewhere && !matches!(error, OpenError::Cabinet(CabinetError::Missing(_))) {
                    {Part::Delete(id.clone()).html()}
                }
                <a href="#/">{"Go to your cases"}</a>
            </div>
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
    use_bench();
    use_effect_with(case.clone(), OpenCase::mark_news_read);
    let page = match tab {
        Tab::Results => html!(<results::Results case={case.clone()} />),
        Tab::Releases => html!(<releases::Releases case={case.clone()} />),
        Tab::Interview => html!(<interview::Interview case={case.clone()} />),
        Tab::Handout => Part::Handout(case.clone()).html(),
        Tab::Ledger => Part::Ledger(case.clone()).html(),
        Tab::Assistant => Part::Assistant.html(),
        Tab::Details => Part::Details(case.clone()).html(),
    };
    // On these pages only the papers are printed.
    let paper = matches!(tab, Tab::Releases | Tab::Handout);
    html! {
        <div class={classes!(paper.then_some("papers-only"))}>
            <Page title={format!("{}, case {}", tab.title(), case.id)} heading={html!(<><Private>{&case.applicant.name}</Private>{" "}<span class="case-id">{case.id.as_str()}</span></>)}>
                <div class="spread case-facts"><p class="hint">{"Born "}<Private>{date(case.applicant.birth_date)}</Private>{terms(case)}</p><Reveal /></div>
                <nav class="tabs" aria-label="This case">
                    for other in Tab::ALL {
                        <a href={other.href(&case.id)} aria-current={(other == *tab).then_some("page")}>{other.title()}</a>
                    }
                </nav>
                <assistant::Notices />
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

#[component]
pub(crate) fn Handout(CaseProps { case }: &CaseProps) -> Html {
    use_bench();
    html! {
        <Confidential>
            <div class="actions">
                <button class="primary" onclick={|_| files::print()}>{"Print the handout"}</button>
                {languages(case)}
            </div>
            <papers::Handout case={case.clone()} />
        </Confidential>
    }
}

/// Switches the language of everything that the household reads.
fn languages(case: &Rc<OpenCase>) -> Html {
    let button = |language: Language| {
        let pressed = if case.findings().case().language == language { "true" } else { "false" };
        let case = case.clone();
        html! {
            <button lang={language.tag()} aria-pressed={pressed} onclick={move |_| case.edit(move |case| case.language = language)}>
                {language_name(language)}
            </button>
        }
    };
    html!(<div class="switch" role="group" aria-label="Language">{for Language::ALL.map(button)}</div>)
}
