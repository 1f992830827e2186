//! What programs are compared on, and the scales for it.

use serde::{Deserialize, Serialize};

/// Something that a household may care about in a program.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Criterion {
    /// What it is worth a year.
    Value,
    /// How soon a decision comes.
    Speed,
    /// How little work it is to apply.
    Effort,
}

impl Criterion {
    /// Every criterion.
    pub const ALL: [Self; 3] = [Self::Value, Self::Speed, Self::Effort];

    /// Its name in fields, in tools and on staff pages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Value => "value",
            Self::Speed => "speed",
            Self::Effort => "effort",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|criterion| criterion.name() == name)
    }
}

/// How much a household cares about a criterion.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Weight {
    /// The criterion is left out.
    NotAtAll,
    /// Its scores count once.
    ALittle,
    /// Its scores count twice.
    #[default]
    Somewhat,
    /// Its scores count three times.
    ALot,
}

impl Weight {
    /// From the least to the most.
    pub const ALL: [Self; 4] = [Self::NotAtAll, Self::ALittle, Self::Somewhat, Self::ALot];

    /// What a score is multiplied by, from 0 to 3.
    pub fn factor(self) -> u8 {
        self as u8
    }

    /// In words, for staff.
    pub fn label(self) -> &'static str {
        match self {
            Self::NotAtAll => "Not at all",
            Self::ALittle => "A little",
            Self::Somewhat => "Somewhat",
            Self::ALot => "A lot",
        }
    }
}

/// From 1 to 5. Higher is better for the household on every criterion, so 5 is the least effort.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Score(u8);

impl Score {
    /// From the worst to the best.
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];
    /// What an unknown score counts as.
    pub const MIDDLE: Self = Self(3);

    /// The number.
    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Score {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::ALL.into_iter().find(|score| score.0 == number).ok_or("a score is from 1 to 5")
    }
}
