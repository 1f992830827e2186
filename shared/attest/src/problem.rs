//! Mistakes in a schema or a rule pack, each with the place where it stands.

use std::{collections::BTreeSet, fmt};

use crate::text::{Language, Text, placeholders};

/// One step from a table or list to something inside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Key(&'static str),
    Index(usize),
}

/// The way from the top of a file to one of its values, from which a tool can find the line.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place(pub Vec<Step>);

impl Place {
    #[must_use]
    pub fn key(&self, key: &'static str) -> Self {
        Self([&self.0[..], &[Step::Key(key)]].concat())
    }

    /// Each item of the list under `key`, with its place.
    pub fn each<'a, T>(
        &self,
        key: &'static str,
        items: &'a [T],
    ) -> impl Iterator<Item = (Self, &'a T)> + use<'a, T> {
        let list = self.key(key);
        items
            .iter()
            .enumerate()
            .map(move |(index, item)| (Self([&list.0[..], &[Step::Index(index)]].concat()), item))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Key(key) if depth == 0 => f.write_str(key),
            Step::Key(key) => write!(f, ".{key}"),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct Problem {
    pub place: Place,
    pub message: String,
}

/// Collects every problem of a file, so that its author sees them all at once.
#[derive(Debug, Default)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn add(&mut self, place: Place, message: impl Into<String>) {
        self.0.push(Problem { place, message: message.into() });
    }

    /// Names end up in tool names, file names and formulas, so they are kept plain.
    pub fn check_name(&mut self, place: Place, name: &str, longest: usize) {
        let plain = name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'_');
        if !plain || name.len() > longest {
            self.add(place, format!(
                "\"{name}\" cannot be a name. Use at most {longest} lower-case letters, digits and underscores, starting with a letter."
            ));
        }
    }

    /// Checks the `name` of each item of a list, and that none comes twice.
    pub fn check_names<'a>(
        &mut self,
        items: impl Iterator<Item = (Place, &'a str)>,
        longest: usize,
    ) {
        let mut seen = BTreeSet::new();
        for (place, name) in items {
            self.check_name(place.key("name"), name, longest);
            if !seen.insert(name) {
                self.add(place.key("name"), format!("\"{name}\" is declared twice. Rename one."));
            }
        }
    }

    /// Every language must have wording, with exactly the expected placeholders.
    pub fn check_text(&mut self, place: &Place, text: &Text, expected: &[&str]) {
        for language in Language::ALL {
            let (wording, place) = (text.get(language), place.key(language.tag()));
            if wording.trim().is_empty() {
                self.add(place, "The wording is empty. Every text needs every language.");
            } else if let Some(stray) = placeholders(wording).find(|name| !expected.contains(name))
            {
                self.add(place, format!("Nothing fills in {{{stray}}}. Remove or rename it."));
            } else if let Some(missing) =
                expected.iter().find(|name| !placeholders(wording).any(|found| found == **name))
            {
                self.add(place, format!("The wording must contain {{{missing}}}."));
            }
        }
    }
}
