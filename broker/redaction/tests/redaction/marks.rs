//! What a person's choices remove and keep.

use std::rc::Rc;

use pagetext::Page;
use redaction::{
    detect::{Detector, Kind},
    marks::{Choices, MarkedPage, Marker, ScannedPage},
    proof::Expectations,
    typeset::{self, Style},
};

const APPLICANT: &str = "Rosa Quintero";

fn scanned(page: Page) -> ScannedPage {
    ScannedPage::new(&Detector::new().with_known(Kind::Person, APPLICANT), page)
}

/// The pages are named by their index. A `summary` comes last.
fn marked(choices: &Choices, pages: &[&str], summary: Option<&str>) -> Vec<MarkedPage> {
    let pages: Vec<_> = pages.iter().map(|text| Rc::new(scanned(Page::typed(text)))).collect();
    let marker = Marker::new(choices, APPLICANT, pages.iter().map(Rc::as_ref));
    let mut all: Vec<_> = pages
        .iter()
        .enumerate()
        .map(|(index, it)| marker.mark(&index.to_string(), it.clone()))
        .collect();
    let summary = summary.map(|text| scanned(Page::typed(text))).into_iter().collect();
    all.extend(marker.mark_summary("summary", summary, &all));
    all
}

fn left(page: &MarkedPage) -> String {
    page.redacted().words.iter().map(|(word, _)| word.as_str()).collect::<Vec<_>>().join(" ")
}

fn redacted(choices: &Choices, pages: &[&str]) -> Vec<String> {
    marked(choices, pages, None).iter().map(left).collect()
}

#[test]
fn personal_data_goes_by_whole_words_and_amounts_stay() {
    let page = "Paid Rosa Quintero $1,284.50 on 11/20/2026. SSN:123-45-6789";
    assert_eq!(redacted(&Choices::default(), &[page]), ["Paid █ $1,284.50 on 11/20/2026. █"]);
}

#[test]
fn a_value_that_is_known_by_its_label_on_one_page_is_removed_from_the_others() {
    let pages = ["Date of birth: 03/27/1985\nEmployee ID: 40417", "Seen 03/27/1985 at door 40417."];
    assert_eq!(redacted(&Choices::default(), &pages[1..]), [pages[1]]);
    assert_eq!(redacted(&Choices::default(), &pages)[1], "Seen █ at door █");
}

#[test]
fn a_name_that_is_a_common_word_does_not_spread() {
    let pages = ["Employee: Will Price", "The price will rise."];
    assert_eq!(redacted(&Choices::default(), &pages), ["Employee: █", pages[1]]);
}

#[test]
fn keeping_the_applicants_name_keeps_nobody_elses() {
    let mut choices = Choices::default();
    choices.keeps_applicant = true;
    let left = &redacted(&choices, &["Tenant: QUINTERO, ROSA\nChild: Miguel Quintero"])[0];
    assert!(
        left.starts_with("Tenant: QUINTERO, ROSA Child: █") && !left.contains("Miguel"),
        "{left}"
    );
}

#[test]
fn a_term_is_found_in_any_case_or_accenting_and_across_lines() {
    let mut choices = Choices::default();
    assert!(
        choices.add_term("panadería luna") && choices.add_term("ox") && !choices.add_term("--")
    );
    let pages = ["at the PANADERIA\nluna, a box and an ox", "p\0anadería l\0una"];
    assert_eq!(redacted(&choices, &pages), ["at the █ █ a box and an █", "█"]);
    choices.drop_term("OX");
    assert!(redacted(&choices, &pages)[0].ends_with("an ox"));
}

#[test]
fn one_mark_can_differ_from_its_type() {
    let (mut choices, page) =
        (Choices::default(), "Call 617-555-0142 or else 617-555-0142 about $20.00");
    let marks = marked(&choices, &[page], None).remove(0).marks;
    choices.set_mark(&marks[1], false);
    choices.set_mark(&marks[2], true);
    assert_eq!(redacted(&choices, &[page]), ["Call █ or else 617-555-0142 about █"]);
    choices.set_kind(Kind::Phone, true);
    choices.set_kind(Kind::Amount, false);
    assert_eq!(redacted(&choices, &[page]), ["Call █ or else █ about █"]);
}

#[test]
fn a_summary_loses_what_was_removed_by_hand_from_a_document() {
    let (mut choices, page) = (Choices::default(), "Pay $1,284.50 from zorblax and $20.00");
    let first = marked(&choices, &[page], None).remove(0);
    choices.set_mark(&first.marks[0], true);
    choices.boxes.push(("0".into(), first.page().words[3].area));
    let pages = marked(&choices, &[page], Some("Income of $1,284.50 at zorblax and $20.00"));
    assert_eq!(left(&pages[0]), "Pay █ from █ and $20.00");
    assert_eq!(left(&pages[1]), "Income of █ at █ and $20.00");
}

#[test]
fn a_preview_hides_a_name_that_the_detector_missed() {
    let page =
        marked(&Choices::default(), &["the river cloud SSN: 123-45-6789 of zorblax is 7"], None)
            .remove(0);
    assert_eq!(page.marks.len(), 1);
    assert_eq!(page.masked_preview(&page.marks[0]), "the *** ssn [ssn] of *** is ***");
}

#[test]
fn typesetting_loses_no_word_and_stays_on_the_paper() {
    let paragraphs =
        [(Style::Title, "Año".into()), (Style::Item, "WWW mmm ".repeat(900) + &"W".repeat(100))];
    let pages = typeset::pages(&paragraphs);
    let letters = |text: &str| text.chars().filter(|it| it.is_alphabetic()).count();
    assert!(pages.len() > 1);
    assert_eq!(pages.iter().map(|page| letters(&page.text)).sum::<usize>(), 3 + 5400 + 100);
    assert!(
        pages
            .iter()
            .flat_map(|page| &page.words)
            .all(|it| it.area.right < 9000 && it.area.bottom < 9400)
    );
}

#[test]
fn the_verifier_looks_for_the_applicants_name_though_only_the_cover_had_it() {
    let choices = Choices::default();
    let marker = Marker::new(&choices, APPLICANT, []);
    let cover = vec![scanned(Page::typed("Household: Rosa Quintero"))];
    let pages = marker.mark_summary("cover", cover, &[]);
    assert!(Expectations::new(&marker, &pages).values.contains("quintero"));
}
