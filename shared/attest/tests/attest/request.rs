use attest::request::{CaseId, Request, RequestError};
use proptest::prelude::*;

use crate::exchange::{Exchange, day, seeded};

fn request() -> Request {
    Exchange::new(1).ticket.request
}

#[test]
fn a_request_survives_a_link_and_sloppy_typing() {
    let typed =
        request().code_groups().join(" -\n").to_lowercase().replace('0', "O").replace('1', "l");
    for text in [request().link("https://revenue.example"), typed] {
        assert_eq!(Request::from_code(&text), Ok(request()));
    }
}

#[test]
fn every_single_typo_and_omission_is_caught() {
    let code = request().code();
    for (index, symbol) in code.char_indices() {
        for typed in [if symbol == 'X' { "Y" } else { "X" }, ""] {
            assert_eq!(
                Request::from_code(&format!("{}{typed}{}", &code[..index], &code[index + 1..])),
                Err(RequestError::Checksum)
            );
        }
    }
    assert_eq!(Request::from_code("AB#"), Err(RequestError::StrayCharacter('#')));
}

#[test]
fn the_check_forgives_spelling_but_not_another_person() {
    assert!(request().fits("OBRIEN, Jose", day("1982-05-17")));
    assert!(!request().fits("José O'Brien", day("1982-05-18")));
    assert!(!request().fits("Josefa O'Brien", day("1982-05-17")));
}

#[test]
fn one_request_has_one_spelling_and_a_later_format_is_named() {
    let mut bytes = request().to_bytes();
    bytes.push(0);
    assert_eq!(Request::from_bytes(&bytes), Err(RequestError::Damaged));
    bytes[0] = 3;
    assert_eq!(Request::from_bytes(&bytes), Err(RequestError::Format(3)));
}

#[test]
fn a_case_id_cannot_be_a_path() {
    for text in ["", "..", "../keys", "a/b", "a\\b", "=1+1"] {
        assert!(text.parse::<CaseId>().is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_is_a_request_or_an_error(text in "\\PC*|[0-9A-Z]{0,200}") {
        prop_assert!(Request::from_code(&text).is_err());
    }

    #[test]
    fn damaged_bytes_never_read_as_the_same_request(index: prop::sample::Index, flip in 1_u8.., cut: bool) {
        let mut bytes = request().to_bytes();
        let index = index.index(bytes.len());
        if cut { bytes.truncate(index) } else { bytes[index] ^= flip }
        prop_assert_ne!(Request::from_bytes(&bytes), Ok(request()));
    }
}

#[test]
fn a_withdrawal_notices_link_names_the_same_request_and_says_what_it_is() {
    let origin = "https://revenue.example";
    let (form, notice) = (request().link(origin), request().withdrawal_link(origin));
    assert_eq!(Request::from_code(&notice), Ok(request()));
    assert!(attest::code::is_withdrawal_link(&notice));
    assert!(!attest::code::is_withdrawal_link(&form));
}
