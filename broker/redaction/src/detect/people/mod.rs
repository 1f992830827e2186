//! People's names.

mod by_context;
mod by_words;
mod extent;

use std::collections::BTreeMap;

use self::extent::{is_available, is_name_like, is_surname_first, name_end};
use super::{
    finding::{
        Confidence::{Low, Medium},
        Kind,
    },
    scan::Scan,
    tags::Tag,
    tokens::Token,
};

pub(super) fn find(scan: &mut Scan) {
    for start in 0..scan.len() {
        if !scan.at(start).is_word() || !is_available(scan, start) {
            continue;
        }
        let found = by_context::announced(scan, start)
            .or_else(|| by_words::capitalised(scan, start))
            .or_else(|| by_words::in_lower_case(scan, start));
        if let Some((mut end, confidence)) = found {
            if is_surname_first(scan, start..end) {
                end = name_end(scan, end + 1, is_name_like);
            }
            scan.claim(start..end, Kind::Person, confidence);
        }
    }
    for at in 0..scan.len() {
        if let Some(tokens) = by_context::addressee(scan, at) {
            scan.claim(tokens, Kind::Person, Medium);
        }
    }
    find_other_mentions(scan);
}

/// Claims each other mention of a word that is in a name elsewhere on the page.
fn find_other_mentions(scan: &mut Scan) {
    let mut names = BTreeMap::new();
    for at in (0..scan.len()).filter(|at| scan.kind_at(*at) == Some(Kind::Person)) {
        let word = scan.at(at);
        if word.text.len() > 1 && !word.is(Tag::Particle) {
            let best = names.entry(word.text.clone()).or_default();
            *best = scan.confidence_at(at).max(*best);
        }
    }
    for at in 0..scan.len() {
        let (token, next) = (scan.at(at), scan.at(at + 1));
        let Some(&Some(confidence)) = names.get(&token.text) else { continue };
        if !token.is_capitalised() && (token.is(Tag::Common) || confidence == Low) {
            continue;
        }
        // Bill Price's papers still have a "Bill Date" and a "Unit Price".
        let is_label_word = |other: &Token| {
            other.is_capitalised() && other.is(Tag::Form) && !names.contains_key(&other.text)
        };
        let is_in_label = token.is_near() && is_label_word(scan.before(at, 1))
            || next.is_near() && is_label_word(next);
        if !(token.is(Tag::Form) && is_in_label) {
            scan.claim(at..at + 1, Kind::Person, confidence.min(Medium));
        }
    }
}
