//! The household's plan: its order, its place in the handout, and how it is stored and merged.

use std::{fs, rc::Rc};

use attest::text::Language::En;
use casework::{
    handout::Handout,
    history::Fields,
    narrative,
    plan::{
        self,
        Criterion::{self, Effort, Speed, Value},
        Decision, Plan, Proposal, RankedProgram, Reason, Score, Weight,
    },
    verdict::Advice,
};
use futures_executor::block_on;
use screening::{
    case::Case,
    findings::Findings,
    guidance::Guidance,
    ledger::{Actor, Ledger},
    local::{LocalFrames, Unstored},
    rules::Rulebook,
    screener::Screener,
};
use serde_json::json;
use wording::{Wording, files::Library, office::FormAdditions};

use crate::{
    after, book,
    device::{Agencies, Device},
    folder, rng, today,
};

fn score(number: u8) -> Score {
    number.try_into().unwrap()
}

fn set(program: &str, criterion: Criterion, number: u8) -> Decision {
    Decision::Score(program.into(), criterion, Some(score(number)))
}

fn proposal(number: u8) -> Proposal {
    Proposal::new("wic".into(), Speed, score(number), "Clinics decide <b>at once</b>.".into())
}

fn decide(device: &Device, decisions: &[Decision]) {
    let writer = device.writer();
    for decision in decisions {
        block_on(plan::decide(&writer, decision)).unwrap();
    }
}

fn propose(device: &Device, proposal: &Proposal) {
    block_on(plan::propose(&device.writer(), proposal)).unwrap();
}

fn plan_of(device: &Device) -> Option<Plan> {
    Plan::of(&device.writer().history())
}

fn planning() -> Device {
    let dana = Device::new("Dana");
    block_on(dana.store.add(folder())).unwrap();
    decide(&dana, &[Decision::Make]);
    dana
}

fn plan_with(decisions: &[Decision]) -> Plan {
    let dana = planning();
    decide(&dana, decisions);
    plan_of(&dana).unwrap()
}

fn exchange(one: &Device, other: &Device) {
    let files = [one.export(), other.export()];
    other.import(&files[0]);
    one.import(&files[1]);
}

/// Massachusetts 2027.1, with `change` made to its guidance.
fn guided(change: impl FnOnce(&mut Guidance)) -> Rc<Rulebook> {
    let text = fs::read_to_string("../../shared/packs/massachusetts-2027.toml").unwrap();
    let mut pack: toml::Table = text.parse().unwrap();
    let mut guidance = pack.remove("guidance").unwrap().try_into().unwrap();
    change(&mut guidance);
    Rulebook::with_guidance(pack.try_into().unwrap(), guidance, book().schemas.clone())
}

/// A household of three, of which nothing has been asked.
fn unscreened(book: &Rc<Rulebook>) -> Screener<LocalFrames, Unstored> {
    let mut terms = folder().case.terms;
    terms.screening_date = "2026-12-25".parse().unwrap();
    let case = Case::new("case-1".parse().unwrap(), book, terms).unwrap();
    let (ledger, frames) = (Ledger::new(&case.id), LocalFrames::new([].into(), after(0)));
    Screener::new(book, case, ledger, frames, Unstored, || after(0)).unwrap()
}

fn names(order: &[RankedProgram]) -> Vec<&str> {
    order.iter().map(|place| place.program.as_str()).collect()
}

fn handout(findings: &Findings, plan: Option<&Plan>, language: &str) -> Handout {
    let (library, book) = (Library::built_in().unwrap(), findings.rules().book());
    let catalog = library.catalog(&language.parse().unwrap(), &[book], &FormAdditions::default());
    Handout::with_plan(findings, plan, Wording::new(&catalog.unwrap(), book), today())
}

fn printed(handout: &Handout) -> Vec<&casework::handout::Entry> {
    handout.sections.iter().flat_map(|it| &it.groups).flat_map(|it| &it.entries).collect()
}

#[test]
fn scores_start_from_the_guidance_and_are_unknown_where_it_gives_nothing() {
    let book = guided(|_| ());
    let order = plan_with(&[]).order(&unscreened(&book).findings(), today());
    let scores = |it: &RankedProgram| it.ratings.each_ref().map(|it| it.score().map(Score::get));
    let found: Vec<_> = order.iter().map(|it| (it.program.as_str(), scores(it))).collect();
    let expected = [
        ("snap", [Some(5), Some(3), None]),
        ("wic", [Some(4), None, None]),
        ("heating", [Some(3), None, None]),
        ("childcare", [None; 3]),
        ("arrears", [None; 3]),
        ("lifeline", [Some(1), None, None]),
    ];
    assert_eq!(found, expected);
    assert_eq!(
        order.iter().map(RankedProgram::points).collect::<Vec<_>>(),
        [22, 20, 18, 18, 18, 14]
    );
    assert_eq!([order[2].reason(), order[3].reason()], [Reason::Middle, Reason::Unknown]);
}

#[test]
fn a_time_is_scored_only_if_its_sentence_has_exactly_one() {
    let plan = plan_with(&[]);
    for (sentence, speed, effort) in [
        ("It takes 15 minutes.", Some(5), Some(5)),
        ("It takes 10-20 minutes, online.", Some(5), Some(4)),
        ("Allow a morning (2 hours).", Some(5), Some(2)),
        ("There is a 14-day wait.", Some(4), Some(1)),
        ("It takes 2 to 6 weeks.", Some(2), Some(1)),
        ("It takes 3 months.", Some(1), Some(1)),
        ("It takes 7 days, or 30 days by post.", None, None),
        ("It takes 1.5 hours.", None, None),
        ("It takes a few days. Call 211.", None, None),
    ] {
        let book = guided(|guidance| {
            let snap = &mut guidance.programs[0];
            snap.wait.as_mut().unwrap().text.en = sentence.into();
            snap.time_to_apply = snap.wait.clone();
        });
        let order = plan.order(&unscreened(&book).findings(), today());
        let snap = order.iter().find(|place| place.program == "snap").unwrap();
        let [_, found @ ..] = snap.ratings.each_ref().map(|it| it.score().map(Score::get));
        assert_eq!(found, [speed, effort], "{sentence}");
    }
}

#[test]
fn the_weights_decide_the_order_and_the_reason_leads_with_what_counts_most() {
    let book = guided(|_| ());
    let screener = unscreened(&book);
    let order = |value, speed| {
        let weights = [Decision::Weigh(Value, value), Decision::Weigh(Speed, speed)];
        let plan = plan_with(&[&weights[..], &[set("lifeline", Speed, 5)]].concat());
        plan.order(&screener.findings(), today())
    };
    let for_money = order(Weight::ALot, Weight::ALittle);
    assert_eq!([names(&for_money)[0], names(&for_money)[5]], ["snap", "lifeline"]);
    assert_eq!(for_money[5].reason().text(&book, En), "low value (1 of 5) · short wait (5 of 5)");
    let in_a_hurry = order(Weight::ALittle, Weight::ALot);
    assert_eq!(names(&in_a_hurry)[..2], ["lifeline", "snap"]);
    assert_eq!(in_a_hurry[0].reason(), Reason::Scores(vec![(Speed, score(5)), (Value, score(1))]));
    let indifferent = order(Weight::NotAtAll, Weight::NotAtAll);
    assert_eq!(names(&indifferent), book.pack.program_names());
    assert!(indifferent.iter().all(|place| place.reason() == Reason::Unknown));
}

#[test]
fn no_score_lifts_an_undecided_program_over_an_eligible_one() {
    let (dana, mut agencies) = (planning(), Agencies::default());
    dana.withdraw("housing");
    dana.screen(&mut agencies, Actor::Caseworker);
    let screener = dana.screener(&agencies);
    block_on(screener.check_releases()).unwrap();
    let before = plan_of(&dana).unwrap().order(&screener.findings(), today());
    let (first, last) = (&before[0], before.last().unwrap());
    assert_eq!([first.advice, last.advice], [Advice::MayQualify, Advice::NotSure]);

    decide(&dana, &[set(&first.program, Value, 1), set(&last.program, Value, 5)]);
    let plan = plan_of(&dana).unwrap();
    let order = plan.order(&screener.findings(), today());
    assert!(order.is_sorted_by_key(|place| place.advice));
    let handout = handout(&screener.findings(), Some(&plan), "en");
    let placed = printed(&handout).into_iter().filter(|entry| entry.why_here.is_some());
    assert_eq!(placed.map(|entry| &entry.program).collect::<Vec<_>>(), names(&order));
}

#[test]
fn the_handout_keeps_the_plans_order_where_programs_are_undecided_for_different_reasons() {
    let dana = planning();
    // Health's form covers one program, so the others wait for a form and that one for an answer.
    dana.change(|folder| {
        let asked = folder.clone();
        let consent = asked.consent(asked.holder("health"), after(0));
        let programs = ["childcare".to_owned()];
        folder.case.request_for(&book(), "health", &programs, consent, &mut rng(4)).unwrap();
    });
    let screener = dana.screener(&Agencies::default());
    block_on(screener.check_releases()).unwrap();
    let usual = handout(&screener.findings(), None, "en");
    let groups = &usual.sections[0].groups;
    assert!(groups.len() > 1, "{groups:?}");
    assert!(printed(&usual).iter().all(|entry| entry.why_here.is_none()));

    let (largest, moved) =
        groups.iter().map(|it| (it.entries.len(), it)).max_by_key(|it| it.0).unwrap();
    let [top, bottom] = [0, largest - 1].map(|index| &moved.entries[index].program);
    decide(&dana, &[set(top, Effort, 5), set(bottom, Effort, 1)]);
    let planned = handout(&screener.findings(), plan_of(&dana).as_ref(), "en");
    let entries = printed(&planned);
    assert_eq!([&entries[0].program, &entries[5].program], [top, bottom]);
    assert_eq!(entries[5].sentences.first(), moved.reason.as_ref());
}

#[test]
fn the_handout_gives_each_reason_in_each_language() {
    let (screener, plan) = (unscreened(&guided(|_| ())), plan_with(&[]));
    for (language, line) in [
        ("en", "Why it is here: high value (5 of 5)"),
        ("es", "Por qué va aquí: valor alto (5 de 5)"),
        ("ht", "Poukisa li nan plas sa a: gwo valè (5 sou 5)"),
        ("pt", "Por que está aqui: valor alto (5 de 5)"),
        ("vi", "Lý do xếp ở đây: giá trị cao (5 trên 5)"),
        ("zh", "排在此处的原因：金额高（5分，满分5分）"),
    ] {
        let handout = handout(&screener.findings(), Some(&plan), language);
        assert_eq!(printed(&handout)[0].why_here.as_deref(), Some(line));
        assert!(printed(&handout).iter().all(|entry| entry.why_here.is_some()));
    }
}

#[test]
fn a_proposal_counts_only_once_accepted_and_the_history_says_who_did_what() {
    let dana = planning();
    propose(&dana, &proposal(1));
    assert_eq!(plan_of(&dana).unwrap().proposals(), [proposal(1)]);
    decide(&dana, &[Decision::Dismiss(proposal(1))]);
    propose(&dana, &proposal(5));
    assert_eq!(plan_of(&dana).unwrap().score("wic", Speed), None);
    decide(&dana, &[Decision::Accept(proposal(5))]);
    let plan = plan_of(&dana).unwrap();
    assert_eq!((plan.score("wic", Speed), plan.proposals()), (Some(score(5)), &[][..]));

    let copy = dana.copy();
    let happenings = narrative::happenings(copy.history(), &copy.ledger(), &book());
    let lines = happenings[happenings.len() - 2..].iter().flat_map(|happening| {
        happening.changes.iter().map(|it| format!("{}. {}: {}", happening.who, it.label, it.value))
    });
    let expected = [
        "Assistant, at Dana's workbench. Proposed score for the speed of WIC nutrition program: 5 of 5, with the reason “Clinics decide <b>at once</b>.”",
        "Dana. Proposed score for the speed of WIC nutrition program: no longer waiting",
        "Dana. Score for the speed of WIC nutrition program: 5 of 5",
    ];
    assert_eq!(lines.collect::<Vec<_>>(), expected);
}

#[test]
fn two_devices_plans_merge_and_only_a_score_that_both_set_is_a_conflict() {
    let (dana, lee) = Device::pair();
    decide(&dana, &[Decision::Make, Decision::Weigh(Speed, Weight::ALot), set("snap", Effort, 2)]);
    decide(&lee, &[Decision::Make, set("heating", Speed, 1), set("snap", Effort, 4)]);
    propose(&lee, &proposal(5));
    exchange(&dana, &lee);

    let plan = plan_of(&dana).unwrap();
    assert_eq!(Some(&plan), plan_of(&lee).as_ref());
    assert_eq!((plan.weight(Speed), plan.score("heating", Speed)), (Weight::ALot, Some(score(1))));
    assert_eq!(plan.proposals(), [proposal(5)]);
    let [conflict] = &dana.conflicts()[..] else { panic!("{:?}", dana.conflicts()) };
    let danas = conflict.choices.iter().find(|choice| choice.who == "Dana").unwrap();
    assert_eq!(danas.described.value, "2 of 5");
    block_on(dana.writer().choose(&conflict.field, danas.entry)).unwrap();
    exchange(&dana, &lee);
    assert_eq!(plan_of(&lee).unwrap().score("snap", Effort), Some(score(2)));
}

#[test]
fn a_removed_plan_stays_removed_and_the_next_starts_afresh() {
    let (dana, lee) = Device::pair();
    assert_eq!(plan_of(&dana), None);
    decide(&dana, &[Decision::Make, Decision::Weigh(Value, Weight::ALot)]);
    exchange(&dana, &lee);
    decide(&dana, &[Decision::Remove]);
    decide(&lee, &[set("snap", Effort, 4)]);
    exchange(&dana, &lee);
    assert_eq!([plan_of(&dana), plan_of(&lee)], [None, None]);
    decide(&lee, &[Decision::Make]);
    assert_eq!(plan_of(&lee), Some(plan_with(&[])));
}

#[test]
fn a_field_in_an_unknown_form_is_passed_over() {
    let dana = planning();
    let fields = Fields::from([
        ("plan/score/snap/value".into(), json!(200)),
        ("plan/weight/distance".into(), json!("a_lot")),
        ("plan/proposal/wic/speed/0".into(), json!(proposal(5))),
    ]);
    block_on(dana.writer().set_fields(Actor::Caseworker, fields)).unwrap();
    assert_eq!(plan_of(&dana), Some(plan_with(&[])));
}
