//! Finds a value again, whatever its letter case, accents, punctuation and line breaks.
//!
//! Marking and verifying both go by this, so whatever the verifier would object to has a mark.

use std::{collections::BTreeMap, ops::Range};

use crate::{
    REMOVED,
    detect::{Kind, fold, is_common_word, is_number_word},
};

/// In bytes. A value this long is also found inside a longer word, as OCR glues words together.
const FOUND_INSIDE_WORDS: usize = 6;
/// Shorter values turn up by chance.
const FEWEST_LETTERS: usize = 3;
const FEWEST_WITH_DIGITS: usize = 5;

/// Values in their [`plain`] form, each with what it stands for.
pub struct Values<T>(BTreeMap<String, T>);

/// One letter or digit of a text.
struct Letter {
    bytes: Range<usize>,
    /// Where its plain form starts among those of all the letters.
    plain_start: usize,
    /// Which run of letters, or of digits, it is in.
    word: usize,
    /// Whether something was removed just before it.
    follows_removal: bool,
}

/// Only the letters and digits of `text`, in lower case and with no accents.
pub fn plain(text: &str) -> String {
    spell(text).1
}

/// What to look for elsewhere, once `text` has been found as a `kind`: the whole, and each rare
/// word of a name. "Will" and "12" give nothing, since they mean other things elsewhere.
pub(crate) fn distinctive_values(kind: Option<Kind>, text: &str) -> Vec<String> {
    let is_distinctive = |plain: &String| {
        if plain.contains(char::is_numeric) {
            return plain.len() >= FEWEST_WITH_DIGITS;
        }
        plain.len() >= FEWEST_LETTERS && !is_common_word(plain) && !is_number_word(plain)
    };
    let words = text.split_whitespace().filter(|_| kind == Some(Kind::Person));
    words.chain([text]).map(plain).filter(is_distinctive).collect()
}

impl<T> Values<T> {
    /// Whether this plain value is one of them.
    pub(crate) fn contains(&self, value: &str) -> bool {
        self.0.contains_key(value)
    }

    /// The bytes of each mention in `text`, in order, and the longer first.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, &T)> {
        let (letters, plain) = spell(text);
        let is_edge = |at: usize| {
            at == 0 || letters.get(at).is_none_or(|letter| letter.word != letters[at - 1].word)
        };
        let mut mentions = Vec::new();
        for (start, first) in letters.iter().enumerate() {
            let earlier = mentions.len();
            for (at, last) in letters.iter().enumerate().skip(start) {
                let end = letters.get(at + 1).map_or(plain.len(), |next| next.plain_start);
                let spelled = &plain[first.plain_start..end];
                let from = (std::ops::Bound::Included(spelled), std::ops::Bound::Unbounded);
                let Some((value, meaning)) = self.0.range::<str, _>(from).next() else { break };
                if !value.starts_with(spelled) || (at > start && last.follows_removal) {
                    break;
                }
                let is_inside_word = first.word == last.word && value.len() >= FOUND_INSIDE_WORDS;
                if value == spelled && (is_inside_word || is_edge(start) && is_edge(at + 1)) {
                    mentions.insert(earlier, (first.bytes.start..last.bytes.end, meaning));
                }
            }
        }
        mentions
    }
}

/// Of two equal values, the later counts.
impl<T> FromIterator<(String, T)> for Values<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(values: I) -> Self {
        Self(values.into_iter().filter(|(value, _)| !value.is_empty()).collect())
    }
}

/// The letters and digits of `text`, and their plain forms in a row.
fn spell(text: &str) -> (Vec<Letter>, String) {
    let mut letters = Vec::new();
    let mut plain = String::with_capacity(text.len());
    let mut word = 0;
    let mut previous: Option<char> = None;
    let mut follows_removal = false;
    for (at, letter) in text.char_indices() {
        if !letter.is_alphanumeric() {
            follows_removal |= letter == REMOVED;
            // An accent that is stored apart, and the NULs of some files, end no word.
            previous = previous.filter(|_| matches!(letter, '\0' | '\u{300}'..='\u{36f}'));
            continue;
        }
        let continues_word = previous.is_some_and(|previous| {
            previous.is_numeric() == letter.is_numeric()
                && !(previous.is_lowercase() && letter.is_uppercase())
        });
        word += usize::from(!continues_word);
        let bytes = at..at + letter.len_utf8();
        letters.push(Letter {
            bytes: bytes.clone(),
            plain_start: plain.len(),
            word,
            follows_removal,
        });
        if letter.is_ascii() {
            plain.push(letter.to_ascii_lowercase());
        } else {
            plain.push_str(&fold(&text[bytes]));
        }
        previous = Some(letter);
        follows_removal = false;
    }
    (letters, plain)
}
