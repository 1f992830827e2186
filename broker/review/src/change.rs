//! Exactly what an amendment does to a text.

use similar::{Algorithm, ChangeTag, utils::diff_words};

/// One run of words and spaces.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Both texts have it.
    Kept(String),
    /// Only the earlier has it.
    Removed(String),
    /// Only the later has it.
    Added(String),
}

/// The runs that turn `before` into `after`, word by word. Without the added ones they spell
/// `before`, and without the removed ones `after`.
pub fn changes(before: &str, after: &str) -> Vec<Change> {
    let words = diff_words(Algorithm::Myers, before, after);
    let mut changes = Vec::new();
    let (mut removed, mut added) = (String::new(), String::new());
    let runs: Vec<_> = words.chunk_by(|one, next| one.0 == next.0).collect();
    for (index, run) in runs.iter().enumerate() {
        let text: String = run.iter().map(|(_, word)| *word).collect();
        match run[0].0 {
            ChangeTag::Delete => removed += &text,
            ChangeTag::Insert => added += &text,
            // A lone space between two changes joins them, so that each side reads as a phrase.
            ChangeTag::Equal if text == " " && index > 0 && index + 1 < runs.len() => {
                removed += &text;
                added += &text;
            }
            ChangeTag::Equal => {
                end_change(&mut changes, &mut removed, &mut added);
                changes.push(Change::Kept(text));
            }
        }
    }
    end_change(&mut changes, &mut removed, &mut added);
    changes
}

fn end_change(changes: &mut Vec<Change>, removed: &mut String, added: &mut String) {
    if !removed.is_empty() {
        changes.push(Change::Removed(std::mem::take(removed)));
    }
    if !added.is_empty() {
        changes.push(Change::Added(std::mem::take(added)));
    }
}
