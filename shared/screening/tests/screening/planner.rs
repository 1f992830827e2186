use std::collections::BTreeSet;

use attest::{record::Record, request::Terms};
use futures_executor::block_on;
use proptest::prelude::*;
use screening::{
    ledger::Actor,
    logic::{Answers, Outcome, members},
    rules::{Rulebook, Rules},
};

use crate::{
    household::{Household, any_household, family},
    office::{AGENCIES, Office, book, schemas, seeded},
};

fn rules(household: &Household) -> Rules {
    book().rules(&Terms::for_household(household.declared_size, household.date)).unwrap()
}

/// The true answer to each question in `questions`.
fn ask_everything(rules: &Rules, household: &Household, questions: u64) -> Answers {
    let record: Record = household.record();
    members(questions).take_while(|&index| index < rules.pack().questions.len()).fold(
        Answers::NONE,
        |answers, index| {
            let yes = rules
                .book()
                .schema(rules.agency(index))
                .unwrap()
                .answer(rules.question(index), &record, household.date)
                .unwrap();
            answers | Answers::one(index, yes)
        },
    )
}

fn outcomes(rules: &Rules, answers: Answers) -> Vec<Outcome> {
    let known =
        rules.logic().implications.close(answers).expect("true answers obey the implications");
    (0..6).map(|program| rules.logic().outcome(program, known)).collect()
}

/// Every way of answering `open` on top of `known` that the implications allow.
fn completions(rules: &Rules, known: Answers, open: u64) -> Vec<Answers> {
    let Some(question) = members(open & !known.answered()).next() else { return vec![known] };
    let branches =
        [false, true].into_iter().filter_map(|yes| rules.logic().extend(known, question, yes));
    branches.flat_map(|known| completions(rules, known, open)).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn screening_gives_the_outcomes_of_the_written_formulas(household in any_household()) {
        prop_assert_eq!(Office::granted(&household).screen(), household.outcomes());
    }

    #[test]
    fn a_missing_agency_unsettles_only_what_the_others_cannot_settle(household in any_household(), missing in 0..3_usize) {
        let mut office = Office::awaiting(&household, 1);
        AGENCIES.iter().filter(|agency| **agency != AGENCIES[missing]).for_each(|agency| office.grant(agency));
        let (rules, theirs) = (rules(&household), book().pack.questions_of(AGENCIES[missing]).0);
        let worlds = completions(&rules, ask_everything(&rules, &household, !theirs), theirs);
        let worlds: Vec<_> = worlds.into_iter().map(|world| outcomes(&rules, world)).collect();
        for (program, (outcome, with_all)) in office.screen().into_iter().zip(household.outcomes()).enumerate() {
            let settled = worlds.iter().all(|world| world[program] == with_all);
            prop_assert_eq!(outcome, if settled { with_all } else { Outcome::Indeterminate }, "program {}", program);
        }
    }

    #[test]
    fn the_planner_reaches_the_outcome_of_asking_everything_released(household in any_household(), a: u64, b: u64) {
        let (rules, released, mut office) = (rules(&household), a | b, Office::awaiting(&household, 1));
        for agency in AGENCIES {
            office.grant_only(agency, |question| rules.positions(agency, question) & released != 0);
        }
        prop_assert_eq!(office.screen(), outcomes(&rules, ask_everything(&rules, &household, released)));
    }

    #[test]
    fn no_question_is_repeated_implied_or_useless(household in any_household()) {
        let (office, rules) = (Office::granted(&household), rules(&household));
        office.screen();
        let mut known = Answers::NONE;
        for crossing in office.screener.findings().ledger().crossings() {
            let question = members(rules.positions(&crossing.asked.agency, &crossing.asked.question)).next().unwrap();
            prop_assert_eq!(known.get(question), None, "{} was known", &crossing.asked.question);
            let program = rules.program_index(&crossing.asked.programs[0]).unwrap();
            let others = rules.logic().programs[program].test.questions() & !(1 << question);
            // Some answers to the program's other questions leave its outcome hanging on this one.
            let decides = |known: Answers| {
                let [no, yes] = [false, true].map(|yes| rules.logic().extend(known, question, yes).map(|known| rules.logic().outcome(program, known)));
                no.is_some() && yes.is_some() && no != yes
            };
            prop_assert!(any_extension(&rules, known, others, &decides), "{} could change nothing", &crossing.asked.question);
            known = rules.logic().extend(known, question, crossing.attested().unwrap()).unwrap();
        }
    }
}

/// Whether `test` holds for `known` with some of `open` answered.
fn any_extension(rules: &Rules, known: Answers, open: u64, test: &dyn Fn(Answers) -> bool) -> bool {
    let Some(question) = members(open & !known.answered()).next() else { return test(known) };
    let choices = [
        rules.logic().extend(known, question, true),
        rules.logic().extend(known, question, false),
        Some(known),
    ];
    choices
        .into_iter()
        .flatten()
        .any(|known| any_extension(rules, known, open & !(1 << question), test))
}

#[test]
fn arrears_relief_asks_nothing_of_its_own() {
    let office = Office::granted(&family());
    block_on(office.screener.screen(&["heating".into()], Actor::Caseworker)).unwrap();
    assert_eq!(office.calls(), 4);
    block_on(office.screener.screen(&["arrears".into()], Actor::Caseworker)).unwrap();
    assert_eq!((office.calls(), office.result("arrears").outcome), (4, Outcome::Eligible));
}

#[test]
fn one_program_asks_only_its_own_questions() {
    let office = Office::granted(&family());
    block_on(office.screener.screen(&["snap".into()], Actor::Assistant)).unwrap();
    let asked: BTreeSet<_> = office
        .screener
        .findings()
        .ledger()
        .crossings()
        .iter()
        .map(|crossing| crossing.asked.question.to_string())
        .collect();
    assert_eq!(
        Vec::from_iter(asked),
        ["household_size(2)", "income_at_most(43280,2025)", "state_resident()"]
    );
}

#[test]
fn a_pack_without_priors_reaches_the_same_outcomes() {
    let mut pack = book().pack.clone();
    for question in &mut pack.questions {
        question.prior = None;
    }
    let household = family();
    let rules =
        Rulebook::new(pack, schemas()).rules(&Terms::for_household(2, household.date)).unwrap();
    let (truth, mut known) = (ask_everything(&rules, &household, u64::MAX), Answers::NONE);
    let position = |known| screening::planner::Position {
        attested: known,
        provisional: known,
        askable: truth.answered(),
        programs: 0b11_1111,
    };
    while let Some(choice) = rules.planner().next(position(known)) {
        known = rules.logic().absorb(known, truth.to(1 << choice.question));
    }
    assert_eq!(outcomes(&rules, known), household.outcomes());
}
