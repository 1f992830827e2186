//! How many questions a household is asked, beside the most and the fewest that would do.

use std::{collections::BTreeSet, ops::Range, path::Path};

use anyhow::Context;
use attest::envelope::Verified;
use attestry::{
    households::{Folder, Household, Households},
    simulation::Simulation,
};
use screening::{
    findings::Findings,
    logic::{Answers, Logic, members},
    planner::{Planner, Position},
};
use site::{Project, Rules};
use smoke::{Result, population, repository};

const MIXED: usize = 1000;

pub(crate) fn run() -> Result<()> {
    let rules = Project::named("massachusetts")?.rules()?;
    let samples = count(&rules, &repository("shared/households"))?;
    let mixed = count(&rules, population::mixed(MIXED)?.path())?;
    println!(
        "| Households | Everything | Asked | With no priors | Known beforehand | Rounds | A yes names a fact |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let row = |name: &str, counts: &[[usize; 6]], rows: Range<usize>| {
        let mean = |column: usize| {
            let total: usize = counts[rows.clone()].iter().map(|row| row[column]).sum();
            format!("{:.2}", crate::ratio(total, rows.len()))
        };
        let named: usize = counts[rows.clone()].iter().map(|row| row[5]).sum();
        let percent = 100.0 * crate::ratio(named, rows.len());
        println!("| {name} | {} | {percent:.1}% |", [0, 1, 2, 3, 4].map(mean).join(" | "));
    };
    row("The first 150 samples", &samples, 0..150);
    row("The other 150", &samples, 150..300);
    row("1,000 mixed", &mixed, 0..MIXED);
    Ok(())
}

/// Each household's figure for each column.
fn count(rules: &Rules, folder: &Path) -> Result<Vec<[usize; 6]>> {
    let folder = Folder::Disk(folder.to_owned());
    let households = Households::read(&folder, rules, |agency| folder.extract(agency).map(Some))?;
    let mut unguided = rules.pack().clone();
    unguided.questions.iter_mut().for_each(|question| question.prior = None);
    let describe = |household: &Household, findings: &Findings| {
        let truth = truth(household, findings)?;
        let fewest = fewest(findings.rules().logic(), truth);
        let asked = findings.ledger().crossings().len();
        Ok((household.terms.clone(), truth, asked, fewest, names_a_fact(findings)))
    };
    let (books, mut counts) = ([rules.book(rules.pack()), rules.book(&unguided)], Vec::new());
    Simulation::new(rules).run(&households, describe, |(terms, truth, asked, fewest, named)| {
        let [guided, unguided] = books.each_ref().map(|book| book.rules(&terms));
        let (guided, unguided) = (guided?, unguided?);
        let (rounds, without_priors) =
            (rounds(guided.planner(), truth), path(unguided.planner(), truth).len());
        counts.push([truth.iter().count(), asked, without_priors, fewest, rounds, named.into()]);
        Ok(())
    })?;
    Ok(counts)
}

/// Whether some yes names one enrolment, a pregnancy or homelessness.
fn names_a_fact(findings: &Findings) -> bool {
    let naming = ["enrolled_in(", "expected_births(", "housing_status(homeless)"];
    findings.answers().map(Verified::attestation).any(|answer| {
        answer.attested && naming.iter().any(|start| answer.question.to_string().starts_with(start))
    })
}

/// The answer to every question of the case's requests that the household's records can answer.
fn truth(household: &Household, findings: &Findings) -> Result<Answers> {
    let (rules, mut truth) = (findings.rules(), Answers::NONE);
    let requests = findings.case().requests.values();
    for index in members(requests.fold(0, |all, it| all | it.ticket.request.scope.0)) {
        let agency = rules.agency(index);
        let record = household.record(agency).context("an agency is left out")??.record();
        let schema = rules.book().schema(agency).context("an agency has no schema")?;
        let date = household.terms.screening_date;
        if let Ok(yes) = schema.answer(rules.question(index), &record, date) {
            truth = truth | Answers::one(index, yes);
        }
    }
    Ok(truth)
}

/// The fewest of the true answers that leave nothing to ask, by a breadth-first search.
fn fewest(logic: &Logic, truth: Answers) -> usize {
    let (mut level, mut asked) = (BTreeSet::from([Answers::NONE]), 0);
    loop {
        let mut next = BTreeSet::new();
        for known in level {
            let open = truth.answered() & !known.answered();
            let needs = logic.programs.iter().map(|goal| logic.needs(goal, known, open));
            // Every open program needs one more answer, so any one of them will do to branch on.
            let narrowest = needs.filter(|needs| *needs != 0).min_by_key(|set| set.count_ones());
            let Some(needs) = narrowest else { return asked };
            let steps = members(open).map(|question| logic.absorb(known, truth.to(1 << question)));
            next.extend(steps.filter(|step| step.answered() & needs != 0));
        }
        (level, asked) = (next, asked + 1);
    }
}

fn next(planner: &Planner, known: Answers, askable: u64) -> Option<usize> {
    let programs = u64::MAX >> (64 - planner.logic.programs.len());
    let position = Position { attested: known, provisional: known, askable, programs };
    planner.next(position).map(|choice| choice.question)
}

/// Each question that the planner asks, with what it knows beforehand.
fn path(planner: &Planner, truth: Answers) -> Vec<(usize, Answers)> {
    let (mut path, mut known) = (Vec::new(), Answers::NONE);
    while let Some(question) = next(planner, known, truth.answered()) {
        path.push((question, known));
        known = planner.logic.absorb(known, truth.to(1 << question));
    }
    path
}

/// The rounds that it would take if each also asked every question that is certain to come.
fn rounds(planner: &Planner, truth: Answers) -> usize {
    let (mut left, mut rounds) = (path(planner, truth), 0);
    while let Some(&(_, known)) = left.first() {
        left.retain(|&(question, _)| !is_certain(planner, question, known, truth.answered()));
        rounds += 1;
    }
    rounds
}

/// Whether the planner comes to `question` whatever the answers before it.
fn is_certain(planner: &Planner, question: usize, known: Answers, askable: u64) -> bool {
    let Some(first) = next(planner, known, askable) else { return false };
    let mut worlds =
        [false, true].into_iter().filter_map(|yes| planner.logic.extend(known, first, yes));
    first == question || worlds.all(|known| is_certain(planner, question, known, askable))
}
