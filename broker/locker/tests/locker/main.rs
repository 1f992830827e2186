//! The caseworker's search and selection, and the stored reading. The assistant's side is tested
//! through its tools, in `facades`.

#![cfg(test)]

use attest::encoding::Hash;
use casework::{StorageError, documents::Kind, place::Place};
use locker::{Reading, Searchable, selection};
use pagetext::{Area, Format, Page};

const STUB: &str = "Employee: José Muñoz\nGross pay\t$34,200.00\nNet\npay\t$29,000.00\n";

fn found(query: &str) -> Vec<(usize, String)> {
    let pages = [Page::typed("Nothing here."), Page::typed(STUB)];
    let matches = Searchable::new(&pages).find(query).into_iter();
    matches.map(|it| (it.page, selection::text_of(&pages[it.page - 1], it.words))).collect()
}

#[test]
fn search_ignores_case_accents_line_breaks_and_thousands_separators() {
    for (query, words) in [
        ("jose MUNOZ", "José Muñoz"),
        ("net  pay", "Net pay"),
        ("34200", "$34,200.00"),
        ("$34,200", "$34,200.00"),
        ("ploy", "Employee:"),
    ] {
        assert_eq!(found(query), [(2, words.to_owned())], "{query}");
    }
    assert_eq!(found("pay").len(), 2);
    assert_eq!(found(" "), []);
    assert_eq!(found("pay gross"), []);
}

#[test]
fn a_click_selects_up_to_a_gap_and_a_drag_selects_what_it_touches() {
    let (page, place) = (Page::typed(STUB), Place::new(Hash::of("file"), 1));
    let middle = |word: usize| {
        let [left, top, right, bottom] = page.words[word].area.fractions();
        let (x, y) = (left.midpoint(right), top.midpoint(bottom));
        Area::from_fractions([x, y, x, y])
    };
    let quote = |area| selection::pointed_at(place, &page, area).map(|it| it.quote(&page));
    assert_eq!(quote(middle(3)).unwrap(), "Gross pay");
    assert_eq!(quote(middle(4).union(middle(5))).unwrap(), "pay $34,200.00");
    assert_eq!(quote(Area::from_fractions([0.9; 4])), None);

    let blank = Area::from_fractions([0.5, 0.5, 0.9, 0.9]);
    assert_eq!(selection::pointed_at(place, &page, blank).unwrap().areas, [blank]);
    assert_eq!(selection::lines(&page), [0..3, 3..6, 6..7, 7..9]);
}

#[test]
fn a_kind_takes_more_than_one_phrase() {
    let kind = |text: &str| {
        Reading::new(String::new(), Format::Text, None, vec![Page::typed(text)]).to_contents().kind
    };
    assert_eq!(kind(STUB), Kind::PayStub);
    assert_eq!(kind("CONTRATO DE ARRENDAMIENTO\nInquilino: Ana"), Kind::Lease);
    assert_eq!(kind("Please release the tenant's cat."), Kind::Other);
}

#[test]
fn a_reading_of_format_1_still_opens_and_a_newer_one_is_left_alone() {
    let sample = include_str!("../samples/reading-1.json");
    let reading = Reading::from_bytes(sample.as_bytes()).unwrap();
    assert_eq!(
        (reading.name.as_str(), reading.password.as_deref()),
        ("stub.pdf", Some("marigold"))
    );
    assert_eq!(selection::text_of(&reading.pages[0], 1..2), "pay");
    assert_eq!(Reading::from_bytes(&reading.to_contents().reading), Ok(reading));

    assert_eq!(Reading::from_bytes(br#"{"format":2,"reading":[]}"#), Err(StorageError::Newer));
    assert_eq!(Reading::from_bytes(&sample.as_bytes()[..40]), Err(StorageError::Damaged));
}
