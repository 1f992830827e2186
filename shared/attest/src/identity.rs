//! Compares people's names without sending them anywhere.

use serde::{Deserialize, Serialize};

use crate::{calendar::Day, encoding::Hash};

/// The words of a name without case, accents or apostrophes, in alphabetical order, so that
/// "O'Brien, José" and "jose obrien" are the same name.
pub fn name_words(name: &str) -> Vec<String> {
    let plain: String = unicode::without_marks(name)
        .chars()
        .filter(|&c| !matches!(c, '\'' | '’' | 'ʼ' | 'ʻ' | '`'))
        .flat_map(char::to_lowercase)
        .map(without_stroke)
        .collect();
    let mut words: Vec<_> = plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect();
    words.sort_unstable();
    words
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
