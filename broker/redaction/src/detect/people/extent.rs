//! Which words can be in a name, and where a name ends.

use std::ops::Range;

use crate::detect::{
    finding::Kind,
    scan::Scan,
    tags::Tag,
    tokens::{Gap, Shape, Token},
};

/// The most tokens in a name, with its full stops and hyphens.
const NAME_TOKENS: usize = 10;

/// Frequent Asian names that the lists leave out, since they are also grammatical words.
const SHORT_NAMES: &[&str] = &["an", "do", "ha", "he", "her", "le", "lo", "so", "su"];

/// Whether it is in a list of names.
pub(super) fn is_listed(token: &Token) -> bool {
    token.is_any(&[Tag::GivenName, Tag::Surname])
}

/// A word that is not common, and is no abbreviation that the rules know.
pub(super) fn is_rare(token: &Token) -> bool {
    const ORDINARY: &[Tag] = &[
        Tag::Common,
        Tag::Currency,
        Tag::Filler,
        Tag::Honorific,
        Tag::NameSuffix,
        Tag::Organisation,
        Tag::State,
        Tag::StreetType,
    ];
    token.is_word() && token.text.len() > 1 && !token.is_any(ORDINARY)
}

pub(super) fn is_name_like(token: &Token) -> bool {
    token.is_capitalised() && (is_rare(token) || is_listed(token))
}

/// Whether a word can be a name where the layout says that a name stands.
pub(super) fn can_be_name(token: &Token) -> bool {
    !token.is(Tag::Form) || is_listed(token)
}

pub(super) fn is_available(scan: &Scan, at: usize) -> bool {
    matches!(scan.kind_at(at), None | Some(Kind::Person))
}

pub(super) fn follows_honorific(scan: &Scan, at: usize) -> bool {
    let steps = if scan.before(at, 1).text == "." { 2 } else { 1 };
    // The "Dr" of a street has been claimed already.
    scan.before(at, steps).is(Tag::Honorific) && scan.is_free(at - steps)
}

/// A letter with a full stop after it, or a capital with a name before it.
pub(super) fn is_initial(scan: &Scan, at: usize) -> bool {
    let (token, previous) = (scan.at(at), scan.before(at, 1));
    let follows_name = token.is_near() && token.is_capitalised() && is_name_like(previous);
    let has_stop = scan.at(at + 1).text == "." && previous.text != "'";
    token.is_letter() && (has_stop || follows_name)
}

/// Whether the words are, or are followed by, such a word as "Inc" or "County".
pub(super) fn is_organisation(scan: &Scan, words: Range<usize>) -> bool {
    let next = scan.at(scan.skip(words.end, &[","]));
    let is_next_label = (words.end..words.end + 3).any(|at| scan.at(at).text == ":");
    next.is_near() && next.is_capitalised() && next.is(Tag::Organisation) && !is_next_label
        || scan.tokens(words).iter().any(|token| token.is(Tag::Organisation))
}

/// The end of a run of words that `fits` accepts, with the initials, particles and hyphens in it.
pub(super) fn name_end(scan: &Scan, start: usize, fits: impl Fn(&Token) -> bool) -> usize {
    let mut end = start;
    for at in start..start + NAME_TOKENS {
        let (token, next) = (scan.at(at), scan.at(at + 1));
        let is_inside = at > start;
        let is_next_label = is_inside && next.text == ":" && token.is(Tag::Common);
        let is_apart = is_inside && !token.is_near() && !is_surname_past_gap(scan, at);
        if is_apart || is_next_label || !is_available(scan, at) {
            break;
        }
        let is_short_name = token.shape == Shape::Title
            && token.is_one_of(SHORT_NAMES)
            && (is_inside || follows_honorific(scan, at));
        let is_word = token.text.len() > 1 && token.is_word() && fits(token) || is_short_name;
        let is_last_initial = is_initial(scan, at) && (next.text == "." || !next.is_near());
        let is_joiner = match token.text.as_str() {
            "." => is_inside && is_initial(scan, at - 1),
            "-" => token.is_attached() && next.is_attached(),
            _ => is_initial(scan, at) || is_inside && token.is(Tag::Particle),
        };
        if is_word || is_inside && (is_last_initial || token.is(Tag::NameSuffix)) {
            end = at + 1;
        } else if !is_joiner {
            break;
        }
    }
    end
}

/// Whether a surname follows its given name in the next box, or in the next line of a sentence.
fn is_surname_past_gap(scan: &Scan, at: usize) -> bool {
    let (given, surname) = (scan.before(at, 1), scan.at(at));
    let is_pair = given.is(Tag::GivenName) && surname.is(Tag::Surname);
    is_pair
        && match surname.gap {
            Gap::Column => !given.is_near() && !surname.is(Tag::Form),
            Gap::Line => given.is_near() && scan.before(at, 2).shape == Shape::Lower,
            _ => false,
        }
}

/// Whether the words are the surnames of "LOPEZ, MARIA".
pub(super) fn is_surname_first(scan: &Scan, words: Range<usize>) -> bool {
    let (first, given) = (scan.at(words.start), scan.at(words.end + 1));
    let is_surname = first.is(Tag::Surname) || is_rare(first);
    let is_unlisted_given = is_rare(given) && given.shape == Shape::Upper && given.text.len() > 3;
    let is_given = given.is(Tag::GivenName) || is_unlisted_given && first.is(Tag::Surname);
    let is_whole_name = first.is(Tag::GivenName) && words.len() > 1;
    scan.at(words.end).text == ","
        && given.is_near()
        && given.is_capitalised()
        && is_available(scan, words.end + 1)
        && is_surname
        && is_given
        && !given.is(Tag::Place)
        && !is_whole_name
}
