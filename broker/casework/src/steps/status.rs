//! The five steps of a case, and where each stands.

use screening::findings::ReleaseState;

use super::{ReviewStage, Sending, Situation};

/// One step of a case. Only the first two are needed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// The household signs, and the agencies grant.
    Releases,
    /// The agencies are asked.
    Results,
    /// Documents fill the gaps.
    Documents,
    /// Colleagues agree on a conclusion.
    Review,
    /// A redacted packet goes out.
    Packet,
}

/// Where a step stands, with the words that say so.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Status {
    /// Nothing has happened, and nothing is asked of the caseworker.
    Idle(String),
    /// The caseworker has something to do.
    ToDo(String),
    /// Someone else has something to do.
    Waiting(String),
    /// Something went wrong, or stays open.
    Trouble(String),
    /// It is finished.
    Done(String),
}

impl Step {
    /// In their usual order.
    pub const ALL: [Self; 5] =
        [Self::Releases, Self::Results, Self::Documents, Self::Review, Self::Packet];
}

impl Situation {
    /// Where `step` stands.
    pub fn status(&self, step: Step) -> Status {
        let optional = Status::Idle("Optional".into());
        match step {
            Step::Releases => self.releases_status(),
            Step::Results => self.results_status(),
            Step::Documents => match self.documents {
                0 => optional,
                _ if self.proposed_answers + self.challenges > 0 => {
                    Status::ToDo("To decide".into())
                }
                count => Status::Done(format!("{count} added")),
            },
            Step::Review => match self.review {
                ReviewStage::NotOpened => optional,
                ReviewStage::Open => Status::Waiting("Under way".into()),
                ReviewStage::ReadyToRatify => Status::ToDo("To ratify".into()),
                ReviewStage::Ratified => Status::Done("Concluded".into()),
            },
            Step::Packet if self.exported_packets > 0 => Status::Done("Exported".into()),
            Step::Packet if self.has_packet_draft => Status::ToDo("Started".into()),
            Step::Packet => optional,
        }
    }

    fn releases_status(&self) -> Status {
        use ReleaseState::{Awaiting, Checking, Granted, Invalid, NotRequested, Unreachable};
        let count = |state| self.agencies_in(state).len();
        let has_form = |sending| !self.agencies_with(sending).is_empty();
        let (granted, all) = (count(Granted), self.releases.len());
        if has_form(Sending::Unsigned) {
            Status::ToDo("To sign".into())
        } else if has_form(Sending::Unsent) {
            Status::ToDo("To send".into())
        } else if self.has_release(Unreachable) {
            Status::Trouble(format!("{} not reached", count(Unreachable)))
        } else if self.has_release(Invalid) {
            Status::Trouble(format!("{} faulty", count(Invalid)))
        } else if self.has_release(Checking) {
            Status::Waiting("Checking".into())
        } else if self.has_release(Awaiting) {
            Status::Waiting(format!("{} awaited", count(Awaiting)))
        } else if granted == all {
            Status::Done("All granted".into())
        } else if count(NotRequested) == all {
            Status::Idle("None made".into())
        } else {
            Status::Trouble(format!("{granted} of {all} granted"))
        }
    }

    fn results_status(&self) -> Status {
        if self.has_more_to_ask {
            Status::ToDo("To screen".into())
        } else if self.unattested == 0 {
            Status::Done("All decided".into())
        } else if self.has_release(ReleaseState::Checking) {
            Status::Waiting("Checking".into())
        } else if self.undecided == 0 {
            Status::Done("Provisional".into())
        } else if self.undecided == self.programs && !self.has_release(ReleaseState::Granted) {
            Status::Idle("None yet".into())
        } else {
            Status::Trouble(format!("{} undecided", self.undecided))
        }
    }
}
