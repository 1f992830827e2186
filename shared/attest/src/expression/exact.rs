//! Values inside an expression. A quotient stays a fraction until it is compared or rounded, so
//! that `20000 / 3 * 12` is exactly 80000.

use num_traits::CheckedDiv;

use super::Fault;
use crate::{
    decimal::{Decimal, Fraction},
    record::Value,
};

pub(super) const INEXACT: Fault =
    Fault::Misuse("the result is too large, or needs more than six decimal places");
const NOT_NUMBERS: Fault = Fault::Misuse("arithmetic needs two numbers");

#[derive(Clone, PartialEq)]
pub(super) enum Exact {
    Plain(Value),
    /// Never one that a decimal could hold.
    Fraction(Fraction),
}

impl Exact {
    pub(super) const BLANK: Self = Self::Plain(Value::Blank);

    pub(super) fn flag(yes: Option<bool>) -> Self {
        Self::Plain(yes.map_or(Value::Blank, Value::Flag))
    }

    pub(super) fn number(fraction: Fraction) -> Self {
        match Decimal::from_fraction(fraction) {
            Some(decimal) => Self::Plain(Value::Number(decimal)),
            None => Self::Fraction(fraction),
        }
    }

    pub(super) fn is_fraction(&self) -> bool {
        matches!(self, Self::Fraction(_))
    }

    /// Any number, as a fraction.
    pub(super) fn fraction(&self) -> Result<Fraction, Fault> {
        match self {
            Self::Plain(Value::Number(number)) => Ok(number.to_fraction()),
            Self::Fraction(fraction) => Ok(*fraction),
            Self::Plain(_) => Err(NOT_NUMBERS),
        }
    }

    pub(super) fn into_value(self) -> Result<Value, Fault> {
        match self {
            Self::Plain(value) => Ok(value),
            Self::Fraction(_) => Err(Fault::Misuse(
                "a quotient needs more than six decimal places; round it with floor or ceil",
            )),
        }
    }

    pub(super) fn truth(&self) -> Result<Option<bool>, Fault> {
        match self {
            Self::Plain(Value::Flag(yes)) => Ok(Some(*yes)),
            Self::Plain(Value::Blank) => Ok(None),
            _ => Err(Fault::Misuse("a yes or no is needed here")),
        }
    }

    /// Dividing by zero leaves the result open, as a blank does.
    pub(super) fn divided_by(&self, divisor: &Self) -> Result<Self, Fault> {
        if *self == Self::BLANK || *divisor == Self::BLANK {
            return Ok(Self::BLANK);
        }
        let (dividend, divisor) = (self.fraction()?, divisor.fraction()?);
        if *divisor.numer() == 0 {
            return Ok(Self::BLANK);
        }
        dividend.checked_div(&divisor).map(Self::number).ok_or(INEXACT)
    }
}

/// A built-in function of `arguments`, one of which is a fraction.
pub(super) fn built_in(name: &str, arguments: &[Exact]) -> Option<Exact> {
    let whole = |number| Exact::number(Fraction::from_integer(number));
    let floor = |fraction: &Fraction| fraction.numer().div_euclid(*fraction.denom());
    Some(match (name, arguments) {
        ("blank", [_]) => Exact::flag(Some(false)),
        ("if", [test, then, otherwise]) => match test.truth().ok()? {
            Some(true) => then.clone(),
            Some(false) => otherwise.clone(),
            None => Exact::BLANK,
        },
        ("floor", [Exact::Fraction(fraction)]) => whole(floor(fraction)),
        ("ceil", [Exact::Fraction(fraction)]) => whole(floor(fraction).checked_add(1)?),
        ("min" | "max", [_, _]) if arguments.contains(&Exact::BLANK) => Exact::BLANK,
        ("min", [left, right]) => Exact::number(left.fraction().ok()?.min(right.fraction().ok()?)),
        ("max", [left, right]) => Exact::number(left.fraction().ok()?.max(right.fraction().ok()?)),
        _ => return None,
    })
}
