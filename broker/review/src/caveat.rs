//! What has come to stand against a ratification. None of it undoes one: people do that, by
//! ratifying an amendment.

use attest::text::counted;

use crate::{
    evidence::Evidence,
    proposal::Proposal,
    vote::{Stand, Vote, Weight},
};

/// One thing that a reader of a conclusion should know.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Caveat<'a> {
    /// What has happened, in a sentence or two.
    pub text: String,
    /// The objection, if that is what it is.
    pub objection: Option<&'a Vote>,
}

impl Proposal {
    /// What stands against its first ratification, if it has one.
    pub fn caveats(&self, evidence: &Evidence) -> Vec<Caveat<'_>> {
        let Some(ratification) = self.ratifications.first() else { return Vec::new() };
        let plain = |text| Caveat { text, objection: None };
        let mut caveats = Vec::new();
        for vote in &self.votes {
            let was_counted = ratification.counted.contains(&vote.id);
            match (vote.stand, vote.weight) {
                (Stand::Second, Weight::Retracted) if was_counted => {
                    caveats.push(plain(format!("The second by {} has been taken back.", vote.by)));
                }
                (Stand::Second, _) | (_, Weight::Retracted) => {}
                _ if was_counted || ratification.uncounted.contains(&vote.id) => {}
                _ => caveats.push(Caveat {
                    text: format!("Objection after the count: {}.", vote.by),
                    objection: Some(vote),
                }),
            }
        }
        for citation in &self.conclusion.cites {
            let standing = evidence.standing(citation);
            if let Some(problem) = standing.problem().filter(|_| standing.is_gone()) {
                let cited = evidence.describe(citation);
                caveats.push(plain(format!("It cites “{cited}”. {problem}")));
            }
        }
        // The ratifier states the quorum of the day, and earlier rosters are not at hand.
        if ratification.tally.seconds < self.tally.quorum {
            caveats.push(plain(format!(
                "It was ratified with {}, and the office now asks for {}.",
                counted(ratification.tally.seconds, "second"),
                self.tally.quorum
            )));
        }
        caveats
    }
}
