//! The `attestry.toml` that `attestry init` writes.

use std::{collections::BTreeMap, fmt::Write, path::Path};

use anyhow::Result;

use crate::{
    Project,
    config::{FILE, FORMAT, Party},
    origin::Origin,
    source::Source,
};

/// The port of the broker's site on loopback. Each agency takes the next.
const FIRST_PORT: u16 = 8080;

pub struct Starter<'a> {
    model: &'a Project,
    /// By site. A site that has none gets one on loopback.
    pub origins: BTreeMap<String, Origin>,
    /// Name copies of the pack and schemas, to edit, in place of the built-in ones.
    pub editable: bool,
}

impl<'a> Starter<'a> {
    /// With the pack and the agencies of a built-in scenario.
    pub fn of(model: &'a Project) -> Self {
        Self { model, origins: BTreeMap::new(), editable: false }
    }

    pub fn project(&self) -> Result<Project> {
        Project::parse(&Source::new(FILE, &self.text()?), Path::new(""))
    }

    /// Every file to write, `attestry.toml` last.
    pub fn files(&self) -> Result<Vec<Source>> {
        self.project()?;
        let config = &self.model.config;
        let references = config.agencies.iter().map(Party::schema).chain([&config.pack[..]]);
        let copy = |reference| {
            Ok(Source { name: self.reference(reference), ..self.model.source(reference)? })
        };
        let copies = references.filter(|_| self.editable).map(copy);
        copies.chain([Ok(Source::new(FILE, &self.text()?))]).collect()
    }

    fn reference(&self, original: &str) -> String {
        let name = original.trim_end_matches(".toml");
        if self.editable { format!("rules/{name}.toml") } else { name.to_owned() }
    }

    fn text(&self) -> Result<String> {
        let config = &self.model.config;
        for name in self.origins.keys() {
            config.party(name)?;
        }
        let pack = self.reference(&config.pack);
        let mut text = format!(include_str!("starter.txt"), format = FORMAT, pack = pack);
        for (party, port) in config.parties().zip(FIRST_PORT..) {
            let origin = match self.origins.get(&party.name) {
                Some(origin) => origin.clone(),
                None => Origin::local(&party.name, port)?,
            };
            if port == FIRST_PORT {
                writeln!(text, "\n[broker]")?;
            } else {
                writeln!(text, "\n[[agencies]]\nname = \"{}\"", party.name)?;
                writeln!(text, "schema = \"{}\"", self.reference(party.schema()))?;
                writeln!(text, "publishing = \"put\"")?;
            }
            writeln!(text, "origin = \"{origin}\"\norigin_trial_tokens = []")?;
            writeln!(text, r#"contact = {{ name = "", address = "", phone = "", email = "" }}"#)?;
        }
        Ok(text)
    }
}
