//! Which requests a desk takes up, what it answers, and what it says that reveals.

use attest::{
    encoding::Hash,
    release::{Decision, Grant},
    request::{PackId, Request, Scope},
};
use issuer::{
    answers::{Refusal, admit, grant_in_full},
    disclosure,
    register::Subject,
};
use screening::{pack::PackError, site::Publishing::Put};

use crate::{
    files::REVENUE,
    world::{Clerk, day, now, pack, read, repository_file, request, request_for, schema, subject},
};

fn grant(request: &Request, extract: &str) -> Grant {
    let (schema, extract) = (schema(&request.agency), read(&request.agency, extract));
    let record = extract.get(0).expect("a row").record();
    match grant_in_full(request, &[pack()], &schema, &record, day("2026-12-01"), now()) {
        Ok(Decision::Granted(grant)) => grant,
        other => panic!("not a grant: {other:?}"),
    }
}

fn with_income(income: &str) -> String {
    format!("{REVENUE}\nR-0042,José O'Brien,1990-05-17,2025,\"{income}\",500,40,no,,")
}

#[test]
fn a_request_is_refused_with_the_reason() {
    let (good, _) = request();
    let refusal = |request: Request| admit(&request, &[pack()], &schema("revenue"), now()).err();
    let unknown = PackId::new("massachusetts", &Hash::of("another year"));
    let far = now().plus_days(400);
    assert_eq!(refusal(good.clone()), None);
    for (request, reason) in [
        (Request { expires: now(), ..good.clone() }, Refusal::Expired(now().day())),
        (Request { expires: far, ..good.clone() }, Refusal::TooLong(far.day())),
        (
            Request { agency: "health".into(), ..good.clone() },
            Refusal::OtherAgency("health".into()),
        ),
        (Request { pack: unknown.clone(), ..good.clone() }, Refusal::UnknownPack(unknown)),
        (Request { scope: Scope(u64::MAX), ..good }, PackError::Scope.into()),
    ] {
        assert_eq!(refusal(request), Some(reason));
    }
}

#[test]
fn a_request_is_answered_under_its_own_version_of_the_pack() {
    let mut newer = pack();
    newer.version = "next year".into();
    let packs = [newer, pack()];
    let (used, _) = admit(&request().0, &packs, &schema("revenue"), now()).unwrap();
    assert_eq!(used.version, pack().version);
}

#[test]
fn a_cent_over_the_limit_is_over_and_a_loss_is_under() {
    let limit = "income_at_most(43280,2025)".parse().unwrap();
    for (income, under) in [("$43,280.00", true), ("$43,280.01", false), ("($50,000)", true)] {
        let answers = grant(&request().0, &with_income(income)).answers;
        assert_eq!(
            answers.iter().find(|(asked, _)| *asked == limit),
            Some(&(limit.clone(), under))
        );
    }
}

#[test]
fn a_bad_cell_blocks_only_the_answers_that_read_it() {
    let Grant { answers, not_on_record, .. } = grant(&request().0, &with_income("about 30k"));
    let answered: Vec<_> = answers.iter().map(|(question, _)| question.to_string()).collect();
    assert_eq!(answered, ["assets_at_most(1000000)", "work_or_study()"]);
    assert!(!not_on_record.is_empty());
    assert!(not_on_record.iter().all(|question| question.predicate == "income_at_most"));
}

#[test]
fn the_wrong_person_does_not_fit_the_request() {
    let (request, _) = request();
    assert!(subject().fits(&request));
    assert!(!Subject { birth_date: Some(day("1990-05-18")), ..subject() }.fits(&request));
}

#[test]
fn two_household_sizes_narrow_the_income_band() {
    let [two, four] = [2, 4].map(|size| request_for("revenue", size, "2026-12-25").0);
    let [earlier, new] = [&two, &four].map(|request| grant(request, &with_income("45000")));
    let (_host, ana) = Clerk::first(Put);
    ana.prepare(&two, Decision::Granted(earlier.clone()));
    ana.prepare(&two, Decision::Withdrawn);
    let register = ana.0.register();
    assert_eq!(register.other_grants("r-0042", &four).collect::<Vec<_>>(), [(&two, &earlier)]);
    assert_eq!(register.other_grants("R-0042", &request().0).count(), 0);

    let (schema, date) = (schema("revenue"), day("2026-12-25"));
    assert_eq!(
        disclosure::ranges(&schema, &new)[0],
        "Annual income: more than $44,550 and at most $61,050"
    );
    assert_eq!(
        disclosure::combined(&schema, (&new, date), &[(&earlier, date)]),
        ["A narrower range. Annual income: more than $44,550 and at most $50,542."]
    );
}

#[test]
fn two_screening_dates_place_a_childs_birthday() {
    let extract = issuer::extract::template(&schema("health"))
        + "H1,O'Brien,José,1990-05-17,2,1990-05-17;2021-06-10,,0,,,,no,no";
    let dates = ["2026-06-01", "2026-06-20"];
    let [earlier, new] = dates.map(|date| grant(&request_for("health", 2, date).0, &extract));
    assert_eq!(
        disclosure::combined(
            &schema("health"),
            (&new, day(dates[1])),
            &[(&earlier, day(dates[0]))]
        ),
        ["A birthday between 2026-06-01 and 2026-06-20, because the answer to \
          \"Is anyone in the household under 5?\" changes between those dates."]
    );
}

#[test]
fn two_rents_close_in_on_an_applicants_pay() {
    let schema = toml::from_str(&repository_file("shared/scenarios/rental/employer.toml")).unwrap();
    let date = now().day();
    let [low, high] = [(5400, true), (6000, false)].map(|(amount, yes)| Grant {
        answers: vec![(format!("income_at_least({amount})").parse().unwrap(), yes)],
        not_on_record: Vec::new(),
        data_as_of: date,
    });
    assert_eq!(
        disclosure::combined(&schema, (&high, date), &[(&low, date)]),
        ["A narrower range: yes to \"Is the applicant's gross pay at least $5,400 a month?\" \
          and no to \"Is the applicant's gross pay at least $6,000 a month?\""]
    );
    assert!(disclosure::combined(&schema, (&low, date), &[(&low, date)]).is_empty());
}
