use attest::encoding::{from_json, to_json};
use casework::{
    applicant::{Mistake, read_date},
    intake::{Draft, Field, Mistakes, SavedDraft},
};

use crate::{book, draft, folder, size, today};

#[test]
fn every_mistake_is_reported_at_once() {
    let long = "x".repeat(201);
    let mut draft = draft(&[
        (Field::Name, " - "),
        (Field::BirthDate, "6/2/2026"),
        (Field::Address, &long),
        (Field::OtherAdult, "Luis"),
        (size(), "0"),
        (Field::ScreeningDate, "1/31/2026"),
        (Field::Days, "367"),
    ]);
    draft.programs.clear();
    let expected = Mistakes::from([
        (Field::Name, Mistake::NoName),
        (Field::BirthDate, Mistake::NotBornYet),
        (Field::Address, Mistake::TooLong),
        (Field::OtherBirthDate, Mistake::NotADate),
        (size(), Mistake::OutOfRange(1, 99)),
        (Field::Programs, Mistake::NoProgram),
        (Field::ScreeningDate, Mistake::BeforeRules(book().pack.valid_from)),
        (Field::Days, Mistake::OutOfRange(1, 366)),
    ]);
    assert_eq!(draft.read(&book().pack, today()), Err(expected));
}

#[test]
fn a_date_is_read_month_first_or_year_first_and_never_guessed() {
    for typed in [
        "3/4/1985",
        "03-04-1985",
        " 1985-03-04 ",
        "3.4.1985",
        "March 4, 1985",
        "mar. 4 1985",
        "4 de marzo de 1985",
    ] {
        assert_eq!(read_date(typed).unwrap().to_string(), "1985-03-04", "{typed}");
    }
    for typed in ["3/4/85", "27/3/1985", "2/29/1985", "March 4", "March 4, 85", "Ma 4 1985", ""] {
        assert_eq!(read_date(typed), Err(Mistake::NotADate), "{typed}");
    }
}

#[test]
fn stored_details_come_back_through_the_form_unchanged() {
    let intake = folder().intake();
    assert_eq!(Draft::from(intake.clone()).read(&book().pack, today()), Ok(intake));
}

#[test]
fn a_screening_date_is_at_most_a_year_ahead() {
    let is_taken =
        |typed| draft(&[(Field::ScreeningDate, typed)]).check_screening_date(today()).is_ok();
    assert_eq!(["6/2/2027", "6/3/2027", "6/1/2062"].map(is_taken), [true, false, false]);
}

#[test]
fn a_half_typed_form_comes_back_on_the_same_day_only() {
    let typed = draft(&[(Field::BirthDate, "3/2")]);
    let stored = to_json(&SavedDraft::new(typed.clone(), today()));
    let saved: SavedDraft = from_json(stored.as_bytes()).unwrap();
    assert_eq!(saved.clone().resume(today()), Some(typed));
    assert_eq!(saved.resume(today().plus_days(1).unwrap()), None);
}
