//! Finding cases in the list.

use attest::{calendar::Day, identity::name_words, text::Language};

use super::Summary;
use crate::{
    applicant::{Applicant, read_date},
    phrase::long_date,
};

/// The most words that a date takes: "27 de marzo de 1985".
const LONGEST_DATE: usize = 5;

/// What was typed into the search box: a birth date, or the starts of words in any order.
#[derive(Debug, Clone, PartialEq)]
pub struct Search {
    birth_date: Option<Day>,
    words: Vec<String>,
}

impl Search {
    pub fn new(typed: &str) -> Self {
        let mut words: Vec<_> = typed.split_whitespace().collect();
        let birth_date = take_date(&mut words);
        // The list prints "Born March 27, 1985", and that may be pasted whole.
        words.retain(|word| birth_date.is_none() || !word.eq_ignore_ascii_case("born"));
        Self { birth_date, words: name_words(&words.join(" ")) }
    }

    pub fn finds(&self, summary: &Summary) -> bool {
        let mut known: Vec<_> = summary.words().map(str::to_owned).collect();
        // Part of a date, such as "March 27", has a number. Without one, "Mar" is a name.
        if self.words.iter().any(|word| word.bytes().all(|byte| byte.is_ascii_digit())) {
            let printed = Language::ALL.map(|language| long_date(summary.birth_date, language));
            known.extend(name_words(&printed.join(" ")));
        }
        self.birth_date.is_none_or(|date| date == summary.birth_date) && self.starts(&known)
    }

    /// Like [`Self::finds`], by the case's number alone. While names are hidden, any other match
    /// would tell whose case it is.
    pub fn finds_by_number(&self, summary: &Summary) -> bool {
        self.birth_date.is_none() && self.starts(&name_words(summary.id.as_str()))
    }

    /// Whether each typed word is the start of a known one.
    fn starts(&self, known: &[String]) -> bool {
        self.words.iter().all(|start| known.iter().any(|word| word.starts_with(start)))
    }
}

/// Removes the first run of words that is a date.
fn take_date(words: &mut Vec<&str>) -> Option<Day> {
    for start in 0..words.len() {
        for end in start + 1..=words.len().min(start + LONGEST_DATE) {
            if let Ok(date) = read_date(words[start..end].join(" ").trim_end_matches(',')) {
                words.drain(start..end);
                return Some(date);
            }
        }
    }
    None
}

impl Summary {
    /// Whether this case may be about `applicant`: it has the same name, or the same birth date
    /// and part of the name.
    pub fn may_be_about(&self, applicant: &Applicant) -> bool {
        let known = name_words(&self.name);
        let typed = name_words(&format!("{} {}", applicant.name, applicant.other_surnames));
        let shares_a_word = typed.iter().any(|word| known.contains(word));
        known == name_words(&applicant.name)
            || (self.birth_date == applicant.birth_date && shares_a_word)
    }
}
