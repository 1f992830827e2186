//! The word lists, and the form in which words are looked up.

use std::cmp::Ordering;

/// Folded words, one to a line, in byte order. It is searched in place, so loading costs nothing.
pub(super) struct WordList(&'static str);

pub(super) static COMMON: WordList = WordList(include_str!("../../data/common.txt"));
pub(super) static FORMS: WordList = WordList(include_str!("../../data/forms.txt"));
pub(super) static GIVEN_NAMES: WordList = WordList(include_str!("../../data/given.txt"));
pub(super) static NUMBERS: WordList = WordList(include_str!("../../data/numbers.txt"));
pub(super) static PLACES: WordList = WordList(include_str!("../../data/places.txt"));
pub(super) static SURNAMES: WordList = WordList(include_str!("../../data/surnames.txt"));

impl WordList {
    pub(super) fn contains(&self, folded: &str) -> bool {
        let is_line_end = |byte: &u8| *byte == b'\n';
        let mut lines = self.0.as_bytes();
        while !lines.is_empty() {
            let (before, after) = lines.split_at(lines.len() / 2);
            let start = before.iter().rposition(is_line_end).map_or(0, |at| at + 1);
            let end = before.len() + after.iter().position(is_line_end).unwrap_or(after.len());
            lines = match folded.as_bytes().cmp(&lines[start..end]) {
                Ordering::Equal => return true,
                Ordering::Less => &lines[..start],
                Ordering::Greater => lines.get(end + 1..).unwrap_or_default(),
            };
        }
        false
    }
}

/// A word in lower case, with no accents.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(word.len());
    for letter in unicode::without_marks(word).chars().flat_map(char::to_lowercase) {
        // Unicode does not decompose these, though people type them as plain letters.
        match letter {
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ß' => folded.push_str("ss"),
            'ς' => folded.push('σ'),
            _ => folded.push(letter),
        }
    }
    folded
}

/// Whether a [folded](fold) word is a common English or Spanish word, or one that forms use.
///
/// The list has no [number words](is_number_word), and no word that is only a name. It does have
/// words that are also names, such as "bill" and "rose".
pub fn is_common_word(folded: &str) -> bool {
    COMMON.contains(folded)
}

/// Whether a [folded](fold) word is a number, an ordinal, a month or a weekday, in English or
/// Spanish, in full or abbreviated.
pub fn is_number_word(folded: &str) -> bool {
    NUMBERS.contains(folded)
}

/// Whether `word`, as it is written, is a grammatical word or a form's label, and cannot be a name.
pub(crate) fn is_form_word(word: &str) -> bool {
    let folded = fold(word);
    let may_be_name = word.starts_with(char::is_uppercase)
        && (GIVEN_NAMES.contains(&folded) || SURNAMES.contains(&folded));
    folded.len() > 1 && FORMS.contains(&folded) && !may_be_name && !is_number_word(&folded)
}
