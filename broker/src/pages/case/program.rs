//! One program's result: its outcome, its requirements, and the answers behind them.

use std::rc::Rc;

use attest::text::Language::En;
use casework::journal;
use screening::{
    case::Statement,
    findings::{
        Basis, Estimate, Evidence, Explanation, Findings, Ineligibility, Obstacle, ProgramResult,
        Reason, RequirementResult, RequirementStatus,
    },
    guidance::CURRENT_INCOME,
    logic::Outcome,
    pack::Program,
    rules::Rulebook,
    sentences,
};
use ui::Tone;
use yew::prelude::*;

use crate::{
    documents,
    labels::{self, date, date_of, fact, status, yes_or_no},
    route::Tab,
    state::OpenCase,
};

/// A row of the table of outcomes.
pub(super) fn overview(case: &OpenCase, result: &ProgramResult) -> Vec<Html> {
    let explanation = explain(case, result);
    let note = match (explanation.as_ref().and_then(refusal), result.obstacles.first()) {
        _ if result.enrolled => "Already received. This screening does not change it.".to_owned(),
        (Some(refusal), _) => summary(&case.book, result, refusal),
        (None, Some(obstacle)) => labels::explanation(case, obstacle),
        (None, None) => String::new(),
    };
    let title = journal::programs(&case.book, std::slice::from_ref(&result.program));
    vec![
        html!({ title }),
        outcomes(case, result),
        if note.is_empty() { Html::default() } else { html!({ note }) },
    ]
}

fn explain(case: &OpenCase, result: &ProgramResult) -> Option<Explanation> {
    case.findings().explain(&result.program, web::today())
}

/// The "no" that still stands once the household's own word counts, or else the attested one.
fn refusal(explanation: &Explanation) -> Option<&Ineligibility> {
    explanation.provisional.as_ref().or(explanation.attested.as_ref())
}

/// The income limit if that is all that stands in the way, and otherwise the requirement.
fn summary(book: &Rulebook, result: &ProgramResult, refusal: &Ineligibility) -> String {
    let unmet = result.requirements.iter().find(|it| refusal.requirements.contains(&it.name));
    match unmet {
        Some(unmet) if refusal.unless.first().is_none_or(|name| name != CURRENT_INCOME) => {
            format!("Not met: {}", unmet.text.en)
        }
        _ => refusal.grounds.first().map(|it| it.sentence(book, En)).unwrap_or_default(),
    }
}

/// The rules are coarser than a program's own, so they must not contradict an enrolment.
fn contradicts_enrolment(result: &ProgramResult) -> bool {
    result.enrolled
        && (result.outcome == Outcome::Ineligible
            || result.provisional == Some(Outcome::Ineligible))
}

fn outcomes(case: &OpenCase, result: &ProgramResult) -> Html {
    let attested = match result.outcome {
        _ if contradicts_enrolment(result) => return status(Tone::Info, "Already receives"),
        Outcome::Indeterminate if result.obstacles.is_empty() => {
            status(Tone::Neutral, "Not screened yet")
        }
        outcome => labels::outcome(outcome),
    };
    let provisional =
        result.provisional.map(|outcome| status(Tone::Info, format!("Provisional: {outcome}")));
    let documented =
        documents::is_documented(case, result).then(|| status(Tone::Good, "Documented"));
    html!(<div class="badges">{attested}{provisional}{documented}</div>)
}

pub(super) fn card(case: &Rc<OpenCase>, result: &ProgramResult, is_masked: bool) -> Html {
    let Some(program) = case.book.pack.program(&result.program) else { return Html::default() };
    let Some(explanation) = explain(case, result) else { return Html::default() };
    // Today's income could be worked back from the narrower estimate.
    let estimate = if is_masked { &explanation.estimate } else { &explanation.private_estimate };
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
            <div class="spread"><h2 {id}>{&program.title.en}</h2>{outcomes(case, result)}</div>
            if result.enrolled {
                <p>{sentences::RECEIVES.fill(case.book.guidance(), En, &[])}</p>
            } else if let Some(obstacle) = result.obstacles.first() {
                {next_action(case, obstacle)}
                {documents::what_would_help(case, program, result)}
            }
            if let Some(warning) = &explanation.warning {
                <p>{status(Tone::Warning, "Out of date")}{format!(" Its figures were due for review on {}.", date(warning.through))}</p>
            }
            if !contradicts_enrolment(result) {
                if let Some(refusal) = refusal(&explanation) {
                    <p class="next">
                        {refusal.rests_on(&case.book).en}
                        if explanation.provisional.is_some() { {" "}<b>{refusal.would_change(&case.book).en}</b> }
                    </p>
                }
                <ul class="plain requirements" aria-label="Requirements">
                    for each in &result.requirements { {requirement(case, program, each)} }
                </ul>
                if !evidence.is_empty() && !follows {
                    <details>
                        <summary>{"The answers behind this"}</summary>
                        <ul class="plain answers">for each in evidence { {answer(case, each)} }</ul>
                    </details>
                }
            }
            <About case={case.clone()} program={program.name.clone()} estimate={estimate.clone()} />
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

fn requirement(case: &OpenCase, program: &Program, requirement: &RequirementResult) -> Html {
    let (tone, name) = status_name(requirement.status);
    html! {
        <li>
            <div>{status(tone, name)}</div>
            <div>
                {&requirement.text.en}
                <div class="hint">{basis(&case.findings(), requirement)}</div>
                if let Some(stated) = requirement.provisional {
                    <div class="hint">{documents::provisional_status(case, program, requirement, status_name(stated).1)}</div>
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
        Basis::Stated => format!(
            "From the {}'s own word. It counts only provisionally.",
            case.book.guidance().nouns.household
        ),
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

#[derive(Properties, PartialEq)]
struct AboutProps {
    case: Rc<OpenCase>,
    program: String,
    estimate: Option<Estimate>,
}

/// What a program gives and where to apply. As a component, it is not drawn again for each answer.
#[component]
fn About(AboutProps { case, program, estimate }: &AboutProps) -> Html {
    let (book, estimate) = (&*case.book, estimate.as_ref());
    let Some(program) = book.pack.program(program) else { return Html::default() };
    let guidance = book.guidance().program(&program.name);
    let timing = guidance.into_iter().flat_map(|it| {
        [("Season", &it.season), ("Applying", &it.time_to_apply), ("Wait", &it.wait)]
    });
    let timing: Vec<_> = timing.filter_map(|(name, cited)| Some((name, cited.as_ref()?))).collect();
    let mut sources: Vec<&String> = Vec::new();
    let of_value = estimate.into_iter().flat_map(|estimate| &estimate.sources);
    for name in
        program.sources.iter().chain(of_value).chain(timing.iter().map(|(_, it)| &it.source))
    {
        if !sources.contains(&name) {
            sources.push(name);
        }
    }
    html! {
        <>
            <dl class="facts about">
                {fact("Gives", &program.gives.en)}
                {for estimate.map(|estimate| fact("Value", &estimate.sentence(book).en))}
                {for program.condition.iter().map(|condition| fact("Only if", &condition.en))}
                {fact("Where", &program.apply.en)}
                if let Some(link) = guidance.and_then(|it| it.link.clone()) {
                    <dt>{"Link"}</dt><dd><a href={link.clone()} target="_blank" rel="noreferrer">{link}</a></dd>
                }
                {for timing.iter().map(|(name, cited)| fact(name, &cited.text.en))}
                {fact("Bring", &program.bring.en)}
            </dl>
            if !sources.is_empty() {
                <details class="no-print">
                    <summary>{"Sources"}</summary>
                    <ul class="sources">
                        for source in sources.iter().filter_map(|name| book.source(name)) {
                            <li><a href={source.url.clone()} target="_blank" rel="noreferrer">{&source.title}</a></li>
                        }
                    </ul>
                </details>
            }
        </>
    }
}
