//! Who decided what about each request. A desk cannot decrypt the files that it publishes, so this
//! is its only memory of them.

mod export;
mod publication;
mod release;

use std::collections::BTreeMap;

use attest::{encoding::Hash, identity::name_words, release::Grant, request::Request};

pub use publication::{Keys, Publication, PublishError};
pub use release::{Act, Entry, Release, Stage, Subject};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Register(BTreeMap<Hash, Release>);

impl FromIterator<Release> for Register {
    fn from_iter<I: IntoIterator<Item = Release>>(releases: I) -> Self {
        let mut register = Self::default();
        releases.into_iter().for_each(|release| register.insert(release));
        register
    }
}

impl Register {
    pub fn insert(&mut self, release: Release) {
        self.0.insert(release.request().locator(), release);
    }

    pub fn get(&self, locator: &Hash) -> Option<&Release> {
        self.0.get(locator)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Hash, &Release)> {
        self.0.iter()
    }

    pub fn releases(&self) -> impl Iterator<Item = &Release> {
        self.0.values()
    }

    /// How many decisions it holds.
    pub fn entries(&self) -> usize {
        self.releases().map(|release| release.history().len()).sum()
    }

    /// The releases whose case, record, name or birth date has every word of `query`, or a word
    /// that starts with it. The latest comes first.
    pub fn search(&self, query: &str) -> Vec<(&Hash, &Release)> {
        let wanted = name_words(query);
        let joined = squeeze(query);
        let matches = |release: &Release| {
            let subjects = release.history().iter().filter_map(|entry| entry.subject.as_ref());
            let mut terms = vec![release.request().case_id.to_string()];
            for Subject { record_id, name, birth_date } in subjects {
                terms.extend([record_id.clone(), name.clone()]);
                terms.extend(birth_date.map(|day| day.to_string()));
            }
            let words = name_words(&terms.join(" "));
            wanted.iter().all(|start| words.iter().any(|word| word.starts_with(start.as_str())))
                || terms.iter().any(|term| squeeze(term) == joined)
        };
        let mut found: Vec<_> =
            self.iter().filter(|(_, release)| wanted.is_empty() || matches(release)).collect();
        found.sort_by_cached_key(|(_, release)| std::cmp::Reverse(release.standing().at));
        found
    }

    /// What was granted on a record under other terms or rules than `request`'s. Withdrawn and
    /// expired grants count, since nobody can be made to forget an answer.
    pub fn other_grants<'a>(
        &'a self,
        record_id: &'a str,
        request: &'a Request,
    ) -> impl Iterator<Item = (&'a Request, &'a Grant)> {
        let differs =
            |other: &Request| (&other.terms, &other.pack) != (&request.terms, &request.pack);
        self.releases().filter(move |release| differs(release.request())).flat_map(|release| {
            let entries = release.history().iter().filter(|entry| entry.concerns(record_id));
            entries.filter_map(|entry| Some((release.request(), entry.grant()?)))
        })
    }
}

/// An ID as it is heard over the phone: no dashes, case or leading zeros.
fn squeeze(text: &str) -> String {
    let symbols = text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    symbols.skip_while(|&c| c == '0').collect()
}
