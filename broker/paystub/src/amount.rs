//! Amounts of money, as stubs print them and as OCR garbles them.

/// An amount of money.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Amount {
    pub(crate) cents: u64,
    /// Whether its digits could be grouped in another way, so that another figure must confirm it.
    pub(crate) rough: bool,
}

/// The amount that `text` starts with, and its length there: `1,234.56`, `1.234,56`, `1 234 56`
/// (where the separators are ruled lines), `1,234`, or `600` after a dollar sign.
pub(crate) fn at_start(text: &[u8], after_dollar: bool) -> Option<(Amount, usize)> {
    let digits = |at: usize| text.iter().skip(at).take_while(|c| c.is_ascii_digit()).count();
    let mut end = digits(0);
    if end == 0 {
        return None;
    }
    let may_have_groups = end <= 3;
    let mut thousands = None;
    loop {
        let width = match text[end..] {
            [b',' | b'.', b' ', ..] => 2,
            [b',' | b'.' | b' ', ..] => 1,
            _ => break,
        };
        if !may_have_groups || digits(end + width) != 3 {
            break;
        }
        thousands = Some(text[end]);
        end += width + 3;
    }
    let point = text.get(end).copied().filter(|point| b",. ".contains(point));
    // "40 600.00" is hours and then pay.
    if thousands == Some(b' ') && point == Some(b'.') && !after_dollar {
        return None;
    }
    let decimals = point.map_or(0, |_| digits(end + 1));
    let goes_on = |at: usize| matches!(text[at..], [b'.' | b',' | b'/' | b'-', b'0'..=b'9', ..]);
    // In "1,200.0014,400.00", the next column's amount is glued on.
    let glued = decimals > 2 && point != Some(b' ') && goes_on(end + 1 + decimals);
    let has_cents = glued || decimals == 2 && !goes_on(end + 3);
    if has_cents {
        end += 3;
    } else if goes_on(end) || !(thousands == Some(b',') || after_dollar && thousands.is_none()) {
        return None;
    }
    let cents = value(&text[..end])? * if has_cents { 1 } else { 100 };
    let rough = glued || text[..end].contains(&b' ');
    Some((Amount { cents, rough }, end))
}

/// The number that the digits of `text` make, unless it is too long to be pay.
pub(crate) fn value(text: &[u8]) -> Option<u64> {
    let mut digits = text.iter().filter(|c| c.is_ascii_digit());
    digits
        .try_fold(0, |sum, digit| Some(sum * 10 + u64::from(digit - b'0')).filter(|n| *n < 1 << 32))
}

/// Turns the letters that OCR gives for 0 and 1 back into digits, where they continue a number.
pub(crate) fn mend_digits(text: &mut [u8]) {
    for at in 1..text.len() {
        let follows_digit =
            matches!(text[..at], [.., b'0'..=b'9' | b'$'] | [.., b'0'..=b'9', b'.' | b',' | b'/']);
        let starts_word = text.get(at + 1).is_some_and(|c| c.is_ascii_lowercase() && *c != b'o');
        match text[at] {
            b'o' if follows_digit && !starts_word => text[at] = b'0',
            b'l' | b'i' if follows_digit && !starts_word => text[at] = b'1',
            _ => {}
        }
    }
}
