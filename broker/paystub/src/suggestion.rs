//! What is offered to the caseworker.

use std::{fmt, ops::Range};

use screening::income::Frequency;

/// What a pay stub seems to say. A value that is missing or uncertain has a doubt.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// This period's pay before deductions, in cents.
    pub gross: Option<Found<u64>>,
    /// How often it is paid.
    pub frequency: Option<Found<Frequency>>,
    /// What the caseworker should check, with those about the gross pay first.
    pub doubts: Vec<Doubt>,
}

/// A value, and where it was read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found<T> {
    /// The value.
    pub value: T,
    /// Its label and itself in the page's text, to highlight.
    pub bytes: Vec<Range<usize>>,
}

/// A reason to check a suggestion. It displays as a sentence or two for the caseworker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// No amount was found that could be this period's gross pay.
    NoGross,
    /// Another amount could be the gross pay.
    TwoAmounts,
    /// The amount's label is only a word such as "Total" or "Wages".
    NotCalledGross,
    /// Nothing sets the amount apart from the year's total, or that total is less.
    MayBeYearToDate,
    /// The net pay is no less than the amount, or is a small part of it.
    OddBesideNet,
    /// The net pay and the deductions add up to something else.
    DoesNotAddUp,
    /// The digits may be misread, and no other figure confirms them.
    Unconfirmed,
    /// The period has overtime, a bonus or the like.
    UnusualPay,
    /// The page has more than one pay period.
    SeveralStubs,
    /// Neither a word nor the dates give the frequency.
    NoFrequency,
    /// Only the period's dates give the frequency.
    FrequencyFromDates,
    /// The word or the dates fit both every two weeks and twice a month.
    TwoWeeksOrTwiceAMonth,
    /// The word may be about something else, or there are several that differ.
    FrequencyUnclear,
    /// The stated frequency does not fit the period's dates.
    FrequencyDisagrees,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoGross => "This period's gross pay was not found. Type it from the stub.",
            Self::TwoAmounts => "More than one amount could be the gross pay. Check which it is.",
            Self::NotCalledGross => {
                "The stub does not call this amount gross pay. Check that it is all the pay \
                 before deductions."
            }
            Self::MayBeYearToDate => {
                "This amount may be the total for the year to date. Check that it is for one period."
            }
            Self::OddBesideNet => {
                "The net pay is not what this gross pay would usually leave. Check both amounts."
            }
            Self::DoesNotAddUp => {
                "The net pay and the deductions, as read, do not add up to this amount. Check it."
            }
            Self::Unconfirmed => {
                "The amount may be misread, and no other figure confirms it. Check each digit."
            }
            Self::UnusualPay => {
                "This period has overtime, a bonus or other extra pay. Ask whether that is usual."
            }
            Self::SeveralStubs => {
                "The page shows more than one pay period. Check that this is the one you want."
            }
            Self::NoFrequency => "How often this is paid was not found. Ask the household.",
            Self::FrequencyFromDates => {
                "How often this is paid was worked out from the period's dates."
            }
            Self::TwoWeeksOrTwiceAMonth => {
                "This could be paid every two weeks or twice a month. Ask the household which."
            }
            Self::FrequencyUnclear => {
                "The stub does not say clearly how often this is paid. Check the highlighted word."
            }
            Self::FrequencyDisagrees => {
                "The period's dates do not fit how often the stub says it is paid. Ask the household."
            }
        })
    }
}
