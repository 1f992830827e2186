//! Numbers and amounts: `34200`, `$34,200.00`, `(1,200)`, `1.234,50`, `8.3612e4`.

use attest::{decimal::Decimal, schema::ColumnType};

use super::Fault;

const PLACES: usize = 6;
const MOST_DIGITS: usize = 40;

const AMBIGUOUS: Fault = Fault::Because(
    "could have a decimal mark or a thousands separator. Write it as 34200 or as 34.20.",
);
pub(super) const ROUNDED: Fault = Fault::Because(
    "was rounded by a spreadsheet. Format the column to show every digit, and export it again.",
);

/// What a number's punctuation says about the decimal mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Punctuation {
    Point,
    Comma,
    /// `34,200`
    ThousandsComma,
    /// `34.200`
    ThousandsPoint,
}

pub(super) fn punctuation(text: &str) -> Option<Punctuation> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (_, digits) = unsigned(text);
    let last = digits.rfind(['.', ','])?;
    let (whole, after) = (&digits[..last], &digits[last + 1..]);
    if !after.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let point = digits.as_bytes()[last] == b'.';
    let repeated = whole.contains(if point { '.' } else { ',' });
    let may_be_thousands = after.len() == 3
        && !after.contains(['e', 'E'])
        && (1..=3).contains(&whole.len())
        && !whole.starts_with('0');
    Some(match (may_be_thousands, point) {
        (true, true) => Punctuation::ThousandsPoint,
        (true, false) => Punctuation::ThousandsComma,
        _ if point == repeated => Punctuation::Comma,
        _ => Punctuation::Point,
    })
}

pub(super) fn read(text: &str, kind: ColumnType, decimal_comma: bool) -> Result<Decimal, Fault> {
    if let Ok(whole) = text.parse::<u32>() {
        return Ok(i64::from(whole).into());
    }
    // A spreadsheet's accounting format writes zero as a dash.
    if kind == ColumnType::Amount && text.strip_prefix('$').is_some_and(|rest| rest.trim() == "-") {
        return Ok(Decimal::default());
    }
    let (negative, digits) = unsigned(text);
    let punctuation = punctuation(text);
    let comma = matches!(punctuation, Some(Punctuation::Comma))
        || (decimal_comma && punctuation != Some(Punctuation::Point));
    let size = magnitude(digits, if comma { ',' } else { '.' })?;
    let ambiguous = match punctuation {
        Some(Punctuation::ThousandsComma) => decimal_comma,
        Some(Punctuation::ThousandsPoint) => !decimal_comma && kind != ColumnType::Number,
        Some(Punctuation::Comma) if !digits.contains('.') => {
            !decimal_comma || digits.rsplit(',').next().is_some_and(|after| after.len() == 3)
        }
        _ => false,
    };
    if ambiguous {
        return Err(AMBIGUOUS);
    }
    let fits = match kind {
        ColumnType::Amount => true,
        ColumnType::Whole if size.whole().is_none() => false,
        _ => !negative && !text.contains('$'),
    };
    let signed = if negative { Decimal::default().checked_sub(size) } else { Some(size) };
    signed.filter(|_| fits).ok_or(Fault::Unreadable)
}

/// Takes off the currency and one sign: `-5`, `5-` or `(5)`.
fn unsigned(text: &str) -> (bool, &str) {
    let text = without_currency(text);
    let negative = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .or_else(|| text.strip_prefix('-'))
        .or_else(|| text.strip_suffix('-'));
    (negative.is_some(), without_currency(negative.or(text.strip_prefix('+')).unwrap_or(text)))
}

fn without_currency(text: &str) -> &str {
    let text = text.trim_ascii();
    let before = || ["$", "US$", "USD"].iter().find_map(|sign| text.strip_prefix(sign));
    let after = || ["$", "USD"].iter().find_map(|sign| text.strip_suffix(sign));
    before().or_else(after).map_or(text, str::trim_ascii)
}

fn magnitude(text: &str, decimal_mark: char) -> Result<Decimal, Fault> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i8 = exponent.parse().map_err(|_| Fault::Unreadable)?;
    let (whole, fraction) = mantissa.split_once(decimal_mark).unwrap_or((mantissa, ""));
    let mut digits = ungrouped(whole).ok_or(Fault::Unreadable)?;
    let whole_digits = digits.len();
    digits.push_str(fraction);
    if !(1..=MOST_DIGITS).contains(&digits.len()) || !digits.bytes().all(|b| b.is_ascii_digit()) {
        return Err(Fault::Unreadable);
    }
    let point = whole_digits.checked_add_signed(exponent.into()).unwrap_or_else(|| {
        digits.insert_str(0, &"0".repeat(usize::from(exponent.unsigned_abs()) - whole_digits));
        0
    });
    // Spreadsheets show 43,280 as 4.33E+04, and export what they show.
    if point > digits.len() && fraction.len() == 2 && text.contains('E') {
        return Err(ROUNDED);
    }
    // One more place than is kept, to round away the noise of a float such as 19.999999999.
    let digits = format!("{digits:0<width$}", width = point + PLACES + 1);
    let kept = format!("0{}.{}", &digits[..point], &digits[point..point + PLACES]);
    let carry = if digits.as_bytes()[point + PLACES] >= b'5' { "0.000001" } else { "0" };
    let sum = || kept.parse::<Decimal>().ok()?.checked_add(carry.parse().ok()?);
    sum().ok_or(Fault::Unreadable)
}

/// The digits before the decimal mark, if any separators among them stand between thousands.
fn ungrouped(whole: &str) -> Option<String> {
    let Some(separator) = whole.chars().find(|c| matches!(c, ',' | '.' | ' ')) else {
        return Some(whole.to_owned());
    };
    let mut groups = whole.split(separator);
    let sound = (1..=3).contains(&groups.next()?.len()) && groups.all(|group| group.len() == 3);
    sound.then(|| whole.replace(separator, ""))
}
