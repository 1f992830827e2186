//! What the detector reports.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A type of value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A person's name, or a part of it.
    Person,
    /// A postal address, or a part of it.
    Address,
    /// A date that is labelled as a birth date, or known to be one.
    BirthDate,
    /// A Social Security number or an ITIN.
    Ssn,
    /// A payment or benefit card's number.
    Card,
    /// A routing number, an account number or an IBAN.
    BankAccount,
    /// A phone or fax number.
    Phone,
    /// An email address.
    Email,
    /// Another identifier, such as a case, licence or employee number.
    IdNumber,
    /// An amount of money.
    Amount,
    /// Any other date.
    Date,
}

impl Kind {
    /// Every kind, the personal ones first.
    pub const ALL: [Self; 11] = [
        Self::Person,
        Self::Address,
        Self::BirthDate,
        Self::Ssn,
        Self::Card,
        Self::BankAccount,
        Self::Phone,
        Self::Email,
        Self::IdNumber,
        Self::Amount,
        Self::Date,
    ];

    /// Its name in JSON and on the command line, such as `birth_date`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Person => "person",
            Self::Address => "address",
            Self::BirthDate => "birth_date",
            Self::Ssn => "ssn",
            Self::Card => "card",
            Self::BankAccount => "bank_account",
            Self::Phone => "phone",
            Self::Email => "email",
            Self::IdNumber => "id_number",
            Self::Amount => "amount",
            Self::Date => "date",
        }
    }

    /// For a person to read, in the plural and with a capital.
    pub fn label(self) -> &'static str {
        match self {
            Self::Person => "Names",
            Self::Address => "Addresses",
            Self::BirthDate => "Birth dates",
            Self::Ssn => "Social Security numbers",
            Self::Card => "Card numbers",
            Self::BankAccount => "Account numbers",
            Self::Phone => "Phone numbers",
            Self::Email => "Email addresses",
            Self::IdNumber => "Other identifiers",
            Self::Amount => "Amounts",
            Self::Date => "Dates",
        }
    }

    /// Whether it can identify someone: all but amounts and ordinary dates.
    pub fn is_personal(self) -> bool {
        !matches!(self, Self::Amount | Self::Date)
    }
}

/// How strong the evidence for a finding is. A greater value is stronger.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Confidence {
    /// It has only the look of such a value.
    Low,
    /// A word list, the layout or a nearby label supports it.
    Medium,
    /// It is a known value, or has a check digit, a form or a label that leaves little doubt.
    High,
}

/// A value on a page.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub kind: Kind,
    /// Its bytes in the page's text. It may span lines, and may be only part of a word.
    pub bytes: Range<usize>,
    /// How strong the evidence is.
    pub confidence: Confidence,
}
