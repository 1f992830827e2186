//! Which requests can be granted together, and why the others cannot.

use attest::{
    release::Decision::Withdrawn,
    request::{CaseId, Request, Terms},
    schema::Schema,
};
use futures_executor::block_on;
use issuer::{
    answers::grant_in_full,
    extract::Extract,
    queue::{Matches, Reason, Source, Triage, Verdict, Waiting},
    register::Subject,
};
use screening::{pack::Pack, site::Publishing::Put};

use crate::{
    sealing::{Broker, Signed, revenue},
    world::{Clerk, day, now, pack, repository_file, request, request_for, rng, schema},
};

const ROSA: &str = "R-1,Rosa Marín,1990-05-17";

fn rosa() -> Signed {
    Signed::by("Rosa Marín", "1990-05-17")
}

/// The record IDs that a request would be answered from, or why it is an exception.
fn outcome(verdict: &Verdict) -> Result<String, Reason> {
    match verdict {
        Verdict::Ready(proposal) => {
            Ok(proposal.subjects().iter().map(|it| it.record_id.as_str()).collect())
        }
        Verdict::Exception(exception) => Err(exception.reason),
        _ => panic!("there is an extract"),
    }
}

fn outcomes(clerk: &Clerk, extract: &Extract) -> Vec<Result<String, Reason>> {
    clerk.verdicts(extract).iter().map(|(_, verdict)| outcome(verdict)).collect()
}

#[test]
fn only_one_exact_match_on_a_sound_record_is_ready() {
    let (_host, ana) = Clerk::first(Put);
    Broker::new().send([&rosa()], &ana);
    let ready = || Ok("R-1".to_owned());
    for (rows, expected) in [
        (&[ROSA][..], ready()),
        (&["R-1,MARIN ROSA,1990-05-17"], ready()),
        (&["R-2,Rosa Marin,1991-05-17", "R-3,Luis Marin,1990-05-17", ROSA], ready()),
        (&[ROSA, "R-2,Rosa Marin,1990-05-17"], Err(Reason::SeveralMatches)),
        (&[ROSA, ROSA], Err(Reason::SeveralMatches)),
        (&[ROSA, "R-2,Rosa E Marin,1990-05-17"], Err(Reason::SeveralMatches)),
        (&[ROSA, "R-2,Rosa Marin,unknown"], Err(Reason::SeveralMatches)),
        (&["R-1,Rosa Elena Marin,1990-05-17"], Err(Reason::NearMatch)),
        (&["R-1,Rosa Marin Jr,1990-05-17"], Err(Reason::NearMatch)),
        (&["R-1,Rosa Martin,1990-05-17"], Err(Reason::NearMatch)),
        (&["R-1,Rosa Marin,1990-05-11"], Err(Reason::NearMatch)),
        (&["R-1,Marín Rosa,"], Err(Reason::NearMatch)),
        (&["R-1,Rosa Marin,1962-01-03", "R-2,Wei Flynn,1990-05-17"], Err(Reason::NoMatch)),
        (&["R-1,Sara Minor,1990-05-11"], Err(Reason::NoMatch)),
        (&["R-1,Rosa Marin,1990-05-17,about 30k"], Err(Reason::BadCell)),
        (&[",Rosa Marin,1990-05-17"], Err(Reason::BadCell)),
        (&[ROSA, "R-1,Wei Flynn,1971-02-03"], Err(Reason::BadCell)),
    ] {
        assert_eq!(outcomes(&ana, &revenue(rows)), [expected], "{rows:?}");
    }
}

#[test]
fn a_ready_request_gets_the_answers_that_its_own_page_would_give() {
    let ((_host, ana), rosa) = (Clerk::first(Put), rosa());
    Broker::new().send([&rosa], &ana);
    let extract = revenue(&["R-0,Wei Flynn,1971-02-03,9000", ROSA]);
    ana.grant_together(&ana.proposals(&extract));
    let (record, as_of) = (extract.only("R-1").unwrap().record(), day("2026-12-01"));
    let by_hand =
        grant_in_full(rosa.request(), &[pack()], &schema("revenue"), &record, as_of, now());
    assert_eq!(ana.release(rosa.request()).standing().decision, by_hand.unwrap());
}

#[test]
fn the_record_may_be_the_other_adults_and_the_applicant_can_still_withdraw_it() {
    let ((_host, ana), couple) = (Clerk::first(Put), rosa().and("Luis Vega", "1988-01-09"));
    Broker::new().send([&couple], &ana);
    let luis = "R-2,Luis Vega,1988-01-09";
    assert_eq!(outcomes(&ana, &revenue(&[ROSA, luis])), [Err(Reason::SeveralMatches)]);
    let near = "R-1,Rosa Marin,1990-05-11";
    assert_eq!(outcomes(&ana, &revenue(&[near, luis])), [Err(Reason::NearMatch)]);
    assert_eq!(ana.grant_together(&ana.proposals(&revenue(&[luis]))).live, 1);
    let birth_date = Some(day("1990-05-17"));
    let applicant = Subject { record_id: String::new(), name: "Rosa Marin".into(), birth_date };
    assert_eq!(ana.withdraw_record(applicant), 1);
}

#[test]
fn a_request_that_reveals_more_with_an_earlier_one_is_an_exception_even_in_the_same_batch() {
    let ((_host, ana), broker, extract) = (Clerk::first(Put), Broker::new(), revenue(&[ROSA]));
    let of_size =
        |size| Signed::of(request_for("revenue", size, "2026-12-25"), "Rosa Marín", "1990-05-17");
    broker.send(&[of_size(2), of_size(4), of_size(2)], &ana);
    let expected = [Ok("R-1".to_owned()), Err(Reason::RevealsMore), Ok("R-1".to_owned())];
    assert_eq!(outcomes(&ana, &extract), expected);
    assert_eq!(ana.grant_together(&ana.proposals(&extract)).live, 2);
    assert_eq!(outcomes(&ana, &extract), [Err(Reason::RevealsMore)]);
}

#[test]
fn any_sign_of_a_withdrawal_holds_a_request_back_even_after_the_clerk_has_looked() {
    let extract = revenue(&[ROSA]);
    let signs: [fn(&Clerk, Request); 3] = [
        |ana, _| _ = ana.withdraw_record(revenue(&[ROSA]).only("R-1").unwrap().into()),
        |ana, same_case| ana.publish(&same_case, Withdrawn),
        |ana, same_case| {
            let notice = Waiting::on_paper(same_case, true, Source::Barcode, now().plus_days(1));
            assert_eq!(block_on(ana.0.take_paper(notice)), Ok(true));
        },
    ];
    for sign in signs {
        let ((host, ana), rosa) = (Clerk::first(Put), rosa());
        Broker::new().send([&rosa], &ana);
        let seen = ana.proposals(&extract);
        sign(&ana, Request { case_id: rosa.request().case_id.clone(), ..request().0 });
        assert_eq!(outcomes(&ana, &extract)[0], Err(Reason::Withdrew));
        assert_eq!(ana.grant_together(&seen).held_back, 1);
        assert_eq!(host.says(&rosa.ticket), "nothing");
    }
}

#[test]
fn a_correction_and_what_it_corrects_are_both_exceptions() {
    let ((_host, ana), first, mut second) = (Clerk::first(Put), rosa(), rosa());
    second.submission.corrects = Some(first.request().locator());
    Broker::new().send([&first, &second], &ana);
    assert_eq!(
        outcomes(&ana, &revenue(&[ROSA])),
        [Err(Reason::Correction), Err(Reason::Correction)]
    );
}

#[test]
fn paper_is_never_matched_and_is_queued_once() {
    let ((_host, ana), rosa) = (Clerk::first(Put), rosa());
    let take = |is_notice| {
        let paper = Waiting::on_paper(rosa.request().clone(), is_notice, Source::Barcode, now());
        block_on(ana.0.take_paper(paper)).unwrap()
    };
    assert_eq!([take(false), take(false)], [true, false]);
    assert_eq!(outcomes(&ana, &revenue(&[ROSA])), [Err(Reason::Paper)]);
    assert_eq!([take(true), take(true), take(false)], [true, false, false]);
    Broker::new().send([&rosa], &ana);
    assert_eq!(outcomes(&ana, &revenue(&[ROSA])), [Err(Reason::Notice)]);
    ana.publish(rosa.request(), Withdrawn);
    assert_eq!((ana.waiting(), take(true)), (0, false));
}

#[test]
fn where_a_record_is_one_persons_every_adult_must_have_signed_and_match() {
    let file = |name: &str| repository_file(&format!("shared/scenarios/north-carolina/{name}"));
    let schema: Schema = toml::from_str(&file("wages.toml")).unwrap();
    let mut rules: toml::Table = toml::from_str(&file("north-carolina.toml")).unwrap();
    rules.remove("guidance");
    let packs: [Pack; 1] = [rules.try_into().unwrap()];
    let extract =
        Extract::read(&schema, file("households/wages.csv").as_bytes(), now().day()).unwrap();
    let marco = |adults| {
        let (request, secret) = request();
        let mut terms = Terms::for_household(4, now().day());
        terms.declared.insert("adults".into(), adults);
        let (pack, scope) = (packs[0].id(), packs[0].questions_of("wages"));
        let case_id = CaseId::random(&mut rng());
        let request = Request { agency: "wages".into(), case_id, pack, scope, terms, ..request };
        Signed::of((request, secret), "Marco Ortiz", "1985-07-21")
    };
    for (signed, expected) in [
        (marco(1), Ok("W21".to_owned())),
        (marco(2).and("Elena Ortiz", "1987-01-30"), Ok("W21W22".to_owned())),
        (marco(2), Err(Reason::Adults)),
        (marco(2).and("Marco Ortiz", "1985-07-21"), Err(Reason::Adults)),
        (marco(2).and("Nobody Atall", "1950-01-30"), Err(Reason::NoMatch)),
    ] {
        let ((_host, ana), broker) = (Clerk::first(Put), Broker::new());
        assert_eq!(ana.take_file(vec![Ok(broker.seal(&signed, &ana))], "wages", &broker), [Ok(())]);
        let (register, queue) = (ana.0.register(), ana.0.queue());
        let records = (&extract, now().day(), &mut Matches::default());
        let verdicts =
            Triage::new(&schema, &packs, &register, &queue, now()).verdicts(Some(records));
        assert_eq!(outcome(&verdicts[0].1), expected, "{verdicts:?}");
    }
}
