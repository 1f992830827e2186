//! The interview and the explanations of a pack with joined and household-only questions.

use std::{collections::BTreeMap, rc::Rc};

use attest::request::Terms;
use futures_executor::block_on;
use proptest::prelude::*;
use screening::{
    case::{Case, Statement},
    income::{CurrentIncome, Frequency, Pay},
    ledger::Ledger,
    local::{LocalFrames, Unstored},
    logic::{Answers, Outcome},
    rules::Rulebook,
    screener::Screener,
};

use crate::{
    household::{Household, any_household, day},
    office::{now, schemas, seeded},
};

fn book() -> Rc<Rulebook> {
    thread_local!(static BOOK: Rc<Rulebook> = {
        let mut file: toml::Table =
            toml::from_str(include_str!("../../../packs/massachusetts-2027.toml")).unwrap();
        let guidance = file.remove("guidance").unwrap().try_into().unwrap();
        Rulebook::with_guidance(file.try_into().unwrap(), guidance, schemas())
    });
    BOOK.with(Rc::clone)
}

struct Sitting(Screener<LocalFrames, Unstored>);

impl Sitting {
    fn new(terms: Terms) -> Self {
        let case = Case::new("case-1".parse().unwrap(), &book(), terms).unwrap();
        let (ledger, frames) = (Ledger::new(&case.id), LocalFrames::new(BTreeMap::new(), now()));
        Self(Screener::new(&book(), case, ledger, frames, Unstored, now).unwrap())
    }

    fn of_size(size: u32) -> Self {
        let declared = [("household_size".to_owned(), size)].into();
        Self::new(Terms { screening_date: day("2026-12-25"), declared })
    }

    fn state(&self, statement: Statement) {
        let edit = self.0.edit(|case| {
            case.state(statement);
            Ok(())
        });
        block_on(edit).unwrap();
    }

    /// Answers until the interview ends, and gives the names of the questions.
    fn interview(&self, reply: impl Fn(&str, &Statement) -> Option<bool>) -> Vec<String> {
        let mut asked = Vec::new();
        loop {
            let Some(index) = self.0.findings().next_interview_question() else { return asked };
            let rules = self.0.findings().rules().clone();
            let name = rules.pack().questions[index].name.clone();
            assert!(!book().guidance().is_joined(&name) && !asked.contains(&name), "{name}");
            let (agency, question) = (rules.agency(index).into(), rules.question(index).clone());
            let unanswered = Statement { agency, question, answer: None, disputes: false };
            self.state(Statement { answer: reply(&name, &unanswered), ..unanswered });
            asked.push(name);
        }
    }
}

fn terms_of(household: &Household) -> Terms {
    let declared = [("household_size".to_owned(), household.declared_size)].into();
    Terms { screening_date: household.date, declared }
}

/// What the agencies' answers to every question, joined ones included, come to.
fn attested(household: &Household) -> Vec<Outcome> {
    let (book, terms) = (book(), terms_of(household));
    let rules = book.rules(&terms).unwrap();
    let known = (0..book.pack.questions.len()).fold(Answers::NONE, |known, index| {
        let schema = book.schema(rules.agency(index)).unwrap();
        let yes = schema.answer(rules.question(index), &household.record(), terms.screening_date);
        rules.logic().extend(known, index, yes.unwrap()).expect("the implications are true")
    });
    (0..book.pack.programs.len()).map(|program| rules.logic().outcome(program, known)).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_interview_of_single_facts_comes_to_what_the_agencies_would_attest(household in any_household()) {
        let (book, terms, record) = (book(), terms_of(&household), household.record());
        let sitting = Sitting::new(terms.clone());
        let truth = |_: &str, it: &Statement| {
            book.schema(&it.agency)?.answer(&it.question, &record, terms.screening_date).ok()
        };
        // The household corrects a declared size that is wrong.
        let rules = book.rules(&terms).unwrap();
        let question = rules.question(book.pack.position("size").unwrap()).clone();
        let size = Statement { agency: "health".into(), question, answer: None, disputes: false };
        sitting.state(Statement { answer: truth("", &size), ..size });

        sitting.interview(truth);
        let findings = sitting.0.findings();
        let provisional: Vec<_> = findings.provisional_outcomes().iter().map(|it| it.1).collect();
        prop_assert_eq!(provisional, attested(&household));
    }
}

#[test]
fn an_interview_ends_although_the_household_knows_nothing() {
    let sitting = Sitting::of_size(3);
    assert!(sitting.interview(|_, _| None).len() > 10);
    let findings = sitting.0.findings();
    assert!(findings.provisional_outcomes().iter().all(|it| it.1 == Outcome::Indeterminate));
}

#[test]
fn todays_income_saves_every_income_question_and_only_useful_questions_follow() {
    let sitting = Sitting::of_size(1);
    let pays =
        [Pay::new("", 50_000, Frequency::Weekly), Pay::new("", 40_000, Frequency::TwiceAMonth)];
    sitting.0.set_current_income(CurrentIncome::of(&pays));
    let asked = sitting.interview(|name, _| Some(["resident", "heat_direct"].contains(&name)));
    assert!(asked.iter().all(|name| !name.contains("income")), "{asked:?}");

    let explain = |program| sitting.0.findings().explain(program, now().day()).unwrap();
    let refusal = explain("snap").provisional.unwrap();
    assert!(refusal.rests_on(&book()).en.starts_with("The stated income was over $31,920 a year."));
    assert_eq!(refusal.unless, ["pays_child_support", "pupil_earns"]);

    let mut offered = Vec::new();
    loop {
        let Some(question) = sitting.0.findings().next_household_question().cloned() else { break };
        sitting.state(question.statement(Some(question.name == "pays_child_support")));
        offered.push(question.name);
    }
    assert_eq!(offered, ["pays_child_support", "veterans_pension", "tribal_program"]);
    let snap = sitting.0.findings().result("snap").unwrap();
    assert_eq!(snap.provisional.unwrap_or(snap.outcome), Outcome::Indeterminate);
    assert!(snap.requirements[1].review.as_ref().unwrap().en.contains("child support"));
    let lifeline = explain("lifeline").provisional.unwrap();
    assert_eq!(
        lifeline.would_change(&book()).en,
        "This could change if that is wrong or has changed."
    );
}

#[test]
fn the_estimate_that_an_assistant_may_see_does_not_follow_the_amount() {
    let estimates = [100_000, 100_100].map(|cents| {
        let sitting = Sitting::of_size(3);
        sitting.0.set_current_income(CurrentIncome::of([&Pay::new("", cents, Frequency::Monthly)]));
        sitting.0.findings().explain("snap", now().day()).unwrap()
    });
    assert_eq!(estimates[0].estimate, estimates[1].estimate);
    assert_ne!(estimates[0].private_estimate, estimates[1].private_estimate);
}
