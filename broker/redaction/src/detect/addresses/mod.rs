//! Postal addresses. Each rule starts from one telling word, and the address is grown from there:
//! back to its house number, and on through its unit, town and postcode.

mod extent;

use std::ops::Range;

use self::extent::{
    address_end, house_number_end, house_number_start, is_distinctive, name_end, name_start,
    postcode_end, street_before, town_end, unit_end,
};
use super::{
    dates::year,
    finding::{
        Confidence::{self, High, Low, Medium},
        Kind,
    },
    scan::Scan,
    tags::Tag,
    tokens::{Gap, Shape, Token},
};

/// The endings of streets' names in languages that write them as one word.
const STREET_ENDINGS: &[&str] = &[
    "strasse", "gasse", "weg", "platz", "straat", "laan", "gatan", "vagen", "gata", "gade", "vej",
    "veien", "vegen", "katu", "tie",
];
const NUMBER_LABELS: &[Tag] =
    &[Tag::BankLabel, Tag::CardLabel, Tag::IdLabel, Tag::PhoneLabel, Tag::SsnLabel];

type Rule = fn(&Scan, usize) -> Option<(Range<usize>, Confidence)>;

pub(super) fn find(scan: &mut Scan) {
    let sure: &[Rule] = &[corner, ship, post_box, name_then_type, type_then_name, name_then_number];
    let unsure: &[Rule] = &[town_and_zip, unit, labelled, unknown_street];
    for rules in [sure, unsure] {
        for at in 0..scan.len() {
            if !scan.is_free(at) || scan.at(at).is_mark() {
                continue;
            }
            if let Some((tokens, confidence)) = rules.iter().find_map(|rule| rule(scan, at)) {
                let whole = house_number_start(scan, tokens.start)..address_end(scan, tokens.end);
                scan.claim(whole, Kind::Address, confidence);
            }
        }
    }
    for at in 0..scan.len() {
        if let Some(tokens) = street_above(scan, at).or_else(|| labelled_locality(scan, at)) {
            scan.claim(tokens, Kind::Address, Medium);
        }
    }
}

/// "P.O. Box 12", "PSC 1234, Box 56" and "Apartado 12".
fn post_box(scan: &Scan, at: usize) -> Option<(Range<usize>, Confidence)> {
    if !scan.at(at).is_one_of(&["box", "pobox", "postbox", "apartado", "apdo", "pmb"]) {
        return None;
    }
    let number = scan.skip(scan.skip(at + 1, &[".", "postal"]), &["#"]);
    let end = house_number_end(scan, number)?;
    let is_prefix = |at: &usize| {
        let token = scan.at(*at);
        token.is_one_of(&["p", "o", "po", "post", "office", "psc", "unit", "cmr", "rr", "hc"])
    };
    let earlier = (0..at).rev().take(5).take_while(|at| {
        let token = scan.at(*at);
        scan.at(at + 1).is_near()
            && (is_prefix(at) || token.is_digits() || token.is_one_of(&[".", ","]))
    });
    match earlier.filter(is_prefix).last() {
        Some(start) => Some((start..end, High)),
        // Tax forms number their boxes too, but with one or two digits.
        None => {
            (scan.at(at).text != "box" || scan.at(number).digits() > 2).then_some((at..end, Medium))
        }
    }
}

/// A naval address: "USS Hopper".
fn ship(scan: &Scan, at: usize) -> Option<(Range<usize>, Confidence)> {
    let is_ship = scan.at(at).is_one_of(&["uss", "usns", "usnv", "uscgc"]);
    is_ship.then(|| (at..name_end(scan, at + 1), Low))
}

/// "12 N. Elm Street", and "Elm Street" with no number.
fn name_then_type(scan: &Scan, at: usize) -> Option<(Range<usize>, Confidence)> {
    let street_type = scan.at(at);
    let is_plain = street_type.is(Tag::StreetType);
    if !(is_plain || street_type.is(Tag::LooseStreetType) && street_type.is_capitalised()) {
        return None;
    }
    // In "4410 Harbor Avenue", "Harbor" is the street's name.
    let next = scan.at(at + 1);
    if !is_plain && next.is_near() && next.is(Tag::StreetType) {
        return None;
    }
    let mut start = name_start(scan, at);
    if street_type.shape == Shape::Lower && start == at {
        let is_name = |at: &usize| {
            let token = scan.at(*at);
            token.is_word()
                && scan.at(at + 1).is_near()
                && (!token.is(Tag::Form) || token.text == "main")
        };
        start = (0..at).rev().take(3).take_while(is_name).last().unwrap_or(at);
    }
    let name = scan.tokens(start..at);
    let is_distinct = name.iter().any(is_distinctive);
    if !name.iter().any(Token::is_word) || !is_plain && !is_distinct {
        return None;
    }
    if house_number_start(scan, start) < start {
        return Some((start..at + 1, if is_plain { High } else { Medium }));
    }
    // "Dr" and "St" are also a doctor and a saint.
    let is_clear = is_plain
        && (street_type.text.len() > 2 || !scan.at(scan.skip(at + 1, &["."])).is_capitalised());
    let start =
        (start..at).find(|at| !scan.at(*at).is(Tag::Form) || scan.at(*at).text == "main")?;
    (is_clear && scan.at(start).shape != Shape::Lower).then_some((start..at + 1, Low))
}

/// "Calle de la Luna 12", "Calle 5 #12-30" and "12 Rue Pasteur".
fn type_then_name(scan: &Scan, at: usize) -> Option<(Range<usize>, Confidence)> {
    let street_type = scan.at(at);
    let is_short_calle =
        street_type.text == "c" && scan.at(at + 1).text == "/" && scan.at(at + 2).text.len() > 1;
    if !street_type.is(Tag::LeadingStreetType) && !is_short_calle {
        return None;
    }
    let name = scan.skip(at + 1, &[".", "/"]);
    let end = name_end(scan, name);
    let is_distinct = scan.tokens(name..end).iter().any(|token| !token.is(Tag::Form));
    let number = scan.skip(
        scan.skip(scan.skip(end, &[","]), &["no", "n", "num", "numero"]),
        &["#", ".", "º", "°"],
    );
    let is_preposition = street_type.text == "via" && street_type.shape == Shape::Lower;
    match house_number_end(scan, number) {
        _ if is_preposition || end > name && !is_distinct && street_type.text != "calle" => None,
        Some(end) => Some((at..end, High)),
        None if is_distinct && house_number_start(scan, at) < at => Some((at..end, High)),
        None => (is_distinct && street_type.is_one_of(&["calle", "avenida", "avda", "rua", "rue"]))
            .then_some((at..end, Low)),
    }
}

/// "Lindenstrasse 12" and "Petőfi utca 12".
fn name_then_number(scan: &Scan, at: usize) -> Option<(Range<usize>, Confidence)> {
    let token = scan.at(at);
    let is_compound = token.is_word()
        && !token.is_any(&[Tag::Common, Tag::GivenName])
        && STREET_ENDINGS.iter().any(|ending| token.text.ends_with(ending));
    if !is_compound && !token.is(Tag::MiddleStreetType) {
        return None;
    }
    let end = house_number_end(scan, scan.skip(at + 1, &["."]))?;
    let start = name_start(scan, at);
    (is_compound || start < at && !token.is(Tag::State)).then_some((start..end, Medium))
}

/// "Raleigh, NC 27601".
fn town_and_zip(scan: &Scan, at: usize) -> Option<(Range<usize>, Confidence)> {
    let state = scan.at(at);
    let zip = scan.skip(at + 1, &[",", "."]);
    // Any two capitals will do after a comma, since OCR may have misread them.
    let is_code =
        state.shape == Shape::Upper && state.text.len() == 2 && scan.before(at, 1).text == ",";
    if scan.at(zip).digits() != 5
        || scan.at(zip).gap > Gap::Column
        || !(is_code || state.is_any(&[Tag::State, Tag::Place]))
    {
        return None;
    }
    let end = postcode_end(scan, zip)?;
    let state_start = if state.text.len() > 2 { name_start(scan, at) } else { at };
    let has_comma = scan.before(state_start, 1).text == ",";
    let town_end = state_start - usize::from(has_comma);
    let start = name_start(scan, town_end);
    let is_distinct = scan.tokens(start..town_end).iter().any(|token| !token.is(Tag::Form));
    // "ID 12345" and "or 12345" are not Idaho and Oregon.
    let is_state = !state.is(Tag::Form)
        || state.is_capitalised() && is_distinct && (has_comma || state.text != "id");
    is_state.then_some((street_before(scan, start)..end, High))
}

/// "Apt. 4B", with whatever street comes before it.
fn unit(scan: &Scan, at: usize) -> Option<(Range<usize>, Confidence)> {
    let token = scan.at(at);
    let is_plain =
        token.is_one_of(&["apt", "apartment", "suite", "ste", "apto", "apartamento", "depto"]);
    if !is_plain && token.text != "unit" {
        return None;
    }
    let end = unit_end(scan, at)?;
    let start = street_before(scan, at);
    (is_plain || start < at || token.is_capitalised()).then_some((start..end, Medium))
}

/// What follows "Address:", if it has a number and a name.
fn labelled(scan: &Scan, at: usize) -> Option<(Range<usize>, Confidence)> {
    let follows_label = !scan.at(at).is_near() || scan.before(at, 1).is_one_of(&[":", "is", "es"]);
    if !follows_label || scan.at(at).is(Tag::Form) || !scan.close_labels(at).has(Tag::AddressLabel)
    {
        return None;
    }
    let end = name_end(scan, house_number_end(scan, at).unwrap_or(at));
    let end = house_number_end(scan, scan.skip(end, &[","])).unwrap_or(end);
    let tokens = scan.tokens(at..end);
    let has_name = tokens.iter().any(is_distinctive);
    (has_name && tokens.iter().any(Token::is_digits)).then_some((at..end, Medium))
}

/// A name that is no common word, with a number on both sides, or on one side after "at".
fn unknown_street(scan: &Scan, at: usize) -> Option<(Range<usize>, Confidence)> {
    if !scan.at(at).is_word()
        || scan.at(at).is(Tag::Form)
        || name_start(scan, at) < at && !scan.before(at, 1).is(Tag::Form)
    {
        return None;
    }
    let start = house_number_start(scan, at);
    let name_end = name_end(scan, at);
    let end = house_number_end(scan, name_end).unwrap_or(name_end);
    let name = scan.tokens(at..name_end);
    let is_rare = |token: &Token| {
        token.text.len() > 3 && !token.is(Tag::Common) && token.shape != Shape::Upper
    };
    if start == at && end == name_end
        || !name.iter().any(is_rare)
        || name.iter().any(|t| t.is(Tag::Form) && !t.is(Tag::Particle))
    {
        return None;
    }
    let has_both = start < at && end > name_end;
    let has_year = year(scan.at(start)).or(year(scan.at(name_end))).is_some();
    let is_announced =
        scan.before(start, 1).is(Tag::BeforeAddress) && scan.at(at).is_capitalised() && !has_year;
    let is_other = scan.lead(start).is_some_and(|lead| scan.at(lead).is_any(NUMBER_LABELS));
    ((has_both || is_announced) && !is_other).then_some((start..end, Low))
}

/// "Corner of Elm and Oak".
fn corner(scan: &Scan, at: usize) -> Option<(Range<usize>, Confidence)> {
    if !scan.at(at).is_one_of(&["corner", "intersection", "esquina"]) {
        return None;
    }
    let first = scan.skip(at + 1, &["of", "de"]);
    let street_end = |start: usize| {
        let end = name_end(scan, house_number_end(scan, start).unwrap_or(start));
        house_number_end(scan, end).unwrap_or(end)
    };
    let and = scan.skip(street_end(first), &["."]);
    let end = street_end(and + 1);
    (and > first && scan.at(and).is_one_of(&["and", "&", "y", "con"]) && end > and + 1)
        .then_some((at..end, Medium))
}

/// The line of an address block above the town, if it starts with a number.
fn street_above(scan: &Scan, at: usize) -> Option<Range<usize>> {
    if scan.at(at).is_near() || scan.kind_at(at) != Some(Kind::Address) || !scan.at(at).is_word() {
        return None;
    }
    let above = scan.cell_above(at)?;
    let name = house_number_end(scan, above.start).filter(|_| scan.is_free(above.start))?;
    (name < above.end && name_end(scan, name) + 2 >= above.end).then_some(above)
}

/// A town or a postcode in a field of its own.
fn labelled_locality(scan: &Scan, at: usize) -> Option<Range<usize>> {
    let token = scan.at(at);
    let previous = scan.before(at, 1);
    let starts_field = !token.is_near()
        || previous.text == ":"
        || previous.is(Tag::LocalityLabel) && !previous.is_near();
    let is_postcode = token.digits() >= 4;
    if !(starts_field || is_postcode)
        || !scan.is_free(at)
        || !scan.close_labels(at).has(Tag::LocalityLabel)
    {
        return None;
    }
    if is_postcode {
        return Some(at..postcode_end(scan, at)?);
    }
    let end = town_end(scan, at);
    let is_whole_field = !scan.at(end).is_near() || scan.at(end).text == ",";
    let is_name =
        scan.tokens(at..end).iter().any(|token| token.text.len() > 2 && !token.is(Tag::Common))
            || scan.before(at, 1).text == ":";
    (end > at && is_name && (is_whole_field || scan.at(end).is(Tag::Form))).then_some(at..end)
}
