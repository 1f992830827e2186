//! Finds a household in the register from what it says over the phone.

use std::cmp::Reverse;

use attest::{calendar::Day, encoding::Hash, identity::name_words};

use super::{RecordWithdrawal, Register, Release, Subject};
use crate::extract::read_date;

/// The most words in a date, as in "Jun 23, 1987".
const DATE_WORDS: usize = 3;

impl Register {
    /// The releases whose case, record, name or birth date has every word of `query`, or a word
    /// that starts with it. The latest comes first.
    ///
    /// A release that was corrected to another record is found under that one alone. One that has
    /// no name here is found by the full name and birth date for which its request was made.
    pub fn search(&self, query: &str) -> Vec<(&Hash, &Release)> {
        let query = Query::read(query);
        let mut found: Vec<_> = self.iter().filter(|(_, release)| query.finds(release)).collect();
        found.sort_by_cached_key(|(_, release)| Reverse(release.standing().at));
        found
    }

    /// Likewise for the withdrawals of whole records.
    pub fn search_withdrawals(&self, query: &str) -> Vec<&RecordWithdrawal> {
        let query = Query::read(query);
        let latest_first = self.withdrawals.iter().rev();
        latest_first.filter(|withdrawal| query.matches(None, Some(&withdrawal.subject))).collect()
    }
}

impl Release {
    /// The adults whom `query` names, or all of them if it found the release in another way.
    pub fn subjects_found_by(&self, query: &str) -> Vec<&Subject> {
        let (query, case_id) = (Query::read(query), Some(self.request().case_id.as_str()));
        let named: Vec<_> = self.subjects().filter(|it| query.matches(case_id, Some(it))).collect();
        if named.is_empty() { self.subjects().collect() } else { named }
    }
}

struct Query {
    words: Vec<String>,
    as_id: String,
    /// The name and the birth date, if the query starts or ends with a date.
    person: Option<(String, Day)>,
}

impl Query {
    fn read(text: &str) -> Self {
        Self { words: name_words(text), as_id: squeeze(text), person: split_off_date(text) }
    }

    fn finds(&self, release: &Release) -> bool {
        let request = release.request();
        let fits = |(name, born): &(String, Day)| request.fits(name, *born);
        let case_id = Some(request.case_id.as_str());
        self.matches(case_id, None)
            || release.subjects().any(|subject| self.matches(case_id, Some(subject)))
            || (!release.is_identified() && self.person.as_ref().is_some_and(fits))
    }

    fn matches(&self, case_id: Option<&str>, subject: Option<&Subject>) -> bool {
        if self.words.is_empty() {
            return true;
        }
        let mut terms: Vec<String> = case_id.into_iter().map(str::to_owned).collect();
        if let Some(Subject { record_id, name, birth_date }) = subject {
            terms.extend([record_id.clone(), name.clone()]);
            terms.extend(birth_date.map(|day| day.to_string()));
        }
        let words = name_words(&terms.join(" "));
        let has_all = |starts: &[String]| {
            starts.iter().all(|start| words.iter().any(|word| word.starts_with(start.as_str())))
        };
        let is_person = |(name, born): &(String, Day)| {
            subject.is_some_and(|subject| subject.birth_date == Some(*born))
                && has_all(&name_words(name))
        };
        has_all(&self.words)
            || (!self.as_id.is_empty() && terms.iter().any(|term| squeeze(term) == self.as_id))
            || self.person.as_ref().is_some_and(is_person)
    }
}

fn split_off_date(text: &str) -> Option<(String, Day)> {
    let words: Vec<_> = text.split_whitespace().collect();
    (1..=DATE_WORDS.min(words.len())).rev().find_map(|length| {
        let (leading, after) = words.split_at(length);
        let (before, trailing) = words.split_at(words.len() - length);
        [(before, trailing), (after, leading)].into_iter().find_map(|(name, date)| {
            let born = read_date(date.join(" ").trim_matches(',')).ok()?;
            Some((name.join(" "), born))
        })
    })
}

/// An ID as it is heard over the phone: no dashes, case or leading zeros.
fn squeeze(text: &str) -> String {
    let symbols = text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    symbols.skip_while(|&c| c == '0').collect()
}
