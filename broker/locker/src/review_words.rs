//! The only way from what was written in a review to text that an assistant is given.

use attest::encoding::Hash;
use casework::{applicant::Applicant, history::History, income};
use pagetext::Page;
use redaction::detect::{Detector, Kind};
use review::{Maker, Review, Stand, Weight};
use sync::MemberId;

use crate::screened::detector_for;

/// Which of a review's texts it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// What the review was opened to decide.
    Question,
    /// A proposal's title.
    Title,
    /// A proposal's text.
    Body,
    /// What an amendment changes.
    Summary,
    /// The reason for a second.
    Second,
    /// The reason for an objection.
    Objection,
}

/// One text with its personal data blocked out. Only [`screen`] makes one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScreenedWords {
    /// The id of the proposal that it belongs to. A question belongs to none.
    pub proposal: Option<Hash>,
    /// Which text it is.
    pub part: Part,
    /// Whether an assistant wrote it.
    pub is_assistants: bool,
    /// With markers such as `[blocked:person]`.
    pub text: String,
}

/// Every text of `review`, in order, for the assistant at `computer`.
pub fn screen(
    review: &Review,
    computer: MemberId,
    applicant: &Applicant,
    history: &History,
) -> Vec<ScreenedWords> {
    let earners = income::pays(history).into_iter().map(|pay| pay.earner);
    let members = review.roster().members().iter().map(|member| member.name.clone());
    let names = earners.chain(members).filter(|name| !name.is_empty());
    let knowing =
        names.fold(detector_for(applicant), |it, name| it.with_known(Kind::Person, &name));

    let mut screened = Vec::new();
    let mut add = |proposal, part, by: &Maker, text: &str| {
        let text = if by.is_assistant_at(computer) {
            // If the case's own names were blocked here, it could write guesses and see which went.
            block_out(&Detector::new(), text, Kind::is_personal)
        } else {
            // An amount may be today's income, which no assistant is told.
            block_out(&knowing, text, |kind| kind != Kind::Date)
        };
        if !text.is_empty() {
            screened.push(ScreenedWords { proposal, part, is_assistants: by.is_assistant(), text });
        }
    };
    for opening in &review.openings {
        add(None, Part::Question, &opening.by, &opening.question);
    }
    for proposal in &review.proposals {
        let (id, by) = (Some(proposal.id), &proposal.by);
        match &proposal.amendment {
            // Its title is the original's, and was not written by its own maker.
            Some(amendment) => add(id, Part::Summary, by, &amendment.summary),
            None => add(id, Part::Title, by, &proposal.conclusion.title),
        }
        add(id, Part::Body, by, &proposal.conclusion.body);
        for vote in proposal.votes.iter().filter(|vote| vote.weight != Weight::Retracted) {
            let part = if vote.stand == Stand::Second { Part::Second } else { Part::Objection };
            add(id, part, &vote.by, &vote.rationale);
        }
    }
    screened
}

fn block_out(detector: &Detector, text: &str, is_blocked: fn(Kind) -> bool) -> String {
    let mut blocked = text.to_owned();
    let findings = detector.find(&Page::typed(text));
    for finding in findings.into_iter().rev().filter(|finding| is_blocked(finding.kind)) {
        blocked.replace_range(finding.bytes, &format!("[blocked:{}]", finding.kind.name()));
    }
    blocked
}
