use attest::{
    protocol::Ticket,
    release::Decision,
    tool::Refusal,
    watch::{ReleaseStatus, Source, Watch},
};

use crate::exchange::{Exchange, after, grant, income, now};

fn ask(watch: &Watch, at: i64) -> Result<bool, Refusal> {
    watch.answer(&income(70_073), after(at)).map(|envelope| envelope.attested)
}

#[test]
fn only_released_questions_are_answered() {
    let mut exchange = Exchange::new(1);
    let file = exchange.seal(&grant(), None);
    let watch = exchange.watch(&[&file]);
    assert_eq!(ask(&watch, 0), Ok(true));
    assert_eq!(watch.answer(&income(50_000), after(0)), Err(Refusal::NotReleased));
    assert_eq!(
        watch.answer(&"assets_at_most(1000000)".parse().unwrap(), after(0)),
        Err(Refusal::NotOnRecord)
    );
}

#[test]
fn no_answer_is_given_three_seconds_after_the_host_was_asked() {
    let mut exchange = Exchange::new(1);
    let file = exchange.seal(&grant(), None);
    let watch = exchange.watch(&[&file]);
    assert_eq!(
        [2999, 3000, -1].map(|at| ask(&watch, at)),
        [Ok(true), Err(Refusal::Unconfirmed), Err(Refusal::Unconfirmed)]
    );
    assert_eq!(watch.status(after(3000)).state, ReleaseStatus::Unreachable);
}

#[test]
fn an_old_file_does_not_undo_a_withdrawal_but_a_new_grant_does() {
    let mut exchange = Exchange::new(1);
    let granted = exchange.seal(&grant(), None);
    let withdrawn = exchange.seal(&Decision::Withdrawn, Some(&granted));
    let again = exchange.seal(&grant(), Some(&withdrawn));
    let watch = exchange.watch(&[&granted, &withdrawn, &granted]);
    assert_eq!(ask(&watch, 0), Err(Refusal::Withdrawn));

    let mut reloaded =
        Watch::new(Ticket { memory: watch.status(after(0)).memory, ..exchange.ticket.clone() });
    exchange.show(&mut reloaded, Source::Host, &granted, 0);
    assert_eq!(ask(&reloaded, 0), Err(Refusal::Withdrawn));
    exchange.show(&mut reloaded, Source::Host, &again, 0);
    assert_eq!(ask(&reloaded, 0), Ok(true));
}

#[test]
fn a_withdrawal_beats_a_concurrent_grant_in_either_order() {
    let mut exchange = Exchange::new(1);
    let first = exchange.seal(&grant(), None);
    let [withdrawn, granted] =
        [Decision::Withdrawn, grant()].map(|decision| exchange.seal(&decision, Some(&first)));
    for files in [[&withdrawn, &granted], [&granted, &withdrawn]] {
        assert_eq!(ask(&exchange.watch(&files), 0), Err(Refusal::Withdrawn));
    }
}

#[test]
fn a_newer_key_outranks_any_sequence_number() {
    let mut exchange = Exchange::new(1);
    let first = exchange.seal(&grant(), None);
    let second = exchange.seal(&grant(), Some(&first));
    let third = exchange.seal(&grant(), Some(&second));
    exchange.rotate();
    let withdrawn = exchange.seal(&Decision::Withdrawn, Some(&first));
    assert_eq!(ask(&exchange.watch(&[&withdrawn, &third]), 0), Err(Refusal::Withdrawn));
}

#[test]
fn a_release_ends_when_its_key_is_marked_compromised() {
    let mut exchange = Exchange::new(1);
    let file = exchange.seal(&grant(), None);
    let mut watch = exchange.watch(&[&file]);
    exchange.keys.compromised.push(file.key());
    exchange.show(&mut watch, Source::Host, &file, 1);
    assert_eq!(
        (ask(&watch, 1), watch.status(after(1)).state),
        (Err(Refusal::Unconfirmed), ReleaseStatus::Invalid)
    );
}

#[test]
fn a_file_that_vanishes_is_unreachable_and_not_awaited() {
    let mut exchange = Exchange::new(1);
    let (mut watch, file) = (exchange.watch(&[]), exchange.seal(&grant(), None));
    watch.observe(Source::Host, None, &exchange.keys, after(0)).unwrap();
    assert_eq!(watch.status(after(0)).state, ReleaseStatus::Awaiting);
    exchange.show(&mut watch, Source::Host, &file, 0);
    watch.observe(Source::Host, None, &exchange.keys, after(4000)).unwrap();
    assert_eq!(watch.status(after(4000)).state, ReleaseStatus::Unreachable);
}

#[test]
fn a_desk_window_confirms_only_until_the_host_has_served_and_can_always_withdraw() {
    let mut exchange = Exchange::new(1);
    let granted = exchange.seal(&grant(), None);
    let withdrawn = exchange.seal(&Decision::Withdrawn, Some(&granted));
    let mut watch = exchange.watch(&[]);
    exchange.show(&mut watch, Source::DeskWindow, &granted, 0);
    assert_eq!(ask(&watch, 0), Ok(true));
    exchange.show(&mut watch, Source::Host, &granted, 1000);
    exchange.show(&mut watch, Source::DeskWindow, &granted, 5000);
    assert_eq!(ask(&watch, 5000), Err(Refusal::Unconfirmed));
    exchange.show(&mut watch, Source::DeskWindow, &withdrawn, 5000);
    assert_eq!(ask(&watch, 5000), Err(Refusal::Withdrawn));
}

#[test]
fn expiry_goes_by_the_later_of_the_two_clocks() {
    let mut exchange = Exchange::new(1);
    let file = exchange.seal(&grant(), None);
    let mut watch = exchange.watch(&[&file]);
    assert_eq!(watch.status(now().plus_days(90).into()).state, ReleaseStatus::Expired);
    watch.observe_host_time(now().plus_days(90));
    assert_eq!(
        (ask(&watch, 0), watch.status(after(0)).state),
        (Err(Refusal::Withdrawn), ReleaseStatus::Expired)
    );
}
