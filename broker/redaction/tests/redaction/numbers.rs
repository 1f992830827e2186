use pagetext::Page;
use redaction::detect::{Confidence, Detector, Kind};

use crate::assert_marked;

#[test]
fn ssns_are_found_whole_boxed_or_masked() {
    assert_marked(
        Kind::Ssn,
        &[
            "«219-09-9999» and the ITIN «912-70-1234»",
            "«219\t09\t9999»",
            "Social Security Number\n«2 1 9 0 9 9 9 9 9»",
            "Número de Seguro Social: «219099999»",
            "SSN«２１９－０９－９９９９»",
            "«219-09-\n9999»",
            "«XXX-XX-9999» or «***-**-9999»",
            "SSN ending in «9999»",
            "Social Security\t83.70\t585.90",
            "«219-\u{0}09-9999»",
        ],
    );
}

#[test]
fn a_card_needs_its_check_digit_or_a_label() {
    assert_marked(
        Kind::Card,
        &[
            "Paid with «4111 1111 1111 1111» today",
            "«378282246310005»",
            "4111 1111 1111 1112",
            "EBT card number: «5077 0000 1234 5671»",
            "Visa ending in «4242»",
        ],
    );
}

#[test]
fn bank_accounts_are_found_by_check_digit_or_label() {
    assert_marked(
        Kind::BankAccount,
        &[
            "Routing «011000015» Account No. «44-120987»",
            "«GB82 WEST 1234 5698 7654 32» is the one",
            "GB83 WEST 1234 5698 7654 32",
            "Checking «****4821»\t1,204.10",
            "Número de cuenta\n«0012 3456 78»",
            "Account balance 1250",
        ],
    );
}

#[test]
fn a_check_digit_raises_the_confidence() {
    let confidence = |text| Detector::new().find(&Page::typed(text))[0].confidence;
    assert_eq!(confidence("Routing 011000015"), Confidence::High);
    assert_eq!(confidence("Routing 011000016"), Confidence::Medium);
    assert_eq!(confidence("219-09-9999"), Confidence::High);
    assert_eq!(confidence("666-09-9999"), Confidence::Low);
}

#[test]
fn phones_are_found_with_their_brackets_and_extensions() {
    assert_marked(
        Kind::Phone,
        &[
            "«(919) 555-0142 ext. 12» or «1-800-555-0199»",
            "«+52 55 5555 0142»",
            "Teléfono: «5550142»",
            "«919.555.0142»",
            "2025-2026",
            "40\t1200\t3600",
        ],
    );
}

#[test]
fn emails_are_found_without_the_punctuation_around_them() {
    assert_marked(Kind::Email, &["Write to <«r.park+rent@mail.example.org»>.", "40 hours @ 15.50"]);
}

#[test]
fn identifiers_are_found_by_label_or_length() {
    assert_marked(
        Kind::IdNumber,
        &[
            "Employee ID: «EMP-4471»",
            "Case # «812»",
            "Driver's license «D1234-5678»",
            "Expediente\n«AB-20931»",
            "«X48210937»",
            "Form 1040, Policy 2026",
        ],
    );
}

#[test]
fn a_birth_date_is_told_from_other_dates() {
    assert_marked(
        Kind::BirthDate,
        &[
            "DOB: «03/09/1984» Hired: 04/01/2019",
            "D.O.B. «9-MAR-84»",
            "Fecha de nacimiento: «9 de marzo de 1984»",
            "Name\t\tDate of Birth\tStart\n\
             Ana Ruiz\t«3/9/84»\t\t1/5/26\n\
             Luis Ruiz\t«7/2/15»\t\t1/5/26",
            "Date of Birth\n(mm/dd/yyyy)\n«03 / 09 / 1984»",
            "Birth date\t«03\t09\t1984»",
            "Notice of 04/02/2026\nLuis Ruiz\tChild\t«07/02/2015»",
        ],
    );
}

#[test]
fn dates_and_amounts_are_found_in_both_languages() {
    assert_marked(
        Kind::Date,
        &[
            "«01/01/2026»-«01/15/2026», «2026-02-03», «March 3rd, 2026» and «5 de mayo»",
            "You may appeal.",
        ],
    );
    assert_marked(
        Kind::Amount,
        &["«$1,350.00», «$ 45», «1.204,10 €», «312.44» and «900 dólares», at 6.20%"],
    );
}

#[test]
fn a_kind_has_one_name_in_json_and_in_text() {
    for kind in Kind::ALL {
        assert_eq!(serde_json::to_value(kind).unwrap(), kind.name());
    }
    let impersonal: Vec<Kind> = Kind::ALL.into_iter().filter(|kind| !kind.is_personal()).collect();
    assert_eq!(impersonal, [Kind::Amount, Kind::Date]);
}
