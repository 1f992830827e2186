//! Who must sign a form, and a form with their signatures.

use std::collections::BTreeMap;

use attest::{
    calendar::Timestamp,
    encoding::to_json,
    sealed,
    submission::{Adult, Identity, Mark, Role, Signature, SignedForm, Submission},
};
use wording::{Message, Wording};

use super::Form;

/// In bytes of JSON. Ten signatures of this size fit in a sealed request, with their form.
const LARGEST_MARK: usize = sealed::LARGEST / 12;

/// One adult of the household.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Signer {
    /// The person who applies.
    Applicant,
    /// The other adult whom the case names.
    OtherAdult,
    /// One whom the household declared and the case does not name, by number.
    Unnamed(u32),
}

/// What a household has put on the screen, once for all the forms that it signs.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Signing {
    /// What each adult drew or typed.
    pub marks: BTreeMap<Signer, Mark>,
    /// The names of [`Signer::Unnamed`] adults.
    pub names: BTreeMap<Signer, String>,
    /// It may be empty.
    pub interpreter: String,
}

/// Why one adult's signature does not count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SigningMistake {
    /// There is none, or only a stray dot, or nobody's name is under it.
    Missing,
    /// It would not fit in a sealed request.
    TooLong,
}

impl SigningMistake {
    /// What the household is told.
    pub fn message(self) -> Message {
        match self {
            Self::Missing => Message::SignMissing,
            Self::TooLong => Message::SignTooLong,
        }
    }
}

impl Signing {
    /// The mark of `signer`, if it counts as a signature.
    pub fn mark(&self, signer: Signer) -> Result<&Mark, SigningMistake> {
        let is_written = |mark: &&Mark| match mark {
            Mark::Drawn(strokes) => strokes.iter().any(|stroke| stroke.len() > 1),
            other => !other.is_blank(),
        };
        let is_named = !matches!(signer, Signer::Unnamed(_)) || !self.given_name(signer).is_empty();
        match self.marks.get(&signer).filter(|mark| is_named && is_written(mark)) {
            None => Err(SigningMistake::Missing),
            Some(mark) if to_json(mark).len() > LARGEST_MARK => Err(SigningMistake::TooLong),
            Some(mark) => Ok(mark),
        }
    }

    /// Someone who signs by typing has given their name by that.
    fn given_name(&self, signer: Signer) -> &str {
        match self.marks.get(&signer) {
            Some(Mark::Typed(name)) => name.trim(),
            _ => self.names.get(&signer).map_or("", |name| name.trim()),
        }
    }
}

impl Form<'_> {
    /// Each adult who must sign, with the words under their line. The first is the one in whose
    /// name the record is.
    pub fn signers(&self) -> Vec<(Signer, Message)> {
        let mut signers = Vec::new();
        if self.is_in_other_name() {
            signers.push((Signer::OtherAdult, Message::HolderSignature));
            signers.push((Signer::Applicant, Message::ApplicantSignature));
        } else {
            signers.push((Signer::Applicant, Message::Signature));
            signers.extend(self.other_adult.map(|_| (Signer::OtherAdult, Message::OtherSignature)));
        }
        let named = 1 + u32::from(self.other_adult.is_some());
        let unnamed = named..self.adults().unwrap_or(0);
        signers.extend(unnamed.map(|number| (Signer::Unnamed(number), Message::OtherSignature)));
        signers
    }

    /// The name that the case has for `signer`.
    pub fn name_of(&self, signer: Signer) -> Option<&str> {
        let applicant = &self.folder.applicant;
        match signer {
            Signer::Applicant => Some(&applicant.name),
            Signer::OtherAdult => applicant.other_adult.as_ref().map(|other| other.name.as_str()),
            Signer::Unnamed(_) => None,
        }
    }

    /// The form as `words` showed it, with its signatures. It fails for the first that is lacking.
    pub fn sign(
        &self,
        signing: &Signing,
        [words, english]: [Wording; 2],
        caseworker: &str,
        now: Timestamp,
    ) -> Result<Submission, SigningMistake> {
        let mut signatures = Vec::new();
        for (signer, _) in self.signers() {
            let role = if signatures.is_empty() { Role::Applicant } else { Role::OtherAdult };
            let name = self.name_of(signer).unwrap_or_else(|| signing.given_name(signer));
            signatures.push(Signature::new(role, name, signing.mark(signer)?.clone()));
        }
        let text = |words: Wording| {
            let mut text = self.text(words);
            if !signing.interpreter.trim().is_empty() {
                let label = words.get(Message::InterpreterSignature);
                text.small_print.push(words.labelled(label, &signing.interpreter));
            }
            text.plain(words)
        };
        let tag = words.catalog.tag();
        let mut form = SignedForm::new(text(words), tag.as_str(), signatures, now, caseworker);
        form.english = (!tag.is_english()).then(|| text(english));
        Ok(Submission::new(self.request().clone(), self.identity(), form))
    }

    /// The people whose records the form asks for.
    fn identity(&self) -> Identity {
        let applicant = &self.folder.applicant;
        let mut identity = Identity::new(&applicant.name, applicant.birth_date);
        match self.other_adult {
            Some(holder) if self.is_in_other_name() => {
                identity = Identity::new(&holder.name, holder.birth_date);
            }
            other => {
                identity.other_surnames.clone_from(&applicant.other_surnames);
                identity.other_adult = other.map(|it| Adult::new(&it.name, it.birth_date));
            }
        }
        identity.address.clone_from(&applicant.address);
        identity
    }
}
