//! Where each part of an address starts and ends.

use crate::detect::{
    scan::Scan,
    tags::Tag,
    tokens::{Gap, Shape, Token},
};

/// The most tokens in a street's name.
const NAME_TOKENS: usize = 7;
/// The most tokens from a street to its postcode.
const LOCALITY_TOKENS: usize = 14;

/// Whether a word tells a street's name from a form's label.
pub(super) fn is_distinctive(token: &Token) -> bool {
    token.is_word() && token.text.len() > 1 && (!token.is(Tag::Form) || token.is(Tag::NumberWord))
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
pub(super) fn name_start(scan: &Scan, end: usize) -> usize {
    let name = (0..end)
        .rev()
        .take(NAME_TOKENS)
        .take_while(|at| scan.at(at + 1).is_near() && is_in_name(scan, *at));
    name.filter(|at| !scan.at(*at).is_mark()).last().unwrap_or(end)
}

/// The end of the name that starts at `start`.
pub(super) fn name_end(scan: &Scan, start: usize) -> usize {
    let name = (start..start + NAME_TOKENS)
        .take_while(|at| (*at == start || scan.at(*at).is_near()) && is_in_name(scan, *at));
    let can_end =
        |token: &Token| token.is_word() && (token.is_capitalised() || !token.is(Tag::Particle));
    name.filter(|at| can_end(scan.at(*at))).last().map_or(start, |last| last + 1)
}

/// The end of the capitalised words, other than a form's, that start at `start`.
pub(super) fn town_end(scan: &Scan, start: usize) -> usize {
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
pub(super) fn house_number_start(scan: &Scan, start: usize) -> usize {
    let is_part = |at: &usize| {
        let token = scan.at(*at);
        let is_suffix = token.is_attached()
            && (token.is_letter() || token.text == "-" && scan.at(at + 1).is_attached());
        scan.at(at + 1).is_near()
            && (is_house_number(scan, *at) || is_suffix || scan.joins_digits(*at, &["/"]))
    };
    let parts = (0..start).rev().take(4).take_while(is_part);
    parts
        .filter(|at| is_house_number(scan, *at) && !scan.continues_number(*at))
        .last()
        .unwrap_or(start)
}

pub(super) fn house_number_end(scan: &Scan, at: usize) -> Option<usize> {
    let end = scan.code_end(at);
    let digits: usize = scan.tokens(at..end).iter().map(Token::digits).sum();
    let is_in_line = scan.at(at).is_near()
        || !scan.before(at, 1).is_word()
        || scan.at(end).is_near() && scan.at(end).is_word();
    let is_figure = scan.joins_digits(end, &[".", ",", ":"]) || scan.at(end).text == "%";
    (is_house_number(scan, at) && digits <= 6 && is_in_line && !is_figure).then_some(end)
}

/// The start of a street with a number that comes before `next`, past a comma or a line break.
pub(super) fn street_before(scan: &Scan, next: usize) -> usize {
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
    let has_name = tokens.iter().any(is_distinctive);
    if has_name && tokens.iter().any(Token::is_digits) { start } else { next }
}

pub(super) fn unit_end(scan: &Scan, at: usize) -> Option<usize> {
    if !scan.at(at).is(Tag::Unit) && scan.at(at).text != "#" {
        return None;
    }
    let number = scan.skip(scan.skip(at + 1, &[".", ":"]), &["#", "no"]);
    let (token, end) = (scan.at(number), scan.code_end(number));
    let is_code = (1..=4).contains(&token.digits()) || token.is_letter() && token.is_capitalised();
    (is_code && token.is_near() && scan.is_free(number)).then_some(end)
}

pub(super) fn postcode_end(scan: &Scan, at: usize) -> Option<usize> {
    let has_extension = scan.joins_digits(at + 1, &["-"]) && scan.at(at + 2).digits() <= 4;
    let end = if has_extension { at + 3 } else { at + 1 };
    let is_whole = scan.is_free(at) && !scan.joins_digits(end, &["-", ".", ",", "/"]);
    (matches!(scan.at(at).digits(), 4..=6 | 9) && is_whole).then_some(end)
}

/// The end of an address whose street ends at `end`.
pub(super) fn address_end(scan: &Scan, mut end: usize) -> usize {
    let past_separator = |end: usize| {
        let is_abbreviation = scan.before(end, 1).text.len() <= 4;
        scan.skip(if is_abbreviation { scan.skip(end, &["."]) } else { end }, &[","])
    };
    if scan.at(end).is(Tag::Direction) && scan.at(end).is_capitalised() && scan.at(end).is_near() {
        end += 1;
    }
    if scan.before(end, 1).digits() == 5 {
        return end;
    }
    let mut has_unit = false;
    for _ in 0..3 {
        // The rest of the street's line may stand between the street and its unit.
        let rest = if scan.at(end).is_near() { town_end(scan, end) } else { end };
        let next = past_separator(rest);
        match unit_end(scan, next) {
            Some(unit_end) if scan.at(next).gap <= Gap::Line => {
                end = unit_end;
                has_unit = true;
            }
            _ => break,
        }
    }
    if let Some(end) = locality_end(scan, past_separator(end)) {
        return end;
    }
    if has_unit && scan.at(end).is_near() {
        end = town_end(scan, end);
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
        let is_town = is_in_name(scan, at) && is_in_town(token);
        if !is_separator && !is_town {
            return None;
        }
    }
    None
}
