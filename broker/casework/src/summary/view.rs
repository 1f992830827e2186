//! Which cases the list shows, and in what order.
#![warn(missing_docs)]

use attest::{calendar::Day, identity::name_words};
use sync::PersonId;

use super::{Duplicates, Summary};
use crate::caseload::{Office, Stage};

/// The list's filters and its order. The default is every case, newest first.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// Whose cases.
    pub owner: OwnerFilter,
    /// In what state.
    pub status: StatusFilter,
    /// Only cases with an application that is at this stage.
    pub stage: Option<Stage>,
    /// Only cases with an application for this program. `stage` is then that application's.
    pub program: Option<String>,
    /// Only cases whose notes have words that start with each of these.
    pub noted: String,
    /// What comes first.
    pub order: Order,
}

/// Whose cases a [`View`] has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OwnerFilter {
    /// Everyone's.
    #[default]
    Anyone,
    /// This person's, who may have left.
    Person(PersonId),
    /// Those without an owner.
    Nobody,
}

/// What a [`View`]'s cases have in common.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StatusFilter {
    /// Nothing.
    #[default]
    Any,
    /// They are not closed.
    Open,
    /// They are closed.
    Closed,
    /// Their follow-up is today or overdue.
    Due,
    /// It is within seven days, or overdue.
    DueSoon,
    /// They are open, with no follow-up date.
    Unscheduled,
    /// They are open, with no phone or email.
    NoContact,
    /// Another open case may be about the same person.
    Duplicate,
}

/// What comes first in a [`View`]. Cases that tie stay newest first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The latest to be started.
    #[default]
    Newest,
    /// The earliest to be started.
    Oldest,
    /// The earliest follow-up.
    Due,
    /// By the applicant's name as it was typed, without case or accents.
    Name,
    /// By the owner's name.
    Owner,
    /// The latest note.
    LatestNote,
    /// By the stage of the applications, with those that await a decision first.
    Application,
}

/// What a [`View`] goes by, beside the cases.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Circumstances<'a> {
    /// On the office's calendar.
    pub today: Day,
    /// Until it is known, no case has an owner.
    pub office: Option<&'a Office>,
    /// As last found.
    pub duplicates: &'a Duplicates,
}

impl<'a> Circumstances<'a> {
    /// `office` is `None` until the roster has been read.
    pub fn new(today: Day, office: Option<&'a Office>, duplicates: &'a Duplicates) -> Self {
        Self { today, office, duplicates }
    }

    fn owner(&self, case: &Summary) -> Option<PersonId> {
        self.office?.owner(&case.follow_up).person()
    }
}

impl StatusFilter {
    /// In the order in which they are offered.
    pub const ALL: &[Self] = &[
        Self::Any,
        Self::Open,
        Self::Closed,
        Self::Due,
        Self::DueSoon,
        Self::Unscheduled,
        Self::NoContact,
        Self::Duplicate,
    ];

    /// "Follow-up due"
    pub fn label(self) -> &'static str {
        match self {
            Self::Any => "Any",
            Self::Open => "Open",
            Self::Closed => "Closed",
            Self::Due => "Follow-up due",
            Self::DueSoon => "Follow-up within 7 days",
            Self::Unscheduled => "No follow-up date",
            Self::NoContact => "No phone or email",
            Self::Duplicate => "Possible duplicate",
        }
    }

    fn admits(self, case: &Summary, circumstances: Circumstances) -> bool {
        let is_open = case.closed.is_none();
        let is_due_in =
            |days| case.due().is_some_and(|due| circumstances.today.days_until(due) <= days);
        match self {
            Self::Any => true,
            Self::Open => is_open,
            Self::Closed => !is_open,
            Self::Due => is_due_in(0),
            Self::DueSoon => is_due_in(7),
            Self::Unscheduled => is_open && case.due().is_none(),
            Self::NoContact => {
                is_open && case.follow_up.phone.is_empty() && case.follow_up.email.is_empty()
            }
            Self::Duplicate => circumstances.duplicates.of(&case.id).is_some(),
        }
    }
}

impl Order {
    /// In the order in which they are offered.
    pub const ALL: &[Self] = &[
        Self::Newest,
        Self::Oldest,
        Self::Due,
        Self::Name,
        Self::Owner,
        Self::LatestNote,
        Self::Application,
    ];

    /// "Newest first"
    pub fn label(self) -> &'static str {
        match self {
            Self::Newest => "Newest first",
            Self::Oldest => "Oldest first",
            Self::Due => "Follow-up date",
            Self::Name => "Applicant's name",
            Self::Owner => "Owner",
            Self::LatestNote => "Latest note",
            Self::Application => "Application",
        }
    }
}

impl View {
    /// The view without what would tell an assistant about hidden names and notes.
    #[must_use]
    pub fn masked(self) -> Self {
        let order = if self.order == Order::Name { Order::Newest } else { self.order };
        Self { noted: String::new(), order, ..self }
    }

    /// Those of `cases` that it has, in its order. They must come newest first.
    pub fn apply<'a>(
        &self,
        cases: impl IntoIterator<Item = &'a Summary>,
        circumstances: Circumstances,
    ) -> Vec<&'a Summary> {
        let noted = name_words(&self.noted);
        let mut cases: Vec<_> = cases.into_iter().collect();
        cases.retain(|case| {
            let has_note = |start| case.note_words.split(' ').any(|word| word.starts_with(start));
            self.has_owner(case, circumstances)
                && self.status.admits(case, circumstances)
                && self.has_application(case)
                && noted.iter().all(has_note)
        });
        self.sort(&mut cases, circumstances);
        cases
    }

    fn has_owner(&self, case: &Summary, circumstances: Circumstances) -> bool {
        match self.owner {
            OwnerFilter::Anyone => true,
            OwnerFilter::Person(person) => circumstances.owner(case) == Some(person),
            OwnerFilter::Nobody => circumstances.owner(case).is_none(),
        }
    }

    fn has_application(&self, case: &Summary) -> bool {
        match self.stage {
            Some(wanted) => self.stages(case).any(|stage| stage == wanted),
            None => self.program.is_none() || self.stages(case).next().is_some(),
        }
    }

    /// The stage of each application for the view's programs.
    fn stages(&self, case: &Summary) -> impl Iterator<Item = Stage> {
        let applications = case.follow_up.applications.iter();
        applications
            .filter(|(program, _)| self.program.as_ref().is_none_or(|wanted| wanted == *program))
            .map(|(_, application)| application.stage)
    }

    fn sort(&self, cases: &mut [&Summary], circumstances: Circumstances) {
        match self.order {
            Order::Newest => {}
            Order::Oldest => cases.reverse(),
            _ => cases.sort_by_cached_key(|case| {
                let rank = self.rank(case, circumstances);
                (rank.is_none(), rank)
            }),
        }
    }

    /// Where a case comes, lowest first. One with nothing to go by comes last. A single type of key
    /// keeps the page to one copy of the sorting code.
    fn rank(&self, case: &Summary, circumstances: Circumstances) -> Option<(i64, Vec<String>)> {
        let by_name = |name: &str| (0, name.split_whitespace().flat_map(name_words).collect());
        let by_number = |number| (number, Vec::new());
        Some(match self.order {
            Order::Newest | Order::Oldest => return None,
            Order::Due => by_number(case.due()?.start().unix()),
            Order::Name => by_name(&case.name),
            Order::Owner => {
                let owner = circumstances.office?.owner(&case.follow_up);
                owner.person().map(|_| by_name(&owner.label()))?
            }
            Order::LatestNote => by_number(-case.last_note?.unix()),
            Order::Application => by_number(self.stages(case).min()? as i64),
        })
    }
}
