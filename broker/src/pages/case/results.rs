//! Every program's outcome at a glance, and then each one's reasoning.

use std::{error::Error, rc::Rc};

use attest::request::CaseId;
use casework::summary::Screening;
use screening::{guidance::Nouns, receipt::Receipt, sentences};
use ui::{
    files,
    later::{Job, NotLoaded},
    use_task,
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use super::{CaseProps, conflicts, income::Income, program};
use crate::{
    labels::{self, table},
    lazy::lazy_view,
    review,
    route::Tab,
    state::{OpenCase, use_case, use_masked, use_open_case},
};

#[component]
pub(super) fn Results(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (task, findings) = (use_task(), case.findings());
    let screen = task.callback(case, async |case, _: MouseEvent| {
        case.screen().await;
        Ok(String::new())
    });
    let save = task.callback(case, async |case, _: MouseEvent| {
        start_saving_receipt(case.clone()).await?.await
    });
    let results = findings.results();
    let rows = results.iter().map(|result| program::overview(case, result)).collect();
    let is_due = case.folder().screening == Some(Screening::Due);
    let guidance = case.book.guidance();
    let Nouns { household, program, .. } = &guidance.nouns;
    let hint = match guidance.sentences.get(sentences::SCREENING_NOTE.name) {
        Some(own) => own.en.clone(),
        None => format!(
            "This is a screening, not a decision. The {household} can still apply for any {program}."
        ),
    };
    html! {
        <>
        <section class="card" aria-labelledby="outcomes" aria-busy={task.running().then_some("true")}>
            <div class="spread">
                <h2 id="outcomes">{"Outcomes"}</h2>
                <div class="actions">
                    <button class={classes!(is_due.then_some("primary"))} onclick={screen}>{"Screen household"}</button>
                    if findings.answers().next().is_some() { <button onclick={save}>{"Save a receipt"}</button> }
                </div>
            </div>
            {task.notice()}
            {releases(case)}
            {conflicts::view(case)}
            {table("Outcomes", &["Program", "Outcome", "Note"], rows)}
            <p role="status"><a href={Tab::Ledger.href(&case.id)}>{findings.ledger().headline().to_string()}</a></p>
            <p class="hint">{hint}</p>
        </section>
        {review::conclusions(case)}
        <Income case={case.clone()} />
        </>
    }
}

#[derive(Properties, PartialEq)]
pub(crate) struct ReasoningProps {
    pub id: CaseId,
}

/// A card for each program, while the open case is the one that the address names.
#[component]
pub(crate) fn Reasoning(ReasoningProps { id }: &ReasoningProps) -> Html {
    let case = use_open_case().filter(|case| case.id == *id);
    case.map(cards).unwrap_or_default()
}

lazy_view!(fn cards(case: Rc<OpenCase>) in case { html!(<Cards key={case.id.as_str()} case={case.clone()} />) });

#[component]
fn Cards(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (results, is_masked) = (case.findings().results(), use_masked());
    html!(<div>for result in &results { {program::card(case, result, is_masked)} }</div>)
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(records, fallible)]
fn start_saving_receipt(case: Rc<OpenCase>) -> Result<Job<String>, NotLoaded> {
    Ok(Box::pin(async move { save_receipt(&case).await }))
}

async fn save_receipt(case: &OpenCase) -> Result<String, Box<dyn Error>> {
    // A receipt must not hold an answer that was withdrawn a moment ago.
    case.screener.check_releases().await?;
    let receipt = Receipt::new(&case.findings(), web::now()).to_json();
    files::download(&format!("receipt-{}.json", case.id), "application/json", receipt.as_bytes())?;
    Ok("The receipt is saved. It holds the attested outcomes and answers, and no name.".into())
}

fn releases(case: &OpenCase) -> Html {
    let findings = case.findings();
    let agencies = findings.case().agencies(&case.book);
    let badge = |agency: &&str| {
        let (state, title) =
            (findings.release(agency), case.book.agency_title(agency, attest::text::Language::En));
        labels::status(
            labels::release_tone(state),
            format!("{title}: {}", labels::release_name(case, agency)),
        )
    };
    html!(<div class="badges" role="group" aria-label="Releases">{for agencies.iter().map(badge)}</div>)
}
