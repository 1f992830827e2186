//! What to tell a household about one program. The screen and the handout both go by this.

use screening::{findings::ProgramResult, logic::Outcome};

/// In the order of the handout.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Advice {
    MayQualify,
    /// The rules are coarser than the program's own, so this outranks any outcome.
    Receives,
    NotSure,
    Unlikely,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    pub advice: Advice,
    /// It rests on the household's own word.
    pub provisional: bool,
}

impl Verdict {
    pub fn of(result: &ProgramResult) -> Self {
        let advice = match result.provisional.unwrap_or(result.outcome) {
            _ if result.enrolled => Advice::Receives,
            Outcome::Eligible => Advice::MayQualify,
            Outcome::Indeterminate => Advice::NotSure,
            Outcome::Ineligible => Advice::Unlikely,
        };
        Self { advice, provisional: result.provisional.is_some() && !result.enrolled }
    }
}
