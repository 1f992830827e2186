//! Reasons, provisional outcomes and the interview.

use attest::{record::Value, release::Decision};
use screening::{
    case::Statement,
    findings::{Basis, Reason, RequirementStatus},
    logic::Outcome::{Eligible, Indeterminate, Ineligible},
};

use crate::{
    household::{Household, day, family},
    office::{Office, book},
};

fn heating_reason(prepare: impl FnOnce(&mut Office)) -> Option<Reason> {
    let mut office = Office::awaiting(&family(), 1);
    office.grant("health");
    office.grant("housing");
    prepare(&mut office);
    assert_eq!(office.screen()[1], Indeterminate);
    office.result("heating").reason()
}

#[test]
fn each_kind_of_missing_proof_has_its_reason() {
    assert_eq!(heating_reason(|_| ()), Some(Reason::AwaitingRelease));
    assert_eq!(
        heating_reason(|office| office.edit(|case| drop(case.requests.remove("revenue")))),
        Some(Reason::NotRequested)
    );
    assert_eq!(
        heating_reason(|office| office.decide("revenue", &Decision::Declined)),
        Some(Reason::Declined)
    );
    assert_eq!(
        heating_reason(|office| office.decide("revenue", &Decision::NoRecord)),
        Some(Reason::NoRecord)
    );
    assert_eq!(
        heating_reason(|office| office
            .grant_only("revenue", |question| question.predicate != "income_at_most")),
        Some(Reason::NotReleased)
    );
}

#[test]
fn blank_income_or_another_tax_year_is_never_a_no() {
    let blank = heating_reason(|office| {
        office.record.remove("annual_gross_income");
        office.grant("revenue");
    });
    let old = heating_reason(|office| {
        office.record.insert("tax_year".into(), Value::Number(2024.into()));
        office.grant("revenue");
    });
    assert_eq!([blank, old], [Some(Reason::NotOnRecord); 2]);
}

#[test]
fn wrong_declared_size_is_a_mismatch_and_not_a_refusal() {
    let office = Office::granted(&Household { declared_size: 1, cents: 20_000_000, ..family() });
    office.screen();
    let heating = office.result("heating");
    assert_eq!(
        (heating.outcome, heating.reason(), heating.provisional),
        (Indeterminate, Some(Reason::SizeMismatch), None)
    );
    assert!(office.screener.findings().has_size_mismatch());
}

#[test]
fn elderly_household_over_the_limit_needs_a_full_review() {
    let office = Office::granted(&Household {
        born: vec![day("1966-12-25"); 2],
        cents: 4_328_001,
        ..family()
    });
    office.screen();
    let snap = office.result("snap");
    assert_eq!(snap.reason(), Some(Reason::NeedsFullReview));
    assert_eq!(snap.requirements[1].status, RequirementStatus::NeedsReview);
    assert_eq!(snap.requirements[1].text.en, "Income is at most $43,280, or receives TANF");
    assert!(
        snap.requirements[1].review.is_some() && snap.next_step.en.contains("you can still apply")
    );
}

#[test]
fn without_health_the_declared_size_gives_only_a_provisional_outcome() {
    let mut office = Office::awaiting(&family(), 1);
    office.grant("revenue");
    office.grant("housing");
    office.screen();
    let heating = office.result("heating");
    assert_eq!((heating.outcome, heating.provisional), (Indeterminate, Some(Eligible)));
}

#[test]
fn interview_gives_provisional_outcomes_and_nothing_crosses() {
    let (household, office) = (family(), Office::awaiting(&family(), 1));
    let rules = office.screener.findings().rules().clone();
    let next = || office.screener.findings().next_interview_question();
    while let Some(index) = next() {
        let (agency, question) = (rules.agency(index).to_owned(), rules.question(index).clone());
        let answer =
            book().schema(&agency).unwrap().answer(&question, &office.record, household.date).ok();
        office.edit(|case| case.state(Statement { agency, question, answer, disputes: false }));
    }
    assert_eq!((office.screen(), office.calls()), (vec![Indeterminate; 6], 0));
    let provisional: Vec<_> = office
        .screener
        .findings()
        .results()
        .iter()
        .map(|result| result.provisional.unwrap())
        .collect();
    assert_eq!(provisional, household.outcomes());
}

#[test]
fn a_statement_overrides_an_answer_only_as_a_dispute_and_only_provisionally() {
    let office = Office::granted(&Household { cents: 20_000_000, ..family() });
    office.screen();
    for (disputes, provisional) in [(false, None), (true, Some(Eligible))] {
        let question = "income_at_most(43280,2025)".parse().unwrap();
        office.edit(|case| {
            case.state(Statement {
                agency: "revenue".into(),
                question,
                answer: Some(true),
                disputes,
            });
        });
        office.refresh();
        let heating = office.result("heating");
        assert_eq!((heating.outcome, heating.provisional), (Ineligible, provisional));
        assert_eq!(
            heating.requirements[1].evidence.iter().any(|evidence| evidence.basis == Basis::Stated),
            disputes
        );
    }
}

#[test]
fn a_requirement_names_the_agencies_that_settled_it() {
    let by_income = Office::granted(&family());
    let by_tanf = Office::granted(&Household { cents: 20_000_000, tanf: true, ..family() });
    let agencies = [by_income, by_tanf].map(|office| {
        office.screen();
        office.result("snap").requirements.remove(1).agencies
    });
    assert_eq!(agencies, [vec!["revenue", "health"], vec!["health"]]);
}

#[test]
fn enrolled_household_is_told_that_nothing_changes() {
    let office = Office::granted(&Household { cents: 20_000_000, snap: true, ..family() });
    office.edit(|case| case.receives = ["heating".into()].into_iter().collect());
    office.screen();
    for result in ["snap", "heating"].map(|program| office.result(program)) {
        assert_eq!((result.outcome, result.enrolled), (Ineligible, true));
        assert_eq!(
            result.next_step.en,
            "You already receive this. This screening does not change it."
        );
    }
}
