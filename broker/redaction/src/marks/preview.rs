//! Shows an assistant where a value stands, and nothing that could identify anyone.

use super::{Mark, MarkedPage};
use crate::detect::{Kind, is_form_word};

/// On each side of the value.
const WORDS_OF_CONTEXT: usize = 4;
/// Stands for a run of words, whatever their number and length.
const HIDDEN: &str = "***";

impl MarkedPage {
    /// Such as `employee *** [ssn] pay date`. Only grammatical words and the labels of forms are
    /// shown, so a name that the detector missed is hidden too.
    pub fn masked_preview(&self, mark: &Mark) -> String {
        let (start, end) = (mark.words.start, mark.words.end);
        let before = start.saturating_sub(WORDS_OF_CONTEXT)..start;
        let after = end..(end + WORDS_OF_CONTEXT).min(self.page().words.len());
        let mut words: Vec<_> = before.map(|index| self.masked_word(index)).collect();
        words.push(format!("[{}]", mark.kind().map_or("text", Kind::name)));
        words.extend(after.map(|index| self.masked_word(index)));
        words.dedup_by(|word, previous| word == HIDDEN && previous == HIDDEN);
        words.join(" ")
    }

    fn masked_word(&self, index: usize) -> String {
        let is_marked = self.marks.iter().any(|mark| mark.words.contains(&index));
        let word = self.page().text_of(&self.page().words[index]);
        let word = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        if is_marked || self.removes_word(index) || !is_form_word(word) {
            return HIDDEN.to_owned();
        }
        word.to_lowercase()
    }
}
