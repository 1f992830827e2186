//! How often pay comes, from the stub's word for it and from its period's dates.

use screening::income::Frequency;

use crate::{
    Doubt, Found,
    layout::Layout,
    period,
    terms::Term,
    tokens::{Kind, Token},
};

const LABELS: &[Term] = &[Term::Schedule, Term::Period, Term::Title];

/// A word for a frequency.
struct Stated<'a> {
    word: &'a Token,
    /// Without a label, it may be about something else, such as a monthly premium.
    label: Option<&'a Token>,
    /// What it can mean, the likeliest first.
    meanings: &'a [Frequency],
}

/// `by_ocr` says that a part of any word may be lost.
pub(crate) fn find(
    layout: &Layout,
    by_ocr: bool,
    doubts: &mut Vec<Doubt>,
) -> Option<Found<Frequency>> {
    let periods = period::all(layout);
    let period = periods.first();
    if periods.iter().any(|other| Some(other.dates) != period.map(|period| period.dates)) {
        doubts.push(Doubt::SeveralStubs);
    }
    let fits = period.map_or(&[][..], |period| period::fits(period.dates));
    let mut bytes = period.map(|period| period.bytes.clone()).unwrap_or_default();

    let mut words: Vec<_> =
        layout.tokens().filter_map(|word| stated(layout, word)).take(12).collect();
    let fitting =
        |word: &Stated| word.meanings.iter().find(|meaning| fits.contains(meaning)).copied();
    if words.iter().any(|word| word.label.is_some()) {
        words.retain(|word| word.label.is_some() || is_in_list(layout, word.word));
    }
    let Some(word) =
        words.iter().min_by_key(|word| (fitting(word).is_none(), word.label.is_none()))
    else {
        doubts.push(match fits {
            [] => Doubt::NoFrequency,
            [_] => Doubt::FrequencyFromDates,
            _ => Doubt::TwoWeeksOrTwiceAMonth,
        });
        return Some(Found { value: *fits.first()?, bytes });
    };
    bytes.extend(word.label.into_iter().chain([word.word]).map(|token| token.bytes.clone()));

    let agreed = fitting(word);
    let words_differ = words.iter().any(|other| other.meanings != word.meanings);
    // "Weekly" may be what is left of "Bi-weekly", and "Monthly" of "Semi-monthly".
    let may_be_cut = by_ocr && matches!(word.meanings, [Frequency::Weekly | Frequency::Monthly]);
    let needs_dates = may_be_cut || word.label.is_none();
    let doubt = if period.is_some() && agreed.is_none() {
        Some(Doubt::FrequencyDisagrees)
    } else if word.meanings.len() > 1 && fits.len() != 1 {
        Some(Doubt::TwoWeeksOrTwiceAMonth)
    } else if words_differ && fits.len() != 1 || agreed.is_none() && needs_dates {
        Some(Doubt::FrequencyUnclear)
    } else {
        words_differ.then_some(Doubt::FrequencyFromDates)
    };
    doubts.extend(doubt);
    let by_dates = fits.first().copied().filter(|_| word.label.is_none());
    Some(Found { value: agreed.or(by_dates).unwrap_or(word.meanings[0]), bytes })
}

fn meanings(word: &Token) -> Option<&[Frequency]> {
    match &word.kind {
        Kind::Term(Term::Paid(frequency)) => Some(std::slice::from_ref(frequency)),
        Kind::Term(Term::AboutFortnightly) => {
            Some(&[Frequency::TwiceAMonth, Frequency::EveryTwoWeeks])
        }
        _ => None,
    }
}

fn stated<'a>(layout: &'a Layout, word: &'a Token) -> Option<Stated<'a>> {
    let meanings = meanings(word)?;
    let heads_it = |label: &Token| {
        label.is(LABELS)
            && layout.below(label).next().is_some_and(|under| under.bytes == word.bytes)
    };
    let label = [layout.leftwards(word).next(), layout.after(word)]
        .into_iter()
        .flatten()
        .find(|label| label.is(LABELS))
        .or_else(|| layout.above(word, &heads_it).filter(|_| layout.after(word).is_none()));
    Some(Stated { word, label, meanings })
}

/// Whether it follows another frequency, as in a row of boxes to tick.
fn is_in_list(layout: &Layout, word: &Token) -> bool {
    let is_frequency = |other: &Token| meanings(other).is_some();
    layout.leftwards(word).any(is_frequency)
        || layout.above(word, &is_frequency).is_some_and(|other| {
            layout.after(word).is_none()
                && other.gap_to(word) < 0.0
                && word.middle - other.middle < 3.0 * word.height
        })
}
