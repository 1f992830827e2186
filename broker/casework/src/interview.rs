//! Which question to put to the household next.

use screening::{case::Statement, findings::Findings, guidance::Joined};

/// The next question's position in the pack. Those on benefits that the household receives come
/// first, since the handout must know of them whatever the outcomes. Then the planner chooses.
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
        let listed = &rules.pack().questions[index];
        listed.benefit
            && !rules.book().guidance().is_joined(&listed.name)
            && is_relevant(findings, index)
            && !stated
            && !attested
    };
    (0..rules.pack().questions.len()).find(is_open).or_else(|| findings.next_interview_question())
}

/// Whether one of the case's programs uses this question, by itself or as part of a joined one.
fn is_relevant(findings: &Findings, index: usize) -> bool {
    let rules = findings.rules();
    let pack = rules.pack();
    let scope = pack.scope(rules.agency(index), &findings.case().programs);
    let joins_it = |joined: &Joined| {
        pack.position(&joined.name).is_some_and(|position| scope.contains(position))
            && joined.means.names().iter().any(|name| *name == pack.questions[index].name)
    };
    scope.contains(index) || rules.book().guidance().joined.iter().any(joins_it)
}

/// The next question of the whole interview, as a statement with no answer yet. After those of
/// [`next_question`] come just the household-only questions that could change a refusal.
pub fn next_statement(findings: &Findings) -> Option<Statement> {
    let Some(index) = next_question(findings) else {
        return findings.next_household_question().map(|question| question.statement(None));
    };
    Some(Statement {
        agency: findings.rules().agency(index).to_owned(),
        question: findings.rules().question(index).clone(),
        answer: None,
        disputes: false,
    })
}
