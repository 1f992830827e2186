//! Wording for people, in the languages that forms and handouts come in.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Es,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::En, Self::Es];

    /// The BCP 47 tag.
    pub fn tag(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Es => "es",
        }
    }
}

/// One piece of wording in every language. A missing translation does not load.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    pub en: String,
    pub es: String,
}

impl Text {
    pub fn from_fn(wording: impl Fn(Language) -> String) -> Self {
        Self { en: wording(Language::En), es: wording(Language::Es) }
    }

    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::En => &self.en,
            Language::Es => &self.es,
        }
    }
}

/// The names between braces in a piece of wording.
pub fn placeholders(wording: &str) -> impl Iterator<Item = &str> {
    wording.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// Whole dollars as they are written in the United States: `$43,280`.
pub fn dollars(amount: i64) -> String {
    let digits = amount.unsigned_abs().to_string();
    let mut text = String::from(if amount < 0 { "-$" } else { "$" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 case", "1,200 cases".
pub fn counted(count: usize, noun: &str) -> String {
    counted_as(count, noun, &format!("{noun}s"))
}

/// Like [`counted`], with any plural.
pub fn counted_as(count: usize, one: &str, many: &str) -> String {
    let grouped = dollars(count.try_into().unwrap_or(i64::MAX));
    format!("{} {}", grouped.trim_start_matches('$'), if count == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    #[test]
    fn dollars_are_grouped_in_thousands() {
        let written = [0, 999, 43_280, -1_000_000].map(super::dollars);
        assert_eq!(written, ["$0", "$999", "$43,280", "-$1,000,000"]);
    }
}
