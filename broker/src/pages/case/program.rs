//! One program's result: its outcome, its requirements, and the answers behind them.

use std::rc::Rc;

use attest::text::Language::En;
use casework::{journal, phrase::Phrase};
use screening::{
    case::Statement,
    findings::{
        Basis, Evidence, Findings, Obstacle, ProgramResult, Reason, RequirementResult,
        RequirementStatus,
    },
    logic::Outcome,
    pack::Program,
    rules::Rulebook,
};
use ui::Tone;
use yew::prelude::*;

use crate::{
    labels::{self, date, date_of, fact, status, yes_or_no},
    route::Tab,
    state::OpenCase,
};

/// A row of the table of outcomes.
pub(super) fn overview(case: &OpenCase, result: &ProgramResult) -> Vec<Html> {
    let note = match result.obstacles.first() {
        _ if result.enrolled => "Already received. This screening does not change it.".to_owned(),
        Some(obstacle) => labels::explanation(case, obstacle),
        None => {
            let unmet =
                result.requirements.iter().find(|each| each.status == RequirementStatus::NotMet);
            unmet.map(|unmet| format!("Not met: {}", unmet.text.en)).unwrap_or_default()
        }
    };
    let title = journal::programs(&case.book, std::slice::from_ref(&result.program));
    vec![
        html!({ title }),
        outcomes(result),
        if note.is_empty() { Html::default() } else { html!({ note }) },
    ]
}

/// The rules are coarser than a program's own, so they must not contradict an enrolment.
fn contradicts_enrolment(result: &ProgramResult) -> bool {
    result.enrolled
        && (result.outcome == Outcome::Ineligible
            || result.provisional == Some(Outcome::Ineligible))
}

fn outcomes(result: &ProgramResult) -> Html {
    let attested = match result.outcome {
        _ if contradicts_enrolment(result) => return status(Tone::Info, "Already receives"),
        Outcome::Indeterminate if result.obstacles.is_empty() => {
            status(Tone::Neutral, "Not screened yet")
        }
        outcome => labels::outcome(outcome),
    };
    let provisional =
        result.provisional.map(|outcome| status(Tone::Info, format!("Provisional: {outcome}")));
    html!(<div class="badges">{attested}{provisional}</div>)
}

pub(super) fn card(case: &Rc<OpenCase>, result: &ProgramResult) -> Html {
    let Some(program) = case.book.pack.program(&result.program) else { return Html::default() };
    let id = format!("program-{}", program.name);
    let mut evidence: Vec<&Evidence> = Vec::new();
    for answer in result.requirements.iter().flat_map(|requirement| &requirement.evidence) {
        if !evidence.contains(&answer) {
            evidence.push(answer);
        }
    }
    let follows = result.requirements.iter().all(|requirement| !requirement.follows.is_empty());
    html! {
        <section class="card program" aria-labelledby={id.clone()}>
            <div class="spread"><h2 {id}>{&program.title.en}</h2>{outcomes(result)}</div>
            if result.enrolled {
                <p>{Phrase::Receives.get(En)}</p>
            } else if let Some(obstacle) = result.obstacles.first() {
                {next_action(case, obstacle)}
            }
            if !contradicts_enrolment(result) {
                <ul class="plain requirements" aria-label="Requirements">
                    for each in &result.requirements { {requirement(&case.findings(), each)} }
                </ul>
                if !evidence.is_empty() && !follows {
                    <details>
                        <summary>{"The answers behind this"}</summary>
                        <ul class="plain answers">for each in evidence { {answer(case, each)} }</ul>
                    </details>
                }
            }
            {about(&case.book, program)}
        </section>
    }
}

fn next_action(case: &OpenCase, obstacle: &Obstacle) -> Html {
    let tab = match obstacle.reason {
        Reason::NotRequested | Reason::Expired | Reason::Withdrawn => Some(Tab::Releases),
        Reason::SizeMismatch | Reason::NoRecord => Some(Tab::Details),
        Reason::InvalidAnswer => Some(Tab::Ledger),
        _ => None,
    };
    let action = labels::action(case, obstacle);
    html! {
        <p class="next">
            {labels::explanation(case, obstacle)}<b>{" Next: "}</b>
            if let Some(tab) = tab { <a href={tab.href(&case.id)}>{action}</a> } else { {action} }
        </p>
    }
}

fn status_name(status: RequirementStatus) -> (Tone, &'static str) {
    match status {
        RequirementStatus::Met => (Tone::Good, "Met"),
        RequirementStatus::NotMet => (Tone::Bad, "Not met"),
        RequirementStatus::NeedsReview => (Tone::Warning, "Needs review"),
        RequirementStatus::Unknown => (Tone::Waiting, "Unknown"),
        RequirementStatus::NotNeeded => (Tone::Neutral, "Not needed"),
    }
}

fn requirement(findings: &Findings, requirement: &RequirementResult) -> Html {
    let (tone, name) = status_name(requirement.status);
    html! {
        <li>
            <div>{status(tone, name)}</div>
            <div>
                {&requirement.text.en}
                <div class="hint">{basis(findings, requirement)}</div>
                if let Some(stated) = requirement.provisional {
                    <div class="hint">{format!("Stated by the household: {}.", status_name(stated).1.to_lowercase())}</div>
                }
                if let Some(review) = &requirement.review { <div class="hint">{&review.en}</div> }
            </div>
        </li>
    }
}

/// Who vouches for a requirement, and since when.
fn basis(findings: &Findings, requirement: &RequirementResult) -> String {
    let book = findings.rules().book();
    if !requirement.follows.is_empty() {
        return format!(
            "Follows from {}, and asks nothing of its own.",
            journal::programs(book, &requirement.follows)
        );
    }
    let (mut by_date, mut sentences) = (Vec::<(String, String)>::new(), Vec::new());
    for agency in &requirement.agencies {
        let title = book.agency_title(agency, En);
        let attested = requirement
            .evidence
            .iter()
            .any(|evidence| evidence.agency == *agency && evidence.basis != Basis::Stated);
        let signed = findings
            .answers()
            .map(|answer| &answer.attestation().claims)
            .find(|claims| claims.agency == *agency);
        match (signed.filter(|_| attested).map(|claims| date_of(claims.issued)), by_date.last_mut())
        {
            (Some(day), Some((titles, same))) if day == *same => titles.extend([" and ", title]),
            (Some(day), _) => by_date.push((title.to_owned(), day)),
            (None, _) if requirement.status == RequirementStatus::Unknown => {
                sentences.push(format!("No answer from {title}."));
            }
            (None, _) => {}
        }
    }
    let attested = by_date.iter().map(|(titles, day)| format!("Attested by {titles} on {day}."));
    attested.chain(sentences).collect::<Vec<_>>().join(" ")
}

fn answer(case: &Rc<OpenCase>, Evidence { agency, question, answer, basis }: &Evidence) -> Html {
    let (title, wording) =
        (case.book.agency_title(agency, En), case.book.wording(agency, question, En));
    let source = match basis {
        Basis::Attested { signed, data_as_of } => {
            format!(
                "Attested by {title} on {}, from data as of {}.",
                date_of(*signed),
                date(*data_as_of)
            )
        }
        Basis::Implied => format!("Not asked: it follows from what {title} attested."),
        Basis::Stated => "From the household's own word. It counts only provisionally.".to_owned(),
    };
    let dispute = Statement {
        agency: agency.clone(),
        question: question.clone(),
        answer: Some(!answer),
        disputes: true,
    };
    let disputed = case.findings().case().statements.contains(&dispute);
    let onclick = {
        let case = case.clone();
        move |_| {
            let dispute = dispute.clone();
            case.edit(move |case| {
                if disputed {
                    case.retract(&dispute.agency, &dispute.question);
                } else {
                    case.state(dispute);
                }
            });
        }
    };
    html! {
        <li>
            <div>{&wording}{" "}<b>{yes_or_no(*answer)}</b><div class="hint">{source}</div></div>
            if *basis != Basis::Stated {
                <button class="small" {onclick}>
                    {if disputed { "End the dispute" } else { "Dispute" }}<span class="visually-hidden">{": "}{wording}</span>
                </button>
            }
        </li>
    }
}

fn about(book: &Rulebook, program: &Program) -> Html {
    html! {
        <>
            <dl class="facts about">
                {fact("Gives", &program.gives.en)}
                {for program.condition.iter().map(|condition| fact("Only if", &condition.en))}
                {fact("Where", &program.apply.en)}
                {fact("Bring", &program.bring.en)}
            </dl>
            if !program.sources.is_empty() {
                <details class="no-print">
                    <summary>{"Sources"}</summary>
                    <ul class="sources">
                        for source in program.sources.iter().filter_map(|name| book.pack.source(name)) {
                            <li><a href={source.url.clone()} target="_blank" rel="noreferrer">{&source.title}</a></li>
                        }
                    </ul>
                </details>
            }
        </>
    }
}
