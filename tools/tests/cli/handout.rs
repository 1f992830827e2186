//! The interview and the handout of the sample households, in every language of their sites.

use std::rc::Rc;

use attest::{
    keys::{KeySet, SigningKey},
    release::ReleaseFile,
};
use attestry::households::{Folder, Household, Households};
use casework::{
    handout::{Entry, Handout},
    interview::next_statement,
    verdict::Advice,
};
use futures_executor::block_on;
use screening::{
    case::{Case, Statement},
    findings::Findings,
    guidance::HOUSEHOLD,
    income::{CurrentIncome, Frequency, Pay},
    ledger::{Actor, Ledger},
    local::{LocalFrames, Unstored},
    logic::Outcome,
    rules::Rulebook,
    screener::Screener,
};
use site::{Project, Rules};
use wording::{Catalog, Wording, files::Library, office::FormAdditions};

use crate::office::{mentions, repository};

type Sitting = Screener<LocalFrames, Unstored>;

struct Scenario {
    rules: Rules,
    book: Rc<Rulebook>,
    households: Households,
    /// English first.
    catalogs: Vec<Catalog>,
}

impl Scenario {
    /// With its own households, or those in a folder of the repository.
    fn new(name: &str, households: Option<&str>) -> Self {
        let project = Project::named(name).unwrap();
        let rules = project.rules().unwrap();
        let folder = households
            .map_or_else(|| Folder::of(&project).unwrap(), |path| Folder::Disk(repository(path)));
        let households =
            Households::read(&folder, &rules, |agency| folder.extract(agency).map(Some)).unwrap();
        let (book, library) = (rules.book(rules.pack()), Library::built_in().unwrap());
        let catalog = |tag| library.catalog(tag, &[&book], &FormAdditions::default()).unwrap();
        let catalogs = casework::language::offered(&book).iter().map(catalog).collect();
        Self { rules, book, households, catalogs }
    }

    fn screen(&self, household: &Household) -> Sitting {
        let now = household.terms.screening_date.start();
        let case = household.requested(&self.book, now).unwrap().case;
        let key = SigningKey::generate(1, &mut rand::rng());
        let keys = case.requests.keys().map(|agency| (agency.clone(), KeySet::of(&key)));
        let frames = LocalFrames::new(keys.collect(), now);
        for request in case.requests.values().map(|requested| &requested.ticket.request) {
            let decision = household.decision(request, &self.rules, now.day()).unwrap();
            let file = ReleaseFile::seal(request, &decision, None, &key, now, &mut rand::rng());
            frames.publish(file.unwrap());
        }
        let (programs, ledger) = (case.programs.clone(), Ledger::new(&case.id));
        let sitting =
            Screener::new(&self.book, case, ledger, frames, Unstored, move || now).unwrap();
        block_on(sitting.screen(&programs, Actor::Caseworker)).unwrap();
        sitting
    }

    /// Every `step`th household, screened.
    fn sittings(&self, step: usize) -> impl Iterator<Item = Sitting> {
        (0..).step_by(step).map_while(|index| self.households.get(index)).map(|it| self.screen(&it))
    }

    fn handout_in(&self, catalog: &Catalog, findings: &Findings) -> Handout {
        let today = findings.case().terms.screening_date;
        Handout::new(findings, Wording::new(catalog, &self.book), today)
    }

    fn handout(&self, sitting: &Sitting) -> Handout {
        self.handout_in(&self.catalogs[0], &sitting.findings())
    }
}

fn edit(sitting: &Sitting, change: impl FnOnce(&mut Case)) {
    let edited = sitting.edit(|case| {
        change(case);
        Ok(())
    });
    block_on(edited).unwrap();
}

fn entries(handout: &Handout) -> impl Iterator<Item = (Advice, &Entry)> {
    handout.sections.iter().flat_map(|section| {
        section.groups.iter().flat_map(|group| &group.entries).map(|it| (section.advice, it))
    })
}

fn entry<'a>(handout: &'a Handout, program: &str) -> (Advice, &'a Entry) {
    entries(handout).find(|(_, entry)| entry.program == program).unwrap()
}

/// Every piece of wording, in an order that does not depend on the language.
fn lines(handout: &Handout) -> Vec<String> {
    let mut lines = handout.cautions.clone();
    lines.extend(handout.warning.clone());
    for section in &handout.sections {
        lines.push(section.heading.clone());
        lines.extend(section.groups.iter().filter_map(|group| group.reason.clone()));
    }
    for (_, entry) in entries(handout) {
        lines.extend(
            [&entry.title].into_iter().chain(&entry.worth).chain(&entry.sentences).cloned(),
        );
    }
    for agency in &handout.agencies {
        lines.extend(agency.answers.iter().map(|it| &it.question).chain(&agency.notes).cloned());
    }
    lines
}

#[test]
fn each_refusal_is_worded_as_on_the_screen_and_no_language_leaves_english() {
    let scenario = Scenario::new("massachusetts", None);
    let mut refusals = 0;
    for sitting in scenario.sittings(15) {
        let (findings, english) = (sitting.findings(), scenario.handout(&sitting));
        assert_eq!(entries(&english).count(), findings.case().programs.len());
        for (_, entry) in entries(&english).filter(|(advice, _)| *advice == Advice::Unlikely) {
            let today = findings.case().terms.screening_date;
            let refusal = findings.explain(&entry.program, today).unwrap().provisional.unwrap();
            let said =
                [refusal.rests_on(&scenario.book).en, refusal.would_change(&scenario.book).en];
            mentions(&entry.sentences.join(" "), &[&said.join(" ")]);
            assert_eq!((&entry.worth, &entry.link), (&None, &None));
            refusals += 1;
        }
        for catalog in &scenario.catalogs[1..] {
            let translated = lines(&scenario.handout_in(catalog, &findings));
            assert_eq!(translated.len(), lines(&english).len());
            for (line, english) in translated.iter().zip(lines(&english)) {
                let left = [" the ", "household", "income", "{"].iter().any(|it| line.contains(it));
                assert!(*line != english && !left, "{}: {line}", catalog.tag());
            }
        }
    }
    assert!(refusals > 15, "{refusals}");
}

#[test]
fn a_household_whose_word_is_against_the_record_is_not_turned_away() {
    let scenario = Scenario::new("massachusetts", Some("shared/faults/income-fell"));
    let sitting = scenario.sittings(1).next().unwrap();
    let refused = scenario.handout(&sitting);
    let (advice, snap) = entry(&refused, "snap");
    assert_eq!(advice, Advice::Unlikely);
    mentions(&snap.sentences.join(" "), &["income was over $", "if income is lower now"]);

    let rules = sitting.findings().rules().clone();
    let question = rules.question(rules.pack().position("snap_income").unwrap()).clone();
    let agency = "revenue".to_owned();
    edit(&sitting, |case| {
        case.state(Statement { agency, question, answer: Some(true), disputes: false });
    });
    let contested = scenario.handout(&sitting);
    let (advice, snap) = entry(&contested, "snap");
    assert_eq!(advice, Advice::NotSure);
    mentions(&snap.sentences.join(" "), &["income was over $", "Bring"]);
    let revenue = contested.agencies.iter().find(|it| it.agency == "revenue").unwrap();
    assert!(revenue.answers.iter().any(|it| it.contested && it.reply == Some(false)));

    sitting.set_current_income(CurrentIncome::of([&Pay::new("", 100_000, Frequency::Monthly)]));
    let settled = scenario.handout(&sitting);
    let (advice, snap) = entry(&settled, "snap");
    assert_eq!((advice, snap.provisional), (Advice::MayQualify, true));
    assert!(snap.worth.is_some() && snap.link.is_some());
    assert!(!snap.sentences.join(" ").contains("was over"));
}

#[test]
fn nothing_is_refused_for_want_of_what_the_household_receives() {
    let scenario = Scenario::new("massachusetts", Some("shared/faults/income-fell"));
    for (received, follows) in [("heating", "arrears"), ("snap", "lifeline")] {
        let sitting = scenario.sittings(1).next().unwrap();
        assert_eq!(entry(&scenario.handout(&sitting), follows).0, Advice::Unlikely);
        edit(&sitting, |case| _ = case.receives.insert(received.to_owned()));
        let handout = scenario.handout(&sitting);
        assert_eq!(entry(&handout, received).0, Advice::Receives);
        assert_eq!(entry(&handout, follows).0, Advice::NotSure, "{follows}");
    }
}

#[test]
fn the_agencies_answers_are_printed_until_they_are_withdrawn() {
    let scenario = Scenario::new("massachusetts", None);
    let sitting = scenario.screen(&scenario.households.find("open-0032").unwrap());
    let replies = |agency: &str| {
        let asked = scenario.handout(&sitting).agencies.into_iter().find(|it| it.agency == agency);
        asked.unwrap().answers.iter().map(|it| it.reply).collect::<Vec<_>>()
    };
    let before = replies("revenue");
    assert!(
        before.contains(&Some(true)) && before.contains(&Some(false)) && !before.contains(&None)
    );
    block_on(sitting.withdraw_here("revenue")).unwrap();
    assert_eq!(replies("revenue"), vec![None; before.len()]);
    assert!(!replies("health").contains(&None));
}

#[test]
fn the_warning_names_only_the_programs_whose_figures_have_run_out() {
    let scenario = Scenario::new("massachusetts", Some("shared/faults/income-fell"));
    let sitting = scenario.sittings(1).next().unwrap();
    let words = Wording::new(&scenario.catalogs[0], &scenario.book);
    let on = |day: &str| Handout::new(&sitting.findings(), words, day.parse().unwrap()).warning;
    assert_eq!(on("2027-01-15"), None);
    let warning = on("2027-01-16").unwrap();
    mentions(&warning, &["Lifeline", "January 15, 2027"]);
    assert!(!warning.contains("SNAP"), "{warning}");
    mentions(&on("2027-02-01").unwrap(), &["SNAP", "Lifeline"]);
}

#[test]
fn the_interview_asks_single_facts_and_only_what_could_change_a_refusal() {
    let scenario = Scenario::new("massachusetts", None);
    let mut household_only = 0;
    for sitting in scenario.sittings(15) {
        let mut asked = Vec::new();
        loop {
            let Some(next) = next_statement(&sitting.findings()) else { break };
            assert!(!asked.contains(&next), "{next:?} is asked twice");
            asked.push(next.clone());
            let findings = sitting.findings();
            if next.agency == HOUSEHOLD {
                let effects =
                    &scenario.book.guidance().question(&next.question.predicate).unwrap().effects;
                let mut results = effects.iter().map(|it| findings.result(&it.program).unwrap());
                assert!(
                    results.any(|it| it.provisional.unwrap_or(it.outcome) == Outcome::Ineligible)
                );
                household_only += 1;
            } else {
                let index =
                    findings.rules().positions(&next.agency, &next.question).trailing_zeros();
                let name = &scenario.book.pack.questions[index as usize].name;
                assert!(!scenario.book.guidance().is_joined(name), "{name}");
            }
            drop(findings);
            edit(&sitting, |case| case.state(Statement { answer: Some(false), ..next }));
        }
        for benefit in ["snap", "tanf", "ssi", "medicaid"] {
            let question = format!("enrolled_in({benefit},anyone)").parse().unwrap();
            let findings = sitting.findings();
            let is_attested = findings.answers().any(|it| it.attestation().question == question);
            assert!(is_attested || asked.iter().any(|it| it.question == question), "{benefit}");
        }
    }
    assert!(household_only > 5, "{household_only}");
}

#[test]
fn the_rental_handout_does_not_speak_of_benefits() {
    let scenario = Scenario::new("rental", None);
    for sitting in scenario.sittings(1) {
        for catalog in &scenario.catalogs {
            let text = lines(&scenario.handout_in(catalog, &sitting.findings())).join("\n");
            for word in ["benefi", "program", "household", "hogar"] {
                assert!(!text.to_lowercase().contains(word), "{word} is in:\n{text}");
            }
        }
    }
}
