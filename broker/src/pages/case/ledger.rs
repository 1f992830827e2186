//! What was released, what was asked, and what can be inferred, with every entry behind them.

use std::rc::Rc;

use attest::{
    inference::bands,
    question::Argument,
    schema::Schema,
    text::{Language::En, counted},
};
use casework::journal::{self, Line};
use screening::{findings::Findings, ledger::Crossing, rules::Rulebook};
use ui::{Task, Tone, files, use_task};
use yew::prelude::*;

use super::{CaseProps, band};
use crate::{
    bench::{OpenCase, use_bench},
    labels::{self, date_of, status, table},
};

#[component]
pub(crate) fn LedgerPage(CaseProps { case }: &CaseProps) -> Html {
    use_bench();
    let (task, listed, findings) = (use_task(), use_state(|| false), case.findings());
    let (ledger, crossings) = (findings.ledger(), findings.ledger().crossings());
    let involved =
        |schema: &&Schema| ledger.sightings().any(|sighting| sighting.agency == schema.agency);
    html! {
        <>
            <section class="card">
                <h2 class="headline">{ledger.headline().to_string()}</h2>
                <p>{"Released is what this workbench could have asked. Each question was written here before it left, and every record stayed at its agency."}</p>
                <p class="hint">{"The chain of entries was checked on opening. Its head is "}<code>{ledger.head().to_string()}</code></p>
                <div class="actions">
                    <button onclick={export(case, &task, false)}>{"Export as JSON"}</button>
                    <button onclick={export(case, &task, true)}>{"Export as CSV"}</button>
                </div>
                {task.notice()}
            </section>
            for schema in case.book.schemas.iter().filter(involved) { {agency(&findings, schema, &crossings)} }
            <details class="card no-print" ontoggle={{ let listed = listed.setter(); move |_| listed.set(true) }}>
                <summary>{"Every entry, in order"}</summary>
                if *listed {
                    {table("Entries", &["Entry", "Agency", "What happened", "Caused by"], journal::lines(ledger, &case.book).into_iter().map(entry).collect())}
                }
            </details>
        </>
    }
}

fn export(case: &Rc<OpenCase>, task: &Task, as_csv: bool) -> Callback<MouseEvent> {
    let (case, task) = (case.clone(), task.clone());
    Callback::from(move |_| {
        let findings = case.findings();
        let (extension, media_type, text) = if as_csv {
            ("csv", "text/csv", journal::export_csv(&case.id, findings.ledger(), &case.book))
        } else {
            ("json", "application/json", journal::export_json(&case.id, findings.ledger()))
        };
        let saved = files::download(
            &format!("ledger-{}.{extension}", case.id),
            media_type,
            text.as_bytes(),
        );
        task.run(async move { Ok(saved.map(|()| String::new())?) });
    })
}

fn agency(findings: &Findings, schema: &Schema, crossings: &[Crossing]) -> Html {
    let (book, id) = (findings.rules().book(), format!("ledger-{}", schema.agency));
    let released = findings.ledger().released(&schema.agency);
    let asked: Vec<_> =
        crossings.iter().filter(|crossing| crossing.asked.agency == schema.agency).collect();
    let unasked: Vec<_> = released
        .iter()
        .filter(|question| !asked.iter().any(|crossing| crossing.asked.question == ***question))
        .collect();
    let rows = asked.iter().map(|crossing| row(findings, book, crossing)).collect();
    html! {
        <section class="card" aria-labelledby={id.clone()}>
            <div class="spread"><h2 {id}>{&schema.title.en}</h2>{labels::release(findings.release(&schema.agency))}</div>
            <p>{format!("{} released, {} asked.", counted(released.len(), "answer"), asked.len())}</p>
            if !asked.is_empty() {
                <h3>{"Asked"}</h3>
                {table("Questions asked", &["Question", "Came back", "Stayed at the agency"], rows)}
                <h3>{"Inferable"}</h3>
                {inferable(findings, schema, &asked)}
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

fn row(findings: &Findings, book: &Rulebook, crossing: &Crossing) -> Vec<Html> {
    let asked = crossing.asked;
    let cause = format!(
        "Entry {}, {}. {}, for {}.",
        crossing.number,
        date_of(crossing.at),
        journal::actor(asked.actor),
        journal::programs(book, &asked.programs)
    );
    let exact = crossing.reply.map(journal::exact).filter(|text| !text.is_empty());
    let question = html! {
        <>
            {book.wording(&asked.agency, &asked.question, En)}
            <div class="hint">{cause}</div>
            if let Some(exact) = exact { <details class="no-print"><summary>{"Exact reply"}</summary><pre>{exact}</pre></details> }
        </>
    };
    let reply = html! {
        <>
            <b>{crossing.reply.map_or("No reply is recorded".to_owned(), journal::outcome)}</b>
            if crossing.attested().is_some() && !findings.in_force(crossing) {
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

/// All that the answers give away, withdrawn ones too: nobody can be made to forget them.
fn inferable(findings: &Findings, schema: &Schema, asked: &[&Crossing]) -> Html {
    // A later release may answer otherwise, and only one release's answers describe one record.
    let latest = asked
        .iter()
        .rev()
        .find(|crossing| crossing.attested().is_some())
        .map(|crossing| crossing.asked.release);
    let answered = asked.iter().filter(|crossing| Some(crossing.asked.release) == latest);
    let answers: Vec<_> = answered
        .filter_map(|crossing| Some((&crossing.asked.question, crossing.attested()?)))
        .collect();
    let facts: Vec<_> = answers
        .iter()
        .filter(|(question, yes)| {
            *yes && schema.predicate(question).is_some_and(|predicate| predicate.fact)
        })
        .collect();
    let released = findings.ledger().released(&schema.agency);
    let limits = |quantity: &str| -> Vec<i64> {
        let limit = |question: &&attest::question::Question| {
            let parameters = &schema.predicate(question)?.parameters;
            let position = parameters.iter().position(|parameter| {
                parameter.limits.as_ref().is_some_and(|text| text.en == quantity)
            })?;
            if let Argument::Whole(limit) = question.arguments.get(position)? {
                Some(*limit)
            } else {
                None
            }
        };
        released.iter().filter_map(limit).collect()
    };
    let bands = bands(schema, answers.iter().copied());
    html! {
        <>
            for each in &bands { {band::picture(each, &limits(each.quantity(En)))} }
            if !facts.is_empty() {
                <p>{"A yes to each of these is a fact in itself:"}</p>
                <ul>for (question, _) in &facts { <li>{schema.wording(question, En)}</li> }</ul>
            }
            if bands.is_empty() && facts.is_empty() { <p>{"Nothing beyond the answers above."}</p> }
        </>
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
