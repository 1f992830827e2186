//! The case's own values, which are found wherever and however they are written.

use std::ops::Range;

use pagetext::Page;

use super::{
    dates::{Date, date_at},
    finding::{
        Confidence::{High, Medium},
        Kind,
    },
    scan::Scan,
    tags::Tag,
    tokens::{Gap, Token},
    words::is_common_word,
};

/// The most marks between two parts of a value.
const MOST_MARKS: usize = 3;
/// Words of an address, each with the abbreviation that stands for it.
const ABBREVIATIONS: &[(&str, &str)] = &[
    ("street", "st"),
    ("avenue", "ave"),
    ("avenida", "ave"),
    ("road", "rd"),
    ("drive", "dr"),
    ("lane", "ln"),
    ("court", "ct"),
    ("circle", "cir"),
    ("place", "pl"),
    ("boulevard", "blvd"),
    ("parkway", "pkwy"),
    ("highway", "hwy"),
    ("terrace", "ter"),
    ("trail", "trl"),
    ("apartment", "apt"),
    ("unit", "apt"),
    ("suite", "ste"),
    ("north", "n"),
    ("south", "s"),
    ("east", "e"),
    ("west", "w"),
];

#[derive(Clone, Default)]
pub(super) struct Known {
    /// The folded words of everyone's names, the longest first.
    names: Vec<String>,
    /// Those of `names` that only link others, as in "Ana de la Cruz".
    particles: Vec<String>,
    /// The words and numbers of each address, folded and abbreviated.
    addresses: Vec<Vec<String>>,
    birth_dates: Vec<Date>,
    /// Values that are found only whole, as their folded letters and digits.
    exact: Vec<(Kind, String)>,
}

impl Known {
    pub(super) fn add(&mut self, kind: Kind, value: &str) {
        let scan = Scan::new(&Page::typed(value));
        let parts = || scan.tokens(0..scan.len()).iter().filter(|token| !token.is_mark());
        let whole: String = parts().map(|token| token.text.as_str()).collect();
        match kind {
            Kind::Person => {
                let names: Vec<&Token> =
                    parts().filter(|token| token.is_word() && token.text.len() > 1).collect();
                self.names.extend(names.iter().map(|token| token.text.clone()));
                if names.len() > 2 {
                    let links =
                        names[..names.len() - 1].iter().filter(|token| token.is(Tag::Particle));
                    self.particles.extend(links.map(|token| token.text.clone()));
                }
                self.names.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
                self.names.dedup();
            }
            Kind::Address => {
                self.addresses.push(parts().map(|token| abbreviated(token).to_owned()).collect());
            }
            _ => {
                if let (Kind::BirthDate, Some((date, _))) = (kind, date_at(&scan, 0)) {
                    self.birth_dates.push(date);
                    self.exact.extend(date.as_digits().map(|digits| (kind, digits)));
                }
                if kind == Kind::Phone && whole.len() > 10 && whole.is_ascii() {
                    self.exact.push((kind, whole[whole.len() - 10..].to_owned()));
                }
                if !whole.is_empty() {
                    self.exact.push((kind, whole));
                }
            }
        }
    }

    pub(super) fn birth_dates(&self) -> &[Date] {
        &self.birth_dates
    }

    pub(super) fn find_exact_values(&self, scan: &mut Scan) {
        for (kind, value) in &self.exact {
            for start in 0..scan.len() {
                let token = scan.at(start);
                // A long number may be padded with zeros, or glued to the next.
                let is_inside =
                    value.len() >= 6 && token.is_digits() && token.text.contains(value.as_str());
                let end = if is_inside { Some(start + 1) } else { spelled_end(scan, start, value) };
                if let Some(end) = end {
                    scan.claim(start..end, *kind, High);
                }
            }
        }
    }

    /// Two or more of the known names together.
    pub(super) fn find_full_names(&self, scan: &mut Scan) {
        for start in 0..scan.len() {
            let Some(first_end) = self.name_end(scan, start) else { continue };
            let mut between = (first_end..=first_end + MOST_MARKS).take_while(|at| {
                *at == first_end
                    || scan.at(at - 1).is_one_of(&[",", ".", "-"])
                    || scan.at(at - 1).is_letter()
            });
            let second = between.find_map(|at| Some(at..self.name_end(scan, at)?));
            let Some(second) = second else { continue };
            let is_particles = scan.at(start).is(Tag::Particle)
                && scan.at(second.start).is(Tag::Particle)
                && self.name_end(scan, second.end).is_none();
            if is_particles || scan.at(second.start).gap == Gap::Paragraph {
                continue;
            }
            scan.claim(start..first_end, Kind::Person, High);
            let joined = if scan.at(second.start).is_near() { first_end } else { second.start };
            scan.claim(joined..second.end, Kind::Person, High);
        }
    }

    /// One of the known names alone. "Will" is one, but "will" is not.
    pub(super) fn find_lone_names(&self, scan: &mut Scan) {
        for start in 0..scan.len() {
            let token = scan.at(start);
            let end = match self.name_end(scan, start) {
                Some(end) if end > start + 1 => end,
                Some(_) if token.is(Tag::Common) && self.particles.contains(&token.text) => {
                    continue;
                }
                Some(end) if token.is_capitalised() || !token.is(Tag::Common) => end,
                None if self.is_glued_name(token) => start + 1,
                _ => continue,
            };
            scan.claim(start..end, Kind::Person, High);
        }
    }

    /// Runs of an address's words and numbers, if they are enough to point to it.
    pub(super) fn find_addresses(&self, scan: &mut Scan) {
        for address in &self.addresses {
            let mut start = 0;
            while start < scan.len() {
                let run = address_run(scan, start, address);
                start = run.end.max(start + 1);
                let parts = || scan.tokens(run.clone()).iter().filter(|token| !token.is_mark());
                let generic = [Tag::StreetType, Tag::Unit, Tag::Direction, Tag::State, Tag::Place];
                let is_name = |token: &Token| {
                    token.is_word() && token.text.len() > 2 && !token.is_any(&generic)
                };
                let is_telling =
                    |token: &Token| token.digits() >= 5 || is_name(token) && !token.is(Tag::Common);
                let is_street = parts().any(is_name)
                    && parts().any(|token| token.is_digits() || token.is(Tag::StreetType))
                    || parts().filter(|token| is_name(token) && token.is_capitalised()).count() > 1;
                if is_street || parts().any(is_telling) {
                    let confidence = if parts().count() > 1 { High } else { Medium };
                    scan.claim(run, Kind::Address, confidence);
                }
            }
        }
    }

    fn name_end(&self, scan: &Scan, start: usize) -> Option<usize> {
        self.names.iter().find_map(|name| {
            let end = spelled_end(scan, start, name)?;
            // "An a" is not Ana, but "A N A" and "An-" at the end of a line are.
            let parts = scan.tokens(start..end);
            let is_phrase = parts.len() > 1
                && parts.iter().all(|part| part.is(Tag::Common))
                && !parts.iter().all(Token::is_letter);
            (!is_phrase).then_some(end)
        })
    }

    /// Whether a word is a known name glued to another, or to a common word.
    fn is_glued_name(&self, token: &Token) -> bool {
        let is_word = |rest: &str| {
            self.names.iter().any(|name| rest.contains(name.as_str()))
                || rest.len() > 3 && is_common_word(rest)
        };
        !token.is(Tag::Common)
            && self.names.iter().filter(|name| name.len() > 2).any(|name| {
                let rest = token
                    .text
                    .strip_prefix(name.as_str())
                    .or_else(|| token.text.strip_suffix(name.as_str()));
                rest.is_some_and(|rest| name.len() > 5 || is_word(rest))
            })
    }
}

/// The end of the tokens from `start` that spell a value, whatever gaps and marks divide them.
fn spelled_end(scan: &Scan, start: usize, value: &str) -> Option<usize> {
    let mut rest = value;
    let mut at = start;
    loop {
        if scan.at(at).is_mark() {
            return None;
        }
        rest = rest
            .strip_prefix(scan.at(at).text.as_str())
            .filter(|_| !scan.at(at).text.is_empty())?;
        at += 1;
        if rest.is_empty() {
            return Some(at);
        }
        at += (at..at + MOST_MARKS).take_while(|at| scan.at(*at).is_mark()).count();
    }
}

/// The tokens from `start` that are all in an address, apart from the marks between them.
fn address_run(scan: &Scan, start: usize, address: &[String]) -> Range<usize> {
    let part_end = |at: usize| {
        let is_part = address.iter().any(|part| part == abbreviated(scan.at(at)));
        let spelled = address.iter().filter_map(|part| spelled_end(scan, at, part)).max();
        spelled.or(is_part.then_some(at + 1))
    };
    let mut end = start;
    let mut next = start;
    while let Some(part_end) = part_end(next).filter(|_| next < scan.len()) {
        end = part_end;
        next = end
            + (end..end + MOST_MARKS)
                .take_while(|at| scan.at(*at).is_one_of(&[",", ".", "#", "-"]))
                .count();
    }
    start..end
}

fn abbreviated(token: &Token) -> &str {
    ABBREVIATIONS
        .iter()
        .find(|(word, _)| *word == token.text)
        .map_or(&token.text, |(_, short)| short)
}
