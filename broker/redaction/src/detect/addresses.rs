//! Postal addresses. Each rule starts from one telling word, and the address is grown from there:
//! back to its house number, and on through its unit, town and postcode.

use std::ops::Range;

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

/// The most tokens in a street's name.
const NAME_TOKENS: usize = 7;
/// The most tokens from a street to its postcode.
const LOCALITY_TOKENS: usize = 14;
/// The endings of streets' names in languages that write them as one word.
const STREET_ENDINGS: &[&str] = &[
    "strasse", "gasse", "weg", "platz", "straat", "laan", "gatan", "vagen", "gata", "gade", "vej",
    "veien", "vegen", "katu", "tie",
];
const NUMBER_LABELS: &[Tag] =
    &[Tag::BankLabel, Tag::CardLabel, Tag::IdLabel, Tag::PhoneLabel, Tag::SsnLabel];

type Rule = fn(&Scan, usize) -> Option<(Range<usize>, Confidence)>;

pub(super) fn find(scan: &mut Scan) {
    let sure: &[Rule] = &[post_box, name_then_type, type_then_name, name_then_number];
    let unsure: &[Rule] = &[town_and_zip, unit, labelled, unknown_street, corner];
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

/// "12 N. Elm Street", and "Elm Street" with no number.
fn name_then_type(scan: &Scan, at: usize) -> Option<(Range<usize>, Confidence)> {
    let street_type = scan.at(at);
    let is_plain = street_type.is(Tag::StreetType);
    if !(is_plain || street_type.is(Tag::LooseStreetType) && street_type.is_capitalised()) {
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
    let is_distinct = name.iter().any(|token| token.is_word() && !token.is(Tag::Form));
    if name.is_empty() || !is_plain && !is_distinct {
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
    if scan.at(zip).digits() != 5
        || scan.at(zip).gap > Gap::Column
        || !state.is_any(&[Tag::State, Tag::Place])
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
    let has_name = tokens.iter().any(|token| token.is_word() && !token.is(Tag::Form));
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
    let and = name_end(scan, first);
    let end = name_end(scan, and + 1);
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
    let starts_field = !token.is_near() || scan.before(at, 1).text == ":";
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
    let is_name = scan.tokens(at..end).iter().any(|token| !token.is(Tag::Common))
        || scan.before(at, 1).text == ":";
    (end > at && is_name && (is_whole_field || scan.at(end).is(Tag::Form))).then_some(at..end)
}

/// Whether a token can be in the name of a street or a town.
fn is_in_name(scan: &Scan, at: usize) -> bool {
    let token = scan.at(at);
    let is_ordinal = |at: usize| {
        let ending = scan.at(at + 1);
        scan.at(at).is_digits()
            && ending.is_attached()
            && ending.is_one_of(&["st", "nd", "rd", "th"])
    };
    let is_label =
        scan.at(at + 1).text == ":" || token.is(Tag::Unit) && unit_end(scan, at).is_some();
    scan.is_free(at)
        && !is_label
        && match token.shape {
            Shape::Title | Shape::Upper => true,
            Shape::Lower => !token.is(Tag::Common) || token.is(Tag::Particle),
            Shape::Digits => is_ordinal(at),
            Shape::Mark if token.text == "." => {
                scan.before(at, 1).is_word() && scan.before(at, 1).text.len() <= 2
            }
            Shape::Mark => {
                token.is_one_of(&["-", "'"]) && token.is_attached() && scan.at(at + 1).is_attached()
            }
        }
}

/// The start of the name that ends before `end`.
fn name_start(scan: &Scan, end: usize) -> usize {
    let name = (0..end)
        .rev()
        .take(NAME_TOKENS)
        .take_while(|at| scan.at(at + 1).is_near() && is_in_name(scan, *at));
    name.filter(|at| !scan.at(*at).is_mark()).last().unwrap_or(end)
}

/// The end of the name that starts at `start`.
fn name_end(scan: &Scan, start: usize) -> usize {
    let name = (start..start + NAME_TOKENS)
        .take_while(|at| (*at == start || scan.at(*at).is_near()) && is_in_name(scan, *at));
    let can_end =
        |token: &Token| token.is_word() && (token.is_capitalised() || !token.is(Tag::Particle));
    name.filter(|at| can_end(scan.at(*at))).last().map_or(start, |last| last + 1)
}

/// The end of the capitalised words, other than a form's, that start at `start`.
fn town_end(scan: &Scan, start: usize) -> usize {
    let name = (start..name_end(scan, start)).take_while(|at| is_in_town(scan.at(*at)));
    name.filter(|at| scan.at(*at).is_capitalised()).last().map_or(start, |last| last + 1)
}

fn is_in_town(token: &Token) -> bool {
    !token.is(Tag::Form)
        || token.is_any(&[Tag::Particle, Tag::Direction])
        || token.is(Tag::State) && token.shape == Shape::Upper && token.text != "id"
        || token.is_one_of(&["new", "city", "ciudad"])
}

fn is_house_number(scan: &Scan, at: usize) -> bool {
    (1..=6).contains(&scan.at(at).digits()) && scan.is_free(at)
}

/// The start of the house number that comes just before `start`, or `start` if there is none.
fn house_number_start(scan: &Scan, start: usize) -> usize {
    let is_part = |at: &usize| {
        let token = scan.at(*at);
        let is_suffix = token.is_letter() && token.is_attached();
        scan.at(at + 1).is_near()
            && (is_house_number(scan, *at) || is_suffix || scan.joins_digits(*at, &["-", "/"]))
    };
    let parts = (0..start).rev().take(4).take_while(is_part);
    parts
        .filter(|at| is_house_number(scan, *at) && !scan.continues_number(*at))
        .last()
        .unwrap_or(start)
}

fn house_number_end(scan: &Scan, at: usize) -> Option<usize> {
    let end = scan.code_end(at);
    let digits: usize = scan.tokens(at..end).iter().map(Token::digits).sum();
    let is_in_line = scan.at(at).is_near()
        || !scan.before(at, 1).is_word()
        || scan.at(end).is_near() && scan.at(end).is_word();
    let is_figure = scan.joins_digits(end, &[".", ",", ":"]) || scan.at(end).text == "%";
    (is_house_number(scan, at) && digits <= 6 && is_in_line && !is_figure).then_some(end)
}

/// The start of a street with a number that comes before `next`, past a comma or a line break.
fn street_before(scan: &Scan, next: usize) -> usize {
    if !matches!(scan.at(next).gap, Gap::None | Gap::Space | Gap::Line) {
        return next;
    }
    let end = next - usize::from(scan.before(next, 1).text == ",");
    let is_part = |at: &usize| {
        (at + 1 == end || scan.at(at + 1).is_near())
            && (is_in_name(scan, *at) || is_house_number(scan, *at))
    };
    let street = (0..end).rev().take(NAME_TOKENS + 3).take_while(is_part);
    let Some(start) =
        street.filter(|at| !scan.at(*at).is(Tag::Form) && !scan.at(*at).is_mark()).last()
    else {
        return next;
    };
    let tokens = scan.tokens(start..end);
    let has_name = tokens.iter().any(|token| token.is_word() && !token.is(Tag::Form));
    if has_name && tokens.iter().any(Token::is_digits) { start } else { next }
}

fn unit_end(scan: &Scan, at: usize) -> Option<usize> {
    if !scan.at(at).is(Tag::Unit) && scan.at(at).text != "#" {
        return None;
    }
    let number = scan.skip(scan.skip(at + 1, &[".", ":"]), &["#", "no"]);
    let (token, end) = (scan.at(number), scan.code_end(number));
    let is_code = (1..=4).contains(&token.digits()) || token.is_letter() && token.is_capitalised();
    (is_code && token.is_near() && scan.is_free(number)).then_some(end)
}

fn postcode_end(scan: &Scan, at: usize) -> Option<usize> {
    let has_extension = scan.joins_digits(at + 1, &["-"]) && scan.at(at + 2).digits() <= 4;
    let end = if has_extension { at + 3 } else { at + 1 };
    let is_whole = scan.is_free(at) && !scan.joins_digits(end, &["-", ".", ",", "/"]);
    (matches!(scan.at(at).digits(), 4..=6 | 9) && is_whole).then_some(end)
}

/// The end of an address whose street ends at `end`.
fn address_end(scan: &Scan, mut end: usize) -> usize {
    let past_separator = |end: usize| {
        let is_abbreviation = scan.before(end, 1).text.len() <= 4;
        scan.skip(if is_abbreviation { scan.skip(end, &["."]) } else { end }, &[","])
    };
    if scan.at(end).is(Tag::Direction) && scan.at(end).is_capitalised() && scan.at(end).is_near() {
        end += 1;
    }
    if scan.before(end, 1).digits() >= 5 {
        return end;
    }
    for _ in 0..3 {
        // The rest of the street's line may stand between the street and its unit.
        let rest = if scan.at(end).is_near() { town_end(scan, end) } else { end };
        let next = past_separator(rest);
        match unit_end(scan, next) {
            Some(unit_end) if scan.at(next).gap <= Gap::Line => end = unit_end,
            _ => break,
        }
    }
    if let Some(end) = locality_end(scan, past_separator(end)) {
        return end;
    }
    for _ in 0..3 {
        let next = past_separator(end);
        let town_end = town_end(scan, next);
        if scan.before(next, 1).text != "," || !scan.at(next).is_near() || town_end == next {
            break;
        }
        end = town_end;
    }
    end
}

/// The end of a town, state and country that start at `start`, if they have a postcode.
fn locality_end(scan: &Scan, start: usize) -> Option<usize> {
    for at in start..start + LOCALITY_TOKENS {
        let token = scan.at(at);
        if token.gap == Gap::Column && !token.is_digits()
            || at == start && token.gap == Gap::Paragraph
        {
            return None;
        }
        if token.is_digits() {
            let end = postcode_end(scan, at).filter(|_| at > start || token.digits() == 5)?;
            // In much of the world the town follows the postcode.
            let town_end =
                if at == start && scan.at(end).is_near() { town_end(scan, end) } else { end };
            // A number that starts a line and has a street after it starts the next address.
            let starts_street = !token.is_near()
                && scan.tokens(end..name_end(scan, end)).iter().any(|t| t.is(Tag::StreetType));
            return (!starts_street).then_some(town_end);
        }
        let is_separator = token.is_one_of(&[",", "(", ")"]);
        if !is_separator && !(is_in_name(scan, at) && is_in_town(token)) {
            return None;
        }
    }
    None
}
