//! The name of a language.

use std::{fmt, str::FromStr};

use attest::text::Language;
use serde::{Deserialize, Serialize};

/// The longest tag that BCP 47 asks a program to support.
const LONGEST: usize = 35;

/// A BCP 47 tag such as `ht` or `zh-Hans`. Unlike [`Language`], it can name any language.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct LanguageTag(String);

/// Text that does not have the form of a language tag.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a language tag. Write one such as fr, pt-BR or zh-Hans.")]
pub struct NotATag(String);

impl LanguageTag {
    /// As an HTML `lang` attribute takes it.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same language, if packs and schemas are written in it.
    pub fn written(&self) -> Option<Language> {
        Language::ALL.into_iter().find(|language| language.tag() == self.0)
    }

    /// Whether this is the language of agencies and staff.
    pub fn is_english(&self) -> bool {
        self.written() == Some(Language::En)
    }
}

impl From<Language> for LanguageTag {
    fn from(language: Language) -> Self {
        Self(language.tag().to_owned())
    }
}

impl TryFrom<String> for LanguageTag {
    type Error = NotATag;

    fn try_from(text: String) -> Result<Self, NotATag> {
        let is_language = |part: &str| {
            (2..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_lowercase())
        };
        let is_subtag = |part: &str| {
            (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        let mut parts = text.split('-');
        let is_tag = parts.next().is_some_and(is_language) && parts.all(is_subtag);
        if is_tag && text.len() <= LONGEST { Ok(Self(text)) } else { Err(NotATag(text)) }
    }
}

impl FromStr for LanguageTag {
    type Err = NotATag;

    fn from_str(text: &str) -> Result<Self, NotATag> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for LanguageTag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
