//! What a summary has of a case's history, beyond its folder.

use std::collections::BTreeSet;

use attest::{
    calendar::{Day, Timestamp},
    identity::name_words,
};

use super::Summary;
use crate::{
    caseload::{FollowUp, Note, Period},
    fields::CurrentFields,
    history::History,
};

impl Summary {
    pub(crate) fn with_history(mut self, history: &History) -> Self {
        self.conflicts = CurrentFields::of(history).disputed().len();
        self.last_change = history.acts().map(|act| act.at).max();
        self.follow_up = FollowUp::of(history);
        for word in contact_words(&self.follow_up) {
            self.words.push(' ');
            self.words.push_str(&word);
        }
        let notes = Note::all(history);
        self.last_note = notes.iter().map(|note| note.at).max();
        let words: BTreeSet<_> = notes.iter().flat_map(|note| name_words(&note.text)).collect();
        self.note_words = Vec::from_iter(words).join(" ");
        self
    }

    /// The case's owner, contact details, next date and applications.
    pub fn follow_up(&self) -> &FollowUp {
        &self.follow_up
    }

    /// When the case was closed, unless it is open.
    pub fn closed(&self) -> Option<Timestamp> {
        self.closed
    }

    /// The day of the next follow-up. A closed case has none.
    pub fn due(&self) -> Option<Day> {
        self.follow_up.due.filter(|_| self.closed.is_none())
    }

    /// `false` only if the case can add nothing to a report of `period`, and need not be read.
    pub(crate) fn may_count_in(&self, period: Period, day_of: fn(Timestamp) -> Day) -> bool {
        let applications = self.follow_up.applications.values();
        let mut dates = applications.flat_map(|it| [it.applied, it.decided]).flatten();
        // An earlier release's summary does not say when work on the case ended.
        let Some(last_change) = self.last_change else { return true };
        // No agency decides or answers once its request has expired or been replaced.
        let ends = self.releases.iter().map(|(.., expires)| *expires);
        let end = ends.chain(self.closed).fold(last_change.max(self.opened), Timestamp::max);
        (day_of(self.opened) <= period.to && period.from <= day_of(end))
            || dates.any(|day| period.contains(day))
    }
}

/// A phone number is found however it is grouped, and with or without its area code.
fn contact_words(FollowUp { phone, email, .. }: &FollowUp) -> Vec<String> {
    let mut words = name_words(&format!("{phone} {email}"));
    let digits: String = phone.chars().filter(char::is_ascii_digit).collect();
    if !digits.is_empty() {
        let last = |count| digits[digits.len().saturating_sub(count)..].to_owned();
        words.extend([digits.len(), 10, 7, 4].map(last));
    }
    words
}
