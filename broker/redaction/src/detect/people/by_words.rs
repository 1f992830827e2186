//! Names that only their own words give away: those in the lists of names, or in no list at all.

use std::ops::Range;

use super::extent::{
    is_available, is_initial, is_listed, is_name_like, is_organisation, is_rare, is_surname_first,
    name_end,
};
use crate::detect::{
    finding::Confidence::{self, High, Low, Medium},
    scan::Scan,
    tags::Tag,
    tokens::{Gap, Shape, Token},
    words::{GIVEN_NAMES, SURNAMES},
};

/// How many tokens on each side show whether a writer uses capitals.
const NEARBY: usize = 12;

/// The end of a capitalised name.
pub(super) fn capitalised(scan: &Scan, start: usize) -> Option<(usize, Confidence)> {
    let first = scan.at(start);
    if !first.is_capitalised() || first.is(Tag::Honorific) {
        return None;
    }
    let end = name_end(scan, start, is_name_like);
    let is_full_word = |token: &&Token| token.is_capitalised() && token.text.len() > 1;
    let words: Vec<&Token> = scan.tokens(start..end).iter().filter(is_full_word).collect();
    let is_given = first.is(Tag::GivenName);
    let confidence = match words[..] {
        [] => return before_surname(scan, start),
        _ if is_organisation(scan, start..end) && !(is_given && words.len() > 1) => return None,
        _ if is_surname_first(scan, start..end) => Medium,
        [word] if is_initial(scan, start) => {
            let is_surname = word.is(Tag::Surname) && !word.is(Tag::Form);
            (is_surname || is_rare(word) && word.shape == Shape::Title).then_some(Low)?
        }
        _ if first.is(Tag::Form) && !is_given && !is_initial(scan, start) => return None,
        [_] => return with_common_surname(scan, start..end).or_else(|| alone(scan, start..end)),
        _ => several(scan, start..end, &words)?,
    };
    Some((end, confidence))
}

fn several(scan: &Scan, tokens: Range<usize>, words: &[&Token]) -> Option<Confidence> {
    let is_given = words[0].is(Tag::GivenName);
    let has_initial = tokens.clone().any(|at| is_initial(scan, at));
    let is_telling = |word: &&Token| is_rare(word) && !word.is(Tag::Place);
    let is_unlisted_name = |word: &&Token| is_telling(word) && word.text.len() > 3;
    if is_given && words[1..].iter().any(|word| word.is(Tag::Surname)) {
        Some(High)
    } else if has_initial || is_given && words.iter().any(|word| !word.is(Tag::Place)) {
        Some(Medium)
    } else if names_a_thing(scan, tokens.start) {
        None
    } else if words.iter().any(|word| is_telling(word) && is_listed(word)) {
        Some(Medium)
    } else {
        words.iter().any(is_unlisted_name).then_some(Low)
    }
}

/// One word with no other name beside it.
fn alone(scan: &Scan, tokens: Range<usize>) -> Option<(usize, Confidence)> {
    let (word, previous) = (scan.at(tokens.start), scan.before(tokens.start, 1));
    let next = scan.at(tokens.end);
    let is_in_sentence = word.is_near() && (previous.shape == Shape::Lower || previous.text == ",");
    let is_title_case = word.shape == Shape::Title;
    let is_name = if word.is_any(&[Tag::Form, Tag::Place, Tag::NumberWord]) {
        false
    } else if word.is(Tag::Common) {
        // A sentence's first capital says nothing, so what follows must: "Grace pays".
        let is_verb =
            next.shape == Shape::Lower && (next.text.ends_with('s') || next.text.ends_with("ed"));
        let is_subject = next.is_near() && (is_verb || next.is_one_of(&["'", "and"]));
        let fills_cell = !word.is_near() && !next.is_near();
        let is_capital_in_sentence = is_title_case && is_in_sentence && !next.is_capitalised();
        let is_given = word.is(Tag::GivenName) && (is_subject || fills_cell);
        (is_capital_in_sentence || is_given) && !names_a_thing(scan, tokens.start)
    } else if is_listed(word) {
        is_rare(word) && (is_title_case || word.text.len() > 3)
    } else {
        // Most words that no list has are towns and brands, so it must stand where a person would.
        let is_followed =
            next.is_near() && (next.shape == Shape::Lower || next.is_one_of(&[",", "'"]));
        let is_object = word.is_near() && previous.is_one_of(&["from", "for", "to", "about", "on"]);
        let is_placed =
            (is_in_sentence || is_followed) && !names_a_thing(scan, tokens.start) && !is_object;
        is_title_case && is_placed && word.text.len() > 2 || is_two_names_glued(&word.text)
    };
    is_name.then_some((tokens.end, Low))
}

/// A given name, and a common word used as a surname, as in "Amara Table".
fn with_common_surname(scan: &Scan, tokens: Range<usize>) -> Option<(usize, Confidence)> {
    let (given, next) = (scan.at(tokens.start), scan.at(tokens.end));
    let is_given = given.is(Tag::GivenName) && is_rare(given) && !given.is(Tag::Place);
    let is_pair = next.gap == Gap::Space && next.shape == given.shape && scan.is_free(tokens.end);
    (is_given && is_pair && !next.is(Tag::Form)).then_some((tokens.end + 1, Medium))
}

/// A common word used as a given name, and a surname, as in "Sky Okafor".
fn before_surname(scan: &Scan, start: usize) -> Option<(usize, Confidence)> {
    let (first, next) = (scan.at(start), scan.at(start + 1));
    let is_surname =
        next.is(Tag::Surname) && is_rare(next) && !next.is_any(&[Tag::GivenName, Tag::Place]);
    let is_pair =
        next.gap == Gap::Space && next.shape == first.shape && is_available(scan, start + 1);
    let is_name =
        is_surname && is_pair && !first.is(Tag::Form) && !is_organisation(scan, start..start + 2);
    is_name.then_some((start + 2, Low))
}

/// The end of a name typed with no capitals.
pub(super) fn in_lower_case(scan: &Scan, start: usize) -> Option<(usize, Confidence)> {
    let first = scan.at(start);
    if first.shape != Shape::Lower || !is_rare(first) || first.is_attached() || first.is(Tag::Place)
    {
        return None;
    }
    // Whoever wrote a capital nearby would have given the name one too.
    let cell = scan.cell(start);
    let nearby = cell.start.max(start.saturating_sub(NEARBY))..cell.end.min(start + NEARBY);
    let has_capitals = scan.tokens(nearby).iter().any(Token::is_capitalised);
    let end = name_end(scan, start, |token| token.shape == Shape::Lower && is_rare(token));
    let words = scan.tokens(start..end);
    let is_given = first.is(Tag::GivenName);
    let has_surname = words.iter().skip(1).any(|word| word.is(Tag::Surname));
    let is_either = has_surname || is_given && (words.len() > 1 || first.text.len() > 3);
    (is_given && has_surname || is_either && !has_capitals).then_some((end, Low))
}

/// Whether such a word as "the" or "in" comes just before.
fn names_a_thing(scan: &Scan, start: usize) -> bool {
    scan.at(start).is_near() && scan.before(start, 1).is(Tag::BeforeThing)
}

/// "MARIALOPEZ", as OCR gives it.
fn is_two_names_glued(word: &str) -> bool {
    let is_name = |given, surname| GIVEN_NAMES.contains(given) && SURNAMES.contains(surname);
    let mut halves = (4..word.len().saturating_sub(3)).filter_map(|at| word.split_at_checked(at));
    word.len() <= 24 && halves.any(|(left, right)| is_name(left, right) || is_name(right, left))
}
