//! Choosing the one thing to do next.

use attest::calendar::{Day, Timestamp};
use screening::findings::ReleaseState;

use super::{ReviewStage, Sending, Situation};

/// What the caseworker should do next. Agencies are named by their ids.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action<'a> {
    /// Choose a value for this many fields that two people changed.
    Choose(usize),
    /// Decide on what an assistant has made of the documents.
    DecideOnAnswers,
    /// Decide on this many scores that an assistant proposes.
    DecideOnScores(usize),
    /// Renew the releases, of which the first ends or ended then.
    Renew(Timestamp),
    /// Correct a declared number that an agency's record differs from.
    CorrectDetails,
    /// Ask the agencies.
    Screen,
    /// Have the household sign the forms for these agencies.
    Sign(Vec<&'a str>),
    /// Send the signed forms to these agencies.
    Send(Vec<&'a str>),
    /// Wait a moment, while the agencies' sites say where the releases stand.
    Check,
    /// Ratify a proposal that has its seconds.
    Ratify,
    /// Verify and export the packet that was started.
    FinishPacket,
    /// Confirm the pay on the document with this number.
    ConfirmPayStub(usize),
    /// Wait for these agencies' sites to come back.
    WaitOutOutage(Vec<&'a str>),
    /// Tell these agencies that their files fail the checks.
    ReportFault(Vec<&'a str>),
    /// Put the interview's questions to the household.
    Interview,
    /// Wait for these agencies to decide.
    Wait(Vec<&'a str>),
    /// Make requests, since the case has none.
    Request,
    /// Come back to the case on this day.
    FollowUp(Day),
    /// Give the household its handout.
    GiveHandout,
}

impl Action<'_> {
    /// Whether it comes from outside the usual course of a case, and so must be shown even while
    /// something else is guiding the caseworker.
    pub fn is_interruption(&self) -> bool {
        matches!(
            self,
            Self::Choose(_)
                | Self::DecideOnAnswers
                | Self::DecideOnScores(_)
                | Self::Renew(_)
                | Self::CorrectDetails
        )
    }
}

impl Situation {
    /// The one thing to do next. A case that is closed, or handed over to be closed, asks only for
    /// decisions that are pending. Documents, a review and a packet are never asked for, but one
    /// that was begun is followed up.
    pub fn next_action(&self) -> Option<Action<'_>> {
        let pending = self.pending_decision();
        if self.is_closing {
            return pending;
        }
        let action = pending
            .or_else(|| self.way_to_answers())
            .or_else(|| self.optional_work())
            .or_else(|| self.way_to_fill_gaps());
        action.or(self.follow_up.map(Action::FollowUp)).or(Some(Action::GiveHandout))
    }

    fn pending_decision(&self) -> Option<Action<'_>> {
        if self.conflicts > 0 {
            Some(Action::Choose(self.conflicts))
        } else if self.proposed_answers + self.challenges > 0 {
            Some(Action::DecideOnAnswers)
        } else if self.proposed_scores > 0 {
            Some(Action::DecideOnScores(self.proposed_scores))
        } else {
            None
        }
    }

    /// What stands between the case and the agencies' answers, and is the caseworker's to do.
    fn way_to_answers(&self) -> Option<Action<'_>> {
        let unsigned = self.agencies_with(Sending::Unsigned);
        let unsent = self.agencies_with(Sending::Unsent);
        if let Some(end) = self.ending {
            Some(Action::Renew(end))
        } else if self.has_mismatch {
            Some(Action::CorrectDetails)
        } else if self.has_more_to_ask {
            Some(Action::Screen)
        } else if self.unattested == 0 {
            None
        } else if !unsigned.is_empty() {
            Some(Action::Sign(unsigned))
        } else if !unsent.is_empty() {
            Some(Action::Send(unsent))
        } else {
            self.has_release(ReleaseState::Checking).then_some(Action::Check)
        }
    }

    fn optional_work(&self) -> Option<Action<'_>> {
        if self.review == ReviewStage::ReadyToRatify {
            Some(Action::Ratify)
        } else if self.has_packet_draft && self.exported_packets == 0 {
            Some(Action::FinishPacket)
        } else {
            self.useful_pay_stub.map(Action::ConfirmPayStub)
        }
    }

    /// An agency matters only while its answers could still settle a program.
    fn way_to_fill_gaps(&self) -> Option<Action<'_>> {
        use ReleaseState::{Awaiting, Invalid, NotRequested, Unreachable};
        let needed = |state| {
            Some(self.agencies_in(state)).filter(|found| !found.is_empty() && self.unattested > 0)
        };
        let has_no_request = needed(NotRequested).is_some_and(|it| it.len() == self.releases.len());
        let interview = self.has_question.then_some(Action::Interview);
        // An agency can take days to decide, so the interview comes first. An outage is usually short.
        (interview.clone().filter(|_| self.has_release(Awaiting)))
            .or_else(|| needed(Unreachable).map(Action::WaitOutOutage))
            .or_else(|| needed(Invalid).map(Action::ReportFault))
            .or(interview)
            .or_else(|| needed(Awaiting).map(Action::Wait))
            .or_else(|| has_no_request.then_some(Action::Request))
    }
}
