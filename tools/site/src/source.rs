//! TOML files, and their mistakes by file and line.

use std::{fmt, fs, path::Path};

use anyhow::Context;
use attest::problem::{Place, Problem, Step};
use screening::{
    guidance::{self, Guidance},
    pack::Pack,
};
use serde::{Deserialize, de::DeserializeOwned};
use toml::de::{DeTable, DeValue, Deserializer};

/// The text of a file, with the name to call it by.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// All that is wrong with some files, a line for each mistake.
#[derive(Debug, Default)]
pub struct Mistakes(Vec<String>);

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        let text = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0'));
        let text = text.with_context(|| format!("{name} is not UTF-8 text. Save it as UTF-8."))?;
        Ok(Self::new(&name, text))
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, Mistakes> {
        self.parse_part(|_| true)
    }

    /// Parses the file as if it had only the top-level keys that are `wanted`.
    fn parse_part<T: DeserializeOwned>(&self, wanted: fn(&str) -> bool) -> Result<T, Mistakes> {
        let parsed = DeTable::parse(&self.text).and_then(|mut top| {
            let entries = std::mem::take(top.get_mut()).into_iter();
            *top.get_mut() = entries.filter(|(key, _)| wanted(key.get_ref())).collect();
            top.get_mut().iter_mut().for_each(|(_, value)| quote_dates(value.get_mut()));
            T::deserialize(Deserializer::from(top))
        });
        parsed.map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            Mistakes(vec![self.at(offset, error.message())])
        })
    }

    /// Parses a pack's file into its rules and, if it has any, its guidance.
    pub(crate) fn parse_pack(&self) -> Result<(Pack, Option<Guidance>), Mistakes> {
        #[derive(Deserialize)]
        struct Beside {
            guidance: Option<Guidance>,
        }
        let pack = self.parse_part(|key| key != guidance::KEY)?;
        let beside: Beside = self.parse_part(|key| key == guidance::KEY)?;
        Ok((pack, beside.guidance))
    }

    /// Parses the file, and gives its value if `check` finds no problem with it.
    pub(crate) fn checked<T: DeserializeOwned>(
        &self,
        check: impl FnOnce(&T) -> Vec<Problem>,
    ) -> Result<T, Mistakes> {
        let value = self.parse()?;
        self.refuse(check(&value))?;
        Ok(value)
    }

    /// Fails if there are `problems`, with the line of each.
    pub(crate) fn refuse(&self, problems: Vec<Problem>) -> Result<(), Mistakes> {
        let locate = |problem: Problem| self.at(self.offset(&problem.place), &problem.message);
        Mistakes(problems.into_iter().map(locate).collect()).into_result()
    }

    fn at(&self, offset: usize, message: &str) -> String {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        format!("{}:{line}: {message}", self.name)
    }

    /// Where the value at `place` starts or, if it is missing, the nearest one around it.
    fn offset(&self, place: &Place) -> usize {
        let Ok(top) = DeTable::parse(&self.text) else { return 0 };
        let top = DeValue::Table(top.into_inner());
        let (mut value, mut offset) = (&top, 0);
        for step in &place.0 {
            let inner = match *step {
                Step::Key(key) => value.get(key),
                Step::Index(index) => value.get(index),
            };
            let Some(inner) = inner else { break };
            (value, offset) = (inner.get_ref(), inner.span().start);
        }
        offset
    }
}

/// Lets a day be written as TOML's own date, as well as in quotes.
fn quote_dates(value: &mut DeValue) {
    match value {
        DeValue::Datetime(day) => *value = DeValue::String(day.to_string().into()),
        DeValue::Array(items) => items.iter_mut().for_each(|item| quote_dates(item.get_mut())),
        DeValue::Table(table) => table.iter_mut().for_each(|(_, item)| quote_dates(item.get_mut())),
        _ => {}
    }
}

impl Mistakes {
    /// Keeps the mistakes of `result`, and gives its value if it has one.
    pub(crate) fn note<T>(&mut self, result: Result<T, Self>) -> Option<T> {
        result.map_err(|more| self.0.extend(more.0)).ok()
    }

    pub(crate) fn into_result(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join("\n"))
    }
}

impl std::error::Error for Mistakes {}
