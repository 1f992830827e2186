//! What was released, what was asked, and what can be inferred, with every entry behind them.

use std::rc::Rc;

use attest::{
    request::CaseId,
    schema::Schema,
    text::{Language::En, counted},
};
use casework::{
    documents::{Disclosed, Disclosure, DisclosureCounts},
    journal::{self, Line},
};
use screening::{
    findings::Findings,
    ledger::{Crossing, Ledger, Replied},
    rules::Rulebook,
};
use ui::{Notice, Task, Tone, files, use_task, use_watched};
use yew::prelude::*;

use super::{CaseProps, inferable::inferable};
use crate::{
    labels::{self, date_of, status, table, time_of},
    lazy::lazy_view,
    private::Private,
    route::Tab,
    state::{Masking, OpenCase, use_case},
};

lazy_view!(pub(super) fn page(case: Rc<OpenCase>) in records { html!(<LedgerPage {case} />) });

#[component]
fn LedgerPage(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let has_assistant = use_watched(&case.masking) != Masking::NotNeeded;
    let (task, listed, findings) = (use_task(), use_state(|| false), case.findings());
    let (ledger, crossings) = (findings.ledger(), findings.ledger().crossings());
    let involved =
        |schema: &&Schema| ledger.sightings().any(|sighting| sighting.agency == schema.agency);
    // An assistant can read the screen, and its own tool leaves these replies out.
    let is_hidden = |crossing: &&Crossing| {
        let tells = matches!(crossing.reply, Some(Replied::Answer { .. } | Replied::Refused(_)));
        has_assistant && tells && !findings.in_force(crossing)
    };
    let hidden: Vec<_> =
        crossings.iter().filter(is_hidden).map(|crossing| crossing.number).collect();
    let (open, disclosures) = (case.clone(), Disclosure::all(&case.writer().history()));
    let current_ledger = Rc::new(move || open.findings().ledger().clone());
    html! {
        <>
            if !hidden.is_empty() {
                <Notice>
                    {"Answers that are withdrawn or no longer in force are hidden while assistant access is on. To see them, "}
                    <a href={Tab::Assistant.href(&case.id)}>{"switch it off"}</a>{"."}
                </Notice>
            }
            <section class="card">
                <h2 class="headline">{ledger.headline().to_string()}</h2>
                <p>{"Released is what this workbench could have asked. Each question was written here before it left, and every record stayed at its agency."}</p>
                <p class="hint">{"Every entry was checked against its hash on opening. The latest hash is "}<code>{ledger.head().to_string()}</code></p>
                {export_buttons(&case.id, &case.book, current_ledger, &disclosures, &task)}
            </section>
            for schema in case.book.schemas.iter().filter(involved) { {agency(&findings, schema, &crossings, &hidden)} }
            if !disclosures.is_empty() { {documents(&disclosures)} }
            <details class="card no-print" ontoggle={{ let listed = listed.setter(); move |_| listed.set(true) }}>
                <summary>{"Every entry, in order"}</summary>
                if *listed {
                    {entries(journal::lines_hiding(ledger, &case.book, &hidden))}
                }
            </details>
        </>
    }
}

/// `ledger` gives the ledger as it is at the click.
#[expect(clippy::needless_pass_by_value, reason = "each button keeps a clone")]
pub(super) fn export_buttons(
    id: &CaseId,
    book: &Rc<Rulebook>,
    ledger: Rc<dyn Fn() -> Ledger>,
    documents: &[Disclosure],
    task: &Task,
) -> Html {
    let export = |as_csv: bool| {
        let (id, book, ledger, task) = (id.clone(), book.clone(), ledger.clone(), task.clone());
        let documents = documents.to_vec();
        Callback::from(move |_: MouseEvent| {
            let (extension, media_type, text) = if as_csv {
                ("csv", "text/csv", journal::export_csv_with(&id, &ledger(), &book, &documents))
            } else {
                ("json", "application/json", journal::export_json_with(&id, &ledger(), &documents))
            };
            let name = format!("ledger-{id}.{extension}");
            let saved = files::download(&name, media_type, text.as_bytes());
            task.run(async move { Ok(saved.map(|()| String::new())?) });
        })
    };
    html! {
        <>
            <div class="actions">
                <button onclick={export(false)}>{"Export as JSON"}</button>
                <button onclick={export(true)}>{"Export as CSV"}</button>
            </div>
            {task.notice()}
        </>
    }
}

pub(super) fn entries(lines: Vec<Line>) -> Html {
    let headings = ["Entry", "Agency", "What happened", "Caused by"];
    table("Entries", &headings, lines.into_iter().map(entry).collect())
}

/// What an assistant was told of the documents, and each packet, counted apart from the agencies' answers.
pub(super) fn documents(disclosures: &[Disclosure]) -> Html {
    let row = |disclosure: &Disclosure| {
        vec![
            html!(<>{described(disclosure)}<div class="hint">{time_of(disclosure.at)}</div></>),
            html!(if !disclosure.words.is_empty() { <q><bdi>{&disclosure.words}</bdi></q> }),
            html!({ journal::actor(disclosure.actor) }),
        ]
    };
    let headings = ["What happened", "The assistant wrote", "Caused by"];
    html! {
        <section class="card" aria-labelledby="ledger-documents">
            <h2 id="ledger-documents">{"What has left the documents"}</h2>
            <p><b>{DisclosureCounts::of(disclosures).to_string()}</b></p>
            {table("Disclosures from documents", &headings, disclosures.iter().map(row).collect())}
        </section>
    }
}

/// A packet's recipient may be a person.
fn described(disclosure: &Disclosure) -> Html {
    let Disclosed::Packet(packet) = &disclosure.what else {
        return html!({ disclosure.to_string() });
    };
    html! {
        <>
            {"Exported a packet for "}<Private>{&packet.recipient}</Private>{". "}{packet.summary()}
            <div class="hint">{"SHA-256 "}<code>{packet.sha256.to_string()}</code></div>
        </>
    }
}

/// `hidden` has the numbers of the questions whose replies must not show.
fn agency(findings: &Findings, schema: &Schema, crossings: &[Crossing], hidden: &[u32]) -> Html {
    let (book, id) = (findings.rules().book(), format!("ledger-{}", schema.agency));
    let released = findings.ledger().released(&schema.agency);
    let asked: Vec<_> =
        crossings.iter().filter(|crossing| crossing.asked.agency == schema.agency).collect();
    let unasked: Vec<_> = released
        .iter()
        .filter(|question| !asked.iter().any(|crossing| crossing.asked.question == ***question))
        .collect();
    let is_shown = |crossing: &Crossing| !hidden.contains(&crossing.number);
    let rows =
        asked.iter().map(|crossing| row(findings, book, crossing, is_shown(crossing))).collect();
    let shown: Vec<_> = asked.iter().copied().filter(|crossing| is_shown(crossing)).collect();
    let answers = counted(findings.ledger().answers_released(&schema.agency), "answer");
    html! {
        <section class="card" aria-labelledby={id.clone()}>
            <div class="spread"><h2 {id}>{&schema.title.en}</h2>{labels::release(findings.release(&schema.agency))}</div>
            <p>{format!("{answers} released, {} asked.", asked.len())}</p>
            if !asked.is_empty() {
                <h3>{"Asked"}</h3>
                {table("Questions asked", &["Question", "Came back", "Stayed at the agency"], rows)}
                <h3>{"Inferable"}</h3>
                if !shown.is_empty() { {inferable(findings.ledger(), schema, &shown)} }
                if shown.len() < asked.len() { <p>{"What the hidden answers give away is hidden too."}</p> }
            }
            if !unasked.is_empty() {
                <details>
                    <summary>{"Released and never asked"}</summary>
                    <ul>for question in unasked { <li>{schema.wording(question, En)}</li> }</ul>
                </details>
            }
        </section>
    }
}

fn row(findings: &Findings, book: &Rulebook, crossing: &Crossing, is_shown: bool) -> Vec<Html> {
    let asked = crossing.asked;
    let cause = format!(
        "Entry {}, {}. {}, for {}.",
        crossing.number,
        date_of(crossing.at),
        journal::actor(asked.actor),
        journal::programs(book, &asked.programs)
    );
    let exact = crossing.reply.map(journal::exact).filter(|text| is_shown && !text.is_empty());
    let question = html! {
        <>
            {book.wording(&asked.agency, &asked.question, En)}
            <div class="hint">{cause}</div>
            if let Some(exact) = exact { <details class="no-print"><summary>{"Exact reply"}</summary><pre>{exact}</pre></details> }
        </>
    };
    let reply = html! {
        <>
            if is_shown {
                <b>{crossing.reply.map_or("No reply is recorded".to_owned(), journal::outcome)}</b>
            } else {
                <span class="masked">{"Hidden"}</span>
            }
            if !is_shown || (crossing.attested().is_some() && !findings.in_force(crossing)) {
                {" "}{status(Tone::Neutral, ended(findings, &asked.agency))}
            }
        </>
    };
    vec![question, reply, html!({ journal::stayed(book, asked) })]
}

/// Why an answer does not count now.
fn ended(findings: &Findings, agency: &str) -> &'static str {
    use screening::findings::ReleaseState::{
        Checking, Expired, Invalid, Unreachable, Withdrawn, WithdrawnHere,
    };
    match findings.release(agency) {
        Withdrawn | WithdrawnHere => "Withdrawn",
        Expired => "Expired",
        Checking | Unreachable | Invalid => "Unconfirmed",
        _ => "From an earlier release",
    }
}

fn entry(line: Line) -> Vec<Html> {
    vec![
        html!(<>{line.number}<div class="hint">{line.at.to_string()}</div></>),
        html!({ line.agency }),
        html!(<>{line.what}<div class="hint">{line.question}</div></>),
        html!({ line.caused_by }),
    ]
}
