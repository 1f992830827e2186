//! A question is a predicate with its arguments: `income_at_most(43280,2025)`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::encoding::Unreadable;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum Argument {
    Whole(i64),
    Word(String),
}

// A derived implementation would report only that no variant matched.
impl<'de> Deserialize<'de> for Argument {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(WholeOrWord)
    }
}

struct WholeOrWord;

impl de::Visitor<'_> for WholeOrWord {
    type Value = Argument;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number or a word")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Argument, E> {
        Ok(Argument::Whole(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Argument, E> {
        number.try_into().map(Argument::Whole).map_err(|_| E::custom("the number is too large"))
    }

    fn visit_str<E>(self, word: &str) -> Result<Argument, E> {
        Ok(Argument::Word(word.to_owned()))
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Question {
    pub predicate: String,
    pub arguments: Vec<Argument>,
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}(", self.predicate)?;
        for (index, argument) in self.arguments.iter().enumerate() {
            write!(f, "{}{argument}", if index == 0 { "" } else { "," })?;
        }
        f.write_str(")")
    }
}

impl FromStr for Question {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let word = |text: &str| {
            let plain =
                !text.is_empty() && text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
            plain.then(|| text.to_owned())
        };
        let argument = |text: &str| {
            text.parse().ok().map(Argument::Whole).or_else(|| word(text).map(Argument::Word))
        };
        let read = || {
            let (predicate, list) = text.strip_suffix(')')?.split_once('(')?;
            let arguments =
                list.split_terminator(',').map(str::trim).map(argument).collect::<Option<_>>()?;
            Some(Self { predicate: word(predicate)?, arguments })
        };
        read().ok_or_else(|| Unreadable::new(text, "a question such as child_under(5)"))
    }
}

serde_as_text!(Question);
