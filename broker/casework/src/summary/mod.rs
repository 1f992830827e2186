//! A case as the list shows and searches it. It is derived from the folder and the history.

mod caseload;
mod duplicates;
mod search;
mod view;

use attest::{
    calendar::{Day, Timestamp},
    identity::name_words,
    request::CaseId,
};
use screening::findings::ReleaseState;
use serde::{Deserialize, Serialize};

pub(crate) use duplicates::DuplicateFinder;
pub use duplicates::Duplicates;
pub use search::Search;
pub use view::{Circumstances, Order, OwnerFilter, StatusFilter, View};

pub use crate::folder::Screening;
use crate::{caseload::FollowUp, folder::Folder};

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
    /// The agencies whose forms have yet to go out.
    #[serde(default)]
    unsent: Vec<String>,
    #[serde(default)]
    screening: Option<Screening>,
    /// How many flags an assistant has left.
    #[serde(default)]
    flags: usize,
    /// How many fields two people have given different values.
    #[serde(default)]
    conflicts: usize,
    #[serde(default)]
    follow_up: FollowUp,
    /// Every word of the notes, without case or accents.
    #[serde(default)]
    note_words: String,
    #[serde(default)]
    last_note: Option<Timestamp>,
    /// The time of the history's latest entry.
    #[serde(default)]
    last_change: Option<Timestamp>,
}

/// Something for the caseworker to do on a case, beside what it is [`Waiting`] for.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task<'a> {
    /// Choose a value for this many fields that two people changed.
    Choose(usize),
    /// Read this many flags from an assistant.
    ReadFlags(usize),
    /// Have these agencies' forms signed, and send them.
    SendForms(Vec<&'a str>),
    Screen,
    /// Check a declared number that an agency's record differs from.
    CorrectDetails,
    /// These agencies' releases have expired, though others have not.
    Renew(Vec<&'a str>),
    /// These agencies serve a file that fails its checks.
    ReportFault(Vec<&'a str>),
    /// These agencies found no record, and might under another name.
    CheckName(Vec<&'a str>),
    /// No agency granted a release, so the household must bring its own documents.
    UseOwnDocuments,
}

/// What a case is waiting for. [`Summary::tasks`] has what the caseworker can do meanwhile.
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
            unsent: self.unsent(),
            screening: self.screening,
            flags: self.case.flags.len(),
            conflicts: 0,
            follow_up: FollowUp::default(),
            note_words: String::new(),
            last_note: None,
            last_change: None,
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

    /// What there is for the caseworker to do at `now`. A closed case has only its conflicts.
    pub fn tasks(&self, now: Timestamp) -> Vec<Task<'_>> {
        use ReleaseState::{Awaiting, Declined, Expired, Granted, Invalid, NoRecord};
        let mut tasks = Vec::new();
        if self.conflicts > 0 {
            tasks.push(Task::Choose(self.conflicts));
        }
        if self.closed.is_some() {
            return tasks;
        }
        let agencies = |wanted| -> Vec<&str> {
            let matching = self.releases(now).filter(|(_, state)| *state == wanted);
            matching.map(|(agency, _)| agency).collect()
        };
        let any = |state| !agencies(state).is_empty();
        if self.flags > 0 {
            tasks.push(Task::ReadFlags(self.flags));
        }
        let mut unsent = agencies(Awaiting);
        unsent.retain(|agency| self.unsent.iter().any(|it| it == agency));
        if !unsent.is_empty() {
            tasks.push(Task::SendForms(unsent));
        }
        match self.screening.filter(|_| any(Granted)) {
            Some(Screening::Due) => tasks.push(Task::Screen),
            Some(Screening::Mismatch) => tasks.push(Task::CorrectDetails),
            Some(Screening::Done) | None => {}
        }
        if any(Expired) && self.waiting(now) != Waiting::Forms {
            tasks.push(Task::Renew(agencies(Expired)));
        }
        if any(Invalid) {
            tasks.push(Task::ReportFault(agencies(Invalid)));
        }
        if any(NoRecord) {
            tasks.push(Task::CheckName(agencies(NoRecord)));
        }
        if any(Declined) && !any(Granted) && !any(Awaiting) {
            tasks.push(Task::UseOwnDocuments);
        }
        tasks
    }

    /// Every word that the case can be found by.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.words.split(' ')
    }
}

/// Whether it is time to renew a request that ends at `expires`.
pub fn is_ending(expires: Timestamp, now: Timestamp) -> bool {
    now.plus_days(RENEWAL_DAYS) >= expires
}
