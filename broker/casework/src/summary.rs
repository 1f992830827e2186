//! A case as the list shows and searches it. It is derived from the folder.

use attest::{
    calendar::{Day, Timestamp},
    identity::name_words,
    request::CaseId,
};
use screening::findings::ReleaseState;
use serde::{Deserialize, Serialize};

use crate::{applicant::read_date, folder::Folder};

/// How many days before a release ends its renewal is offered.
pub const RENEWAL_DAYS: i32 = 14;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: CaseId,
    pub name: String,
    pub birth_date: Day,
    pub opened: Timestamp,
    /// Each agency that has a request, its last known state, and when the request ends.
    releases: Vec<(String, ReleaseState, Timestamp)>,
    /// Every word that the case can be found by, without case or accents.
    words: String,
    #[serde(default)]
    in_review: bool,
    #[serde(default)]
    closed: Option<Timestamp>,
}

/// What a case is waiting for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Waiting<'a> {
    /// These agencies have not answered.
    Agencies(Vec<&'a str>),
    /// A release that is granted or awaited ends soon.
    Renewal(Timestamp),
    /// No request has been made, or every one has ended.
    Forms,
    /// An assistant has handed the case to the caseworker.
    Review,
    Closed(Timestamp),
    Nothing,
}

impl Folder {
    pub fn summary(&self) -> Summary {
        let applicant = &self.applicant;
        let other = applicant.other_adult.as_ref().map_or("", |other| &other.name);
        let searchable = [
            &applicant.name,
            &applicant.other_surnames,
            &applicant.address,
            other,
            self.case.id.as_str(),
        ];
        let releases = self.case.requests.iter().map(|(agency, requested)| {
            (agency.clone(), self.last_seen(agency), requested.ticket.request.expires)
        });
        Summary {
            id: self.case.id.clone(),
            name: applicant.name.clone(),
            birth_date: applicant.birth_date,
            opened: self.opened,
            releases: releases.collect(),
            in_review: self.case.in_review,
            closed: self.case.closed,
            words: name_words(&searchable.join(" ")).join(" "),
        }
    }
}

impl Summary {
    /// Each agency's state as far as is known at `now`.
    pub fn releases(&self, now: Timestamp) -> impl Iterator<Item = (&str, ReleaseState)> {
        self.releases.iter().map(move |(agency, state, expires)| match state {
            ReleaseState::Withdrawn | ReleaseState::WithdrawnHere => (agency.as_str(), *state),
            _ if now >= *expires => (agency.as_str(), ReleaseState::Expired),
            _ => (agency.as_str(), *state),
        })
    }

    pub fn waiting(&self, now: Timestamp) -> Waiting<'_> {
        use ReleaseState::{Awaiting, Expired, Granted, Withdrawn, WithdrawnHere};
        let states: Vec<_> = self.releases(now).collect();
        let open = states
            .iter()
            .zip(&self.releases)
            .filter(|((_, state), _)| matches!(state, Awaiting | Granted));
        let ending =
            open.map(|(_, (.., expires))| *expires).min().filter(|end| is_ending(*end, now));
        let awaited: Vec<_> = states
            .iter()
            .filter(|(_, state)| *state == Awaiting)
            .map(|(agency, _)| *agency)
            .collect();
        if let Some(closed) = self.closed {
            Waiting::Closed(closed)
        } else if self.in_review {
            Waiting::Review
        } else if let Some(end) = ending {
            Waiting::Renewal(end)
        } else if !awaited.is_empty() {
            Waiting::Agencies(awaited)
        } else if states
            .iter()
            .all(|(_, state)| matches!(state, Expired | Withdrawn | WithdrawnHere))
        {
            Waiting::Forms
        } else {
            Waiting::Nothing
        }
    }
}

/// Whether it is time to renew a request that ends at `expires`.
pub fn is_ending(expires: Timestamp, now: Timestamp) -> bool {
    now.plus_days(RENEWAL_DAYS) >= expires
}

/// What was typed into the search box: a birth date, or the starts of words in any order.
#[derive(Debug, Clone, PartialEq)]
pub struct Search {
    birth_date: Option<Day>,
    words: Vec<String>,
}

impl Search {
    pub fn new(typed: &str) -> Self {
        let (dates, words): (Vec<_>, Vec<_>) =
            typed.split_whitespace().partition(|word| read_date(word).is_ok());
        Self {
            birth_date: dates.first().and_then(|date| read_date(date).ok()),
            words: name_words(&words.join(" ")),
        }
    }

    pub fn finds(&self, summary: &Summary) -> bool {
        let starts_a_word =
            |start: &String| summary.words.split(' ').any(|word| word.starts_with(start));
        self.birth_date.is_none_or(|date| date == summary.birth_date)
            && self.words.iter().all(starts_a_word)
    }
}
