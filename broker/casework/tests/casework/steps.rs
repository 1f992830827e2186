//! The steps of a case, and its next action.

use casework::steps::{Action, Release, ReviewStage, Sending, Situation, Status, Step};
use futures_executor::block_on;
use screening::{
    findings::ReleaseState::{self, Awaiting, Granted, Invalid, NotRequested, Unreachable},
    ledger::Actor,
};

use crate::{
    after,
    device::{AGENCIES, Agencies, Device},
    today,
};

/// The device's case, once the agencies' sites have replied.
fn read(device: &Device, agencies: &Agencies, days: i32) -> Situation {
    let screener = device.screener(agencies);
    block_on(screener.check_releases()).unwrap();
    let writer = screener.store();
    Situation::of(&screener.findings(), &writer.folder(), &writer.history(), after(days))
}

/// A screened case that leaves two of its six programs undecided.
fn screened(states: [ReleaseState; 3]) -> Situation {
    let mut situation = Situation::default();
    let release = |(agency, state)| Release::new(agency, state, Sending::Done);
    situation.releases = AGENCIES.into_iter().zip(states).map(release).collect();
    situation.programs = 6;
    situation.unattested = 2;
    situation.undecided = 2;
    situation
}

#[test]
fn a_case_is_led_from_its_signature_to_its_results_and_a_renewal() {
    let ((dana, _), mut agencies) = (Device::pair(), Agencies::default());
    let new = read(&dana, &agencies, 0);
    assert_eq!(new.next_action(), Some(Action::Sign(AGENCIES.into())));
    assert_eq!(new.status(Step::Results), Status::Idle("None yet".into()));

    dana.change(|folder| folder.set_sent("health", Some(after(0))));
    dana.withdraw("housing");
    assert_eq!(read(&dana, &agencies, 0).next_action(), Some(Action::Sign(vec!["revenue"])));

    dana.change(|folder| folder.set_sent("revenue", Some(after(0))));
    let sent = read(&dana, &agencies, 0);
    assert_eq!(sent.next_action(), Some(Action::Interview));
    assert_eq!(sent.status(Step::Releases), Status::Waiting("2 awaited".into()));

    agencies.grant(&dana.folder().case.requests.get("health").unwrap().ticket.request);
    assert_eq!(read(&dana, &agencies, 0).next_action(), Some(Action::Screen));

    dana.screen(&mut agencies, Actor::Caseworker);
    let done = read(&dana, &agencies, 0);
    assert!(!done.has_more_to_ask && done.unattested < done.programs, "{done:?}");
    assert_eq!(done.status(Step::Releases), Status::Trouble("2 of 3 granted".into()));

    let days = dana.folder().form_days();
    assert_eq!(read(&dana, &agencies, days - 1).next_action(), Some(Action::Renew(after(days))));
}

#[test]
fn a_colleagues_conflicting_change_comes_first_even_in_a_closed_case() {
    let (dana, lee) = Device::pair();
    dana.change(|folder| folder.applicant.address = "1 Oak St".into());
    lee.change(|folder| folder.applicant.address = "2 Ash St".into());
    dana.import(&lee.export());
    let mut situation = read(&dana, &Agencies::default(), 0);
    assert_eq!(situation.next_action(), Some(Action::Choose(1)));
    situation.is_closing = true;
    assert_eq!(situation.next_action(), Some(Action::Choose(1)));
    situation.conflicts = 0;
    assert_eq!(situation.next_action(), None);
}

#[test]
fn optional_steps_are_followed_up_only_once_they_are_begun() {
    let mut situation = screened([Granted; 3]);
    for step in [Step::Documents, Step::Review, Step::Packet] {
        assert_eq!(situation.status(step), Status::Idle("Optional".into()));
    }
    situation.review = ReviewStage::Open;
    assert_eq!(situation.next_action(), Some(Action::GiveHandout));

    situation.useful_pay_stub = Some(2);
    assert_eq!(situation.next_action(), Some(Action::ConfirmPayStub(2)));
    situation.has_packet_draft = true;
    assert_eq!(situation.next_action(), Some(Action::FinishPacket));
    situation.review = ReviewStage::ReadyToRatify;
    assert_eq!(situation.next_action(), Some(Action::Ratify));

    situation.review = ReviewStage::Ratified;
    situation.useful_pay_stub = None;
    situation.exported_packets = 1;
    situation.follow_up = Some(today());
    assert_eq!(situation.next_action(), Some(Action::FollowUp(today())));
}

#[test]
fn an_agency_is_named_only_while_its_answers_could_settle_a_program() {
    let health = || vec!["health"];
    for (state, action) in [
        (Awaiting, Action::Wait(health())),
        (Unreachable, Action::WaitOutOutage(health())),
        (Invalid, Action::ReportFault(health())),
    ] {
        let mut situation = screened([Granted, state, Granted]);
        assert_eq!(situation.next_action(), Some(action));
        situation.unattested = 0;
        assert_eq!(situation.next_action(), Some(Action::GiveHandout));
        assert!(!matches!(situation.status(Step::Releases), Status::Done(_)));
    }
    assert_eq!(screened([NotRequested; 3]).next_action(), Some(Action::Request));
}

#[test]
fn a_wrong_household_size_is_corrected_before_more_is_asked() {
    let mut situation = screened([Granted; 3]);
    situation.has_more_to_ask = true;
    situation.has_mismatch = true;
    assert_eq!(situation.next_action(), Some(Action::CorrectDetails));
}

#[test]
fn an_outage_is_waited_out_unless_the_interview_is_needed_anyway() {
    for (housing, action) in
        [(Granted, Action::WaitOutOutage(vec!["health"])), (Awaiting, Action::Interview)]
    {
        let mut situation = screened([Granted, Unreachable, housing]);
        situation.has_question = true;
        assert_eq!(situation.next_action(), Some(action));
    }
}
