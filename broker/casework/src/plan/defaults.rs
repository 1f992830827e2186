//! The scores that follow from a pack's guidance. Where it gives no figure, there is no score.

use screening::{findings::Estimate, guidance::CitedText, rules::Rulebook};

use super::scale::{Criterion, Score};

const HOUR: u64 = 60;
const DAY: u64 = 24 * HOUR;

/// The least dollars a year that score 2, 3, 4 and 5.
const VALUES: [i64; 4] = [200, 500, 1500, 4000];
/// The longest waits that score 2, 3, 4 and 5, in minutes.
const WAITS: [u64; 4] = [60 * DAY, 30 * DAY, 14 * DAY, 3 * DAY];
/// The longest times to apply that score 2, 3, 4 and 5, in minutes.
const TIMES_TO_APPLY: [u64; 4] = [2 * HOUR, HOUR, 30, 15];
/// The minutes in each unit of time.
const UNITS: [(&str, u64); 5] =
    [("minute", 1), ("hour", HOUR), ("day", DAY), ("week", 7 * DAY), ("month", 30 * DAY)];

/// A score that the guidance gives.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DefaultScore {
    /// The score.
    pub score: Score,
    /// The English sentence that has the figure behind it.
    pub basis: String,
}

impl DefaultScore {
    pub(super) fn of(
        book: &Rulebook,
        program: &str,
        criterion: Criterion,
        estimate: Option<&Estimate>,
    ) -> Option<Self> {
        let guide = book.guidance().program(program)?;
        match criterion {
            Criterion::Value => Some(Self::of_value(estimate?, book)),
            Criterion::Speed => Self::of_time(guide.wait.as_ref()?, WAITS),
            Criterion::Effort => Self::of_time(guide.time_to_apply.as_ref()?, TIMES_TO_APPLY),
        }
    }

    fn of_value(estimate: &Estimate, book: &Rulebook) -> Self {
        let middle = estimate.least.midpoint(estimate.most);
        let steps = VALUES.into_iter().filter(|least| middle >= *least).count();
        Self { score: Score::ALL[steps], basis: estimate.sentence(book).en }
    }

    fn of_time(cited: &CitedText, longest: [u64; 4]) -> Option<Self> {
        let minutes = minutes_in(&cited.text.en)?;
        let steps = longest.into_iter().filter(|longest| minutes <= *longest).count();
        Some(Self { score: Score::ALL[steps], basis: cited.text.en.clone() })
    }
}

/// The time in a sentence that names exactly one, as a whole number and its unit. Of a range such
/// as "2 to 4 weeks" this is the upper end.
fn minutes_in(sentence: &str) -> Option<u64> {
    let words: Vec<_> = sentence.split([' ', '-', '–', '(']).collect();
    let mut times = words.windows(2).filter_map(|pair| {
        let singular = pair[1].trim_end_matches(|c: char| c == 's' || c.is_ascii_punctuation());
        let (_, minutes) = UNITS.into_iter().find(|(unit, _)| *unit == singular)?;
        Some((pair[0], minutes))
    });
    match (times.next()?, times.next()) {
        ((number, minutes), None) => number.parse::<u64>().ok()?.checked_mul(minutes),
        _ => None,
    }
}
