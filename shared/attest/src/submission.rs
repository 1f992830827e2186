//! What an office sends an agency in place of a paper form.

#![warn(missing_docs)]

use serde::{Deserialize, Serialize};

use crate::{
    calendar::{Day, Timestamp},
    encoding::Hash,
    request::Request,
};

/// A request, whom it is about, and their consent. It travels only as a
/// [`SealedRequest`](crate::sealed::SealedRequest).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Submission {
    /// What is asked.
    pub request: Request,
    /// Whose record is asked for.
    pub identity: Identity,
    /// What they signed.
    pub form: SignedForm,
    /// The locator of an earlier request, if the form was signed for that and this corrects it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub corrects: Option<Hash>,
}

impl Submission {
    /// A request with the form that was signed for it.
    pub fn new(request: Request, identity: Identity, form: SignedForm) -> Self {
        Self { request, identity, form, corrects: None }
    }

    /// Whether each adult whose record is asked for has signed.
    pub fn is_signed(&self) -> bool {
        let has_signed =
            |role| self.form.signatures.iter().any(|it| it.role == role && !it.mark.is_blank());
        has_signed(Role::Applicant)
            && (self.identity.other_adult.is_none() || has_signed(Role::OtherAdult))
    }
}

/// What a clerk needs to find a record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Identity {
    /// The applicant's full name.
    pub name: String,
    /// The applicant's date of birth.
    pub birth_date: Day,
    /// Maiden, married or second surnames. It may be empty.
    pub other_surnames: String,
    /// It may be empty.
    pub address: String,
    /// Someone else in the household in whose name a record may be.
    pub other_adult: Option<Adult>,
}

impl Identity {
    /// Someone of whom only the name and birth date are known.
    pub fn new(name: &str, birth_date: Day) -> Self {
        Self {
            name: name.to_owned(),
            birth_date,
            other_surnames: String::new(),
            address: String::new(),
            other_adult: None,
        }
    }
}

/// An adult of the household other than the applicant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Adult {
    /// Their full name.
    pub name: String,
    /// Their date of birth.
    pub birth_date: Day,
}

impl Adult {
    /// The adult with this name and birth date.
    pub fn new(name: &str, birth_date: Day) -> Self {
        Self { name: name.to_owned(), birth_date }
    }
}

/// A form as the household saw and signed it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SignedForm {
    /// The exact words that were shown, as plain text.
    pub text: String,
    /// The BCP 47 tag of their language.
    pub language: String,
    /// The same form in English, if it was shown in another language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub english: Option<String>,
    /// One for each adult who signed.
    pub signatures: Vec<Signature>,
    /// When they signed, by the caseworker's clock.
    pub signed: Timestamp,
    /// On whose screen they signed.
    pub caseworker: String,
}

impl SignedForm {
    /// A form with no English beside it.
    pub fn new(
        text: String,
        language: &str,
        signatures: Vec<Signature>,
        signed: Timestamp,
        caseworker: &str,
    ) -> Self {
        Self {
            text,
            language: language.to_owned(),
            english: None,
            signatures,
            signed,
            caseworker: caseworker.to_owned(),
        }
    }
}

/// One adult's signature.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Signature {
    /// As whom they signed.
    pub role: Role,
    /// The name under the line.
    pub name: String,
    /// What they put on it.
    pub mark: Mark,
}

impl Signature {
    /// The signature of the adult called `name`.
    pub fn new(role: Role, name: &str, mark: Mark) -> Self {
        Self { role, name: name.to_owned(), mark }
    }
}

/// Which adult of an [`Identity`] someone is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// The person whom the request's check names.
    Applicant,
    /// [`Identity::other_adult`].
    OtherAdult,
}

/// What someone put on the signature line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// Text that they typed.
    Typed(String),
    /// Strokes that they drew, each a list of points from the top left of the box.
    Drawn(Vec<Vec<(u16, u16)>>),
}

impl Mark {
    /// The width of the box that is drawn in.
    pub const WIDTH: u16 = 600;
    /// The height of the box that is drawn in.
    pub const HEIGHT: u16 = 200;

    /// Whether there is nothing on the line.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Typed(text) => text.trim().is_empty(),
            Self::Drawn(strokes) => strokes.iter().all(Vec::is_empty),
        }
    }
}
