//! Exact arithmetic for money and shares. A float would put an income that is exactly on a limit
//! a fraction of a cent over it.

use std::{fmt, str::FromStr};

use num_rational::Ratio;

use crate::encoding::Unreadable;

const PLACES: usize = 6;
const UNIT: i128 = 1_000_000;

/// A number with at most six decimal places. Operations that cannot be exact give `None`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(i128);

/// A quotient that no decimal holds exactly, such as a third.
pub(crate) type Fraction = Ratio<i128>;

impl Decimal {
    pub(crate) fn to_fraction(self) -> Fraction {
        Fraction::new(self.0, UNIT)
    }

    /// The fraction, if six decimal places hold it exactly.
    pub(crate) fn from_fraction(fraction: Fraction) -> Option<Self> {
        let (numerator, denominator) = fraction.into_raw();
        (UNIT % denominator == 0).then(|| numerator.checked_mul(UNIT / denominator).map(Self))?
    }

    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.0.checked_sub(other.0).map(Self)
    }

    pub fn checked_mul(self, other: Self) -> Option<Self> {
        let product = self.0.checked_mul(other.0)?;
        (product % UNIT == 0).then_some(Self(product / UNIT))
    }

    pub fn floor(self) -> Option<Self> {
        self.0.checked_sub(self.0.rem_euclid(UNIT)).map(Self)
    }

    pub fn ceil(self) -> Option<Self> {
        Self(self.0.checked_add(UNIT - 1)?).floor()
    }

    /// The number, if it has no fraction.
    pub fn whole(self) -> Option<i64> {
        (self.0 % UNIT == 0).then(|| (self.0 / UNIT).try_into().ok())?
    }
}

impl From<i64> for Decimal {
    fn from(whole: i64) -> Self {
        Self(i128::from(whole) * UNIT)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let (whole, fraction) = ((self.0 / UNIT).abs(), (self.0 % UNIT).abs());
        let text = format!("{sign}{whole}.{fraction:0PLACES$}");
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl FromStr for Decimal {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let fraction = fraction.trim_end_matches('0');
        let read = || {
            let padding = PLACES.checked_sub(fraction.len()).filter(|_| !whole.is_empty())?;
            let mut digits =
                whole.chars().chain(fraction.chars()).chain(std::iter::repeat_n('0', padding));
            digits.try_fold(0_i128, |sum, digit| {
                sum.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())
            })
        };
        read()
            .map(|units| Self(sign * units))
            .ok_or_else(|| Unreadable::new(text, "a number with at most six decimal places"))
    }
}

serde_as_text!(Decimal, or_number);

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Decimal {
        text.parse().unwrap()
    }

    #[test]
    fn products_are_exact_or_refused() {
        assert_eq!(number("1.35").checked_mul(number("21640")), Some(number("29214")));
        assert_eq!(number("0.0001").checked_mul(number("0.0001")), None);
    }

    #[test]
    fn a_cent_counts() {
        assert!(number("43280.01") > number("43280.00"));
        assert_eq!(number("43280.01").whole(), None);
    }

    #[test]
    fn rounding_goes_down_or_up_whatever_the_sign() {
        assert_eq!(number("-0.5").floor(), Some(number("-1")));
        assert_eq!(number("28952.5").ceil(), Some(number("28953")));
        assert_eq!(number("7").ceil(), Some(number("7")));
    }

    #[test]
    fn text_reads_back() {
        for text in ["0", "100", "-0.25", "43280.01"] {
            assert_eq!(number(text).to_string(), text);
        }
        for text in ["", "-", ".5", "1e3", "+1", "1.2.3", "0.1234567"] {
            assert!(text.parse::<Decimal>().is_err(), "{text}");
        }
    }
}
