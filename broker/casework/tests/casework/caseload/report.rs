//! The supervisor's report.

use attest::{calendar::Timestamp, release::Decision};
use casework::caseload::{Input, Period, PeriodError, Report, Stage};
use futures_executor::block_on;
use screening::{ledger::Actor, logic::Outcome};
use vault::{
    VaultError,
    records::{Batch, Records},
};

use super::day;
use crate::{
    after, book,
    device::{Agencies, Device},
    rng, today,
};

fn report(device: &Device, period: Period) -> Report {
    block_on(device.store.report(period, &[book()], Timestamp::day, &|_, _| ())).unwrap()
}

fn june(device: &Device) -> Report {
    report(device, Period::month(today()))
}

fn outcomes(report: &Report) -> Vec<[usize; 3]> {
    report.programs.iter().map(|it| [it.eligible, it.ineligible, it.indeterminate]).collect()
}

/// The same of one household, as its Results page has it.
fn live_outcomes(device: &Device, agencies: &Agencies) -> Vec<[usize; 3]> {
    let screener = device.screener(agencies);
    block_on(screener.check_releases()).unwrap();
    let findings = screener.findings();
    let all = [Outcome::Eligible, Outcome::Ineligible, Outcome::Indeterminate];
    findings.outcomes().iter().map(|(_, outcome)| all.map(|it| (it == *outcome).into())).collect()
}

#[test]
fn a_colleague_who_never_opened_a_case_counts_what_its_screening_showed() {
    let ((dana, lee), mut agencies) = (Device::pair(), Agencies::default());
    dana.clock.set(after(3));
    dana.screen(&mut agencies, Actor::Caseworker);
    lee.import(&dana.export());
    let counted = june(&lee);
    assert_eq!((counted.opened, counted.screened(), counted.without_outcomes), (1, 1, 0));
    assert_eq!(counted.questions(), dana.copy().ledger().headline().asked);
    assert_eq!(outcomes(&counted), live_outcomes(&dana, &agencies));
    assert!(counted.programs.iter().any(|program| program.eligible == 1));

    lee.clock.set(after(400));
    assert_eq!(june(&lee), counted, "expiry changes nothing");
    for other in [day(-1), day(30)] {
        let empty = report(&lee, Period::month(other));
        assert_eq!((empty.opened, empty.screened(), empty.questions()), (0, 0, 0));
    }
    let without_rules = lee.store.report(counted.period, &[], Timestamp::day, &|_, _| ());
    assert_eq!(block_on(without_rules).unwrap().without_outcomes, 1);
}

#[test]
fn a_withdrawal_takes_its_answers_out_of_earlier_reports_too() {
    let withdrawals: [fn(&Device, &mut Agencies); 2] = [
        |dana, _| dana.withdraw("revenue"),
        |dana, agencies| {
            let request = dana.folder().case.requests["revenue"].ticket.request.clone();
            agencies.decide(&request, &Decision::Withdrawn);
        },
    ];
    for withdraw in withdrawals {
        let ((dana, _), mut agencies) = (Device::pair(), Agencies::default());
        dana.screen(&mut agencies, Actor::Caseworker);
        let before = june(&dana);
        dana.clock.set(after(40));
        withdraw(&dana, &mut agencies);
        let live = live_outcomes(&dana, &agencies);
        let after = june(&dana);
        assert_eq!((outcomes(&after), after.questions()), (live, before.questions()));
        assert_ne!(outcomes(&after), outcomes(&before));
    }
}

#[test]
fn a_later_screening_on_other_terms_leaves_the_earlier_report_as_it_was() {
    let ((dana, _), mut agencies) = (Device::pair(), Agencies::default());
    dana.screen(&mut agencies, Actor::Caseworker);
    let before = june(&dana);
    dana.clock.set(after(70));
    dana.change(|folder| {
        let mut intake = folder.intake();
        intake.terms = attest::request::Terms::for_household(5, day(70));
        intake.programs = vec!["snap".into()];
        folder.revise(intake, &book(), after(70), &mut rng(7)).unwrap();
    });
    dana.screen(&mut agencies, Actor::Caseworker);
    assert_eq!(june(&dana), before);
    let august = report(&dana, Period::month(day(70)));
    assert_eq!(outcomes(&august).concat().iter().sum::<usize>(), 1, "only SNAP was chosen");
    assert_eq!(report(&dana, Period::year(today())).screened(), 1);
}

#[test]
fn an_agencys_days_run_from_the_sending_of_each_form() {
    let (mut dana, mut agencies) = (Device::new("Dana"), Agencies::default());
    for (sent, decided) in [(None, 2), (Some(4), 5), (Some(1), 10), (Some(60), 64)] {
        dana.start("Someone", "1/1/1980", 0);
        dana.change(|folder| folder.set_sent("health", sent.map(after)));
        dana.clock.set(after(decided));
        dana.screen(&mut agencies, Actor::Caseworker);
    }
    let days = |report: &Report| {
        let health = report.agencies.iter().find(|it| it.name == "health").unwrap();
        let (median, longest) = (health.median_days().unwrap(), health.longest_days().unwrap());
        format!("{} granted, {median:.1}, {longest:.1}", health.granted)
    };
    let year = report(&dana, Period::year(today()));
    assert_eq!([days(&june(&dana)), days(&year)], ["3 granted, 2.0, 9.0", "4 granted, 3.0, 9.0"]);
    assert_eq!(year.screened_by_month(), [(day(0), 3), (day(30), 0), (day(61), 1)]);
}

#[test]
fn applications_count_on_their_own_dates_and_the_csv_names_nobody() {
    let (dana, _) = Device::pair();
    let [stage, applied, decided] =
        [Input::Stage, Input::Applied, Input::Decided].map(|input| input("=cmd()".into()));
    let approved = Stage::Approved.label();
    dana.type_in(&[(stage, approved), (applied, "4/30/2026"), (decided, "6/1/2026")]);
    dana.close(1);
    let counts = |report: Report| report.programs.last().map(|it| (it.applied, it.approved));
    assert_eq!(counts(report(&dana, Period::month(day(-40)))), Some((1, 0)));
    assert_eq!(counts(june(&dana)), Some((0, 1)));

    let csv = june(&dana).to_csv();
    for row in [r#""office","","cases_closed","1""#, r#""program","'=cmd()","approved","1""#] {
        assert!(csv.contains(&format!(r#""2026-06-01","2026-06-30",{row}"#)), "{csv}");
    }
    assert!(["Brien", "Dana", dana.id.as_str()].iter().all(|name| !csv.contains(name)));
}

#[test]
fn a_case_of_an_earlier_release_is_counted_and_a_damaged_one_is_owned_up_to() {
    let dana = Device::new("Dana");
    let folder = crate::folder();
    let mut batch = Batch::new();
    batch.put(format!("case/{}/folder", dana.id), &folder);
    let key = format!("list/{:012}/{}", 999_999_999_999 - folder.opened.unix(), dana.id);
    batch.put_bytes(key, include_bytes!("../../samples/summary-1.json").to_vec());
    block_on(dana.disk().commit(&batch)).unwrap();
    assert_eq!((june(&dana).opened, june(&dana).unreadable), (1, 0));

    dana.disk().records.spoil(&format!("case/{}/folder", dana.id), VaultError::Damaged);
    assert_eq!((june(&dana).opened, june(&dana).unreadable), (0, 1));
}

#[test]
fn a_period_has_whole_months_and_is_never_backwards() {
    let leap = "2028-02-10".parse().unwrap();
    let ends = |period: Period| format!("{} {}", period.from, period.to);
    assert_eq!(ends(Period::month(leap)), "2028-02-01 2028-02-29");
    assert_eq!(ends(Period::quarter(Period::quarter(leap).eve())), "2027-10-01 2027-12-31");
    assert_eq!(Period::read("6/2/2026", "June 1, 2026"), Err(PeriodError::Backwards));
    assert!(matches!(Period::read("6/2/2026", "soon"), Err(PeriodError::To(_))));
}
