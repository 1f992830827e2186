//! What a proposal cites, and whether that still stands.

use attest::{
    encoding::Hash, envelope::Verified, question::Question, text::Language::En, watch::Version,
};
use casework::{documents::Locker, place::Place};
use screening::findings::{Findings, ReleaseState};
use serde::{Deserialize, Serialize};

/// A pointer to evidence. It holds no word of a document and no yes or no, so that deleting the
/// document or withdrawing the release takes those out of the review too.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Citation {
    /// A page of one of the case's documents.
    Page(Place),
    /// An agency's answer. [`Evidence::answers`] makes these.
    #[non_exhaustive]
    Answer {
        /// The agency that gave it.
        agency: String,
        /// What was asked.
        question: Question,
        /// The locator of the request.
        request: Hash,
        /// The release that it was given under.
        release: Version,
    },
}

/// Whether cited evidence can still be relied on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// It can.
    InForce,
    /// The agency has not confirmed just now that its release stands.
    Unconfirmed,
    /// The document has been deleted.
    Deleted,
    /// The household has withdrawn the release.
    Withdrawn,
    /// The release has expired, or another has taken its place.
    Ended,
}

/// A case's documents and answers as they stand.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Evidence<'a> {
    findings: &'a Findings,
    locker: &'a Locker,
}

impl Standing {
    /// Why the evidence cannot be relied on, as a sentence.
    pub fn problem(self) -> Option<&'static str> {
        match self {
            Self::InForce => None,
            Self::Unconfirmed => Some("The agency has not confirmed its release just now."),
            Self::Deleted => Some("The document has been deleted."),
            Self::Withdrawn => Some("The release has been withdrawn."),
            Self::Ended => Some("The release is no longer in force."),
        }
    }

    /// Whether it is gone, as opposed to standing or out of reach for now.
    pub fn is_gone(self) -> bool {
        !matches!(self, Self::InForce | Self::Unconfirmed)
    }
}

impl<'a> Evidence<'a> {
    /// Of one case.
    pub fn new(findings: &'a Findings, locker: &'a Locker) -> Self {
        Self { findings, locker }
    }

    /// A citation for each answer that is in force.
    pub fn answers(&self) -> Vec<Citation> {
        let cite = |answer: &Verified| {
            let agency = &answer.attestation().claims.agency;
            Some(Citation::Answer {
                agency: agency.clone(),
                question: answer.attestation().question.clone(),
                request: self.request_to(agency)?,
                release: self.findings.granted(agency)?,
            })
        };
        self.findings.answers().filter_map(cite).collect()
    }

    /// Whether what `citation` points to still stands.
    pub fn standing(&self, citation: &Citation) -> Standing {
        let (agency, request, release) = match citation {
            Citation::Page(place) if self.locker.document(place.document).is_some() => {
                return Standing::InForce;
            }
            Citation::Page(_) => return Standing::Deleted,
            Citation::Answer { agency, request, release, .. } => (agency, *request, *release),
        };
        if self.request_to(agency) != Some(request) {
            return Standing::Ended;
        }
        match self.findings.release(agency) {
            ReleaseState::Granted if self.findings.granted(agency) == Some(release) => {
                Standing::InForce
            }
            ReleaseState::Withdrawn | ReleaseState::WithdrawnHere => Standing::Withdrawn,
            ReleaseState::Checking | ReleaseState::Unreachable | ReleaseState::Invalid => {
                Standing::Unconfirmed
            }
            _ => Standing::Ended,
        }
    }

    /// "Document 2 (pay stub), page 1", or the agency and its question. The yes or no follows only
    /// while the release is in force.
    pub fn describe(&self, citation: &Citation) -> String {
        let (agency, question) = match citation {
            Citation::Page(place) => return self.locker.cite(*place),
            Citation::Answer { agency, question, .. } => (agency, question),
        };
        let mut answers = self.findings.answers().map(Verified::attestation);
        let answer = answers.find(|it| it.claims.agency == *agency && it.question == *question);
        let answer = match answer.filter(|_| self.standing(citation) == Standing::InForce) {
            Some(answer) if answer.attested => " Yes",
            Some(_) => " No",
            None => "",
        };
        let book = self.findings.rules().book();
        format!("{}: {}{answer}", book.agency_title(agency, En), book.wording(agency, question, En))
    }

    fn request_to(&self, agency: &str) -> Option<Hash> {
        Some(self.findings.case().requests.get(agency)?.ticket.request.locator())
    }
}
