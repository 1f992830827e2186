//! The replies of `check_*` and `screen_household`.

use attest::{calendar::Day, text::Language};
use screening::findings::{Findings, ProgramResult, RequirementResult};
use serde_json::{Map, Value, json};

pub(crate) fn check(findings: &Findings, result: &ProgramResult, today: Day) -> Value {
    let language = findings.case().language;
    let requirement = |requirement: &RequirementResult| {
        json!({
            "text": requirement.text.get(language),
            "status": requirement.status,
            "provisional": requirement.provisional,
            "agency": requirement.agencies.first(),
            "agencies": (requirement.agencies.len() > 1).then_some(&requirement.agencies),
        })
    };
    let obstacle =
        result.obstacles.first().map(|obstacle| obstacle.explanation(findings.rules().book()));
    let reviews = result.requirements.iter().filter_map(|requirement| requirement.review.as_ref());
    let explanation: Vec<_> = obstacle
        .iter()
        .chain(reviews.filter(|_| obstacle.is_some()))
        .map(|text| text.get(language))
        .collect();
    json!({
        "program": result.program,
        "outcome": result.outcome,
        "reason": result.reason(),
        "explanation": (!explanation.is_empty()).then(|| explanation.join(" ")),
        "provisional": result.provisional,
        "already_receives": result.enrolled.then_some(true),
        "requirements": result.requirements.iter().map(requirement).collect::<Vec<_>>(),
        "next_step": result.next_step.get(language),
        "screening_date": findings.case().terms.screening_date,
        "warning": warning(findings, today),
    })
}

pub(crate) fn screen(findings: &Findings, today: Day) -> Value {
    let results = findings.results();
    let by_program = |pick: fn(&ProgramResult) -> Value| {
        let picked = results.iter().map(|result| (result.program.clone(), pick(result)));
        Some(picked.filter(|(_, value)| !value.is_null()).collect::<Map<_, _>>())
            .filter(|map| !map.is_empty())
    };
    let enrolled: Vec<_> =
        results.iter().filter(|result| result.enrolled).map(|result| &result.program).collect();
    json!({
        "outcomes": by_program(|result| json!(result.outcome)).unwrap_or_default(),
        "reasons": by_program(|result| json!(result.reason())),
        "provisional": by_program(|result| json!(result.provisional)),
        "already_receives": (!enrolled.is_empty()).then_some(enrolled),
        "questions_asked": findings.ledger().crossings().len(),
        "screening_date": findings.case().terms.screening_date,
        "note": match findings.case().language {
            Language::En => "This is a screening, not a decision. The household can still apply, and keeps any benefit that it already receives.",
            Language::Es => "Esto es una evaluación preliminar, no una decisión. El hogar aún puede presentar una solicitud y conserva los beneficios que ya recibe.",
        },
        "warning": warning(findings, today),
    })
}

fn warning(findings: &Findings, today: Day) -> Option<String> {
    let (pack, case) = (findings.rules().pack(), findings.case());
    pack.is_overdue(case.terms.screening_date, today).then(|| match case.language {
        Language::En => format!(
            "These rules were due for review on {}. The limits may have changed.",
            pack.review_by
        ),
        Language::Es => format!(
            "Estas reglas debían revisarse el {}. Los límites pueden haber cambiado.",
            pack.review_by
        ),
    })
}
