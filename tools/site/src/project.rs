//! An `attestry.toml` and the files that it names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{
    Papers, Rules,
    built_in::{self, SCENARIOS, Scenario},
    config::{Config, FILE},
    source::Source,
};

#[derive(Debug, Clone)]
pub struct Project {
    pub config: Config,
    /// What the paths in the file are relative to.
    pub folder: PathBuf,
    /// Set if the project is inside this binary, and not on disk.
    pub scenario: Option<&'static Scenario>,
}

impl Project {
    /// A built-in scenario by its name, or else an `attestry.toml` or its folder.
    pub fn named(name: &str) -> Result<Self> {
        if let Some(scenario) = SCENARIOS.iter().find(|scenario| scenario.name == name) {
            let text = scenario.file(FILE).context("the scenario has no configuration")?;
            let project = Self::parse(&Source::new(name, text), Path::new(""))?;
            return Ok(Self { scenario: Some(scenario), ..project });
        }
        let names: Vec<_> = SCENARIOS.iter().map(|scenario| scenario.name).collect();
        ensure!(
            Path::new(name).exists(),
            "There is no scenario \"{name}\". Give the path of an {FILE}, or one of: {}.",
            names.join(", ")
        );
        Self::read(Path::new(name))
    }

    /// The `attestry.toml` of the current folder if it has one, or else the first scenario.
    pub fn here_or_default() -> Result<Self> {
        Self::named(if Path::new(FILE).exists() { FILE } else { SCENARIOS[0].name })
    }

    pub fn read(path: &Path) -> Result<Self> {
        let path = if path.is_dir() { path.join(FILE) } else { path.to_owned() };
        ensure!(path.exists(), "There is no {}. Run `attestry init` to write one.", path.display());
        let source = Source::read(&path)?;
        ensure!(
            path.ends_with(FILE) || !Papers::is_in(&source),
            "{} has [papers], which is read only from the {FILE} in its folder. Move it there.",
            path.display()
        );
        Self::parse(&source, path.parent().unwrap_or(&path))
    }

    /// What the `[papers]` of the project's `attestry.toml` says.
    pub fn papers(&self) -> Result<Papers> {
        let path = self.folder.join(FILE);
        match self.scenario.and_then(|scenario| scenario.file(FILE)) {
            Some(text) => Papers::read(&Source::new(FILE, text), &self.folder),
            None if path.exists() => Papers::read(&Source::read(&path)?, &self.folder),
            None => Ok(Papers::default()),
        }
    }

    pub fn parse(source: &Source, folder: &Path) -> Result<Self> {
        let config = source.checked(Config::check)?;
        Ok(Self { config, folder: folder.to_owned(), scenario: None })
    }

    pub fn rules(&self) -> Result<Rules> {
        let mut rules = self.named_pack()?;
        for (agency, schema) in self.config.agencies.iter().zip(rules.schemas()) {
            ensure!(
                agency.name == schema.agency,
                "{FILE} calls an agency \"{}\", and its schema {} calls it \"{}\". Make them agree.",
                agency.name,
                agency.schema(),
                schema.agency
            );
        }
        for earlier in &self.config.earlier_packs {
            rules.keep(&self.source(earlier)?)?;
        }
        Ok(rules)
    }

    /// The pack that the configuration names. A built-in one comes with the version that it
    /// replaced, which open cases and receipts may use.
    fn named_pack(&self) -> Result<Rules> {
        let schemas = self.schemas()?;
        let newest = Rules::compile(&self.source(&self.config.pack)?, &schemas);
        let Some(earlier) = built_in::earlier_pack(&self.config.pack) else { return Ok(newest?) };
        let earlier = built_in::rules(earlier)?;
        match newest {
            Ok(mut rules) => {
                // Schemas that were written for the newest version alone need not answer it.
                _ = rules.keep(&earlier);
                Ok(rules)
            }
            // An office's own copies of the schemas may be older than the newest version.
            Err(mistakes) => {
                let rules = Rules::compile(&earlier, &schemas).map_err(|_| mistakes)?;
                Ok(rules.held_back_from(&self.config.pack))
            }
        }
    }

    pub fn schemas(&self) -> Result<Vec<Source>> {
        self.config.agencies.iter().map(|agency| self.source(agency.schema())).collect()
    }

    /// A pack or schema. A reference with an extension is a path, and any other is built in.
    pub fn source(&self, reference: &str) -> Result<Source> {
        if self.scenario.is_none() && Path::new(reference).extension().is_some() {
            Source::read(&self.folder.join(reference))
        } else {
            built_in::rules(reference.trim_end_matches(".toml"))
        }
    }
}
