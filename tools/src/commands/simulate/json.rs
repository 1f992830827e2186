//! A line of `attestry simulate --json`.

use attest::{encoding::to_json, question::Question, request::CaseId};
use screening::{
    findings::{Conflict, Estimate, Findings},
    ledger::Replied,
    logic::Outcome,
};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct Line<'a> {
    case_id: &'a CaseId,
    outcomes: ByProgram<'a, Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    provisional: Option<ByProgram<'a, Outcome>>,
    unless: ByProgram<'a, Vec<String>>,
    rests_on: ByProgram<'a, String>,
    estimates: ByProgram<'a, Estimate>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conflicts: Vec<Answer<'a>>,
    warnings: Vec<String>,
    questions: Vec<Answer<'a>>,
}

#[derive(Serialize)]
struct Answer<'a> {
    agency: &'a str,
    predicate: &'a Question,
    attested: Option<bool>,
}

/// A JSON object whose keys stay in the pack's order.
struct ByProgram<'a, T>(Vec<(&'a str, T)>);

impl<T: Serialize> Serialize for ByProgram<'_, T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(program, value)| (program, value)))
    }
}

pub(super) fn line(findings: &Findings, has_statements: bool, warnings: Vec<String>) -> String {
    let (case, crossings) = (findings.case(), findings.ledger().crossings());
    let conflicts = findings.conflicts();
    let questions = crossings.iter().map(|crossing| Answer {
        agency: &crossing.asked.agency,
        predicate: &crossing.asked.question,
        attested: match crossing.reply {
            Some(&Replied::Answer { attested, .. }) => Some(attested),
            _ => None,
        },
    });
    let mut line = Line {
        case_id: &case.id,
        outcomes: ByProgram(findings.outcomes()),
        provisional: has_statements.then(|| ByProgram(findings.provisional_outcomes())),
        unless: ByProgram(Vec::new()),
        rests_on: ByProgram(Vec::new()),
        estimates: ByProgram(Vec::new()),
        conflicts: conflicts.iter().map(contradicted).collect(),
        warnings,
        questions: questions.collect(),
    };
    for (program, _) in findings.outcomes() {
        let Some(explanation) = findings.explain(program, case.terms.screening_date) else {
            continue;
        };
        if let Some(why) = explanation.attested {
            line.rests_on.0.push((program, why.rests_on(findings.rules().book()).en));
            if !why.unless.is_empty() {
                line.unless.0.push((program, why.unless));
            }
        }
        line.estimates.0.extend(explanation.private_estimate.map(|estimate| (program, estimate)));
    }
    to_json(&line)
}

fn contradicted(conflict: &Conflict) -> Answer<'_> {
    Answer {
        agency: &conflict.agency,
        predicate: &conflict.question,
        attested: Some(conflict.attested),
    }
}
