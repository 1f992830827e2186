//! People's names, from the lists of names and from the words and layout around them.

use std::{collections::BTreeSet, ops::Range};

use super::{
    finding::{
        Confidence::{self, High, Low, Medium},
        Kind,
    },
    scan::Scan,
    tags::Tag,
    tokens::{Gap, Shape, Token},
    words::{GIVEN_NAMES, SURNAMES},
};

/// The most tokens in a name, with its full stops and hyphens.
const NAME_TOKENS: usize = 10;
const LISTED: &[Tag] = &[Tag::GivenName, Tag::Surname];

pub(super) fn find(scan: &mut Scan) {
    for at in 0..scan.len() {
        if !scan.at(at).is_word() || !is_available(scan, at) {
            continue;
        }
        let found =
            announced(scan, at).or_else(|| listed(scan, at)).or_else(|| in_lower_case(scan, at));
        if let Some((end, confidence)) = found {
            scan.claim(at..with_given_names(scan, at..end), Kind::Person, confidence);
        }
    }
    for at in 0..scan.len() {
        if let Some(tokens) = addressee(scan, at) {
            scan.claim(tokens, Kind::Person, Medium);
        }
    }
    find_other_mentions(scan);
}

/// A name after "Mrs.", "Dear" or a label, or under a heading.
fn announced(scan: &Scan, start: usize) -> Option<(usize, Confidence)> {
    let first = scan.at(start);
    if first.is(Tag::Honorific)
        || first.is(Tag::Form) && !first.is_any(LISTED) && !is_initial(scan, start)
    {
        return None;
    }
    let previous = scan.before(start, 1);
    let title = if previous.text == "." { scan.before(start, 2) } else { previous };
    let is_titled = title.is(Tag::Honorific) && first.gap <= Gap::Line && first.gap != Gap::Column;
    let starts_field = !first.is_near() || previous.is_one_of(&[":", ")", "_"]);
    let is_signed = previous.text == "/" && scan.before(start, 2).text == "s";
    if !first.is_capitalised() && first.is(Tag::Common) {
        return None;
    }
    let lead = scan.lead(start);
    let lead_is = |tag| lead.is_some_and(|lead| scan.at(lead).is(tag));
    let names_a_thing = lead.is_some_and(|lead| scan.before(lead, 1).is(Tag::Organisation))
        || scan.at(start - usize::from(start > 0)).is(Tag::Organisation);
    let heading = scan.heading(start);
    let is_labelled = lead_is(Tag::NameLabel) && !names_a_thing
        || lead_is(Tag::Greeting)
        || starts_field && lead_is(Tag::Role)
        || previous.text == ":" && scan.before(start, 2).is(Tag::Role);
    let is_headed = heading.has(Tag::NameLabel) && !heading.has(Tag::Organisation);
    if !(is_titled || is_signed || is_labelled || is_headed) {
        return None;
    }

    let end = name_end(scan, start, |token| {
        let is_cased = token.is_capitalised() || !first.is_capitalised() && !token.is(Tag::Common);
        is_cased && (!token.is(Tag::Form) || token.is_any(LISTED))
    });
    let words = || scan.tokens(start..end).iter().filter(|token| token.text.len() > 1);
    let is_plain = words().any(is_rare) || first.is(Tag::GivenName) && words().count() > 1;
    let is_whole_field =
        !scan.at(end).is_near() || scan.at(end).is_mark() && scan.at(end).text != ":";
    let has_no_form_word = words().all(|token| !token.is(Tag::Form));
    let is_direct = previous.text == ":" && first.gap <= Gap::Column || first.is_near();
    if words().next().is_none() || is_organisation(scan, start..end) && !is_titled {
        None
    } else if is_titled || is_signed || is_plain && (is_whole_field || is_direct) {
        Some((end, High))
    } else if is_whole_field
        && (has_no_form_word && words().any(|token| token.is_any(LISTED))
            || is_direct && (has_no_form_word || first.is(Tag::GivenName)))
    {
        Some((end, Medium))
    } else {
        let is_asked_for =
            has_no_form_word && is_whole_field && (lead_is(Tag::NameLabel) || is_headed);
        (is_asked_for && words().count() > 1).then_some((end, Low))
    }
}

/// Capitalised words that are in the lists of names, or in no list at all.
fn listed(scan: &Scan, start: usize) -> Option<(usize, Confidence)> {
    let first = scan.at(start);
    if !first.is_capitalised() || first.is(Tag::Honorific) {
        return None;
    }
    let end = name_end(scan, start, is_name_like);
    let words: Vec<&Token> =
        scan.tokens(start..end).iter().filter(|t| t.is_capitalised() && t.text.len() > 1).collect();
    let has_initial = (start..end).any(|at| is_initial(scan, at));
    let is_listed_and_rare =
        |token: &&Token| is_rare(token) && token.is_any(LISTED) && !token.is(Tag::Place);
    let is_given = first.is(Tag::GivenName);
    if words.is_empty() {
        return before_surname(scan, start);
    }
    if is_organisation(scan, start..end) && !(is_given && words.len() > 1) {
        return None;
    }
    if is_surname_first(scan, start..end) {
        return Some((end, Medium));
    }
    if first.is(Tag::Form) && !is_given && !is_initial(scan, start) {
        return None;
    }
    let confidence = match words[..] {
        [word] if is_initial(scan, start) => (word.is(Tag::Surname) && !word.is(Tag::Form)
            || is_rare(word) && word.shape == Shape::Title)
            .then_some(Low)?,
        [word] => return lone(scan, start, word, end),
        _ if words.iter().all(|word| {
            word.is(Tag::Place) || word.is(Tag::Common) && !word.is(Tag::GivenName)
        }) && !(is_given && words[1].is(Tag::Surname))
            && !has_initial =>
        {
            return None;
        }
        _ if is_given && words[1..].iter().any(|word| word.is(Tag::Surname)) => High,
        _ if is_given || words.iter().any(is_listed_and_rare) => Medium,
        _ if has_initial || words.iter().any(|word| is_rare(word) && word.text.len() > 3) => Low,
        _ => return None,
    };
    Some((end, confidence))
}

/// One word with no other name beside it.
fn lone(scan: &Scan, start: usize, word: &Token, end: usize) -> Option<(usize, Confidence)> {
    let (previous, next) = (scan.before(start, 1), scan.at(end));
    let is_in_sentence = word.is_near() && (previous.shape == Shape::Lower || previous.text == ",");
    let opens_sentence =
        next.is_near() && (next.shape == Shape::Lower || next.is_one_of(&[",", "'", ":"]));
    let names_a_thing = word.is_near() && previous.is(Tag::BeforeThing);
    let has_common_surname = next.gap == Gap::Space
        && next.shape == word.shape
        && !next.is(Tag::Form)
        && scan.is_free(end);
    if word.is(Tag::Form) || next.is_attached() && next.is_digits() && !word.is_any(LISTED) {
        None
    } else if word.is(Tag::GivenName) && !word.is(Tag::Place) && has_common_surname && is_rare(word)
    {
        Some((end + 1, Medium))
    } else if word.is(Tag::Place) {
        None
    } else if word.is(Tag::Common) {
        let is_name = word.is(Tag::GivenName) && !super::words::is_number_word(&word.text)
            || word.is(Tag::Surname)
                && !next.is_capitalised()
                && !super::words::is_number_word(&word.text);
        (is_name && word.shape == Shape::Title && is_in_sentence && !names_a_thing)
            .then_some((end, Low))
    } else if word.is_any(LISTED) {
        let is_long_enough = word.shape == Shape::Title || word.text.len() > 3;
        (is_long_enough && is_rare(word)).then_some((end, Low))
    } else if is_two_names_glued(&word.text) {
        Some((end, Low))
    } else {
        let is_prose =
            word.shape == Shape::Title && (is_in_sentence || opens_sentence && next.text != ":");
        (is_prose && is_rare(word) && word.text.len() > 2 && !names_a_thing).then_some((end, Low))
    }
}

/// A common word used as a given name, as in "Sky Okafor".
fn before_surname(scan: &Scan, start: usize) -> Option<(usize, Confidence)> {
    let (first, next) = (scan.at(start), scan.at(start + 1));
    let is_surname =
        next.is(Tag::Surname) && is_rare(next) && !next.is_any(&[Tag::GivenName, Tag::Place]);
    let is_pair =
        next.gap == Gap::Space && next.shape == first.shape && is_available(scan, start + 1);
    (is_surname && is_pair && !first.is(Tag::Form) && !is_organisation(scan, start..start + 2))
        .then_some((start + 2, Low))
}

/// A name typed with no capitals.
fn in_lower_case(scan: &Scan, start: usize) -> Option<(usize, Confidence)> {
    let first = scan.at(start);
    if first.shape != Shape::Lower || !is_rare(first) || first.is_attached() || first.is(Tag::Place)
    {
        return None;
    }
    let end = name_end(scan, start, |token| token.shape == Shape::Lower && is_rare(token));
    let words = scan.tokens(start..end);
    let has_surname = words.iter().skip(1).any(|word| word.is(Tag::Surname));
    (first.is(Tag::GivenName) && (words.len() > 1 || first.text.len() > 3) || has_surname)
        .then_some((end, Low))
}

/// The line above a street, if it has only a few capitalised words that no form uses.
fn addressee(scan: &Scan, street: usize) -> Option<Range<usize>> {
    if scan.at(street).is_near() || scan.kind_at(street) != Some(Kind::Address) {
        return None;
    }
    let line = scan.cell_above(street)?;
    let is_name =
        |token: &Token| token.is_capitalised() && (!token.is(Tag::Form) || token.is_any(LISTED));
    let is_whole = line.len() > 1 && name_end(scan, line.start, is_name) == line.end;
    (is_whole && !is_organisation(scan, line.clone())).then_some(line)
}

/// Claims each capitalised mention of a word that is surely in a name elsewhere on the page.
fn find_other_mentions(scan: &mut Scan) {
    let is_sure = |at: &usize| {
        scan.kind_at(*at) == Some(Kind::Person) && scan.confidence_at(*at) >= Some(Medium)
    };
    let words = (0..scan.len()).filter(is_sure).map(|at| scan.at(at));
    let names: BTreeSet<String> = words
        .filter(|word| word.text.len() > 1 && !word.is(Tag::Particle))
        .map(|word| word.text.clone())
        .collect();
    for at in 0..scan.len() {
        let (token, next) = (scan.at(at), scan.at(at + 1));
        if !names.contains(&token.text) || !token.is_capitalised() && token.is(Tag::Common) {
            continue;
        }
        // Bill Price's papers still have a "Bill Date" and a "Unit Price".
        let is_label_word = |other: &Token| {
            other.is_capitalised() && other.is(Tag::Form) && !names.contains(&other.text)
        };
        let is_in_label = token.is_near() && is_label_word(scan.before(at, 1))
            || next.is_near() && is_label_word(next);
        if !(token.is(Tag::Form) && is_in_label) {
            scan.claim(at..at + 1, Kind::Person, Medium);
        }
    }
}

/// Whether the words are the surnames of "LOPEZ, MARIA".
fn is_surname_first(scan: &Scan, words: Range<usize>) -> bool {
    let (first, given) = (scan.at(words.start), scan.at(words.end + 1));
    let is_surname = first.is(Tag::Surname) || is_rare(first);
    let is_given = given.is(Tag::GivenName)
        || is_rare(given)
            && first.is(Tag::Surname)
            && given.shape == Shape::Upper
            && given.text.len() > 3;
    scan.at(words.end).text == ","
        && given.is_near()
        && given.is_capitalised()
        && is_available(scan, words.end + 1)
        && is_surname
        && is_given
        && !given.is(Tag::Place)
        && !(first.is(Tag::GivenName) && words.len() > 1)
}

/// The end of a name, past the comma and the given names if its surnames come first.
fn with_given_names(scan: &Scan, words: Range<usize>) -> usize {
    if is_surname_first(scan, words.clone()) {
        name_end(scan, words.end + 1, is_name_like)
    } else {
        words.end
    }
}

/// The end of a run of words that `fits` accepts, with the initials, particles and hyphens in it.
fn name_end(scan: &Scan, start: usize, fits: impl Fn(&Token) -> bool) -> usize {
    let mut end = start;
    for at in start..start + NAME_TOKENS {
        let (token, next) = (scan.at(at), scan.at(at + 1));
        let is_label = at > start && next.text == ":" && token.is(Tag::Common);
        if at > start && !token.is_near() || !is_available(scan, at) || is_label {
            break;
        }
        let is_word = token.text.len() > 1 && token.is_word() && fits(token);
        let is_last_initial =
            is_initial(scan, at) && at > start && (next.text == "." || !next.is_near());
        if is_word || is_last_initial || at > start && token.is(Tag::NameSuffix) {
            end = at + 1;
            continue;
        }
        let is_joiner = match token.text.as_str() {
            "." => at > start && is_initial(scan, at - 1),
            "-" => token.is_attached() && next.is_attached(),
            _ => is_initial(scan, at) || token.is(Tag::Particle) && at > start,
        };
        if !is_joiner {
            break;
        }
    }
    end
}

fn is_available(scan: &Scan, at: usize) -> bool {
    matches!(scan.kind_at(at), None | Some(Kind::Person))
}

/// A capital letter. "A", "I" and "Y" need a full stop or a name before them, being words too.
fn is_initial(scan: &Scan, at: usize) -> bool {
    let token = scan.at(at);
    let follows_name = token.gap == Gap::Space && is_name_like(scan.before(at, 1));
    token.is_letter() && token.is_capitalised() && (scan.at(at + 1).text == "." || follows_name)
}

fn is_name_like(token: &Token) -> bool {
    token.is_capitalised() && (is_rare(token) || token.is_any(LISTED))
}

/// A word that is not common, and is no abbreviation that the rules know.
fn is_rare(token: &Token) -> bool {
    let abbreviations = [
        Tag::Honorific,
        Tag::State,
        Tag::StreetType,
        Tag::Organisation,
        Tag::Filler,
        Tag::Currency,
        Tag::NameSuffix,
    ];
    token.is_word()
        && token.text.len() > 1
        && !token.is(Tag::Common)
        && !token.is_any(&abbreviations)
}

fn is_organisation(scan: &Scan, words: Range<usize>) -> bool {
    let next = scan.at(scan.skip(words.end, &[","]));
    let is_label = scan.tokens(words.end..words.end + 3).iter().any(|token| token.text == ":");
    next.is_near() && next.is_capitalised() && next.is(Tag::Organisation) && !is_label
        || scan.tokens(words).iter().any(|token| token.is(Tag::Organisation))
}

/// "MARIALOPEZ", as OCR gives it.
fn is_two_names_glued(word: &str) -> bool {
    word.len() <= 24
        && (3..word.len().saturating_sub(3)).filter_map(|at| word.split_at_checked(at)).any(
            |(a, b)| {
                GIVEN_NAMES.contains(a) && SURNAMES.contains(b)
                    || SURNAMES.contains(a) && GIVEN_NAMES.contains(b)
            },
        )
}
