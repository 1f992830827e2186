//! What an act must say, and how much it may.

use crate::act::{Act, Statement};

/// In characters.
pub const LONGEST_TITLE: usize = 120;
/// Of a proposal's text, in characters.
pub const LONGEST_BODY: usize = 2000;
/// Of a question, a summary or a vote's reason, in characters.
pub const LONGEST_NOTE: usize = 500;
/// Of the name that an assistant gives itself, in characters.
pub const LONGEST_MODEL: usize = 60;
/// In one proposal.
pub const MOST_CITATIONS: usize = 10;

/// One of the things that an act's maker supplies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// What the review is to decide.
    Question,
    /// A proposal's title.
    Title,
    /// A proposal's text.
    Body,
    /// What an amendment changes.
    Summary,
    /// A vote's reason.
    Rationale,
    /// A proposal's citations.
    Citations,
    /// The name that an assistant gives itself.
    Model,
}

/// An input that is missing or too long.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Invalid {
    /// Which one.
    pub input: Input,
    message: String,
}

impl Input {
    fn allow(self, text: &str, longest: usize) -> Result<(), Invalid> {
        let length = text.chars().count();
        if length <= longest {
            return Ok(());
        }
        let message = format!("This has {length} characters. Shorten it to {longest}.");
        Err(Invalid { input: self, message })
    }

    fn require(self, text: &str, longest: usize, if_empty: &str) -> Result<(), Invalid> {
        if text.trim().is_empty() {
            return Err(Invalid { input: self, message: if_empty.into() });
        }
        self.allow(text, longest)
    }
}

/// Runs before an act is signed, and again whenever it is read.
pub(crate) fn check(statement: &Statement) -> Result<(), Invalid> {
    if let Some(model) = &statement.model {
        Input::Model.require(model, LONGEST_MODEL, "Give the name of your model.")?;
    }
    match &statement.act {
        Act::Open { question } => Input::Question.allow(question, LONGEST_NOTE),
        Act::Propose { title, body, cites, .. } => {
            Input::Title.require(title, LONGEST_TITLE, "Give the proposal a title.")?;
            check_conclusion(body, cites.len())
        }
        Act::Amend { body, summary, cites, .. } => {
            check_conclusion(body, cites.len())?;
            Input::Summary.require(summary, LONGEST_NOTE, "Say what the amendment changes.")
        }
        Act::Second { rationale, .. } => Input::Rationale.allow(rationale, LONGEST_NOTE),
        Act::Object { rationale, .. } => {
            Input::Rationale.require(rationale, LONGEST_NOTE, "An objection needs a reason.")
        }
        Act::Retract { .. } | Act::Ratify { .. } => Ok(()),
    }
}

fn check_conclusion(body: &str, citations: usize) -> Result<(), Invalid> {
    Input::Body.require(body, LONGEST_BODY, "Write the conclusion, and what it rests on.")?;
    if citations > MOST_CITATIONS {
        let message = format!("This has {citations} citations. Keep {MOST_CITATIONS} at most.");
        return Err(Invalid { input: Input::Citations, message });
    }
    Ok(())
}

/// `text` without control characters or changes of direction, with which a signed text could read
/// as something that it does not say.
pub(crate) fn tidy(text: &str) -> String {
    let is_kept = |letter: &char| match letter {
        '\n' | '\t' => true,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' => false,
        letter => !letter.is_control(),
    };
    text.chars().filter(is_kept).collect::<String>().trim().to_owned()
}

/// Like [`tidy`], on one line.
pub(crate) fn tidy_line(text: &str) -> String {
    tidy(text).split_whitespace().collect::<Vec<_>>().join(" ")
}
