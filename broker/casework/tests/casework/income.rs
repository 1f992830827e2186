use casework::income::{AmountError, describe, parse_cents};
use screening::income::{Frequency, Pay};

#[test]
fn an_amount_is_read_as_people_type_it_and_a_doubtful_one_is_not_guessed() {
    for (typed, cents) in [("0", 0), (" $1,250.5 ", 125_050), ("640", 64_000), ("0.07", 7)] {
        assert_eq!(parse_cents(typed), Ok(cents), "{typed}");
    }
    for typed in ["12,50", "1.250", "-5", "2k", "$", "1.2.3"] {
        assert_eq!(parse_cents(typed), Err(AmountError::Unreadable), "{typed}");
    }
    assert_eq!(parse_cents(" "), Err(AmountError::Empty));
    assert_eq!(parse_cents("99999999"), Err(AmountError::TooLarge));
}

#[test]
fn the_stored_form_of_an_income_still_reads() {
    let stored = r#"[{"earner":"Ana","cents":64005,"frequency":"every_two_weeks"}]"#;
    let pays: Vec<Pay> = serde_json::from_str(stored).unwrap();
    assert_eq!(pays, [Pay::new("Ana", 64_005, Frequency::EveryTwoWeeks)]);
    assert_eq!(describe(&pays[0]), "Ana: $640.05 every two weeks");
}
