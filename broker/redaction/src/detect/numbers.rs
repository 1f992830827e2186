//! SSNs, cards, bank accounts, phones and other identifiers.

use super::{
    check_digits::{is_card, is_iban, is_routing_number, is_ssn},
    dates::year,
    finding::{
        Confidence::{self, High, Low, Medium},
        Kind,
    },
    scan::Scan,
    tags::{Tag, Tags},
    tokens::{Gap, Token},
};

/// Groups of digits that may be one number.
#[derive(Clone, Default)]
struct Number {
    end: usize,
    digits: String,
    /// How many digits each group has.
    groups: Vec<usize>,
    /// The widest gap between groups.
    gap: Gap,
}

/// The tags of the words that may label a number.
#[derive(Clone, Copy)]
struct Labels {
    all: Tags,
    /// Only those right before it or above it.
    close: Tags,
}

/// Numbers whose form or check digit says what they are, helped by a label where there is one.
pub(super) fn find_by_form(scan: &mut Scan) {
    for start in 0..scan.len() {
        if let Some(end) = iban_end(scan, start) {
            scan.claim(start..end, Kind::BankAccount, High);
        }
        if !starts_number(scan, start) {
            continue;
        }
        if let Some((mask, kind)) = masked(scan, start) {
            scan.claim(mask..start + 1, kind, Medium);
            continue;
        }
        let readings = readings(scan, start);
        if readings.is_empty() {
            continue;
        }
        let labels = Labels { all: scan.labels(start), close: scan.close_labels(start) };
        let found = readings.iter().rev().find_map(|number| {
            let (kind, confidence) = classify(scan, start, number, labels)?;
            Some((number.end, kind, confidence))
        });
        match found {
            Some((end, Kind::Phone, confidence)) => claim_phone(scan, start, end, confidence),
            Some((end, kind, confidence)) => scan.claim(start..end, kind, confidence),
            None => {}
        }
    }
}

/// Account numbers and identifiers, which have no set form.
pub(super) fn find_by_label(scan: &mut Scan) {
    for start in 0..scan.len() {
        let Some(mut end) = code_at(scan, start) else { continue };
        let labels = scan.close_labels(start);
        let far_labels = scan.labels(start);
        let first_digits = count_digits(scan, start, end);
        let is_long = first_digits >= 6;
        let has = |tag| labels.has(tag) || is_long && far_labels.has(tag);
        let kind = if has(Tag::BankLabel) {
            Kind::BankAccount
        } else if labels.has(Tag::SsnLabel) && first_digits == 4 {
            Kind::Ssn
        } else if labels.has(Tag::CardLabel) && first_digits == 4 {
            Kind::Card
        } else if has(Tag::IdLabel) || has(Tag::CardLabel) || has(Tag::SsnLabel) {
            Kind::IdNumber
        } else {
            continue;
        };
        while end < start + 24
            && scan.at(end).gap == Gap::Space
            && let Some(next) = code_at(scan, end)
        {
            end = next;
        }
        let is_announced = scan.before(start, 1).is_one_of(&["#", ":", ".", "id"])
            || scan.before(start, 1).is(Tag::Filler);
        let is_year = end == start + 1 && year(scan.at(start)).is_some();
        let digits = count_digits(scan, start, end);
        if digits >= 4 && !is_year || is_announced && digits >= 3 {
            scan.claim(start..end, kind, Medium);
        }
    }
}

/// Whatever else is long enough to identify someone.
pub(super) fn find_unlabelled(scan: &mut Scan) {
    for start in 0..scan.len() {
        let Some(end) = code_at(scan, start) else { continue };
        let has_letters = scan.tokens(start..end).iter().any(Token::is_word);
        let digits = count_digits(scan, start, end);
        if has_letters {
            if digits >= 6 {
                scan.claim(start..end, Kind::IdNumber, Low);
            }
            continue;
        }
        let readings = readings(scan, start);
        let Some(number) = readings.iter().rfind(|number| number.gap <= Gap::Space) else {
            continue;
        };
        let is_years =
            scan.tokens(start..number.end).iter().all(|t| t.is_mark() || year(t).is_some());
        // A row of a table has digits before it, or has groups of one digit.
        let is_row = scan.at(start).is_near() && scan.before(start, 1).is_digits()
            || number.groups[1..].contains(&1);
        let (end, kind) = match (number.digits.len(), &number.groups[..]) {
            _ if is_years => continue,
            (_, [9]) if is_routing_number(&number.digits) => (end, Kind::BankAccount),
            (_, [9]) if is_ssn(&number.digits) => (end, Kind::Ssn),
            (_, [2, 7]) if number.gap == Gap::None => (end, Kind::IdNumber),
            // An IP address.
            (_, [1..=3, 1..=3, 1..=3, 1..=3]) if scan.at(start + 1).text == "." => {
                (number.end, Kind::IdNumber)
            }
            (_, [10]) => (end, Kind::Phone),
            (7..=13, [_, _, ..]) if !is_row => (number.end, Kind::Phone),
            _ if digits >= 7 => (end, Kind::IdNumber),
            _ => continue,
        };
        if kind == Kind::Phone {
            claim_phone(scan, start, end, Low);
        } else {
            scan.claim(start..end, kind, Low);
        }
    }
}

fn classify(
    scan: &Scan,
    start: usize,
    number: &Number,
    Labels { all: labels, close }: Labels,
) -> Option<(Kind, Confidence)> {
    let Number { digits, groups, gap, .. } = number;
    let is_tight = *gap <= Gap::Space;
    let is_boxed = groups.iter().all(|digits| *digits == 1);
    let is_whole = !scan.at(number.end).is_digits() || !scan.at(number.end).is_near();
    let is_other = close.has_any(&[Tag::BankLabel, Tag::IdLabel]);
    let has_plus = scan.before(start, 1).text == "+"
        || scan.before(start, 1).text == "(" && scan.before(start, 2).text == "+";
    let is_card_shape =
        matches!(groups[..], [_] | [4, 4, 4, ..] | [4, 6, 4 | 5]) && *gap <= Gap::Line;
    let national = digits.strip_prefix("001").or(digits.strip_prefix('1')).unwrap_or(digits);
    let is_us_phone = matches!(groups[..], [3, 3, 4] | [3, 7])
        || matches!(groups[..], [_, 3, 3, 4]) && national.len() == 10;
    let phone_label = labels.has(Tag::PhoneLabel);

    Some(match digits.len() {
        8..=15 if has_plus && is_tight => (Kind::Phone, High),
        9 if labels.has(Tag::SsnLabel) && (is_tight || is_boxed || groups[..] == [3, 2, 4]) => {
            (Kind::Ssn, High)
        }
        9 if groups[..] == [3, 2, 4] && !phone_label && is_ssn(digits) => {
            (Kind::Ssn, if *gap == Gap::None { High } else { Medium })
        }
        9 if groups[..] == [3, 2, 4] && !phone_label && *gap == Gap::None => (Kind::Ssn, Low),
        9 if labels.has(Tag::BankLabel) && is_routing_number(digits) => (Kind::BankAccount, High),
        12..=19
            if is_card_shape && is_card(digits) && (!is_other || labels.has(Tag::CardLabel)) =>
        {
            (Kind::Card, High)
        }
        12..=19 if labels.has(Tag::CardLabel) && (is_card_shape || is_boxed) => {
            (Kind::Card, Medium)
        }
        _ if is_us_phone && phone_label => (Kind::Phone, High),
        _ if is_us_phone && is_tight && !is_other => (Kind::Phone, High),
        7..=15 if phone_label && !is_other && is_whole && (is_tight || is_boxed) => {
            (Kind::Phone, Medium)
        }
        6.. if is_boxed && is_other && labels.has(Tag::BankLabel) => (Kind::BankAccount, Medium),
        6.. if is_boxed && is_other => (Kind::IdNumber, Medium),
        _ => return None,
    })
}

fn starts_number(scan: &Scan, at: usize) -> bool {
    let (token, previous) = (scan.at(at), scan.before(at, 1));
    // The digits of "U12345678" belong to that code, but an X may be a mask.
    let has_prefix = previous.is_letter() && previous.is_capitalised() && previous.text != "x";
    let is_in_code = token.is_attached() && has_prefix;
    token.is_digits()
        && scan.is_free(at)
        && !scan.continues_number(at)
        && previous.text != "$"
        && !is_in_code
}

/// Each number of six digits or more that could start at a token, the shortest first.
/// "123456 78-90" gives 123456 and 1234567890.
fn readings(scan: &Scan, start: usize) -> Vec<Number> {
    let mut readings = Vec::new();
    let mut number = Number::default();
    let mut at = start;
    while scan.at(at).is_digits()
        && scan.is_free(at)
        && !has_cents(scan, at)
        && number.digits.len() < 20
    {
        number.digits.push_str(&scan.at(at).text);
        number.groups.push(scan.at(at).digits());
        number.end = at + 1;
        let is_complete = !scan.joins_digits(number.end, &["-", ".", ",", "/", ":"]);
        if is_complete && number.digits.len() >= 6 {
            readings.push(number.clone());
        }
        let is_separator = |at: &usize| scan.at(*at).is_one_of(&["-", ".", "(", ")", "|"]);
        at = number.end + (number.end..number.end + 2).take_while(is_separator).count();
        let gaps = (number.end..=at).map(|at| scan.at(at).gap);
        // After a hyphen, a number may go on in the next line.
        let is_wrapped = scan.at(at).gap == Gap::Line && scan.at(at - 1).text == "-";
        let gap = if is_wrapped { Gap::Space } else { gaps.max().unwrap_or_default() };
        let ends_sentence = scan.at(at - 1).text == "." && gap > Gap::None;
        if gap >= Gap::Line || ends_sentence {
            break;
        }
        number.gap = number.gap.max(gap);
    }
    // Two groups around a point are a decimal, unless they are as a local phone number is written.
    if scan.at(start + 1).text == "." {
        readings.retain(|number| number.groups.len() != 2 || number.groups == [3, 4]);
    }
    readings
}

/// Whether digits are the dollars of such an amount as 83.70, and no group of 01.23.45.67.
fn has_cents(scan: &Scan, at: usize) -> bool {
    scan.joins_digits(at + 1, &["."])
        && scan.at(at + 2).digits() == 2
        && !scan.joins_digits(at + 3, &["."])
        && !scan.continues_number(at)
}

/// Claims a phone number with its plus sign, opening bracket and extension.
fn claim_phone(scan: &mut Scan, mut start: usize, mut end: usize, confidence: Confidence) {
    let closes_bracket = scan.tokens(start..end).get(1).is_some_and(|token| token.text == ")");
    start -= usize::from(closes_bracket && scan.before(start, 1).text == "(");
    start -= usize::from(scan.before(start, 1).text == "+");
    let extension = scan.skip(end, &["x", "ext", "extension"]);
    let digits = scan.skip(extension, &["."]);
    if extension > end && scan.at(digits).is_digits() && scan.at(digits).is_near() {
        end = digits + 1;
    }
    scan.claim(start..end, Kind::Phone, confidence);
}

/// Where the mask of a number such as `XXX-XX-1234` or `****1234` starts, and what the number is.
fn masked(scan: &Scan, digits: usize) -> Option<(usize, Kind)> {
    if !(3..=6).contains(&scan.at(digits).digits()) || scan.joins_digits(digits + 1, &[".", ","]) {
        return None;
    }
    let is_mask = |at: &usize| scan.at(*at).text.bytes().all(|byte| matches!(byte, b'x' | b'*'));
    let mask = (0..digits).rev().take(24);
    let mask = mask
        .take_while(|at| scan.at(at + 1).is_near() && (is_mask(at) || scan.at(*at).text == "-"));
    let start = mask.filter(is_mask).last()?;
    let hidden: usize = (start..digits).filter(is_mask).map(|at| scan.at(at).text.len()).sum();
    let labels = scan.labels(start);
    let kind = match hidden {
        0..=2 => return None,
        _ if labels.has(Tag::SsnLabel) => Kind::Ssn,
        _ if labels.has(Tag::CardLabel) => Kind::Card,
        _ if labels.has(Tag::BankLabel) => Kind::BankAccount,
        _ if labels.has(Tag::PhoneLabel) => Kind::Phone,
        _ if scan.close_labels(start).has(Tag::IdLabel) => Kind::IdNumber,
        5 => Kind::Ssn,
        11 | 12 => Kind::Card,
        _ => Kind::BankAccount,
    };
    Some((start, kind))
}

fn iban_end(scan: &Scan, start: usize) -> Option<usize> {
    let (country, check) = (scan.at(start), scan.at(start + 1));
    if !country.is_word() || country.text.len() != 2 || check.digits() < 2 || !check.is_attached() {
        return None;
    }
    let mut code = country.text.clone();
    let parts =
        (start + 1..start + 34).take_while(|at| scan.at(*at).is_near() && !scan.at(*at).is_mark());
    for at in parts {
        code.push_str(&scan.at(at).text);
        let next = scan.at(at + 1);
        if is_iban(&code) && (next.is_mark() || !next.is_attached()) {
            return Some(at + 1);
        }
    }
    None
}

/// The end of the unclaimed code with a digit in it that starts at a token. A label that OCR glued
/// to its value is no part of the code.
fn code_at(scan: &Scan, start: usize) -> Option<usize> {
    let token = scan.at(start);
    let is_label = token.is(Tag::Form) && token.text.len() > 2 && scan.at(start + 1).text != "-";
    if token.is_mark() || is_label || !scan.is_free(start) || scan.continues_number(start) {
        return None;
    }
    let end = scan.code_end(start);
    (count_digits(scan, start, end) > 0).then_some(end)
}

fn count_digits(scan: &Scan, start: usize, end: usize) -> usize {
    scan.tokens(start..end).iter().map(Token::digits).sum()
}
