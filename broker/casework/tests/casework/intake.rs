use casework::{
    applicant::{Mistake, read_date},
    intake::{Draft, Field, Mistakes},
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
    for typed in ["3/4/1985", "03-04-1985", " 1985-03-04 ", "3.4.1985"] {
        assert_eq!(read_date(typed).unwrap().to_string(), "1985-03-04", "{typed}");
    }
    for typed in ["3/4/85", "27/3/1985", "2/29/1985", "March 4", ""] {
        assert_eq!(read_date(typed), Err(Mistake::NotADate), "{typed}");
    }
}

#[test]
fn stored_details_come_back_through_the_form_unchanged() {
    let intake = folder().intake();
    assert_eq!(Draft::from(intake.clone()).read(&book().pack, today()), Ok(intake));
}
