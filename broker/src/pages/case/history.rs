//! Who did what in the case and when, and the choice where two people changed the same thing.

use std::rc::Rc;

use attest::calendar::Timestamp;
use casework::{
    caseload::Office,
    narrative::{self, Choice, Conflict, Described, Happening},
};
use ui::{Task, Tone, use_task};
use yew::prelude::*;

use super::CaseProps;
use crate::{
    caseload::use_office,
    labels::{status, table, time_of},
    lazy::lazy_view,
    private::Private,
    state::{OpenCase, Workbench, use_case, use_workbench},
};

lazy_view!(pub(super) fn page(case: Rc<OpenCase>) in records { html!(<HistoryPage {case} />) });

#[component]
fn HistoryPage(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (workbench, task) = (use_workbench(), use_task());
    let office = use_office();
    let history = case.writer().history();
    let conflicts = narrative::conflicts(&history, &case.book);
    let mut told = narrative::happenings(&history, case.findings().ledger(), &case.book);
    if !office.as_ref().is_some_and(Office::has_colleagues) {
        told.retain(|happening| !happening.is_assignment());
    }
    html! {
        <>
            if !conflicts.is_empty() {
                <section class="card" aria-labelledby="conflicts">
                    <h2 id="conflicts">{"Choose what to keep"}</h2>
                    <p>{"Two people changed these without knowing of each other. Both values stay in the history, whichever you keep."}</p>
                    {task.notice()}
                    for conflict in &conflicts { {question(&workbench, case, &task, conflict)} }
                </section>
            }
            {happenings(told)}
        </>
    }
}

fn question(
    workbench: &Rc<Workbench>,
    case: &Rc<OpenCase>,
    task: &Task,
    Conflict { field, choices, .. }: &Conflict,
) -> Html {
    let option = |(place, choice): (usize, &Choice)| {
        let (id, field, entry) = (case.id.clone(), field.clone(), choice.entry);
        let onclick = task.callback(workbench, async move |workbench, _: MouseEvent| {
            // The open case's screener must not write its own copy over the choice.
            workbench.store.open(&id).await?.0.choose(&field, entry).await?;
            workbench.current.reopen(&id);
            Ok(String::new())
        });
        html! {
            <li>
                <div>
                    <b>{value(&choice.described)}</b>
                    if place + 1 == choices.len() { {" "}{status(Tone::Info, "In use")} }
                    <div class="hint">{format!("{}, {}", choice.who, time_of(choice.at))}</div>
                </div>
                <button class="small" {onclick}>{"Keep"}<span class="visually-hidden">{" "}{value(&choice.described)}</span></button>
            </li>
        }
    };
    let label = choices[0].described.label.clone();
    html! {
        <div role="group" aria-label={label.clone()}>
            <h3>{label}</h3>
            <ul class="plain answers">{for choices.iter().enumerate().map(option)}</ul>
        </div>
    }
}

/// The latest first.
pub(super) fn happenings(happenings: Vec<Happening>) -> Html {
    html! {
        <section class="card history" aria-labelledby="history">
            <h2 id="history">{"Who did what"}</h2>
            <p class="hint">{"The latest is first. Names are those typed under each workbench's Settings, and times go by each computer's clock."}</p>
            {table("History", &["When", "Who", "What"], happenings.into_iter().rev().map(row).collect())}
        </section>
    }
}

fn row(Happening { at, who, what, changes, .. }: Happening) -> Vec<Html> {
    let change = |it: &Described| {
        let colon = if it.label.ends_with('?') { " " } else { ": " };
        html!(<li>{&it.label}{colon}{value(it)}</li>)
    };
    let list = html!(<ul class="plain">{for changes.iter().map(change)}</ul>);
    let what = match what {
        Some(what) if changes.len() > 2 => {
            html!(<details><summary>{what}</summary>{list}</details>)
        }
        what => html!(<>{what}{list}</>),
    };
    vec![when(at), html!(<bdi>{who}</bdi>), what]
}

fn when(at: Timestamp) -> Html {
    html!(<time datetime={at.to_string()}>{time_of(at)}</time>)
}

fn value(described: &Described) -> Html {
    if described.is_private {
        html!(<Private>{&described.value}</Private>)
    } else {
        html!(<bdi>{&described.value}</bdi>)
    }
}
