use redaction::detect::{fold, is_common_word, is_number_word};

const COMMON: &str = include_str!("../../data/common.txt");
const FORMS: &str = include_str!("../../data/forms.txt");
const NUMBERS: &str = include_str!("../../data/numbers.txt");

#[test]
fn folding_removes_case_and_accents() {
    assert_eq!(
        ["PEÑA", "Nguyễn", "Søren", "Łukasz"].map(fold),
        ["pena", "nguyen", "soren", "lukasz"]
    );
}

#[test]
fn every_list_is_folded_and_in_the_order_that_the_search_needs() {
    let given = include_str!("../../data/given.txt");
    let surnames = include_str!("../../data/surnames.txt");
    let places = include_str!("../../data/places.txt");
    for list in [COMMON, FORMS, NUMBERS, given, surnames, places] {
        assert!(list.lines().is_sorted_by(|a, b| a < b));
        assert!(list.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'\n'));
    }
}

#[test]
fn every_listed_word_is_found_and_no_number_word_is_common() {
    assert!(COMMON.lines().all(is_common_word));
    assert!(FORMS.lines().all(|word| is_common_word(word) || is_number_word(word)));
    assert!(NUMBERS.lines().all(|word| is_number_word(word) && !is_common_word(word)));
}

#[test]
fn the_words_of_forms_are_common_and_names_are_not() {
    for word in "gross deductions ytd landlord evicted kwh alquiler pagos ingresos".split(' ') {
        assert!(is_common_word(word), "{word}");
    }
    for word in ["smith", "john", "maria", "garcia", "james", "boston", "mexico", "", "zzzz"] {
        assert!(!is_common_word(word), "{word}");
    }
}
