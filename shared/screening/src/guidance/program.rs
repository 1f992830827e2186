//! What a program is worth, and how to apply for it.

use attest::{
    expression::{Expression, Fault},
    request::Terms,
    text::Text,
};
use serde::{Deserialize, Serialize};

use crate::pack::{Pack, figures};

/// What a value's expressions call the bounds on income.
pub(crate) const INCOME_BOUNDS: [&str; 2] = ["income_least", "income_most"];

/// Every part is optional, and is left out where no source gives it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ProgramGuidance {
    /// One of the pack's programs.
    pub name: String,
    /// An `https://` address at which to apply, or to learn how.
    pub link: Option<String>,
    /// When applications are taken.
    pub season: Option<CitedText>,
    /// How long applying takes.
    pub time_to_apply: Option<CitedText>,
    /// How long a decision takes.
    pub wait: Option<CitedText>,
    /// The first that applies gives the estimate.
    #[serde(default)]
    pub values: Vec<ValueRule>,
}

/// A sentence with its source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CitedText {
    /// The sentence.
    pub text: Text,
    /// A name for [`Rulebook::source`](crate::rules::Rulebook::source).
    pub source: String,
}

/// A range of dollars a year.
///
/// Its ends are expressions over terms, figures and limits. They can also use `income_least` and
/// `income_most`, between which the household's yearly income is known to lie.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ValueRule {
    /// A formula over questions. The rule applies only once the answers prove it.
    pub when: Option<Expression>,
    /// The lower end.
    pub least: Expression,
    /// The upper end.
    pub most: Expression,
    /// Names for [`Rulebook::source`](crate::rules::Rulebook::source).
    pub sources: Vec<String>,
}

impl ValueRule {
    /// Both ends in whole dollars, for an income within `income`. `pack` is the extended one.
    pub(crate) fn work_out(
        &self,
        pack: &Pack,
        terms: &Terms,
        income: [u32; 2],
    ) -> Result<[i64; 2], Fault> {
        let mut terms = terms.clone();
        for (name, dollars) in INCOME_BOUNDS.into_iter().zip(income) {
            terms.declared.insert(name.to_owned(), dollars);
        }
        let least = figures::whole(pack, &terms, &self.least)?;
        let most = figures::whole(pack, &terms, &self.most)?;
        if least < 0 || least > most {
            return Err(Fault::Misuse("least must be from 0 up to most"));
        }
        Ok([least, most])
    }
}
