//! The rules that issuers' numbers obey. Each takes ASCII, with no separators.

fn values(digits: &str) -> impl DoubleEndedIterator<Item = u32> {
    digits.chars().filter_map(|digit| digit.to_digit(10))
}

/// A card number, by its length and Luhn's check digit.
pub(super) fn is_card(digits: &str) -> bool {
    let weighted = values(digits).rev().zip([1, 2].into_iter().cycle());
    let sum: u32 = weighted.map(|(value, weight)| value * weight / 10 + value * weight % 10).sum();
    (12..=19).contains(&digits.len()) && sum > 0 && sum.is_multiple_of(10)
}

/// An ABA routing number, by its Federal Reserve prefix and its check digit.
pub(super) fn is_routing_number(digits: &str) -> bool {
    let weighted = values(digits).zip([3, 7, 1].into_iter().cycle());
    digits.len() == 9
        && matches!(digits[..2].parse(), Ok(1..=12 | 21..=32 | 61..=72 | 80))
        && weighted.map(|(value, weight)| value * weight).sum::<u32>().is_multiple_of(10)
}

/// A number in the ranges from which SSNs or ITINs are issued.
pub(super) fn is_ssn(digits: &str) -> bool {
    if digits.len() != 9 {
        return false;
    }
    match [&digits[..3], &digits[3..5], &digits[5..]].map(|part| part.parse().unwrap_or(0_u16)) {
        [0 | 666, _, _] | [_, 0, _] | [_, _, 0] => false,
        [900..=999, group, _] => matches!(group, 50..=65 | 70..=88 | 90..=92 | 94..=99),
        _ => true,
    }
}

/// An IBAN, by its length and its remainder when divided by 97.
pub(super) fn is_iban(code: &str) -> bool {
    let mut rotated = code.chars().skip(4).chain(code.chars().take(4));
    let remainder = rotated.try_fold(0, |remainder, character| {
        let value = character.to_digit(36)?;
        Some((remainder * if value < 10 { 10 } else { 100 } + value) % 97)
    });
    (15..=34).contains(&code.len()) && remainder == Some(1)
}
