//! The pay period's dates, and the frequencies that they fit.

use std::{iter::successors, ops::Range};

use screening::income::Frequency;
use time::{Date, Month};

use crate::{
    layout::Layout,
    terms::Term,
    tokens::{Kind, Token},
};

pub(crate) struct Period {
    pub(crate) dates: (Date, Date),
    pub(crate) bytes: Vec<Range<usize>>,
}

/// The periods on the page, from labels such as "Pay period", or "Start" and "End".
pub(crate) fn all(layout: &Layout) -> Vec<Period> {
    let dated = |term: Term| {
        let labels = layout.tokens().filter(move |token| token.is(&[term])).take(8);
        labels.map(|label| (label, date_parts(layout, label))).filter(|(_, parts)| parts.len() >= 3)
    };
    let mut periods = Vec::new();
    for (label, parts) in dated(Term::Period).chain(dated(Term::Start)) {
        periods.extend(period(&[label], &parts));
    }
    if periods.is_empty() {
        for ((start, first), (end, last)) in dated(Term::Start).zip(dated(Term::End)) {
            periods.extend(period(&[start, end], &[&first[..3], &last[..3]].concat()));
        }
    }
    periods
}

/// The frequencies that a period from the first date to the second fits, the likeliest first.
pub(crate) fn fits((first, last): (Date, Date)) -> &'static [Frequency] {
    let ends_month = last.next_day().is_some_and(|next| next.day() == 1);
    match last.to_julian_day() - first.to_julian_day() + 1 {
        // A working week may be shown without its weekend.
        5..=7 => &[Frequency::Weekly],
        14 if first.day() == 16 && ends_month => {
            &[Frequency::TwiceAMonth, Frequency::EveryTwoWeeks]
        }
        14 if matches!(first.day(), 1 | 16) || ends_month => {
            &[Frequency::EveryTwoWeeks, Frequency::TwiceAMonth]
        }
        12 | 14 => &[Frequency::EveryTwoWeeks],
        15 if !matches!(first.day(), 1 | 16) => &[Frequency::TwiceAMonth, Frequency::EveryTwoWeeks],
        13..=16 => &[Frequency::TwiceAMonth],
        28..=31 => &[Frequency::Monthly],
        _ => &[],
    }
}

fn is_date_part(token: &Token) -> bool {
    matches!(token.kind, Kind::Number(_) | Kind::Term(Term::Month(_)))
}

/// The numbers and months beside a label, or else under it.
fn date_parts<'a>(layout: &'a Layout, label: &'a Token) -> Vec<&'a Token> {
    let is_remark = |token: &&Token| {
        token.cell == label.cell
            && matches!(token.kind, Kind::Word | Kind::Term(Term::Paid(_) | Term::AboutFortnightly))
    };
    let beside: Vec<_> = layout
        .rightwards(label)
        .skip_while(is_remark)
        .take_while(|token| is_date_part(token))
        .collect();
    if !beside.is_empty() {
        return beside;
    }
    let under = layout.below(label).next();
    let first = successors(under, |token| layout.before(token))
        .take_while(|token| is_date_part(token))
        .last();
    successors(first, |token| layout.after(token)).take_while(|token| is_date_part(token)).collect()
}

fn period(labels: &[&Token], parts: &[&Token]) -> Option<Period> {
    use Kind::{Number as N, Term as T};
    use Term::Month as M;
    let kinds: Vec<Kind> = parts.iter().map(|token| token.kind).collect();
    let (used, dates) = match kinds[..] {
        [N(y @ 1000..), N(m), N(d), N(y2), N(m2), N(d2), ..] => (6, range([y, m, d], [y2, m2, d2])),
        [N(a), N(b), N(y), N(a2), N(b2), N(y2), ..] => (6, either_order([y, a, b], [y2, a2, b2])),
        [N(a), N(b), N(a2), N(b2), N(y)] => (5, either_order([y, a, b], [y, a2, b2])),
        [N(a), N(b), N(a2), N(b2)] => (4, either_order([1, a, b], [1, a2, b2])),
        [T(M(m)), N(d), N(y), T(M(m2)), N(d2), N(y2), ..]
        | [N(d), T(M(m)), N(y), N(d2), T(M(m2)), N(y2), ..] => {
            (6, range([y, m.into(), d], [y2, m2.into(), d2]))
        }
        [T(M(m)), N(d), T(M(m2)), N(d2), N(y), ..] | [N(d), T(M(m)), N(d2), T(M(m2)), N(y), ..] => {
            (5, range([y, m.into(), d], [y, m2.into(), d2]))
        }
        [T(M(m)), N(d), T(M(m2)), N(d2)] | [N(d), T(M(m)), N(d2), T(M(m2))] => {
            (4, range([1, m.into(), d], [1, m2.into(), d2]))
        }
        [T(M(m)), N(d), N(d2), N(y), ..] | [N(d), N(d2), T(M(m)), N(y), ..] => {
            (4, range([y, m.into(), d], [y, m.into(), d2]))
        }
        _ => return None,
    };
    let mut bytes: Vec<_> = labels.iter().map(|label| label.bytes.clone()).collect();
    for date in parts[..used].chunk_by(|a, b| a.cell == b.cell && b.bytes.start < a.bytes.end + 10)
    {
        bytes.push(date.first()?.bytes.start..date.last()?.bytes.end);
    }
    Some(Period { dates: dates?, bytes })
}

/// Takes the month as first, unless only the day as first makes a pay period.
fn either_order(first: [u64; 3], last: [u64; 3]) -> Option<(Date, Date)> {
    let swapped = |[year, a, b]: [u64; 3]| [year, b, a];
    let orders = [range(first, last), range(swapped(first), swapped(last))];
    orders.into_iter().flatten().min_by_key(|dates| fits(*dates).is_empty())
}

/// From two dates as year, month and day. "Dec 28 - Jan 10, 2027" starts in the year before.
fn range(first: [u64; 3], last: [u64; 3]) -> Option<(Date, Date)> {
    let date = |[year, month, day]: [u64; 3]| {
        let year = i32::try_from(if year < 100 { year + 2000 } else { year }).ok()?;
        let month = Month::try_from(u8::try_from(month).ok()?).ok()?;
        Date::from_calendar_date(year, month, u8::try_from(day).ok()?).ok()
    };
    let (first, last) = (date(first)?, date(last)?);
    let crosses_years = first > last && first.month() == Month::December;
    Some((if crosses_years { first.replace_year(first.year() - 1).ok()? } else { first }, last))
}
