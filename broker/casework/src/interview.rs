//! Which question to put to the household next.

use screening::findings::Findings;

/// A position among the pack's questions. Benefits that the household receives come first, since
/// the handout must know of them whatever the outcomes. Then the planner chooses.
pub fn next_question(findings: &Findings) -> Option<usize> {
    let (rules, case) = (findings.rules(), findings.case());
    let is_open = |&index: &usize| {
        let (agency, question) = (rules.agency(index), rules.question(index));
        let stated = case
            .statements
            .iter()
            .any(|stated| stated.agency == agency && stated.question == *question);
        let attested = findings
            .answers()
            .map(attest::envelope::Verified::envelope)
            .any(|answer| answer.agency == agency && answer.predicate == *question);
        rules.pack().questions[index].benefit
            && rules.pack().scope(agency, &case.programs).contains(index)
            && !stated
            && !attested
    };
    (0..rules.pack().questions.len()).find(is_open).or_else(|| findings.next_interview_question())
}
