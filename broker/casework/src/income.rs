//! Today's income as a case keeps it, and as a caseworker types it.
//!
//! The whole list is one field. Two colleagues who each enter it are then asked to choose, where
//! a field for each earner would count the same pay twice.
#![warn(missing_docs)]

use attest::{decimal::Decimal, text::dollars};
use screening::income::{CurrentIncome, Pay};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::history::{Fields, History};

/// The field's name. A later format would take a new one.
pub(crate) const FIELD: &str = "current_income";
/// More than this in one payment is a slip of the hand.
const MOST_CENTS: u64 = 10_000_000 * 100;

/// Why a typed amount cannot be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AmountError {
    /// Nothing was typed.
    #[error("Enter the amount before tax, or 0 if there is no income.")]
    Empty,
    /// It is not a number of dollars and cents from zero up.
    #[error("Enter an amount in dollars, such as 1250 or 1,250.50.")]
    Unreadable,
    /// It is implausibly large.
    #[error("That is over $10,000,000. Check the amount.")]
    TooLarge,
}

/// What has been entered, which is nothing if it was removed or is in a form that is not known.
pub fn pays(history: &History) -> Vec<Pay> {
    let latest = history.values_of(FIELD).next_back();
    latest.and_then(|value| Vec::deserialize(value).ok()).unwrap_or_default()
}

/// Their sum, for [`Screener::set_current_income`](screening::screener::Screener::set_current_income).
pub fn total(history: &History) -> Option<CurrentIncome> {
    CurrentIncome::of(&pays(history))
}

/// The change that stores `pays`, for [`CaseWriter::set_fields`](crate::store::CaseWriter::set_fields).
/// An empty list removes the income.
pub fn fields(pays: &[Pay]) -> Fields {
    let value = if pays.is_empty() { Value::Null } else { json!(pays) };
    Fields::from([(FIELD.to_owned(), value)])
}

/// Reads "1250", "$1,250.50" and the like as cents.
pub fn parse_cents(typed: &str) -> Result<u64, AmountError> {
    let typed = typed.trim();
    if typed.is_empty() {
        return Err(AmountError::Empty);
    }
    let number = typed.strip_prefix('$').unwrap_or(typed).trim_start();
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // "12,50" and "1.250" mean other amounts in other countries, so neither is guessed at.
    if fraction.len() > 2
        || fraction.contains(',')
        || whole.split(',').skip(1).any(|it| it.len() != 3)
    {
        return Err(AmountError::Unreadable);
    }
    let dollars = number.replace(',', "").parse::<Decimal>().ok();
    let cents = dollars.and_then(|it| it.checked_mul(100.into())?.whole()?.try_into().ok());
    match cents {
        None => Err(AmountError::Unreadable),
        Some(cents) if cents > MOST_CENTS => Err(AmountError::TooLarge),
        Some(cents) => Ok(cents),
    }
}

/// "$1,250" or "$1,250.50".
pub fn money(cents: u64) -> String {
    let whole = dollars((cents / 100).try_into().unwrap_or(i64::MAX));
    match cents % 100 {
        0 => whole,
        rest => format!("{whole}.{rest:02}"),
    }
}

/// "Ana: $640 every two weeks".
pub fn describe(pay: &Pay) -> String {
    let amount = format!("{} {}", money(pay.cents), pay.frequency.label());
    if pay.earner.is_empty() { amount } else { format!("{}: {amount}", pay.earner) }
}
