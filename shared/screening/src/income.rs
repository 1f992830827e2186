//! What a household is paid today.
#![warn(missing_docs)]

use serde::{Deserialize, Serialize};

/// One person's income from one source, before tax, as it is paid.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pay {
    /// Who gets it, in the caseworker's words.
    pub earner: String,
    /// The amount of one payment.
    pub cents: u64,
    /// How often that is paid.
    pub frequency: Frequency,
}

/// How often someone is paid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Frequency {
    /// 52 times a year.
    Weekly,
    /// 26 times a year.
    EveryTwoWeeks,
    /// 24 times a year.
    TwiceAMonth,
    /// 12 times a year.
    Monthly,
    /// Once a year.
    Yearly,
}

/// A household's whole income. It has no `Serialize`, and its `Debug` hides the amount, so that
/// it cannot slip into a reply or a receipt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CurrentIncome {
    yearly_cents: u64,
}

impl Pay {
    /// `cents` is the amount of one payment.
    pub fn new(earner: &str, cents: u64, frequency: Frequency) -> Self {
        Self { earner: earner.to_owned(), cents, frequency }
    }
}

impl Frequency {
    /// The most frequent first.
    pub const ALL: &[Self] =
        &[Self::Weekly, Self::EveryTwoWeeks, Self::TwiceAMonth, Self::Monthly, Self::Yearly];

    /// How many payments a year has.
    pub fn times_a_year(self) -> u64 {
        match self {
            Self::Weekly => 52,
            Self::EveryTwoWeeks => 26,
            Self::TwiceAMonth => 24,
            Self::Monthly => 12,
            Self::Yearly => 1,
        }
    }

    /// In English, to follow an amount: "every two weeks".
    pub fn label(self) -> &'static str {
        match self {
            Self::Weekly => "a week",
            Self::EveryTwoWeeks => "every two weeks",
            Self::TwiceAMonth => "twice a month",
            Self::Monthly => "a month",
            Self::Yearly => "a year",
        }
    }
}

impl CurrentIncome {
    /// The sum of `pays`, or `None` if there are none. No income at all is a pay of zero.
    pub fn of<'a>(pays: impl IntoIterator<Item = &'a Pay>) -> Option<Self> {
        let yearly = |pay: &Pay| pay.cents.saturating_mul(pay.frequency.times_a_year());
        let yearly_cents = pays.into_iter().map(yearly).reduce(u64::saturating_add)?;
        Some(Self { yearly_cents })
    }

    /// What it comes to in a year.
    pub fn yearly_cents(self) -> u64 {
        self.yearly_cents
    }
}

impl std::fmt::Debug for CurrentIncome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("CurrentIncome(..)")
    }
}
