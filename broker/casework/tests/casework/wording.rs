use std::collections::BTreeSet;

use attest::text::{
    Language::{self, En, Es},
    placeholders,
};
use casework::phrase::{Phrase, long_date};

use crate::book;

#[test]
fn every_phrase_is_translated_with_the_same_placeholders() {
    for &phrase in Phrase::ALL {
        let blanks = |language| placeholders(phrase.get(language)).collect::<BTreeSet<_>>();
        assert!(
            Language::ALL.iter().all(|&language| !phrase.get(language).trim().is_empty()),
            "{phrase:?}"
        );
        assert!(phrase.get(En) != phrase.get(Es) || phrase == Phrase::No, "{phrase:?}");
        assert_eq!(blanks(En), blanks(Es), "{phrase:?}");
    }
}

#[test]
fn dates_are_written_out_in_each_language() {
    let written =
        |day: &str| Language::ALL.map(|language| long_date(day.parse().unwrap(), language));
    assert_eq!(written("1985-01-04"), ["January 4, 1985", "4 de enero de 1985"]);
    assert_eq!(written("2026-12-25"), ["December 25, 2026", "25 de diciembre de 2026"]);
}

#[test]
fn braces_in_a_value_are_not_filled_in() {
    let filled = Phrase::FormTitle.fill(En, &[("agency", "{date}"), ("date", "today")]);
    assert_eq!(filled, "Permission to ask {date}");
}

/// The interview and the forms put no question but the pack's.
#[test]
fn no_question_touches_immigration_status() {
    let (book, case) = (book(), crate::folder().case);
    for (posed, question) in book.pack.pose(&case.terms).unwrap().iter().zip(&book.pack.questions) {
        let schema = book.schema(&question.agency).unwrap();
        let wording =
            Language::ALL.map(|language| schema.wording(posed, language)).concat().to_lowercase();
        assert!(
            !["migra", "citizen", "ciudadan"].iter().any(|word| wording.contains(word)),
            "{wording}"
        );
        assert!(
            schema.fields(posed).iter().all(|column| column.name != "ineligible_status_members"),
            "{posed}"
        );
    }
}
