//! `attestry check-pack`

use std::path::PathBuf;

use anyhow::Result;
use attest::text::counted;
use site::{Rules, source::Source};

use super::ScenarioOption;
use crate::now;

#[derive(clap::Args)]
pub(super) struct Options {
    /// The pack's TOML file [default: the scenario's pack]
    pack: Option<PathBuf>,
    /// An agency's schema. May be repeated [default: the scenario's schemas]
    #[arg(long, value_name = "FILE")]
    schema: Vec<PathBuf>,
    #[command(flatten)]
    scenario: ScenarioOption,
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let rules = self.rules()?;
        let pack = rules.pack();
        println!(
            "{} (version {}): {}, {}, {} passed",
            pack.id(),
            pack.version,
            counted(pack.programs.len(), "program"),
            counted(pack.questions.len(), "question"),
            counted(pack.examples.len(), "example"),
        );
        if pack.examples.is_empty() {
            eprintln!("warning: The pack has no [[examples]], so nothing checks its arithmetic.");
        }
        for warning in rules.warnings(now().day()) {
            eprintln!("warning: {warning}");
        }
        Ok(())
    }

    fn rules(&self) -> Result<Rules> {
        let project = self.scenario.project()?;
        let pack = match &self.pack {
            Some(path) => Source::read(path)?,
            None if self.schema.is_empty() => return project.rules(),
            None => project.source(&project.config.pack)?,
        };
        let schemas = match &self.schema[..] {
            [] => project.schemas()?,
            paths => paths.iter().map(|path| Source::read(path)).collect::<Result<_>>()?,
        };
        Ok(Rules::compile(&pack, &schemas)?)
    }
}
