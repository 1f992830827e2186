//! Compares people's names without sending them anywhere.

use serde::{Deserialize, Serialize};

use crate::{calendar::Day, encoding::Hash};

const SUFFIXES: [&str; 9] = ["jr", "sr", "ii", "iii", "iv", "jnr", "snr", "2nd", "3rd"];
/// The suffixes that a form is likely to have where a record has none.
const COMMON_SUFFIXES: [&str; 5] = ["jr", "sr", "ii", "iii", "iv"];
/// Pairs of words that start a family name, which some systems run together with the rest of it.
const PARTICLES: [[&str; 2]; 7] = [
    ["de", "la"],
    ["de", "las"],
    ["de", "los"],
    ["van", "de"],
    ["van", "den"],
    ["van", "der"],
    ["von", "der"],
];
/// Each spelling tried has one chance in 65,536 of fitting the wrong person's check.
const MOST_SPELLINGS: usize = 100;
/// Words beyond these are not compared, which bounds the work that one odd cell can cause.
const MOST_WORDS: usize = 12;

/// The words of a name without case, accents or apostrophes, in alphabetical order, so that
/// "O'Brien, José" and "jose obrien" are the same name.
pub fn name_words(name: &str) -> Vec<String> {
    let mut words = words_in_order(name);
    words.sort_unstable();
    words
}

fn words_in_order(name: &str) -> Vec<String> {
    let plain: String = unicode::without_marks(name)
        .chars()
        .filter(|&c| !matches!(c, '\'' | '’' | 'ʼ' | 'ʻ' | '`'))
        .flat_map(char::to_lowercase)
        .map(without_stroke)
        .collect();
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

/// Unicode does not decompose these, but people without them on their keyboard do.
fn without_stroke(letter: char) -> char {
    match letter {
        'đ' => 'd',
        'ı' => 'i',
        'ł' => 'l',
        'ø' => 'o',
        other => other,
    }
}

/// A person's name, taken apart so that two ways of writing it can be compared.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name {
    /// Given names first, if a comma showed which they are.
    words: Vec<String>,
    suffix: Option<String>,
}

impl Name {
    /// Reads "Lucian Hartwell Jr." or "Hartwell Jr., Lucian", without case or accents.
    pub fn new(name: &str) -> Self {
        let (family, given) = name.split_once(',').unwrap_or((name, ""));
        let mut words = words_in_order(given);
        words.extend(words_in_order(family));
        words.truncate(MOST_WORDS);
        let suffix = words.iter().rposition(|word| SUFFIXES.contains(&word.as_str()));
        let suffix = suffix.filter(|_| words.len() > 1).map(|at| words.remove(at));
        Self { words, suffix }
    }

    /// Whether it has no letter or digit.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether one of the two names has every word of the other. Word order, spaces within a
    /// name, a suffix on one side and a middle name against its initial are forgiven.
    pub fn resembles(&self, other: &Self) -> bool {
        if let (Some(one), Some(other)) = (&self.suffix, &other.suffix)
            && usual_suffix(one) != usual_suffix(other)
        {
            return false;
        }
        let (mut mine, mut theirs) = (self.unmatched(), other.unmatched());
        let (mine_before, theirs_before) = (mine.len(), theirs.len());
        while let Some((here, there)) = common_run(&mine, &theirs) {
            mine[here].fill(None);
            theirs[there].fill(None);
        }
        let mine: Vec<_> = mine.into_iter().flatten().collect();
        let theirs: Vec<_> = theirs.into_iter().flatten().collect();
        let matched = (mine_before - mine.len()).min(theirs_before - theirs.len());
        // An initial proves little, so it counts only beside a given name and a family name.
        let by_initials = |some: &[&str], all: &[&str]| {
            let is_paired = |word: &&str| all.iter().any(|other| share_initial(word, other));
            some.is_empty() || (matched >= 2 && some.iter().all(is_paired))
        };
        matched > 0 && (by_initials(&mine, &theirs) || by_initials(&theirs, &mine))
    }

    fn unmatched(&self) -> Vec<Option<&str>> {
        self.words.iter().map(|word| Some(word.as_str())).collect()
    }

    /// Other ways in which a form may have this name, the likeliest first. A middle name that
    /// this one has only as an initial, or not at all, cannot be among them.
    pub(crate) fn spellings(&self) -> Vec<String> {
        let plain = self.words.join(" ");
        let mut spellings = vec![plain.clone()];
        let suffixes = match &self.suffix {
            Some(suffix) => vec![usual_suffix(suffix)],
            None => COMMON_SUFFIXES.to_vec(),
        };
        spellings.extend(suffixes.iter().map(|suffix| format!("{plain} {suffix}")));
        for spelling in self.joined().chain(self.shortened()).chain(self.split()) {
            spellings.extend(self.suffix.iter().map(|suffix| format!("{spelling} {suffix}")));
            spellings.push(spelling);
        }
        if self.words.iter().all(|word| !is_initial(word)) {
            spellings.extend(('a'..='z').map(|initial| format!("{plain} {initial}")));
        }
        spellings.truncate(MOST_SPELLINGS);
        spellings
    }

    /// With two or three neighbouring words run together: "de la Croix" as "Delacroix".
    fn joined(&self) -> impl Iterator<Item = String> {
        let runs = [2, 3].into_iter().flat_map(move |length| {
            self.words.windows(length).enumerate().filter(move |_| length < self.words.len())
        });
        runs.map(|(start, run)| self.replacing(start..start + run.len(), &run.concat()))
    }

    /// With a later word left out or cut to its initial, or with the first and last words alone.
    fn shortened(&self) -> impl Iterator<Item = String> {
        let count = self.words.len();
        let later = self.words.iter().enumerate().skip(1).filter(move |_| count > 2);
        let each = later.flat_map(|(at, word)| {
            let initial: String = word.chars().take(1).collect();
            [self.replacing(at..at + 1, ""), self.replacing(at..at + 1, &initial)]
        });
        each.chain((count > 3).then(|| self.replacing(1..count - 1, "")))
    }

    /// With a space put into a word: "Annalise" as "Anna Lise", "Delacroix" as "de la Croix".
    fn split(&self) -> impl Iterator<Item = String> {
        self.words.iter().enumerate().flat_map(move |(at, word)| {
            let after_particles = PARTICLES.iter().filter_map(|[first, second]| {
                let rest = word.strip_prefix(first)?.strip_prefix(second)?;
                Some(format!("{first} {second} {rest}"))
            });
            let places = word.char_indices().skip(1).take(word.chars().count().saturating_sub(2));
            let in_two =
                places.take(12).map(|(end, _)| format!("{} {}", &word[..end], &word[end..]));
            after_particles.chain(in_two).map(move |spaced| self.replacing(at..at + 1, &spaced))
        })
    }

    fn replacing(&self, words: std::ops::Range<usize>, with: &str) -> String {
        let (before, after) = (&self.words[..words.start], &self.words[words.end..]);
        format!("{} {with} {}", before.join(" "), after.join(" "))
    }
}

fn usual_suffix(suffix: &str) -> &str {
    match suffix {
        "jnr" => "jr",
        "snr" => "sr",
        "2nd" => "ii",
        "3rd" => "iii",
        other => other,
    }
}

fn is_initial(word: &str) -> bool {
    word.chars().count() == 1
}

fn share_initial(one: &str, other: &str) -> bool {
    (is_initial(one) && other.starts_with(one)) || (is_initial(other) && one.starts_with(other))
}

type Run = std::ops::Range<usize>;

/// Neighbouring unmatched words in each name that spell the same once the spaces are taken out.
fn common_run(one: &[Option<&str>], other: &[Option<&str>]) -> Option<(Run, Run)> {
    let mut starts =
        (0..one.len()).flat_map(|here| (0..other.len()).map(move |there| (here, there)));
    starts.find_map(|(here, there)| {
        let (mut mine, mut theirs) = (one[here]?, other[there]?);
        let (mut my_end, mut their_end) = (here + 1, there + 1);
        while mine != theirs {
            if let Some(rest) = theirs.strip_prefix(mine) {
                (mine, theirs) = ((*one.get(my_end)?)?, rest);
                my_end += 1;
            } else {
                (mine, theirs) = (mine.strip_prefix(theirs)?, (*other.get(their_end)?)?);
                their_end += 1;
            }
        }
        Some((here..my_end, there..their_end))
    })
}

/// Two salted bytes of a name and birth date: enough for a desk to notice the wrong record, too
/// few to find a person by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct IdentityCheck([u8; 2]);

impl IdentityCheck {
    pub(crate) fn new(salt: &[u8; 32], name: &str, birth_date: Day) -> Self {
        let person = format!("{birth_date} {}", name_words(name).join(" "));
        Self(Hash::of([b"attestry identity 1", &salt[..], person.as_bytes()].concat()).prefix())
    }
}

#[cfg(test)]
mod tests {
    use super::name_words;

    #[test]
    fn names_forgive_accents_case_and_order() {
        assert_eq!(name_words("O’Brien,  NGUYỄN Đức"), ["duc", "nguyen", "obrien"]);
        assert_eq!(name_words("Muñoz-Reyes"), name_words("reyes munoz"));
    }
}
